//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The rewrites of generic MIR that run around the legalizer of MVE subtargets.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_ARM_GISEL_MVEREWRITER_H
#define LLVM_LIB_TARGET_ARM_GISEL_MVEREWRITER_H

#include "MVEUtils.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"

namespace llvm {

class ARMSubtarget;

namespace MVE {

/// What the rewrites of one instruction share. Each returns whether it changed
/// anything, and builds nothing if not.
class Rewriter {
public:
  Rewriter(MachineInstr &MI, MachineIRBuilder &B, GISelValueTracking &Tracking);

protected:
  Register reg(unsigned Idx) const { return getReg(MI, Idx); }
  LLT type(unsigned Idx) const { return MRI.getType(reg(Idx)); }
  LLT typeOf(Register Reg) const { return MRI.getType(Reg); }
  MachineInstr *def(unsigned Opcode, Register Reg) const {
    return getDef(Opcode, Reg, MRI);
  }
  MachineInstr *onlyDef(unsigned Opcode, Register Reg) const {
    return getOneUseDef(Opcode, Reg, MRI);
  }
  std::optional<int64_t> constant(Register Reg) const {
    return getSplatConstant(Reg, MRI);
  }
  Register word(int64_t Value) {
    return B.buildConstant(S32, int32_t(Value)).getReg(0);
  }
  Register cast(LLT Ty, const SrcOp &Value) {
    return buildRegisterCast(B, Ty, Value.getReg());
  }
  Register build(unsigned Opcode, LLT Ty, ArrayRef<SrcOp> Srcs) {
    return B.buildInstr(Opcode, {Ty}, Srcs).getReg(0);
  }
  bool replace(const SrcOp &Value) {
    return replaceWith(MI, Value.getReg(), B);
  }
  bool replace(unsigned Opcode, ArrayRef<SrcOp> Srcs) {
    return replace(build(Opcode, type(0), Srcs));
  }
  bool erase() {
    MI.eraseFromParent();
    return true;
  }

  MachineInstr &MI;
  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;
  GISelValueTracking &Tracking;
  const ARMSubtarget &ST;
};

/// Give vectors of pointers integer types, so that no rule has to know them.
bool eliminatePointerVectors(MachineFunction &MF);

/// Recognize what one instruction does, before wide vectors are split.
bool combineWideOps(MachineInstr &MI, MachineIRBuilder &B,
                    GISelValueTracking &Tracking);
bool combineIdioms(MachineInstr &MI, MachineIRBuilder &B,
                   GISelValueTracking &Tracking);

/// Improve legal code.
bool combineScalars(MachineInstr &MI, MachineIRBuilder &B,
                    GISelValueTracking &Tracking);
bool combineVectors(MachineInstr &MI, MachineIRBuilder &B,
                    GISelValueTracking &Tracking);

/// Express extensions, truncations and predicates' lanes by operations on whole
/// registers.
bool lowerCasts(MachineInstr &MI, MachineIRBuilder &B,
                GISelValueTracking &Tracking);

/// Lower what moves lanes about.
bool lowerShuffles(MachineInstr &MI, MachineIRBuilder &B,
                   GISelValueTracking &Tracking);

/// Turn vector operations into the nodes that the patterns expect.
bool lowerOperations(MachineInstr &MI, MachineIRBuilder &B,
                     GISelValueTracking &Tracking);

/// Lower splats and constant vectors. The other rewrites look for these as
/// G_BUILD_VECTOR, so this comes last.
bool lowerBuildVectors(MachineInstr &MI, MachineIRBuilder &B,
                       GISelValueTracking &Tracking);

} // namespace MVE
} // namespace llvm

#endif // LLVM_LIB_TARGET_ARM_GISEL_MVEREWRITER_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns operations on bfloat into ones that generic opcodes can express.
///
/// An LLT cannot tell bfloat from half, and s16 in a floating-point opcode is
/// always half. So a bfloat is just 16 bits of storage, and each operation on
/// it becomes an instruction of the target's or: extend, compute in f32, round.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GLOBALISEL_BFLOATLOWERING_H
#define LLVM_CODEGEN_GLOBALISEL_BFLOATLOWERING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

/// An operation named by its generic opcode, some of whose values are bfloat.
struct FloatOperation {
  unsigned Opcode;
  SmallVector<DstOp, 2> Dsts;
  SmallVector<SrcOp, 3> Srcs;
  uint32_t Flags;
  /// Bit I says whether that result or source holds bfloats.
  unsigned BFloatDsts = 0;
  unsigned BFloatSrcs = 0;
};

/// Lowers bfloat with no help from the hardware. Targets that have some derive
/// from this.
class LLVM_ABI BFloatLowering {
public:
  virtual ~BFloatLowering();

  void build(MachineIRBuilder &B, const FloatOperation &Op) const;

  /// Translate \p Inst, an intrinsic of the target's or an atomic operation, if
  /// its generic form would be taken for the one on half.
  virtual bool translate(MachineIRBuilder &B, const Instruction &Inst,
                         function_ref<Register(const Value &)> GetVReg) const {
    return false;
  }

protected:
  /// Build \p Op with the target's own instructions, if it has suitable ones.
  /// The legalizer leaves those alone, so their types have to be legal.
  virtual bool buildNative(MachineIRBuilder &B,
                           const FloatOperation &Op) const {
    return false;
  }

  /// Round the f32 values \p Src to the nearest bfloats with the target's own
  /// instruction, if it has one.
  virtual bool buildNativeRound(MachineIRBuilder &B, const DstOp &Dst,
                                Register Src, uint32_t Flags) const {
    return false;
  }

  /// Whether the target can round f64 to f32 so that an inexact result is odd,
  /// and that rounding of \p Src.
  virtual bool hasRoundToOdd(const MachineFunction &MF) const { return false; }
  virtual Register buildNativeRoundToOdd(MachineIRBuilder &B,
                                         Register Src) const {
    llvm_unreachable("the target cannot round to odd");
  }

private:
  void buildRound(MachineIRBuilder &B, const DstOp &Dst, Register Src,
                  uint32_t Flags, bool HasLongNaNs) const;
  Register buildOddSingle(MachineIRBuilder &B, const FloatOperation &Op) const;
  void buildInOrder(MachineIRBuilder &B, const FloatOperation &Op) const;
  void buildInSingle(MachineIRBuilder &B, const FloatOperation &Op) const;
};

} // namespace llvm

#endif // LLVM_CODEGEN_GLOBALISEL_BFLOATLOWERING_H

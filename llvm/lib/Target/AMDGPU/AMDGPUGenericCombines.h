//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Combines that steer generic MIR towards the operand forms of the vector ALU,
/// before there are register banks. Each replaces its instruction, or returns
/// false and changes nothing.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUGENERICCOMBINES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUGENERICCOMBINES_H

#include "llvm/CodeGen/MachineRegisterInfo.h"

namespace llvm {

class CombinerHelper;
class GCNSubtarget;
class GISelValueTracking;
class MachineIRBuilder;

namespace AMDGPU {

/// Each method tries one rewrite of an instruction. AMDGPUCombine.td has the
/// opcodes that it is for.
class GenericCombines {
  MachineInstr &MI;
  MachineIRBuilder &B;
  GISelValueTracking &VT;
  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;

  Register getReg(unsigned I) const { return MI.getOperand(I).getReg(); }
  LLT getType() const { return MRI.getType(getReg(0)); }

  /// The instruction that defines \p Reg, if nothing else uses that.
  template <typename T = MachineInstr> T *getOnlyUsed(Register Reg) const {
    return MRI.hasOneNonDBGUse(Reg) ? dyn_cast<T>(MRI.getVRegDef(Reg))
                                    : nullptr;
  }

  bool replaced() {
    MI.eraseFromParent();
    return true;
  }

public:
  GenericCombines(MachineInstr &MI, MachineIRBuilder &B,
                  GISelValueTracking &VT);

  bool narrowLoad();
  bool formWideningMultiply();
  bool accumulateProduct();
  bool lowerSRemByPowerOfTwo();
  bool mergeComparisons();
  bool formMinMax();
  bool splitLogicWithConstant();
  bool putConstantInFalseArm();
  bool negateConstantFactor();
  bool scalarizeOnlyUsedLane();
  bool simplifyMul24Operands();
};

/// The generic rule match_selects, without its rewriting of a select of two
/// constants into arithmetic: that select is a single instruction here.
bool combineSelect(MachineInstr &MI, const CombinerHelper &Helper);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUGENERICCOMBINES_H

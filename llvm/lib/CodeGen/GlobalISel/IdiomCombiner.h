//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The rewrites behind combineIdiom. Each builds and returns the value that is
/// to replace the instruction, or builds nothing and returns no register.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_GLOBALISEL_IDIOMCOMBINER_H
#define LLVM_LIB_CODEGEN_GLOBALISEL_IDIOMCOMBINER_H

#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/RegisterShapes.h"

namespace llvm {

class IdiomCombiner {
public:
  IdiomCombiner(MachineInstr &MI, const CombinerHelper &Helper,
                const LegalizerInfo &LI)
      : MI(MI), Helper(Helper), B(Helper.getBuilder()), MRI(*B.getMRI()),
        LI(LI), Ty(MRI.getType(op(MI, 0))) {}

  Register run();

private:
  using Lanes = SmallVector<APInt, 4>;
  struct WideSum;

  static Register op(const MachineInstr &Def, unsigned Idx) {
    return Def.getOperand(Idx).getReg();
  }
  Register build(unsigned Opcode, LLT ResTy, ArrayRef<SrcOp> Srcs,
                 uint32_t Flags = 0) {
    return B.buildInstr(Opcode, {ResTy}, Srcs, Flags).getReg(0);
  }
  /// The instruction behind \p Reg, if it is an \p Opcode with no other use.
  MachineInstr *only(unsigned Opcode, Register Reg) const {
    MachineInstr *Def = MRI.getVRegDef(Reg);
    return Def->getOpcode() == Opcode && MRI.hasOneNonDBGUse(Reg) ? Def
                                                                  : nullptr;
  }
  bool isUndef(Register Reg) const {
    return isa<GImplicitDef>(MRI.getVRegDef(Reg));
  }
  bool hasVectorOperation(unsigned Opcode, LLT VecTy) const;

  Lanes getLanes(Register Reg) const { return getConstantLanes(Reg, MRI); }
  /// The value of a scalar constant, or of every lane of a vector.
  std::optional<APInt> constant(Register Reg) const;
  Register buildLanes(LLT ResTy, ArrayRef<APInt> Values);

  // IdiomCombinesAlgebra.cpp
  Register foldConstants();
  Register constantDifferences();
  Register multiplyAsShift();
  Register shiftOfMask();
  Register signOfShift();
  Register logicOfShifts();
  Register saturatingShift();
  Register remainderOfPowerOfTwo();
  Register divisibilityTest();
  Register poisonOperand();

  // IdiomCombinesNarrow.cpp
  bool collectTerms(Register Reg, WideSum &Sum) const;
  bool hasDifference(unsigned Opcode, LLT OpTy) const;
  Register buildOnNarrowOperands(bool IsSigned, unsigned Signed,
                                 unsigned Unsigned, Register X, Register Y);
  Register absoluteDifference();
  Register differenceOfExtremes();
  Register selectOfDifferences();
  Register simplifyDifference();
  Register averageOfSum(const MachineInstr &Shift);
  Register averageOfBits();
  Register simplifyAverage();
  Register clampedConversion();

  // IdiomCombinesSelect.cpp
  Register selectAsLogic();
  Register selectOfSign();
  Register saturatingAdd();
  Register compareOfSum();
  Register orderedCompare();

  // IdiomCombinesVector.cpp
  Register buildMaskReduction(unsigned Opcode, Register Mask);
  Register reductionOfExtension();
  Register reductionOfMask();
  Register compareOfMask();
  Register populationOfMask();
  Register operationOfReductions();
  Register scalarOfFirstLane();
  Register compressByConstant();

  Register sineAndCosine();

  MachineInstr &MI;
  const CombinerHelper &Helper;
  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;
  const LegalizerInfo &LI;
  const LLT Ty;
};

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_GLOBALISEL_IDIOMCOMBINER_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Direct selection of comparisons, selects and branches.
///
//===----------------------------------------------------------------------===//

#include "AArch64DirectSelector.h"
#include "AArch64GlobalISelUtils.h"
#include "MCTargetDesc/AArch64AddressingModes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace AArch64;
using namespace AArch64GISelUtils;
using namespace PatternMatch;

/// Whether one condition code can tell the result.
bool AArch64DirectSelector::canSelectCompare(const CmpInst &Cmp) const {
  return getScalar(*Cmp.getOperand(0)) &&
         !is_contained({CmpInst::FCMP_FALSE, CmpInst::FCMP_TRUE,
                        CmpInst::FCMP_ONE, CmpInst::FCMP_UEQ},
                       Cmp.getPredicate());
}

/// The operands and predicate of \p Cmp, with any constant on the right.
static std::tuple<const Value *, const Value *, CmpInst::Predicate>
getCanonicalOperands(const CmpInst &Cmp) {
  const Value *LHS = Cmp.getOperand(0), *RHS = Cmp.getOperand(1);
  if (isa<ConstantData>(LHS))
    return {RHS, LHS, Cmp.getSwappedPredicate()};
  return {LHS, RHS, Cmp.getPredicate()};
}

AArch64CC::CondCode AArch64DirectSelector::emitCompare(const CmpInst &Cmp) {
  auto [LHS, RHS, Pred] = getCanonicalOperands(Cmp);
  Scalar Ty = getScalar(*LHS);
  if (Ty.IsFloat) {
    Register First = getReg(*LHS);
    Register Second = match(RHS, m_PosZeroFP()) ? Register() : getReg(*RHS);
    auto MI =
        build(Second ? Ty.pick(FCMPSrr, FCMPDrr) : Ty.pick(FCMPSri, FCMPDri))
            .setMIFlag(MachineInstr::NoFPExcept)
            .addUse(First);
    if (Second)
      MI.addUse(Second);
    AArch64CC::CondCode CC, Unused;
    changeFCMPPredToAArch64CC(Pred, CC, Unused);
    return CC;
  }

  auto Build = [this, Ty](unsigned For32, unsigned For64, Register First) {
    return build(Ty.pick(For32, For64)).addDef(Ty.getZeroReg()).addUse(First);
  };
  AArch64CC::CondCode CC = changeICMPPredToAArch64CC(Pred);
  auto Test = [&](const Value &V, uint64_t Mask) {
    uint64_t Encoded;
    if (!AArch64_AM::processLogicalImmediate(Mask, Ty.getRegBits(), Encoded))
      return false;
    Build(ANDSWri, ANDSXri, getReg(V)).addImm(Encoded);
    return true;
  };
  // An AND that is postponed is compared with zero, for equality.
  if (const auto *And = getPostponed<BinaryOperator>(*LHS)) {
    const auto *Mask = dyn_cast<ConstantInt>(And->getOperand(1));
    if (!Mask || !Test(*And->getOperand(0), Mask->getZExtValue())) {
      Register First = getReg(*And->getOperand(0));
      Register Second = getExtended(*And->getOperand(1), /*IsSigned=*/false);
      Build(ANDSWrr, ANDSXrr, First).addUse(Second);
    }
    return CC;
  }
  if (Ty.Bits < 32 && Cmp.isEquality() && match(RHS, m_Zero()) &&
      Test(*LHS, maskTrailingOnes<uint64_t>(Ty.Bits)))
    return CC;

  bool IsSigned = CmpInst::isSigned(Pred);
  Register First = getExtended(*LHS, IsSigned);
  const auto *C = dyn_cast<ConstantInt>(RHS);
  if (C || isa<ConstantPointerNull>(RHS)) {
    uint64_t Value = 0;
    if (C)
      Value = IsSigned || Ty.Bits >= 32 ? C->getSExtValue() : C->getZExtValue();
    // Adding the negation of a small constant sets the same flags.
    bool IsSub = isLegalArithImmed(Value);
    if (uint64_t Magnitude = IsSub ? Value : -Value;
        isLegalArithImmed(Magnitude)) {
      unsigned Shift = isUInt<12>(Magnitude) ? 0 : 12;
      Build(IsSub ? SUBSWri : ADDSWri, IsSub ? SUBSXri : ADDSXri, First)
          .addImm(Magnitude >> Shift)
          .addImm(Shift);
      return CC;
    }
  }
  if (!C && (Ty.Bits == 8 || Ty.Bits == 16)) {
    static constexpr AArch64_AM::ShiftExtendType Extensions[2][2] = {
        {AArch64_AM::UXTB, AArch64_AM::UXTH},
        {AArch64_AM::SXTB, AArch64_AM::SXTH}};
    Register Second = getReg(*RHS);
    Build(SUBSWrx, SUBSXrx, First)
        .addUse(Second)
        .addImm(AArch64_AM::getArithExtendImm(
            Extensions[IsSigned][Ty.Bits == 16], 0));
    return CC;
  }
  Register Second = getExtended(*RHS, IsSigned);
  Build(SUBSWrr, SUBSXrr, First).addUse(Second);
  return CC;
}

/// Set the flags so that the code returned holds if \p Cond does.
AArch64CC::CondCode AArch64DirectSelector::emitCondition(const Value &Cond) {
  if (const auto *Cmp = getPostponed<CmpInst>(Cond))
    return emitCompare(*Cmp);
  Register Reg = getReg(Cond);
  build(ANDSWri).addDef(WZR).addUse(Reg).addImm(
      AArch64_AM::encodeLogicalImmediate(1, 32));
  return AArch64CC::NE;
}

DirectSelector::SelectedValue AArch64DirectSelector::emitSet(const CmpInst &Cmp,
                                                             bool Invert) {
  AArch64CC::CondCode CC = emitCompare(Cmp);
  auto Set = build(CSINCWr, I32.getClass())
                 .addUse(WZR)
                 .addUse(WZR)
                 .addImm(Invert ? CC : AArch64CC::getInvertedCondCode(CC));
  return {Set.getReg(0), /*ActiveBits=*/1};
}

Register AArch64DirectSelector::emitSelect(const SelectInst &I) {
  Scalar Ty = getScalar(I);
  const Value *True = I.getTrueValue(), *False = I.getFalseValue();
  // CSINC and CSINV make 1 and -1 of the zero register, as the false value.
  auto IsFree = [](const Value *V) {
    const auto *C = dyn_cast<ConstantInt>(V);
    return C && (C->isOne() || C->isMinusOne());
  };
  bool Invert = IsFree(True);
  if (Invert)
    std::swap(True, False);
  unsigned Opcode =
      Ty.IsFloat ? Ty.pick(FCSELSrrr, FCSELDrrr) : Ty.pick(CSELWr, CSELXr);
  if (IsFree(False))
    Opcode = cast<ConstantInt>(False)->isOne() ? Ty.pick(CSINCWr, CSINCXr)
                                               : Ty.pick(CSINVWr, CSINVXr);

  Register First = getRegOrZero(*True);
  Register Second = IsFree(False) ? Ty.getZeroReg() : getRegOrZero(*False);
  AArch64CC::CondCode CC = emitCondition(*I.getCondition());
  return build(Opcode, Ty.getClass())
      .addUse(First)
      .addUse(Second)
      .addImm(Invert ? AArch64CC::getInvertedCondCode(CC) : CC)
      .getReg(0);
}

void AArch64DirectSelector::emitBitBranch(Register Reg, Scalar Ty, unsigned Bit,
                                          bool IfSet,
                                          MachineBasicBlock &Target) {
  // The X forms encode only the upper 32 bits.
  bool IsHigh = Bit >= 32;
  build(IsHigh ? (IfSet ? TBNZX : TBZX) : (IfSet ? TBNZW : TBZW))
      .addUse(Reg, {}, Ty.is64() && !IsHigh ? sub_32 : NoSubRegister)
      .addImm(Bit)
      .addMBB(&Target);
}

/// Branch on \p Cmp without the flags, if it tests for zero or for one bit.
bool AArch64DirectSelector::emitTestAndBranch(const ICmpInst &Cmp, bool Invert,
                                              MachineBasicBlock &Target) {
  auto [LHS, RHS, Pred] = getCanonicalOperands(Cmp);
  if (Invert)
    Pred = CmpInst::getInversePredicate(Pred);
  Scalar Ty = getScalar(*LHS);
  const auto *C = dyn_cast<ConstantInt>(RHS);
  if (bool IfSet; C && isSignBitCheck(Pred, C->getValue(), IfSet)) {
    emitBitBranch(getReg(*LHS), Ty, Ty.Bits - 1, IfSet, Target);
    return true;
  }
  if (!Cmp.isEquality() || !(C ? C->isZero() : isa<ConstantPointerNull>(RHS)))
    return false;

  bool IfSet = Pred == CmpInst::ICMP_NE;
  if (const auto *And = getPostponed<BinaryOperator>(*LHS)) {
    const APInt *Mask;
    if (!match(And->getOperand(1), m_Power2(Mask)))
      return false;
    emitBitBranch(getReg(*And->getOperand(0)), Ty, Mask->logBase2(), IfSet,
                  Target);
    return true;
  }
  Register Reg = getExtended(*LHS, /*IsSigned=*/false);
  build(IfSet ? Ty.pick(CBNZW, CBNZX) : Ty.pick(CBZW, CBZX))
      .addUse(Reg)
      .addMBB(&Target);
  return true;
}

void AArch64DirectSelector::emitJump(MachineBasicBlock &Target,
                                     const Instruction &I) {
  // A phi will put a copy in this block.
  bool IsAlone = MBB->getFirstNonDebugInstr() == MBB->end() &&
                 !isa<PHINode>(Target.getBasicBlock()->front());
  if (needsJumpAtO0(*MBB, Target, I.getDebugLoc(), IsAlone))
    build(B).addMBB(&Target);
}

bool AArch64DirectSelector::selectBranch(const BranchInst &I) {
  if (I.isConditional() && isDeclined(*I.getCondition()))
    return false;
  MachineBasicBlock *Taken = &getMBB(*I.getSuccessor(0));
  MachineBasicBlock *Other =
      I.isConditional() ? &getMBB(*I.getSuccessor(1)) : Taken;
  MBB->addSuccessorWithoutProb(Taken);

  if (Other != Taken) {
    MBB->addSuccessorWithoutProb(Other);
    bool Invert = MBB->isLayoutSuccessor(Taken);
    if (Invert)
      std::swap(Taken, Other);
    const Value &Cond = *I.getCondition();
    const auto *Cmp = getPostponed<CmpInst>(Cond);
    if (!Cmp) {
      emitBitBranch(getReg(Cond), I32, /*Bit=*/0, !Invert, *Taken);
    } else if (!isa<ICmpInst>(Cmp) ||
               !emitTestAndBranch(cast<ICmpInst>(*Cmp), Invert, *Taken)) {
      AArch64CC::CondCode CC = emitCompare(*Cmp);
      build(Bcc)
          .addImm(Invert ? AArch64CC::getInvertedCondCode(CC) : CC)
          .addMBB(Taken);
    }
  }
  emitJump(*Other, I);
  return true;
}

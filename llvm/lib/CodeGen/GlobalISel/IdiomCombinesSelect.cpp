//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects and comparisons that arithmetic computes in fewer instructions.
///
//===----------------------------------------------------------------------===//

#include "IdiomCombiner.h"
#include "llvm/IR/ConstantRange.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;

// A lane of all ones or all zeros is the condition itself.
Register IdiomCombiner::selectAsLogic() {
  Register Condition = op(MI, 1), True = op(MI, 2), False = op(MI, 3);
  if (MRI.getType(Condition) !=
          withLanes(LLT::scalar(1), Ty.getNumElements()) ||
      !hasVectorOperation(G_AND, Ty))
    return Register();
  // A choice between the values compared is a minimum or a maximum.
  const auto *Cmp = dyn_cast<GICmp>(MRI.getVRegDef(Condition));
  if (Cmp && is_contained({True, False}, Cmp->getLHSReg()) &&
      is_contained({True, False}, Cmp->getRHSReg()))
    return Register();
  auto Mask = [&] { return build(G_SEXT, Ty, {Condition}); };
  std::optional<APInt> T = constant(True), F = constant(False);
  if (T && T->isAllOnes())
    return build(G_OR, Ty, {Mask(), False});
  if (F && F->isZero())
    return build(G_AND, Ty, {Mask(), True});
  if (T && T->isZero())
    return build(G_AND, Ty, {False, B.buildNot(Ty, Mask())});
  if (F && F->isAllOnes())
    return build(G_OR, Ty, {True, B.buildNot(Ty, Mask())});
  if (getLanes(Condition).empty())
    return Register();
  Register Chosen = build(G_AND, Ty, {True, Mask()});
  auto Rest = B.buildNot(Ty, Mask());
  return build(G_OR, Ty, {Chosen, build(G_AND, Ty, {False, Rest})});
}

// x < 0 ? N : P is one bitwise operation on x >> (Size - 1), if N is ~P or all
// ones, or if P is zero.
Register IdiomCombiner::selectOfSign() {
  const auto *Cmp = cast_if_present<GICmp>(only(G_ICMP, op(MI, 1)));
  std::optional<APInt> Negative = constant(op(MI, 2)),
                       Positive = constant(op(MI, 3));
  std::optional<APInt> Bound =
      Cmp && Negative && Positive ? constant(Cmp->getRHSReg()) : std::nullopt;
  if (!Bound || MRI.getType(Cmp->getLHSReg()) != Ty)
    return Register();
  ConstantRange Holds =
      ConstantRange::makeExactICmpRegion(Cmp->getCond(), *Bound);
  APInt Zero = APInt::getZero(Bound->getBitWidth());
  ConstantRange NotNegative(Zero,
                            APInt::getSignedMinValue(Bound->getBitWidth()));
  if (Holds == NotNegative)
    std::swap(Negative, Positive);
  else if (Holds != NotNegative.inverse())
    return Register();

  unsigned Opcode = *Negative == ~*Positive ? G_XOR
                    : Negative->isAllOnes() ? G_OR
                                            : G_AND;
  if (Opcode == G_AND && (!Positive->isZero() || Negative->isOne()))
    return Register();
  auto Sign = B.buildAShr(Ty, Cmp->getLHSReg(),
                          B.buildConstant(Ty, Ty.getScalarSizeInBits() - 1));
  return build(
      Opcode, Ty,
      {Sign, B.buildConstant(Ty, Opcode == G_AND ? *Negative : *Positive)});
}

// x + y overflows iff x > x + y, or equally x > ~y.
Register IdiomCombiner::saturatingAdd() {
  const auto *Cmp = dyn_cast<GICmp>(MRI.getVRegDef(op(MI, 1)));
  const auto *Sum = dyn_cast<GAdd>(MRI.getVRegDef(op(MI, 3)));
  if (!Cmp || !Sum || Cmp->getCond() != CmpInst::ICMP_UGT ||
      !hasVectorOperation(G_UADDSAT, Ty))
    return Register();
  Register X = Cmp->getLHSReg(), Bound = Cmp->getRHSReg();
  Register Y = X == Sum->getLHSReg() ? Sum->getRHSReg() : Sum->getLHSReg();
  std::optional<APInt> Limit = constant(op(MI, 2)), Addend = constant(Y);
  if (!Limit || !Limit->isAllOnes() ||
      (X != Sum->getLHSReg() && X != Sum->getRHSReg()) ||
      !(Bound == op(MI, 3) || (Addend && constant(Bound) == ~*Addend) ||
        mi_match(Bound, MRI,
                 m_GXor(m_SpecificReg(Y), m_SpecificICstSplat(-1)))))
    return Register();
  return build(G_UADDSAT, Ty, {X, Y});
}

// A comparison of x + C asks for a range of x, which may be a single value or
// that of a narrower signed integer.
Register IdiomCombiner::compareOfSum() {
  const auto &Cmp = cast<GICmp>(MI);
  const MachineInstr *Sum = only(G_ADD, Cmp.getLHSReg());
  std::optional<APInt> Bound = Sum ? constant(Cmp.getRHSReg()) : std::nullopt;
  std::optional<APInt> Addend = Bound ? constant(op(*Sum, 2)) : std::nullopt;
  if (!Addend || Ty.isVector())
    return Register();
  Register X = op(*Sum, 1);
  LLT XTy = MRI.getType(X);
  if (CmpInst::isEquality(Cmp.getCond()))
    return build(G_ICMP, Ty,
                 {Cmp.getCond(), X, B.buildConstant(XTy, *Bound - *Addend)});

  if (!isPowerOf2_32(XTy.getSizeInBits()))
    return Register();
  ConstantRange Range =
      ConstantRange::makeExactICmpRegion(Cmp.getCond(), *Bound)
          .subtract(*Addend);
  for (unsigned Size = 8; Size < XTy.getSizeInBits() && Size <= 32; Size *= 2) {
    ConstantRange Narrow =
        ConstantRange::getFull(Size).signExtend(XTy.getSizeInBits());
    if (Range == Narrow || Range == Narrow.inverse())
      return build(G_ICMP, Ty,
                   {Range == Narrow ? CmpInst::ICMP_EQ : CmpInst::ICMP_NE, X,
                    B.buildSExtInReg(XTy, X, Size)});
  }
  return Register();
}

// Vector units compare ordered, and without NaNs there is no difference.
Register IdiomCombiner::orderedCompare() {
  CmpInst::Predicate Pred = cast<GFCmp>(MI).getCond();
  if (!MI.getFlag(MachineInstr::FmNoNans) || Pred < CmpInst::FCMP_UEQ ||
      Pred > CmpInst::FCMP_ULE)
    return Register();
  return build(G_FCMP, Ty,
               {CmpInst::getOrderedPredicate(Pred), op(MI, 2), op(MI, 3)},
               MI.getFlags());
}

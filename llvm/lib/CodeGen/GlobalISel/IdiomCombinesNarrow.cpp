//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Averages, absolute differences and clamped conversions, which programs write
/// in wider integers than the instructions for them need.
///
//===----------------------------------------------------------------------===//

#include "IdiomCombiner.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;

/// A sum of extended values and a constant.
struct IdiomCombiner::WideSum {
  unsigned Extend = 0;
  SmallVector<Register, 2> Terms;
  std::optional<APInt> Constant;
};

static bool haveSameOperands(const MachineInstr &X, const MachineInstr &Y) {
  auto Sorted = [](const MachineInstr &MI) {
    return std::minmax(
        {MI.getOperand(1).getReg().id(), MI.getOperand(2).getReg().id()});
  };
  return Sorted(X) == Sorted(Y);
}

bool IdiomCombiner::hasDifference(unsigned Opcode, LLT OpTy) const {
  return OpTy.isScalar() ? LI.isLegalOrCustom({Opcode, {OpTy}})
                         : hasVectorOperation(Opcode, OpTy);
}

/// If \p X and \p Y are extended alike, or one is a constant that could be,
/// build \p Signed or \p Unsigned on the narrow values.
Register IdiomCombiner::buildOnNarrowOperands(bool IsSigned, unsigned Signed,
                                              unsigned Unsigned, Register X,
                                              Register Y) {
  if (!isa<GExtOp>(MRI.getVRegDef(X)))
    std::swap(X, Y);
  const MachineInstr *Left = MRI.getVRegDef(X), *Right = MRI.getVRegDef(Y);
  unsigned Extend = Left->getOpcode();
  if (Extend != G_ZEXT && (Extend != G_SEXT || !IsSigned))
    return Register();
  unsigned Opcode = Extend == G_SEXT ? Signed : Unsigned;
  LLT NarrowTy = MRI.getType(op(*Left, 1));
  unsigned Size = NarrowTy.getScalarSizeInBits();
  Lanes Values = getLanes(Y);
  auto Fits = [&](const APInt &Lane) {
    return Extend == G_SEXT ? Lane.isSignedIntN(Size) : Lane.isIntN(Size);
  };
  bool IsNarrow = Values.empty() ? Right->getOpcode() == Extend &&
                                       MRI.getType(op(*Right, 1)) == NarrowTy
                                 : all_of(Values, Fits);
  if (!IsNarrow || !hasDifference(Opcode, NarrowTy))
    return Register();
  Register Other =
      Values.empty() ? op(*Right, 1) : build(G_TRUNC, NarrowTy, {Y});
  return build(Signed == G_ABDS ? unsigned(G_ZEXT) : Extend, Ty,
               {build(Opcode, NarrowTy, {op(*Left, 1), Other})});
}

// abs(ext a - ext b) = zext(abd(a, b))
Register IdiomCombiner::absoluteDifference() {
  MachineInstr *Widened = only(G_SEXT, op(MI, 1));
  MachineInstr *Sub = only(G_SUB, op(Widened ? *Widened : MI, 1));
  if (!Sub) {
    // By now a constant is added, not subtracted.
    const MachineInstr *Add = only(G_ADD, op(MI, 1));
    Lanes Values = Add && Ty.isVector() ? getLanes(op(*Add, 2)) : Lanes();
    if (Values.empty() || !isa<GZext, GSext>(MRI.getVRegDef(op(*Add, 1))))
      return Register();
    for (APInt &Lane : Values)
      Lane.negate();
    return buildOnNarrowOperands(/*IsSigned=*/true, G_ABDS, G_ABDU, op(*Add, 1),
                                 buildLanes(Ty, Values));
  }
  if (Register Narrow = buildOnNarrowOperands(/*IsSigned=*/true, G_ABDS, G_ABDU,
                                              op(*Sub, 1), op(*Sub, 2)))
    return Narrow;
  if (!Widened && Sub->getFlag(MachineInstr::NoSWrap) &&
      hasVectorOperation(G_ABDS, Ty))
    return build(G_ABDS, Ty, {op(*Sub, 1), op(*Sub, 2)});
  return Register();
}

// max(a, b) - min(a, b) = abd(a, b)
Register IdiomCombiner::differenceOfExtremes() {
  for (auto [MaxOp, MinOp, Opcode] : {std::array{G_SMAX, G_SMIN, G_ABDS},
                                      std::array{G_UMAX, G_UMIN, G_ABDU}}) {
    MachineInstr *Max = only(MaxOp, op(MI, 1)), *Min = only(MinOp, op(MI, 2));
    if (Max && Min && haveSameOperands(*Max, *Min) && hasDifference(Opcode, Ty))
      return build(Opcode, Ty, {op(*Max, 1), op(*Max, 2)});
  }
  return Register();
}

// a > b ? a - b : b - a = abd(a, b)
Register IdiomCombiner::selectOfDifferences() {
  const auto *Cmp = dyn_cast<GICmp>(MRI.getVRegDef(op(MI, 1)));
  if (!Cmp || CmpInst::isEquality(Cmp->getCond()))
    return Register();
  Register Greater = Cmp->getLHSReg(), Lesser = Cmp->getRHSReg();
  if (ICmpInst::isLT(Cmp->getCond()) || ICmpInst::isLE(Cmp->getCond()))
    std::swap(Greater, Lesser);
  unsigned Opcode = CmpInst::isSigned(Cmp->getCond()) ? G_ABDS : G_ABDU;
  auto IsDifference = [&](unsigned Idx, Register X, Register Y) {
    return mi_match(op(MI, Idx), MRI,
                    m_GSub(m_SpecificReg(X), m_SpecificReg(Y)));
  };
  if (!IsDifference(2, Greater, Lesser) || !IsDifference(3, Lesser, Greater) ||
      !hasDifference(Opcode, Ty))
    return Register();
  return build(Opcode, Ty, {Greater, Lesser});
}

Register IdiomCombiner::simplifyDifference() {
  Register X = op(MI, 1), Y = op(MI, 2);
  bool IsSigned = MI.getOpcode() == G_ABDS;
  if (X == Y || isUndef(X) || isUndef(Y))
    return B.buildConstant(Ty, 0).getReg(0);
  if (constant(X) == 0)
    std::swap(X, Y);
  if (constant(Y) == 0)
    return IsSigned ? build(G_ABS, Ty, {X}) : X;
  return buildOnNarrowOperands(IsSigned, G_ABDS, G_ABDU, X, Y);
}

bool IdiomCombiner::collectTerms(Register Reg, WideSum &Sum) const {
  if (std::optional<APInt> Value = constant(Reg)) {
    Sum.Constant = Sum.Constant ? *Sum.Constant + *Value : *Value;
    return true;
  }
  if (const MachineInstr *Add = only(G_ADD, Reg))
    return collectTerms(op(*Add, 1), Sum) && collectTerms(op(*Add, 2), Sum);
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  unsigned Extend = Def->getOpcode();
  if ((Extend != G_ZEXT && Extend != G_SEXT) ||
      (Sum.Extend && Sum.Extend != Extend) || Sum.Terms.size() == 2)
    return false;
  Sum.Extend = Extend;
  // An addition of two extensions cannot wrap, so it may be extended as a
  // whole.
  const MachineInstr *Add = only(G_ADD, op(*Def, 1));
  if (Add && Sum.Terms.empty() && only(Extend, op(*Add, 1)) &&
      only(Extend, op(*Add, 2)))
    return collectTerms(op(*Def, 1), Sum);
  Sum.Terms.push_back(op(*Def, 1));
  return true;
}

// (ext a + ext b [+ 1]) >> 1 = ext(avg(a, b)). MI is the shift, or truncates
// it.
Register IdiomCombiner::averageOfSum(const MachineInstr &Shift) {
  const MachineInstr *Add = only(G_ADD, op(Shift, 1));
  if (!Ty.isFixedVector() || constant(op(Shift, 2)) != 1)
    return Register();
  bool IsArithmetic = Shift.getOpcode() == G_ASHR;
  WideSum Sum;
  if (!collectTerms(op(Shift, 1), Sum) || Sum.Terms.empty() ||
      (Sum.Terms.size() == 1 && !Sum.Constant)) {
    unsigned Opcode = IsArithmetic ? G_SAVGFLOOR : G_UAVGFLOOR;
    if (&Shift != &MI || !Add || !hasVectorOperation(Opcode, Ty) ||
        !Add->getFlag(IsArithmetic ? MachineInstr::NoSWrap
                                   : MachineInstr::NoUWrap))
      return Register();
    uint32_t NoWrap =
        IsArithmetic ? MachineInstr::NoSWrap : MachineInstr::NoUWrap;
    for (unsigned Idx : {1, 2}) {
      const MachineInstr *Inner = only(G_ADD, op(*Add, Idx));
      if (!Inner || !(Inner->getFlags() & NoWrap))
        continue;
      SmallVector<Register, 3> Terms = {op(*Add, 3 - Idx), op(*Inner, 1),
                                        op(*Inner, 2)};
      auto *One =
          find_if(Terms, [&](Register Term) { return constant(Term) == 1; });
      if (One == Terms.end())
        continue;
      Terms.erase(One);
      return build(IsArithmetic ? G_SAVGCEIL : G_UAVGCEIL, Ty,
                   {Terms[0], Terms[1]});
    }
    return build(Opcode, Ty, {op(*Add, 1), op(*Add, 2)});
  }

  bool IsSigned = Sum.Extend == G_SEXT;
  LLT NarrowTy = MRI.getType(Sum.Terms[0]);
  unsigned Size = NarrowTy.getScalarSizeInBits();
  bool RoundsUp = Sum.Terms.size() == 2 && Sum.Constant;
  bool Fits = Sum.Terms.size() == 2 ? NarrowTy == MRI.getType(Sum.Terms[1]) &&
                                          (!RoundsUp || Sum.Constant->isOne())
              : IsSigned            ? Sum.Constant->isSignedIntN(Size)
                                    : Sum.Constant->isIntN(Size);
  unsigned Opcode = IsSigned ? (RoundsUp ? G_SAVGCEIL : G_SAVGFLOOR)
                             : (RoundsUp ? G_UAVGCEIL : G_UAVGFLOOR);
  LLT OpTy = hasVectorOperation(Opcode, NarrowTy) ? NarrowTy : Ty;
  // The kind of shift decides only the top bit, which a truncation drops.
  if (!Fits || (&Shift == &MI && IsSigned != IsArithmetic) ||
      !hasVectorOperation(Opcode, OpTy) || OpTy.getScalarSizeInBits() < Size)
    return Register();
  if (Sum.Terms.size() == 1)
    Sum.Terms.push_back(
        B.buildConstant(NarrowTy, Sum.Constant->trunc(Size)).getReg(0));
  if (OpTy != NarrowTy)
    for (Register &Term : Sum.Terms)
      Term = build(Sum.Extend, OpTy, {Term});
  Register Average = build(Opcode, OpTy, {Sum.Terms[0], Sum.Terms[1]});
  return B.buildExtOrTrunc(Sum.Extend, Ty, Average).getReg(0);
}

// (a & b) + ((a ^ b) >> 1) rounds down, and (a | b) - ((a ^ b) >> 1) up.
Register IdiomCombiner::averageOfBits() {
  bool RoundsUp = MI.getOpcode() == G_SUB;
  for (unsigned Idx : seq(1, RoundsUp ? 2 : 3)) {
    const MachineInstr *Common = only(RoundsUp ? G_OR : G_AND, op(MI, Idx));
    const MachineInstr *Signed = only(G_ASHR, op(MI, 3 - Idx));
    const MachineInstr *Shift = Signed ? Signed : only(G_LSHR, op(MI, 3 - Idx));
    if (!Common || !Shift || constant(op(*Shift, 2)) != 1)
      continue;
    const MachineInstr *Differing = only(G_XOR, op(*Shift, 1));
    unsigned Opcode = Signed ? (RoundsUp ? G_SAVGCEIL : G_SAVGFLOOR)
                             : (RoundsUp ? G_UAVGCEIL : G_UAVGFLOOR);
    if (Differing && haveSameOperands(*Common, *Differing) &&
        hasVectorOperation(Opcode, Ty))
      return build(Opcode, Ty, {op(*Common, 1), op(*Common, 2)});
  }
  return Register();
}

Register IdiomCombiner::simplifyAverage() {
  Register X = op(MI, 1), Y = op(MI, 2);
  unsigned Opcode = MI.getOpcode();
  bool IsSigned = Opcode == G_SAVGFLOOR || Opcode == G_SAVGCEIL;
  bool RoundsUp = Opcode == G_SAVGCEIL || Opcode == G_UAVGCEIL;
  if (isUndef(X) || constant(X) == 0)
    std::swap(X, Y);
  if (X == Y || isUndef(Y))
    return X;
  if (!RoundsUp && constant(Y) == 0)
    return build(IsSigned ? G_ASHR : G_LSHR, Ty, {X, B.buildConstant(Ty, 1)});
  return buildOnNarrowOperands(IsSigned, RoundsUp ? G_SAVGCEIL : G_SAVGFLOOR,
                               RoundsUp ? G_UAVGCEIL : G_UAVGFLOOR, X, Y);
}

// Clamping fptoi(x) to the range of a narrower integer is fptoi_sat(x).
Register IdiomCombiner::clampedConversion() {
  std::optional<APInt> High = constant(op(MI, 2)), Low;
  const MachineInstr *Convert;
  if (MI.getOpcode() == G_UMIN) {
    Convert = only(G_FPTOUI, op(MI, 1));
    Low = APInt::getZero(Ty.getScalarSizeInBits());
  } else {
    const MachineInstr *Inner =
        only(MI.getOpcode() == G_SMIN ? G_SMAX : G_SMIN, op(MI, 1));
    if (!Inner)
      return Register();
    Convert = only(G_FPTOSI, op(*Inner, 1));
    Low = constant(op(*Inner, 2));
    if (MI.getOpcode() == G_SMAX)
      std::swap(Low, High);
  }
  if (!Convert || !Low || !High || !High->isMask() || High->isAllOnes() ||
      (!Low->isZero() && *Low != ~*High))
    return Register();

  bool IsSigned = !Low->isZero();
  unsigned Opcode = IsSigned ? G_FPTOSI_SAT : G_FPTOUI_SAT;
  LLT NarrowTy = Ty.changeElementSize(High->countr_one() + IsSigned);
  // Extending the source first would change nothing.
  LLT SrcTy = MRI.getType(op(*Convert, 1));
  if (SrcTy.getScalarSizeInBits() < NarrowTy.getScalarSizeInBits())
    SrcTy = NarrowTy;
  if (NarrowTy == Ty || !LI.isLegal({Opcode, {NarrowTy, SrcTy}}))
    return Register();
  return build(IsSigned ? G_SEXT : G_ZEXT, Ty,
               {build(Opcode, NarrowTy, {op(*Convert, 1)})});
}

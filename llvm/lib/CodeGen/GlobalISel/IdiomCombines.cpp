//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each rule returns the value that replaces the instruction, or builds nothing
/// and returns no register.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/IdiomCombines.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/RegisterShapes.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;

namespace {
/// A sum of extended values and a constant.
struct WideSum {
  unsigned Extend = 0;
  SmallVector<Register, 2> Terms;
  std::optional<APInt> Constant;
};

class IdiomCombiner {
public:
  IdiomCombiner(MachineInstr &MI, MachineIRBuilder &B, const LegalizerInfo &LI)
      : MI(MI), B(B), MRI(*B.getMRI()), LI(LI), Ty(MRI.getType(op(MI, 0))) {}

  Register run();

private:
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
  static bool haveSameOperands(const MachineInstr &X, const MachineInstr &Y) {
    return std::minmax({op(X, 1).id(), op(X, 2).id()}) ==
           std::minmax({op(Y, 1).id(), op(Y, 2).id()});
  }
  std::optional<APInt> constant(Register Reg) const {
    return isConstantOrConstantSplatVector(*MRI.getVRegDef(Reg), MRI);
  }
  bool hasVectorOperation(unsigned Opcode, LLT VecTy) const;
  bool collectTerms(Register Reg, WideSum &Sum) const;

  Register absoluteDifference();
  Register differenceOfExtremes();
  Register selectOfDifferences();
  Register averageOfSum(const MachineInstr &Shift);
  Register averageOfBits();
  Register clampedConversion();
  Register shiftOfMask();
  Register signOfShift();
  Register constantDifferences();
  Register castOfConstants();
  Register selectAsLogic();
  Register orderedCompare();
  Register reductionOfExtension();
  Register reductionOfMask();
  Register compareOfMask();
  Register operationOfReductions(unsigned Reduction);
  Register scalarOfFirstLane();

  MachineInstr &MI;
  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;
  const LegalizerInfo &LI;
  const LLT Ty;
};
} // namespace

/// Whether \p VecTy is a whole number of registers that have \p Opcode.
bool IdiomCombiner::hasVectorOperation(unsigned Opcode, LLT VecTy) const {
  return VecTy.isFixedVector() && isPowerOf2_32(VecTy.getNumElements()) &&
         any_of(LI.getRegisterShapes()->Vectors, [&](LLT Shape) {
           return Shape.getElementType() == VecTy.getElementType() &&
                  Shape.getNumElements() <= VecTy.getNumElements() &&
                  LI.isLegal({Opcode, {Shape}});
         });
}

// abs(ext a - ext b) = zext(abd(a, b))
Register IdiomCombiner::absoluteDifference() {
  MachineInstr *Widened = only(G_SEXT, op(MI, 1));
  MachineInstr *Sub = only(G_SUB, op(Widened ? *Widened : MI, 1));
  if (!Sub)
    return Register();
  const MachineInstr *X = MRI.getVRegDef(op(*Sub, 1));
  const MachineInstr *Y = MRI.getVRegDef(op(*Sub, 2));
  if (isa<GExtOp>(X) && X->getOpcode() != G_ANYEXT &&
      X->getOpcode() == Y->getOpcode()) {
    LLT NarrowTy = MRI.getType(op(*X, 1));
    unsigned Opcode = X->getOpcode() == G_SEXT ? G_ABDS : G_ABDU;
    if (NarrowTy == MRI.getType(op(*Y, 1)) &&
        hasVectorOperation(Opcode, NarrowTy))
      return build(G_ZEXT, Ty,
                   {build(Opcode, NarrowTy, {op(*X, 1), op(*Y, 1)})});
  }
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
    if (Max && Min && haveSameOperands(*Max, *Min) &&
        hasVectorOperation(Opcode, Ty))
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
      !hasVectorOperation(Opcode, Ty))
    return Register();
  return build(Opcode, Ty, {Greater, Lesser});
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
  // The kind of shift decides only the top bit, which a truncation drops.
  if (!Fits || (&Shift == &MI && IsSigned != IsArithmetic) ||
      !hasVectorOperation(Opcode, NarrowTy))
    return Register();
  if (Sum.Terms.size() == 1)
    Sum.Terms.push_back(
        B.buildConstant(NarrowTy, Sum.Constant->trunc(Size)).getReg(0));
  Register Average = build(Opcode, NarrowTy, {Sum.Terms[0], Sum.Terms[1]});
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

// A mask that clears only bits which are then shifted out does nothing.
Register IdiomCombiner::shiftOfMask() {
  const MachineInstr *And = MRI.getVRegDef(op(MI, 1));
  if (And->getOpcode() != G_AND)
    return Register();
  std::optional<APInt> Mask = constant(op(*And, 2));
  std::optional<APInt> Amount = constant(op(MI, 2));
  if (!Mask || !Amount)
    return Register();
  unsigned Kept =
      MI.getOpcode() == G_SHL ? Mask->countr_one() : Mask->countl_one();
  if (Amount->ult(Mask->getBitWidth() - Kept))
    return Register();
  return build(MI.getOpcode(), Ty, {op(*And, 1), op(MI, 2)});
}

// An arithmetic shift leaves the sign bit as it is.
Register IdiomCombiner::signOfShift() {
  const MachineInstr *Shift = MRI.getVRegDef(op(MI, 1));
  if (MI.getOpcode() != G_LSHR || Shift->getOpcode() != G_ASHR ||
      constant(op(MI, 2)) != Ty.getScalarSizeInBits() - 1)
    return Register();
  return build(G_LSHR, Ty, {op(*Shift, 1), op(MI, 2)});
}

// C - (D - x) = x + (C - D), and (C - x) - (C - y) = y - x
Register IdiomCombiner::constantDifferences() {
  const MachineInstr *Right = only(G_SUB, op(MI, 2));
  if (!Right)
    return Register();
  const MachineInstr *Left = only(G_SUB, op(MI, 1));
  if (Left && op(*Left, 1) == op(*Right, 1))
    return build(G_SUB, Ty, {op(*Right, 2), op(*Left, 2)});
  std::optional<APInt> C = constant(op(MI, 1)), D = constant(op(*Right, 1));
  if (!C || !D)
    return Register();
  return build(G_ADD, Ty, {op(*Right, 2), B.buildConstant(Ty, *C - *D)});
}

static std::optional<SmallVector<APInt, 16>>
getConstantLanes(Register Reg, const MachineRegisterInfo &MRI) {
  const auto *Vector = dyn_cast<GBuildVector>(MRI.getVRegDef(Reg));
  if (!Vector)
    return std::nullopt;
  SmallVector<APInt, 16> Lanes;
  for (const MachineOperand &Lane : Vector->uses()) {
    std::optional<APInt> Value = getIConstantVRegVal(Lane.getReg(), MRI);
    if (!Value)
      return std::nullopt;
    Lanes.push_back(*Value);
  }
  return Lanes;
}

Register IdiomCombiner::castOfConstants() {
  auto Lanes = getConstantLanes(op(MI, 1), MRI);
  if (!Lanes)
    return Register();
  unsigned Size = Ty.getScalarSizeInBits();
  for (APInt &Lane : *Lanes)
    Lane = MI.getOpcode() == G_SEXT ? Lane.sext(Size) : Lane.zext(Size);
  return B.buildBuildVectorConstant(Ty, *Lanes).getReg(0);
}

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
  if (!getConstantLanes(Condition, MRI))
    return Register();
  Register Chosen = build(G_AND, Ty, {True, Mask()});
  auto Rest = B.buildNot(Ty, Mask());
  return build(G_OR, Ty, {Chosen, build(G_AND, Ty, {False, Rest})});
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

// Extension commutes with bitwise operations, and keeps its own kind of order.
Register IdiomCombiner::reductionOfExtension() {
  unsigned Opcode = MI.getOpcode();
  for (unsigned Extend : {G_ZEXT, G_SEXT}) {
    const MachineInstr *Wide = only(Extend, op(MI, 1));
    bool NeedsSign = Opcode == G_VECREDUCE_SMIN || Opcode == G_VECREDUCE_SMAX;
    if (!Wide || (NeedsSign && Extend != G_SEXT))
      continue;
    LLT LaneTy = MRI.getType(op(*Wide, 1)).getScalarType();
    if (LaneTy.getSizeInBits() >= 8 &&
        Ty == MRI.getType(op(MI, 1)).getScalarType())
      return build(Extend, Ty, {build(Opcode, LaneTy, {op(*Wide, 1)})});
  }
  return Register();
}

// On lanes of all ones or all zeros, and is umin, or is umax, and xor is add.
Register IdiomCombiner::reductionOfMask() {
  LLT MaskTy = MRI.getType(op(MI, 1));
  if (Ty != LLT::scalar(1) || !MaskTy.isFixedVector() ||
      !isPowerOf2_32(MaskTy.getNumElements()))
    return Register();
  unsigned Opcode = MI.getOpcode() == G_VECREDUCE_AND  ? G_VECREDUCE_UMIN
                    : MI.getOpcode() == G_VECREDUCE_OR ? G_VECREDUCE_UMAX
                                                       : G_VECREDUCE_ADD;
  // Stay as close to the lanes of the comparison as one register allows.
  const auto *Cmp = dyn_cast<GAnyCmp>(MRI.getVRegDef(op(MI, 1)));
  unsigned Natural =
      Cmp ? MRI.getType(Cmp->getLHSReg()).getScalarSizeInBits() : 8;
  LLT Best;
  for (LLT Shape : LI.getRegisterShapes()->Vectors) {
    if (Shape.getNumElements() > MaskTy.getNumElements() ||
        !LI.isLegal({Opcode, {Shape.getElementType(), Shape}}))
      continue;
    if (!Best.isValid() || Shape.getNumElements() > Best.getNumElements() ||
        (Shape.getNumElements() == Best.getNumElements() &&
         Best.getScalarSizeInBits() > Natural))
      Best = Shape;
  }
  if (!Best.isValid())
    return Register();
  LLT LaneTy = Best.getElementType();
  Register Wide = build(G_SEXT, MaskTy.changeElementType(LaneTy), {op(MI, 1)});
  return build(G_TRUNC, Ty, {build(Opcode, LaneTy, {Wide})});
}

// The bits of a mask are all zeros unless any is set, and all ones if all are.
Register IdiomCombiner::compareOfMask() {
  const auto &Cmp = cast<GICmp>(MI);
  const MachineInstr *Cast = only(G_BITCAST, Cmp.getLHSReg());
  if (!Cast || Ty != LLT::scalar(1) || !CmpInst::isEquality(Cmp.getCond()) ||
      MRI.getType(op(*Cast, 1)).getScalarSizeInBits() != 1)
    return Register();
  std::optional<APInt> Bits = constant(Cmp.getRHSReg());
  if (!Bits || (!Bits->isZero() && !Bits->isAllOnes()))
    return Register();
  Register Found = build(Bits->isZero() ? G_VECREDUCE_OR : G_VECREDUCE_AND, Ty,
                         {op(*Cast, 1)});
  if (Bits->isZero() == (Cmp.getCond() == CmpInst::ICMP_NE))
    return Found;
  return B.buildNot(Ty, Found).getReg(0);
}

// reduce(a) op reduce(b) = reduce(a op b)
Register IdiomCombiner::operationOfReductions(unsigned Reduction) {
  const MachineInstr *X = only(Reduction, op(MI, 1));
  const MachineInstr *Y = X ? only(Reduction, op(MI, 2)) : nullptr;
  if (!Y)
    return Register();
  LLT VecTy = MRI.getType(op(*X, 1));
  uint32_t Flags =
      MI.getFlags() & X->getFlags() & Y->getFlags() &
      ~(MachineInstr::NoUWrap | MachineInstr::NoSWrap | MachineInstr::Disjoint);
  bool IsFloat = isPreISelGenericFloatingPointOpcode(MI.getOpcode());
  if (VecTy != MRI.getType(op(*Y, 1)) || VecTy.getScalarType() != Ty ||
      (IsFloat && !(Flags & MachineInstr::FmReassoc)) ||
      !hasVectorOperation(MI.getOpcode(), VecTy))
    return Register();
  Register Both = build(MI.getOpcode(), VecTy, {op(*X, 1), op(*Y, 1)}, Flags);
  return build(Reduction, Ty, {Both}, Flags);
}

// The integer with a vector's bits has the first lane at its low end.
Register IdiomCombiner::scalarOfFirstLane() {
  auto IsUndef = [&](const MachineOperand &MO) {
    return isa<GImplicitDef>(MRI.getVRegDef(MO.getReg()));
  };
  const MachineInstr *Vector = MRI.getVRegDef(op(MI, 1));
  if (!Ty.isScalar() || B.getDataLayout().isBigEndian() ||
      Ty.getSizeInBits() > LI.getRegisterShapes()->getWordSize())
    return Register();
  if (isa<GBuildVector>(Vector) && all_of(drop_begin(Vector->uses()), IsUndef))
    return build(G_ANYEXT, Ty, {op(*Vector, 1)});
  if (isa<GInsertVectorElement>(Vector) && IsUndef(Vector->getOperand(1)) &&
      constant(op(*Vector, 3)) == 0)
    return build(G_ANYEXT, Ty, {op(*Vector, 2)});
  return Register();
}

Register IdiomCombiner::run() {
  Register Result;
  auto Found = [&](Register Value) { return (Result = Value).isValid(); };
  bool IsVector = Ty.isVector();
  if (Ty.isScalableVector())
    return Result;
  if (IsVector && MI.getNumOperands() == 3 && !isa<GFBinOp>(MI)) {
    SmallVector<APInt> Lanes =
        ConstantFoldVectorBinop(MI.getOpcode(), op(MI, 1), op(MI, 2), MRI);
    if (!Lanes.empty())
      return B.buildBuildVectorConstant(Ty, Lanes).getReg(0);
  }

  switch (MI.getOpcode()) {
  case G_ABS:
    return absoluteDifference();
  case G_ADD:
    return IsVector ? averageOfBits() : operationOfReductions(G_VECREDUCE_ADD);
  case G_SUB:
    if (IsVector && (Found(differenceOfExtremes()) || Found(averageOfBits())))
      return Result;
    return constantDifferences();
  case G_MUL:
    return operationOfReductions(G_VECREDUCE_MUL);
  case G_AND:
    return operationOfReductions(G_VECREDUCE_AND);
  case G_OR:
    return operationOfReductions(G_VECREDUCE_OR);
  case G_XOR:
    return operationOfReductions(G_VECREDUCE_XOR);
  case G_FADD:
    return operationOfReductions(G_VECREDUCE_FADD);
  case G_FMUL:
    return operationOfReductions(G_VECREDUCE_FMUL);
  case G_SMIN:
    return Found(clampedConversion()) ? Result
                                      : operationOfReductions(G_VECREDUCE_SMIN);
  case G_SMAX:
    return Found(clampedConversion()) ? Result
                                      : operationOfReductions(G_VECREDUCE_SMAX);
  case G_UMIN:
    return Found(clampedConversion()) ? Result
                                      : operationOfReductions(G_VECREDUCE_UMIN);
  case G_UMAX:
    return operationOfReductions(G_VECREDUCE_UMAX);
  case G_LSHR:
  case G_ASHR:
    return Found(averageOfSum(MI)) || Found(signOfShift()) ? Result
                                                           : shiftOfMask();
  case G_SHL:
    return IsVector ? shiftOfMask() : Result;
  case G_TRUNC:
    for (unsigned Opcode : {G_LSHR, G_ASHR})
      if (const MachineInstr *Shift = only(Opcode, op(MI, 1)))
        return averageOfSum(*Shift);
    return Result;
  case G_ZEXT:
  case G_SEXT:
    return castOfConstants();
  case G_SELECT:
    if (!IsVector || Found(selectOfDifferences()))
      return Result;
    return selectAsLogic();
  case G_ICMP:
    return compareOfMask();
  case G_FCMP:
    return IsVector ? orderedCompare() : Result;
  case G_BITCAST:
    return scalarOfFirstLane();
  case G_VECREDUCE_AND:
  case G_VECREDUCE_OR:
  case G_VECREDUCE_XOR:
    return Found(reductionOfMask()) ? Result : reductionOfExtension();
  case G_VECREDUCE_SMIN:
  case G_VECREDUCE_SMAX:
  case G_VECREDUCE_UMIN:
  case G_VECREDUCE_UMAX:
    return reductionOfExtension();
  default:
    return Result;
  }
}

bool llvm::combineIdiom(MachineInstr &MI, const CombinerHelper &Helper,
                        const LegalizerInfo &LI) {
  if (!LI.getRegisterShapes())
    return false;
  MachineIRBuilder &B = Helper.getBuilder();
  B.setInstrAndDebugLoc(MI);
  Register Result = IdiomCombiner(MI, B, LI).run();
  if (Result)
    Helper.replaceSingleDefInstWithReg(MI, Result);
  return Result.isValid();
}

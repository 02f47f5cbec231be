//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Evaluates one lane of a floating-point operation.
///
/// Whatever LLVM leaves open is marked undefined: the sign and payload of a
/// NaN, results that fast-math flags may change, and denormals that may be
/// flushed.
///
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/IR/Instructions.h"
#include <cmath>

using namespace llvm;
using namespace TargetOpcode;

static constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;

namespace llvm::gmir {
namespace {
class FloatEvaluator {
public:
  FloatEvaluator(const LaneOp &Op, const fltSemantics &Semantics16)
      : Op(Op), Semantics16(Semantics16) {}

  LaneResults evaluate();

private:
  const fltSemantics &getSemantics(unsigned Size) const {
    return Size == 16 ? Semantics16 : getFltSemanticForLLT(LLT::scalar(Size));
  }
  bool hasFlag(MachineInstr::MIFlag Flag) const { return Op.MI.getFlag(Flag); }

  APFloat read(unsigned SrcIdx);
  void check(const APFloat &Number);
  Value finish(Value V) const;
  Value finish(const APFloat &Number);
  Value rounded(const APFloat &Number, APFloat::opStatus Status);
  Value toIntegral(RoundingMode Mode);
  Value toInteger(RoundingMode Mode, bool IsSigned, bool Saturates);
  Value minMax();

  const LaneOp &Op;
  const fltSemantics &Semantics16;
  bool IsUndef = false;
  bool IsPoison = false;
  bool BreaksFlags = false;
  bool ReadSignaling = false;
};
} // namespace

void FloatEvaluator::check(const APFloat &Number) {
  BreaksFlags |= (Number.isNaN() && hasFlag(MachineInstr::FmNoNans)) ||
                 (Number.isInfinity() && hasFlag(MachineInstr::FmNoInfs));
  IsUndef |= Number.isDenormal() &&
             Op.Machine.MF.getDenormalMode(Number.getSemantics()) !=
                 DenormalMode::getIEEE();
}

APFloat FloatEvaluator::read(unsigned SrcIdx) {
  const Value &V = Op.Srcs[SrcIdx];
  APFloat Number(getSemantics(V.size()), V.Bits);
  // A quiet NaN is one whatever its undefined bits are.
  APFloat Certain(Number.getSemantics(), V.Bits & ~V.Undef);
  IsUndef |= !V.isDefined() && (!Certain.isNaN() || Certain.isSignaling());
  IsPoison |= !V.Poison.isZero();
  ReadSignaling |= Number.isSignaling();
  check(Number);
  return Number;
}

Value FloatEvaluator::finish(Value V) const {
  if (BreaksFlags)
    return Op.Machine.poison(V.size());
  if (IsUndef || IsPoison)
    V.Undef.setAllBits();
  if (IsPoison)
    V.Poison.setAllBits();
  return V;
}

Value FloatEvaluator::finish(const APFloat &Number) {
  check(Number);
  Value V(
      (Number.isSignaling() ? Number.makeQuiet() : Number).bitcastToAPInt());
  if (Number.isNaN()) {
    // Only canonicalize is bound to quiet a signaling NaN.
    const fltSemantics &Semantics = Number.getSemantics();
    V.Undef = ~(ReadSignaling && Op.Opcode != G_FCANONICALIZE
                    ? APFloat::getInf(Semantics)
                    : APFloat::getQNaN(Semantics))
                   .bitcastToAPInt();
  }
  if (Number.isZero() && hasFlag(MachineInstr::FmNsz))
    V.Undef.setSignBit();
  return finish(V);
}

Value FloatEvaluator::rounded(const APFloat &Number, APFloat::opStatus Status) {
  IsUndef |=
      (Status & APFloat::opInexact) &&
      (hasFlag(MachineInstr::FmReassoc) || hasFlag(MachineInstr::FmContract));
  IsUndef |= hasFlag(MachineInstr::FmAfn) || hasFlag(MachineInstr::FmArcp);
  return finish(Number);
}

Value FloatEvaluator::toIntegral(RoundingMode Mode) {
  APFloat Number = read(0);
  Number.roundToIntegral(Mode);
  return finish(Number);
}

Value FloatEvaluator::toInteger(RoundingMode Mode, bool IsSigned,
                                bool Saturates) {
  APSInt Integer(Op.Size, !IsSigned);
  bool IsExact;
  APFloat::opStatus Status = read(0).convertToInteger(Integer, Mode, &IsExact);
  BreaksFlags |= Status == APFloat::opInvalidOp && !Saturates;
  return finish(Value(Integer));
}

Value FloatEvaluator::minMax() {
  APFloat A = read(0), B = read(1);
  bool IsMin = is_contained(
      {G_FMINNUM, G_FMINNUM_IEEE, G_FMINIMUM, G_FMINIMUMNUM}, Op.Opcode);
  bool IsLoose = Op.Opcode == G_FMINNUM || Op.Opcode == G_FMAXNUM;
  bool IsIEEE = Op.Opcode == G_FMINNUM_IEEE || Op.Opcode == G_FMAXNUM_IEEE;
  if (Op.Opcode == G_FMINIMUM || Op.Opcode == G_FMAXIMUM ||
      (IsIEEE && ReadSignaling))
    return finish(IsMin ? minimum(A, B) : maximum(A, B));

  IsUndef |= IsLoose && ReadSignaling;
  Value V = finish(IsMin ? minimumnum(A, B) : maximumnum(A, B));
  if (IsLoose && A.isZero() && B.isZero() && A.isNegative() != B.isNegative())
    V.Undef.setSignBit();
  return V;
}

LaneResults FloatEvaluator::evaluate() {
  auto Binary =
      [&](APFloat::opStatus (APFloat::*Apply)(const APFloat &, RoundingMode)) {
        APFloat Number = read(0);
        APFloat::opStatus Status = (Number.*Apply)(read(1), Nearest);
        return rounded(Number, Status);
      };
  Value SignMask(APInt::getSignMask(Op.Size));

  switch (Op.Opcode) {
  case G_FNEG:
    return {Op.step(G_XOR, {Op.Srcs[0], SignMask})};
  case G_FABS:
    return {Op.step(G_AND, {Op.Srcs[0], ~SignMask.Bits})};
  case G_FCOPYSIGN: {
    Value V = Op.Srcs[0];
    V.insert(Op.Srcs[1].extract(1, Op.Srcs[1].size() - 1), Op.Size - 1);
    return {V};
  }
  case G_IS_FPCLASS: {
    APFloat Number(getSemantics(Op.Srcs[0].size()), Op.Srcs[0].Bits);
    return {Op.boolean(Number.classify() & Op.MI.getOperand(2).getImm())};
  }
  case G_FADD:
  case G_STRICT_FADD:
    return {Binary(&APFloat::add)};
  case G_FSUB:
  case G_STRICT_FSUB:
    return {Binary(&APFloat::subtract)};
  case G_FMUL:
  case G_STRICT_FMUL:
    return {Binary(&APFloat::multiply)};
  case G_FDIV:
  case G_STRICT_FDIV:
    return {Binary(&APFloat::divide)};
  case G_FREM:
  case G_STRICT_FREM: {
    APFloat Number = read(0);
    APFloat::opStatus Status = Number.mod(read(1));
    return {rounded(Number, Status)};
  }
  case G_FMA:
  case G_STRICT_FMA: {
    APFloat Number = read(0), Factor = read(1);
    APFloat::opStatus Status =
        Number.fusedMultiplyAdd(Factor, read(2), Nearest);
    return {rounded(Number, Status)};
  }
  case G_FMAD:
    return {Op.step(G_FADD,
                    {Op.step(G_FMUL, {Op.Srcs[0], Op.Srcs[1]}), Op.Srcs[2]})};
  case G_FSQRT:
  case G_STRICT_FSQRT: {
    // A double has enough bits for the narrower types to round twice.
    if (Op.Size > 64)
      return {};
    APFloat Root(std::sqrt(read(0).convertToDouble()));
    bool LosesInfo;
    Root.convert(getSemantics(Op.Size), Nearest, &LosesInfo);
    return {rounded(Root, APFloat::opInexact)};
  }
  case G_FCANONICALIZE:
    return {finish(read(0))};
  case G_FCEIL:
    return {toIntegral(RoundingMode::TowardPositive)};
  case G_FFLOOR:
    return {toIntegral(RoundingMode::TowardNegative)};
  case G_INTRINSIC_TRUNC:
    return {toIntegral(RoundingMode::TowardZero)};
  case G_INTRINSIC_ROUND:
    return {toIntegral(RoundingMode::NearestTiesToAway)};
  case G_INTRINSIC_ROUNDEVEN:
  case G_FRINT:
  case G_FNEARBYINT:
    return {toIntegral(Nearest)};
  case G_FMINNUM:
  case G_FMAXNUM:
  case G_FMINNUM_IEEE:
  case G_FMAXNUM_IEEE:
  case G_FMINIMUM:
  case G_FMAXIMUM:
  case G_FMINIMUMNUM:
  case G_FMAXIMUMNUM:
    return {minMax()};
  case G_FCMP: {
    APFloat A = read(0), B = read(1);
    LaneOp Known{
        Op.Machine, Op.MI, G_FCMP, {finish(Value(APInt(1, 0)))}, Op.Size};
    if (BreaksFlags)
      return {Op.Machine.poison(Op.Size)};
    return {Known.boolean(FCmpInst::compare(
        A, B, CmpInst::Predicate(Op.MI.getOperand(1).getPredicate())))};
  }
  case G_FPEXT:
  case G_FPTRUNC: {
    APFloat Number = read(0);
    bool LosesInfo;
    APFloat::opStatus Status =
        Number.convert(getSemantics(Op.Size), Nearest, &LosesInfo);
    return {rounded(Number, Status)};
  }
  case G_SITOFP:
  case G_UITOFP: {
    APFloat Number(getSemantics(Op.Size));
    Number.convertFromAPInt(Op.Srcs[0].Bits, Op.Opcode == G_SITOFP, Nearest);
    return {Op.result(Number.bitcastToAPInt())};
  }
  case G_FPTOSI:
  case G_FPTOUI:
    return {toInteger(RoundingMode::TowardZero, Op.Opcode == G_FPTOSI, false)};
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
    return {
        toInteger(RoundingMode::TowardZero, Op.Opcode == G_FPTOSI_SAT, true)};
  case G_LROUND:
  case G_LLROUND:
    return {toInteger(RoundingMode::NearestTiesToAway, true, false)};
  case G_INTRINSIC_LRINT:
  case G_INTRINSIC_LLRINT:
    return {toInteger(Nearest, true, false)};
  case G_FLDEXP:
  case G_STRICT_FLDEXP: {
    int Power = Op.Srcs[1]
                    .Bits.sext(Op.Srcs[1].size() + 32)
                    .truncSSat(24)
                    .getSExtValue();
    Value V = finish(scalbn(read(0), Power, Nearest));
    V.dependOn(Op.Srcs[1]);
    return {V};
  }
  case G_FFREXP: {
    int Power;
    APFloat Mantissa = frexp(read(0), Power, Nearest);
    unsigned PowerSize = Op.Machine.getType(Op.MI, 1).getScalarSizeInBits();
    return {finish(Mantissa),
            Mantissa.isFinite()
                ? finish(APInt(32, Power, true).sextOrTrunc(PowerSize))
                : Op.Machine.undef(PowerSize)};
  }
  case G_FMODF: {
    APFloat Number = read(0), Whole = Number;
    Whole.roundToIntegral(RoundingMode::TowardZero);
    APFloat Rest = Number.isInfinity() ? APFloat::getZero(Number.getSemantics())
                                       : Number - Whole;
    return {finish(APFloat::copySign(Rest, Number)), finish(Whole)};
  }
  default:
    return {};
  }
}

LaneResults evaluateFloat(const LaneOp &Op, const fltSemantics *Semantics16) {
  return FloatEvaluator(Op, *Semantics16).evaluate();
}

} // namespace llvm::gmir

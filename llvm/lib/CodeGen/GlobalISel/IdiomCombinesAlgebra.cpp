//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Constant folding and identities that the general combines have for scalars
/// alone, or not at all.
///
//===----------------------------------------------------------------------===//

#include "IdiomCombiner.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;

static std::optional<APInt> foldLane(unsigned Opcode, unsigned Size,
                                     const APInt &X, const APInt &Y) {
  switch (Opcode) {
  case G_ABS:
    return X.abs();
  case G_TRUNC:
    return X.trunc(Size);
  case G_ZEXT:
    return X.zext(Size);
  case G_SEXT:
    return X.sext(Size);
  case G_ADD:
    return X + Y;
  case G_SUB:
    return X - Y;
  case G_MUL:
    return X * Y;
  case G_AND:
    return X & Y;
  case G_OR:
    return X | Y;
  case G_XOR:
    return X ^ Y;
  case G_SHL:
    return X.shl(Y);
  case G_LSHR:
    return X.lshr(Y);
  case G_ASHR:
    return X.ashr(Y);
  case G_SSHLSAT:
    return X.sshl_sat(Y);
  case G_USHLSAT:
    return X.ushl_sat(Y);
  case G_SMIN:
    return APIntOps::smin(X, Y);
  case G_SMAX:
    return APIntOps::smax(X, Y);
  case G_UMIN:
    return APIntOps::umin(X, Y);
  case G_UMAX:
    return APIntOps::umax(X, Y);
  case G_ABDS:
    return APIntOps::abds(X, Y);
  case G_ABDU:
    return APIntOps::abdu(X, Y);
  case G_SAVGFLOOR:
    return APIntOps::avgFloorS(X, Y);
  case G_UAVGFLOOR:
    return APIntOps::avgFloorU(X, Y);
  case G_SAVGCEIL:
    return APIntOps::avgCeilS(X, Y);
  case G_UAVGCEIL:
    return APIntOps::avgCeilU(X, Y);
  default:
    return std::nullopt;
  }
}

Register IdiomCombiner::foldConstants() {
  if (MI.getNumOperands() > 3)
    return Register();
  Lanes Result = getLanes(op(MI, 1));
  Lanes Right =
      Result.empty() ? Result : getLanes(op(MI, MI.getNumOperands() - 1));
  if (Right.empty())
    return Register();
  for (auto [X, Y] : zip_equal(Result, Right)) {
    std::optional<APInt> Folded =
        foldLane(MI.getOpcode(), Ty.getScalarSizeInBits(), X, Y);
    if (!Folded)
      return Register();
    X = *Folded;
  }
  return buildLanes(Ty, Result);
}

// Two steps of the form C + x or C - x are one, and (C - x) - (C - y) = y - x.
Register IdiomCombiner::constantDifferences() {
  const MachineInstr *Left = only(G_SUB, op(MI, 1));
  const MachineInstr *Right = only(G_SUB, op(MI, 2));
  if (MI.getOpcode() == G_SUB && Left && Right && op(*Left, 1) == op(*Right, 1))
    return build(G_SUB, Ty, {op(*Right, 2), op(*Left, 2)});

  Register X = op(MI, 0);
  Lanes Sum;
  bool Negates = false;
  auto Peel = [&](const MachineInstr *Step) {
    bool Subtracts = Step && Step->getOpcode() == G_SUB;
    for (unsigned Idx : seq(1, Step ? 3 : 1)) {
      Lanes Term = getLanes(op(*Step, Idx));
      if (Term.empty())
        continue;
      Sum.resize(Term.size(), APInt::getZero(Ty.getScalarSizeInBits()));
      for (auto [Total, Lane] : zip_equal(Sum, Term))
        Total += Negates != (Subtracts && Idx == 2) ? -Lane : Lane;
      Negates ^= Subtracts && Idx == 1;
      X = op(*Step, 3 - Idx);
      return true;
    }
    return false;
  };
  bool MayNest =
      Left || Right || only(G_ADD, op(MI, 1)) || only(G_ADD, op(MI, 2));
  if (!MayNest || !Peel(&MI) || !(Peel(only(G_SUB, X)) || Peel(only(G_ADD, X))))
    return Register();
  Register Constant = buildLanes(Ty, Sum);
  return Negates ? build(G_SUB, Ty, {Constant, X})
                 : build(G_ADD, Ty, {X, Constant});
}

Register IdiomCombiner::multiplyAsShift() {
  std::optional<APInt> Factor = constant(op(MI, 2));
  if (!Factor || !Factor->isPowerOf2())
    return Register();
  return build(G_SHL, Ty, {op(MI, 1), B.buildConstant(Ty, Factor->logBase2())});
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

// (x << n) op ((y << n) op z) = ((x op y) << n) op z
Register IdiomCombiner::logicOfShifts() {
  unsigned Opcode = MI.getOpcode();
  for (unsigned Outer : {1, 2}) {
    unsigned Shift = MRI.getVRegDef(op(MI, Outer))->getOpcode();
    if (Shift != G_SHL && Shift != G_LSHR && Shift != G_ASHR)
      continue;
    const MachineInstr *X = only(Shift, op(MI, Outer));
    const MachineInstr *Rest = only(Opcode, op(MI, 3 - Outer));
    for (unsigned Inner : seq(1, X && Rest ? 3 : 1)) {
      const MachineInstr *Y = only(Shift, op(*Rest, Inner));
      if (!Y || op(*X, 2) != op(*Y, 2))
        continue;
      Register Both = build(Opcode, Ty, {op(*X, 1), op(*Y, 1)});
      return build(Opcode, Ty,
                   {build(Shift, Ty, {Both, op(*X, 2)}), op(*Rest, 3 - Inner)});
    }
  }
  return Register();
}

// A shift that cannot overflow has nothing to saturate.
Register IdiomCombiner::saturatingShift() {
  Register X = op(MI, 1);
  std::optional<APInt> Amount = constant(op(MI, 2));
  if (isUndef(op(MI, 2)) || (Amount && Amount->uge(Ty.getScalarSizeInBits())))
    return B.buildUndef(Ty).getReg(0);
  if (isUndef(X) || constant(X) == 0)
    return B.buildConstant(Ty, 0).getReg(0);
  GISelValueTracking &VT = *Helper.getValueTracking();
  if (!Amount || Amount->ugt(MI.getOpcode() == G_SSHLSAT
                                 ? VT.computeNumSignBits(X) - 1
                                 : VT.getKnownBits(X).countMinLeadingZeros()))
    return Register();
  return build(G_SHL, Ty, {X, op(MI, 2)});
}

// x srem 2^k = x - ((x + (x < 0 ? 2^k - 1 : 0)) & -2^k)
Register IdiomCombiner::remainderOfPowerOfTwo() {
  std::optional<APInt> Divisor = constant(op(MI, 2));
  if (!Divisor || !Divisor->abs().isPowerOf2())
    return Register();
  unsigned Size = Ty.getScalarSizeInBits(), K = Divisor->countr_zero();
  if (!K)
    return B.buildConstant(Ty, 0).getReg(0);
  Register X = op(MI, 1);
  auto Sign = B.buildAShr(Ty, X, B.buildConstant(Ty, Size - 1));
  auto Biased =
      B.buildAdd(Ty, X, B.buildLShr(Ty, Sign, B.buildConstant(Ty, Size - K)));
  return build(
      G_SUB, Ty,
      {X, B.buildAnd(Ty, Biased, B.buildConstant(Ty, -Divisor->abs()))});
}

// With d = odd * 2^k, d divides x iff rotr(x * odd^-1 + Bias, k) <= Bound: see
// Hacker's Delight, section 10-17. The comparison is replaced from here, as the
// remainder would have been expanded by the time that it is visited.
Register IdiomCombiner::divisibilityTest() {
  Register Remainder = op(MI, 0);
  Lanes Divisors = getLanes(op(MI, 2));
  auto *Cmp = MRI.hasOneNonDBGUse(Remainder)
                  ? dyn_cast<GICmp>(&*MRI.use_instr_nodbg_begin(Remainder))
                  : nullptr;
  if (Divisors.empty() || !Cmp || !CmpInst::isEquality(Cmp->getCond()) ||
      constant(Cmp->getRHSReg()) != 0 || is_contained(Divisors, 0) ||
      B.getMF().getFunction().hasMinSize())
    return Register();

  unsigned Size = Ty.getScalarSizeInBits();
  bool IsSigned = MI.getOpcode() == G_SREM;
  Lanes Masks, Inverses, Biases, Rights, Lefts, Bounds;
  for (const APInt &Lane : Divisors) {
    APInt Divisor = IsSigned ? Lane.abs() : Lane;
    unsigned K = Divisor.countr_zero();
    APInt Odd = Divisor.lshr(K), Bias(Size, 0);
    if (IsSigned && !Odd.isOne())
      Bias = APInt::getSignedMaxValue(Size).udiv(Odd).lshr(K).shl(K);
    Masks.push_back(Divisor - 1);
    Inverses.push_back(Odd.multiplicativeInverse());
    Biases.push_back(Bias);
    Rights.emplace_back(Size, K);
    Lefts.emplace_back(Size, (Size - K) % Size);
    Bounds.push_back(Bias.isZero() ? APInt::getAllOnes(Size).udiv(Divisor)
                                   : Bias.shl(1).lshr(K));
  }

  B.setInstrAndDebugLoc(*Cmp);
  Register X = op(MI, 1), Result;
  LLT BoolTy = MRI.getType(Cmp->getReg(0));
  if (all_of(Inverses, std::mem_fn(&APInt::isOne))) {
    Result = build(G_ICMP, BoolTy,
                   {Cmp->getCond(), B.buildAnd(Ty, X, buildLanes(Ty, Masks)),
                    B.buildConstant(Ty, 0)});
  } else {
    X = build(
        G_ADD, Ty,
        {B.buildMul(Ty, X, buildLanes(Ty, Inverses)), buildLanes(Ty, Biases)});
    if (!all_of(Rights, std::mem_fn(&APInt::isZero))) {
      Register Low = build(G_LSHR, Ty, {X, buildLanes(Ty, Rights)});
      X = build(G_OR, Ty, {Low, B.buildShl(Ty, X, buildLanes(Ty, Lefts))});
    }
    Result = build(G_ICMP, BoolTy,
                   {Cmp->getCond() == CmpInst::ICMP_EQ ? CmpInst::ICMP_ULE
                                                       : CmpInst::ICMP_UGT,
                    X, buildLanes(Ty, Bounds)});
  }
  B.setInstrAndDebugLoc(MI);
  Helper.replaceSingleDefInstWithReg(*Cmp, Result);
  return B.buildUndef(Ty).getReg(0);
}

// Under nnan, an operand that is or may be chosen a NaN makes poison.
Register IdiomCombiner::poisonOperand() {
  auto MayBeChosenNaN = [&](const MachineOperand &MO) {
    const ConstantFP *Value = getConstantFPVRegVal(MO.getReg(), MRI);
    return Value ? Value->isNaN() : isUndef(MO.getReg());
  };
  if (!MI.getFlag(MachineInstr::FmNoNans) || none_of(MI.uses(), MayBeChosenNaN))
    return Register();
  return B.buildUndef(Ty).getReg(0);
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowerings of floating-point operations.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/Expansions.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace TargetOpcode;

Register llvm::buildFence(MachineIRBuilder &B, Register Value) {
  LLT Ty = B.getMRI()->getType(Value);
  return B.buildInstr(G_CONSTANT_FOLD_BARRIER, {Ty}, {Value}).getReg(0);
}

void llvm::buildResultFence(MachineIRBuilder &B, Register Dst, Register Value,
                            uint32_t Flags) {
  B.buildInstr(G_CONSTANT_FOLD_BARRIER, {Dst}, {Value});
  buildKeepAlive(B, Dst, Flags);
}

void llvm::buildKeepAlive(MachineIRBuilder &B, Register Value, uint32_t Flags) {
  if (Flags & MachineInstr::NoFPExcept)
    return;

  // Unlike other instructions, FAKE_USE is not legalized: give it registers.
  const LegalizerInfo &LI = *B.getMF().getSubtarget().getLegalizerInfo();
  LLT Ty = B.getMRI()->getType(Value);
  if (LI.isLegal({G_CONSTANT_FOLD_BARRIER, {Ty}}) &&
      LI.isLegal({Ty.isVector() ? G_FADD : G_FCONSTANT, {Ty}})) {
    B.buildInstr(FAKE_USE, {}, {Value});
    return;
  }
  for (Register Lane : buildLanes(B, Value))
    B.buildInstr(FAKE_USE, {}, {B.buildAnyExtOrTrunc(LLT::scalar(32), Lane)});
}

ExpandResult llvm::expandStrictFP(MachineInstr &MI, MachineIRBuilder &B) {
  static constexpr std::pair<unsigned, unsigned> Ordinary[] = {
      {G_STRICT_FADD, G_FADD},   {G_STRICT_FSUB, G_FSUB},
      {G_STRICT_FMUL, G_FMUL},   {G_STRICT_FDIV, G_FDIV},
      {G_STRICT_FREM, G_FREM},   {G_STRICT_FMA, G_FMA},
      {G_STRICT_FSQRT, G_FSQRT}, {G_STRICT_FLDEXP, G_FLDEXP}};
  for (auto [Strict, Opcode] : Ordinary) {
    if (Strict != MI.getOpcode())
      continue;
    SmallVector<SrcOp, 3> Srcs;
    for (const MachineOperand &MO : MI.explicit_uses())
      Srcs.push_back(buildFence(B, MO.getReg()));
    Register Dst = MI.getOperand(0).getReg();
    auto Result =
        B.buildInstr(Opcode, {B.getMRI()->getType(Dst)}, Srcs, MI.getFlags());
    buildResultFence(B, Dst, Result.getReg(0), MI.getFlags());
    return finishExpansion(MI);
  }
  return LegalizerHelper::UnableToLegalize;
}

ExpandResult llvm::expandFCanonicalize(MachineInstr &MI, MachineIRBuilder &B,
                                       const LegalizerInfo &LI) {
  auto [Dst, Src] = MI.getFirst2Regs();
  LLT Ty = B.getMRI()->getType(Dst);
  if (LI.isLegal({G_FMINNUM_IEEE, {Ty}})) {
    B.buildFMinNumIEEE(Dst, Src, Src, MI.getFlags());
  } else {
    // Without the fence, the combiner would drop the multiplication.
    Register One = buildFence(B, B.buildFConstant(Ty, 1.0).getReg(0));
    B.buildFMul(Dst, Src, One, MI.getFlags());
  }
  return finishExpansion(MI);
}

ExpandResult llvm::expandFMinMaxNum(MachineInstr &MI, MachineIRBuilder &B) {
  unsigned Opcode = MI.getOpcode();
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Dst);
  LLT BoolTy = Ty.changeElementSize(1);
  bool IsMin = Opcode == G_FMINNUM || Opcode == G_FMINNUM_IEEE;

  auto LHSWins =
      B.buildOr(BoolTy,
                B.buildFCmp(IsMin ? CmpInst::FCMP_OLT : CmpInst::FCMP_OGT,
                            BoolTy, LHS, RHS),
                B.buildFCmp(CmpInst::FCMP_UNO, BoolTy, RHS, RHS));
  // Equal values differ at most in the sign of zero, and -0 is the lesser.
  auto Tie = B.buildInstr(IsMin ? G_OR : G_AND, {Ty}, {LHS, RHS});
  auto Result =
      B.buildSelect(Ty, B.buildFCmp(CmpInst::FCMP_OEQ, BoolTy, LHS, RHS), Tie,
                    B.buildSelect(Ty, LHSWins, LHS, RHS));
  if (Opcode == G_FMINNUM_IEEE || Opcode == G_FMAXNUM_IEEE) {
    auto Signals = B.buildOr(BoolTy, B.buildIsFPClass(BoolTy, LHS, fcSNan),
                             B.buildIsFPClass(BoolTy, RHS, fcSNan));
    Result = B.buildSelect(Ty, Signals, B.buildFAdd(Ty, LHS, RHS), Result);
  }
  B.buildCopy(Dst, Result);
  return finishExpansion(MI);
}

namespace {
/// Builds the fields of an IEEE value, with 32-bit integers for exponents.
struct FloatFields {
  FloatFields(MachineIRBuilder &B, LLT Ty)
      : B(B), Ty(Ty), Size(Ty.getSizeInBits()),
        Semantics(getFltSemanticForLLT(Ty)),
        FractionSize(APFloat::semanticsPrecision(Semantics) - 1),
        Bias(APFloat::semanticsMaxExponent(Semantics)) {}

  MachineInstrBuilder constant(int Value) {
    return B.buildConstant(S32, Value);
  }

  /// The biased exponent.
  MachineInstrBuilder exponent(const SrcOp &Bits) {
    auto High = B.buildLShr(Ty, Bits, constant(FractionSize));
    return B.buildAnd(S32, B.buildZExtOrTrunc(S32, High),
                      constant(2 * Bias + 1));
  }

  MachineInstrBuilder fraction(const SrcOp &Bits) {
    return B.buildZExtInReg(Ty, Bits, FractionSize);
  }

  static constexpr LLT S1 = LLT::scalar(1);
  static constexpr LLT S32 = LLT::scalar(32);
  MachineIRBuilder &B;
  const LLT Ty;
  const unsigned Size;
  const fltSemantics &Semantics;
  const int FractionSize;
  const int Bias;
};
} // namespace

static void expandFPToInt(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  FloatFields F(B, SrcTy);
  LLT WorkTy = DstTy.getSizeInBits() > F.Size ? DstTy : SrcTy;

  auto Leading =
      B.buildConstant(SrcTy, APInt::getOneBitSet(F.Size, F.FractionSize));
  auto Significand =
      B.buildZExtOrTrunc(WorkTy, B.buildOr(SrcTy, F.fraction(Src), Leading));
  auto Exponent = F.exponent(Src);
  auto Unit = F.constant(F.Bias + F.FractionSize);
  auto Magnitude = B.buildSelect(
      WorkTy, B.buildICmp(CmpInst::ICMP_ULT, F.S1, Exponent, Unit),
      B.buildLShr(WorkTy, Significand, B.buildSub(F.S32, Unit, Exponent)),
      B.buildShl(WorkTy, Significand, B.buildSub(F.S32, Exponent, Unit)));
  Magnitude = B.buildSelect(
      WorkTy,
      B.buildICmp(CmpInst::ICMP_ULT, F.S1, Exponent, F.constant(F.Bias)),
      B.buildConstant(WorkTy, 0), Magnitude);
  auto Sign = B.buildSExtOrTrunc(
      WorkTy, B.buildAShr(SrcTy, Src, F.constant(F.Size - 1)));
  B.buildZExtOrTrunc(
      Dst, B.buildSub(WorkTy, B.buildXor(WorkTy, Magnitude, Sign), Sign));
}

/// Convert the leading bits, with a sticky one for the rest, and then scale.
static bool expandIntToFP(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  FloatFields F(B, DstTy);
  LLT TopTy = LLT::scalar(std::max(F.Size, 32u));
  int Excess = int(SrcTy.getSizeInBits()) - int(TopTy.getSizeInBits());
  if (Excess <= 0)
    return false;

  bool IsSigned = MI.getOpcode() == G_SITOFP;
  Register Magnitude = IsSigned ? B.buildAbs(SrcTy, Src).getReg(0) : Src;
  auto Shift = B.buildSMax(
      F.S32,
      B.buildSub(F.S32, F.constant(Excess), B.buildCTLZ(F.S32, Magnitude)),
      F.constant(0));
  auto Top = B.buildLShr(SrcTy, Magnitude, Shift);
  auto Sticky = B.buildICmp(CmpInst::ICMP_NE, F.S1,
                            B.buildShl(SrcTy, Top, Shift), Magnitude);
  auto Rounded = B.buildUITOFP(DstTy, B.buildOr(TopTy, B.buildTrunc(TopTy, Top),
                                                B.buildZExt(TopTy, Sticky)));
  // Any larger power of two overflows just the same.
  auto Exponent = B.buildAdd(
      F.S32, B.buildSMin(F.S32, Shift, F.constant(F.Bias)), F.constant(F.Bias));
  auto Scale = B.buildShl(DstTy, B.buildZExtOrTrunc(DstTy, Exponent),
                          F.constant(F.FractionSize));
  auto Result = B.buildFMul(DstTy, Rounded, Scale);
  if (IsSigned)
    Result = B.buildSelect(
        DstTy,
        B.buildICmp(CmpInst::ICMP_SLT, F.S1, Src, B.buildConstant(SrcTy, 0)),
        B.buildFNeg(DstTy, Result), Result);
  B.buildCopy(Dst, Result);
  return true;
}

static void expandFrexp(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Mantissa, Exponent, Src] = MI.getFirst3Regs();
  FloatFields F(B, B.getMRI()->getType(Src));

  // Move the leading one of a denormal up into the exponent field.
  auto Magnitude = B.buildZExtInReg(F.Ty, Src, F.Size - 1);
  auto Shift = B.buildSMax(F.S32,
                           B.buildSub(F.S32, B.buildCTLZ(F.S32, Magnitude),
                                      F.constant(F.Size - 1 - F.FractionSize)),
                           F.constant(0));
  auto Normal = B.buildShl(F.Ty, Magnitude, Shift);
  auto Power = B.buildSub(F.S32, F.exponent(Normal),
                          B.buildAdd(F.S32, Shift, F.constant(F.Bias - 1)));
  auto Half =
      B.buildConstant(F.Ty, APInt(F.Size, F.Bias - 1) << F.FractionSize);
  auto Sign = B.buildXor(F.Ty, Src, Magnitude);
  auto Scaled =
      B.buildOr(F.Ty, B.buildOr(F.Ty, F.fraction(Normal), Half), Sign);

  auto IsSpecial = B.buildIsFPClass(F.S1, Src, fcZero | fcInf | fcNan);
  B.buildSelect(Mantissa, IsSpecial, Src, Scaled);
  B.buildSExtOrTrunc(Exponent,
                     B.buildSelect(F.S32, IsSpecial, F.constant(0), Power));
}

static void expandModf(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Fraction, Whole, Src] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Src);
  auto Truncated = B.buildIntrinsicTrunc(Ty, Src, MI.getFlags());
  // Infinity has no fraction, though subtracting it from itself gives NaN.
  auto IsWhole =
      B.buildFCmp(CmpInst::FCMP_OEQ, Ty.changeElementSize(1), Src, Truncated);
  auto Rest = B.buildSelect(Ty, IsWhole, B.buildFConstant(Ty, 0.0),
                            B.buildFSub(Ty, Src, Truncated));
  B.buildFCopysign(Fraction, Rest, Src);
  B.buildCopy(Whole, Truncated);
}

ExpandResult llvm::expandWithoutLibrary(MachineInstr &MI, MachineIRBuilder &B) {
  switch (MI.getOpcode()) {
  case G_SDIV:
  case G_UDIV:
    return expandDivision(MI, B);
  case G_FPTOSI:
  case G_FPTOUI:
    expandFPToInt(MI, B);
    break;
  case G_SITOFP:
  case G_UITOFP:
    if (!expandIntToFP(MI, B))
      return LegalizerHelper::UnableToLegalize;
    break;
  case G_FFREXP:
    expandFrexp(MI, B);
    break;
  case G_FMODF:
    expandModf(MI, B);
    break;
  case G_FSINCOS: {
    auto [Sin, Cos, Src] = MI.getFirst3Regs();
    B.buildInstr(G_FSIN, {Sin}, {Src}, MI.getFlags());
    B.buildInstr(G_FCOS, {Cos}, {Src}, MI.getFlags());
    break;
  }
  default:
    return LegalizerHelper::UnableToLegalize;
  }
  return finishExpansion(MI);
}

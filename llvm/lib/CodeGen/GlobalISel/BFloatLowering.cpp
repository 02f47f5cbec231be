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
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/BFloatLowering.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace TargetOpcode;

BFloatLowering::~BFloatLowering() = default;

static LLT resize(MachineIRBuilder &B, const SrcOp &Value, unsigned Size) {
  return Value.getLLTTy(*B.getMRI()).changeElementSize(Size);
}

/// A bfloat is the upper half of the f32 with the same value.
static Register buildExtend(MachineIRBuilder &B, const SrcOp &Src) {
  LLT Ty = resize(B, Src, 32);
  if (auto Bits = getIConstantVRegVal(Src.getReg(), *B.getMRI()))
    return B
        .buildFConstant(Ty,
                        APFloat(APFloat::IEEEsingle(), Bits->zext(32) << 16))
        .getReg(0);
  return B.buildShl(Ty, B.buildAnyExt(Ty, Src), B.buildConstant(Ty, 16))
      .getReg(0);
}

static void buildUpperHalf(MachineIRBuilder &B, const DstOp &Dst,
                           Register Src) {
  LLT Ty = B.getMRI()->getType(Src);
  B.buildTrunc(Dst, B.buildLShr(Ty, Src, B.buildConstant(Ty, 16)));
}

/// \p HasLongNaNs says that a NaN may have payload in its lower half. That of
/// an operation on bfloats has none: it is the preferred NaN, or an operand's.
void BFloatLowering::buildRound(MachineIRBuilder &B, const DstOp &Dst,
                                Register Src, uint32_t Flags,
                                bool HasLongNaNs) const {
  if (buildNativeRound(B, Dst, Src, Flags))
    return;
  LLT Ty = B.getMRI()->getType(Src);
  auto IsOdd = B.buildAnd(Ty, B.buildLShr(Ty, Src, B.buildConstant(Ty, 16)),
                          B.buildConstant(Ty, 1));
  auto Rounded =
      B.buildAdd(Ty, B.buildAdd(Ty, Src, IsOdd), B.buildConstant(Ty, 0x7fff));
  if (HasLongNaNs && !(Flags & MachineInstr::FmNoNans)) {
    // A NaN must neither carry into its sign nor lose its whole payload.
    auto IsNumber =
        B.buildFCmp(CmpInst::FCMP_ORD, Ty.changeElementSize(1), Src, Src);
    auto Quiet = B.buildOr(Ty, Src, B.buildConstant(Ty, 0x400000));
    Rounded = B.buildSelect(Ty, IsNumber, Rounded, Quiet);
  }
  buildUpperHalf(B, Dst, Rounded.getReg(0));
}

/// Of the two f32 values around an exact one, pick the odd one, which can be
/// rounded again without error. \p Near is either of them.
static Register buildRoundToOdd(MachineIRBuilder &B, const SrcOp &Near,
                                const SrcOp &IsInexact, const SrcOp &IsTooFar) {
  LLT Ty = resize(B, Near, 32);
  auto Truncated = B.buildAdd(Ty, Near, B.buildSExt(Ty, IsTooFar));
  auto Odd = B.buildOr(Ty, Truncated, B.buildConstant(Ty, 1));
  return B.buildSelect(Ty, IsInexact, Odd, Near).getReg(0);
}

/// \p Error has the sign of the exact value less \p Near, or is NaN.
static Register buildOddFromError(MachineIRBuilder &B, const SrcOp &Near,
                                  const SrcOp &Error) {
  LLT BoolTy = resize(B, Near, 1);
  auto Zero = B.buildFConstant(Error.getLLTTy(*B.getMRI()), 0.0);
  auto IsNegative = B.buildICmp(CmpInst::ICMP_SLT, BoolTy, Near,
                                B.buildConstant(resize(B, Near, 32), 0));
  auto IsAbove = B.buildFCmp(CmpInst::FCMP_OLT, BoolTy, Error, Zero);
  return buildRoundToOdd(B, Near,
                         B.buildFCmp(CmpInst::FCMP_ONE, BoolTy, Error, Zero),
                         B.buildXor(BoolTy, IsAbove, IsNegative));
}

static Register buildOddFromFloat(MachineIRBuilder &B, const SrcOp &Src) {
  LLT Ty = Src.getLLTTy(*B.getMRI());
  if (Ty.getScalarSizeInBits() == 32)
    return Src.getReg();
  auto Near = B.buildFPTrunc(resize(B, Src, 32), Src);
  return buildOddFromError(B, Near,
                           B.buildFSub(Ty, Src, B.buildFPExt(Ty, Near)));
}

static Register buildOddFromInteger(MachineIRBuilder &B, unsigned Opcode,
                                    const SrcOp &Src) {
  LLT Ty = Src.getLLTTy(*B.getMRI());
  auto Near = B.buildInstr(Opcode, {resize(B, Src, 32)}, {Src});
  if (Ty.getScalarSizeInBits() <=
      APFloat::semanticsPrecision(APFloat::IEEEsingle()))
    return Near.getReg(0);

  // Where the way back saturates, Near is a power of two that is too far out
  // for its last bit to matter.
  bool IsSigned = Opcode == G_SITOFP;
  LLT BoolTy = Ty.changeElementSize(1);
  auto Back =
      B.buildInstr(IsSigned ? G_FPTOSI_SAT : G_FPTOUI_SAT, {Ty}, {Near});
  auto IsTooFar = B.buildICmp(CmpInst::ICMP_UGT, BoolTy, Back, Src);
  if (IsSigned)
    IsTooFar = B.buildXor(
        BoolTy, IsTooFar,
        B.buildICmp(CmpInst::ICMP_SLT, BoolTy, Src, B.buildConstant(Ty, 0)));
  return buildRoundToOdd(
      B, Near, B.buildICmp(CmpInst::ICMP_NE, BoolTy, Back, Src), IsTooFar);
}

static Register buildOddFromFMA(MachineIRBuilder &B, ArrayRef<SrcOp> Srcs) {
  // The product is exact in f64. So is the error, unless the product is too
  // small beside the addend to affect the result.
  LLT Ty = resize(B, Srcs[0], 64);
  SmallVector<Register, 3> Wide;
  for (const SrcOp &Src : Srcs)
    Wide.push_back(B.buildFPExt(Ty, buildExtend(B, Src)).getReg(0));
  auto Product = B.buildFMul(Ty, Wide[0], Wide[1]);
  auto Near =
      B.buildFPTrunc(resize(B, Srcs[0], 32), B.buildFAdd(Ty, Product, Wide[2]));
  auto Rest = B.buildFSub(Ty, Product, B.buildFPExt(Ty, Near));
  return buildOddFromError(B, Near, B.buildFAdd(Ty, Rest, Wide[2]));
}

/// The result of a conversion or of G_FMA as an f32, which is odd if inexact.
Register BFloatLowering::buildOddSingle(MachineIRBuilder &B,
                                        const FloatOperation &Op) const {
  if (Op.Opcode == G_FMA)
    return buildOddFromFMA(B, Op.Srcs);
  const SrcOp &Src = Op.Srcs[0];
  LLT Ty = Src.getLLTTy(*B.getMRI());
  bool IsNative = hasRoundToOdd(B.getMF());
  if (Op.Opcode == G_FPTRUNC)
    return IsNative && Ty.getScalarSizeInBits() == 64
               ? buildNativeRoundToOdd(B, Src.getReg())
               : buildOddFromFloat(B, Src);
  if (IsNative && Ty == LLT::scalar(32))
    return buildNativeRoundToOdd(
        B, B.buildInstr(Op.Opcode, {LLT::scalar(64)}, {Src}).getReg(0));
  return buildOddFromInteger(B, Op.Opcode, Src);
}

/// Whether \p Opcode gives an f32 that is a bfloat whenever its sources are.
static bool needsNoRounding(unsigned Opcode) {
  switch (Opcode) {
  case G_FCANONICALIZE:
  case G_FCEIL:
  case G_FFLOOR:
  case G_FRINT:
  case G_FNEARBYINT:
  case G_INTRINSIC_ROUND:
  case G_INTRINSIC_ROUNDEVEN:
  case G_INTRINSIC_TRUNC:
  case G_FMINNUM:
  case G_FMAXNUM:
  case G_FMINIMUM:
  case G_FMAXIMUM:
  case G_FMINIMUMNUM:
  case G_FMAXIMUMNUM:
  case G_VECREDUCE_FMIN:
  case G_VECREDUCE_FMAX:
  case G_VECREDUCE_FMINIMUM:
  case G_VECREDUCE_FMAXIMUM:
  case G_FFREXP:
  case G_FMODF:
    return true;
  default:
    return false;
  }
}

/// The opcode whose chain makes up the sequential reduction \p Op.
static unsigned getStepOpcode(const FloatOperation &Op) {
  return Op.Opcode == G_VECREDUCE_SEQ_FADD ? G_FADD : G_FMUL;
}

/// Build a sequential reduction, which rounds after every step.
void BFloatLowering::buildInOrder(MachineIRBuilder &B,
                                  const FloatOperation &Op) const {
  Register Acc = Op.Srcs[0].getReg();
  for (Register Lane : buildLanes(B, Op.Srcs[1].getReg())) {
    Register Next = B.getMRI()->cloneVirtualRegister(Acc);
    build(B, {getStepOpcode(Op), {Next}, {Acc, Lane}, Op.Flags, 0b1, 0b11});
    Acc = Next;
  }
  B.buildCopy(Op.Dsts[0], Acc);
}

/// With 24 bits against 8, rounding twice does no harm to + - * / and sqrt.
void BFloatLowering::buildInSingle(MachineIRBuilder &B,
                                   const FloatOperation &Op) const {
  FloatOperation Single = Op;
  for (auto [I, Src] : enumerate(Single.Srcs))
    if (Op.BFloatSrcs >> I & 1)
      Src = buildExtend(B, Src);
  for (auto [I, Dst] : enumerate(Single.Dsts))
    if (Op.BFloatDsts >> I & 1)
      Dst = Dst.getLLTTy(*B.getMRI()).changeElementSize(32);

  if (Op.Opcode == G_FPEXT &&
      Op.Dsts[0].getLLTTy(*B.getMRI()).getScalarSizeInBits() == 32) {
    B.buildCopy(Op.Dsts[0], Single.Srcs[0]);
    return;
  }
  if (Op.Opcode == G_VECREDUCE_SEQ_FADD || Op.Opcode == G_VECREDUCE_SEQ_FMUL) {
    Single.Opcode = getStepOpcode(Op);
    Single.Srcs[1] = B.buildInstr(Single.Opcode == G_FADD ? G_VECREDUCE_FADD
                                                          : G_VECREDUCE_FMUL,
                                  Single.Dsts, {Single.Srcs[1]}, Op.Flags);
  }

  auto Result = B.buildInstr(Single.Opcode, Single.Dsts, Single.Srcs, Op.Flags);
  for (auto [I, Dst] : enumerate(Op.Dsts)) {
    if (!(Op.BFloatDsts >> I & 1))
      continue;
    if (needsNoRounding(Op.Opcode))
      buildUpperHalf(B, Dst, Result.getReg(I));
    else
      buildRound(B, Dst, Result.getReg(I), Op.Flags, /*HasLongNaNs=*/false);
  }
}

void BFloatLowering::build(MachineIRBuilder &B,
                           const FloatOperation &Op) const {
  if (buildNative(B, Op))
    return;

  const DstOp &Dst = Op.Dsts[0];
  LLT Ty = Dst.getLLTTy(*B.getMRI());
  auto SignBit = [&] { return B.buildConstant(Ty, APInt::getSignMask(16)); };
  switch (Op.Opcode) {
  case G_FNEG:
    B.buildXor(Dst, Op.Srcs[0], SignBit());
    return;
  case G_FABS:
    B.buildZExtInReg(Dst, Op.Srcs[0], 15);
    return;
  case G_FCOPYSIGN: {
    auto Magnitude = B.buildZExtInReg(Ty, Op.Srcs[0], 15);
    B.buildOr(Dst, Magnitude, B.buildAnd(Ty, Op.Srcs[1], SignBit()));
    return;
  }
  case G_FPTRUNC:
  case G_SITOFP:
  case G_UITOFP:
  case G_FMA:
    return buildRound(B, Dst, buildOddSingle(B, Op), Op.Flags,
                      /*HasLongNaNs=*/Op.Opcode == G_FPTRUNC);
  case G_FMAD: {
    Register Product = B.getMRI()->createGenericVirtualRegister(Ty);
    build(B,
          {G_FMUL, {Product}, {Op.Srcs[0], Op.Srcs[1]}, Op.Flags, 0b1, 0b11});
    build(B, {G_FADD, {Dst}, {Product, Op.Srcs[2]}, Op.Flags, 0b1, 0b11});
    return;
  }
  case G_VECREDUCE_SEQ_FADD:
  case G_VECREDUCE_SEQ_FMUL:
    if (!(Op.Flags & MachineInstr::FmReassoc))
      return buildInOrder(B, Op);
    [[fallthrough]];
  default:
    return buildInSingle(B, Op);
  }
}

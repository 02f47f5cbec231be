//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The custom legalizer actions of MVE subtargets on vectors.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MVELegalizerInfo.h"
#include "MVEUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
class VectorLegalizer {
public:
  VectorLegalizer(LegalizerHelper &Helper, MachineInstr &MI)
      : B(Helper.MIRBuilder), MRI(*B.getMRI()), MI(MI) {}

  bool run();

private:
  bool select();
  bool bitcast();
  bool resizeDoublewords();
  bool accessElement();
  bool shuffle();
  bool reduce();
  bool reducePredicate();
  bool computeInEvenLanes();

  bool finish(const SrcOp &Value) {
    B.buildAnyExtOrTrunc(reg(0), Value);
    MI.eraseFromParent();
    return true;
  }
  Register reg(unsigned Idx) const { return getReg(MI, Idx); }
  LLT type(unsigned Idx) const { return MRI.getType(reg(Idx)); }
  Register getBits(Register Predicate) {
    return B.buildInstr(ARM::G_PREDICATE_CAST, {S32}, {Predicate}).getReg(0);
  }

  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;
  MachineInstr &MI;
};
} // namespace

bool VectorLegalizer::select() {
  LLT Ty = type(0);
  if (isPredicate(Ty) && type(1) == S1)
    return finish(buildPredicate(
        B, Ty, B.buildSelect(S32, reg(1), getBits(reg(2)), getBits(reg(3)))));
  if (isPredicate(Ty))
    return finish(B.buildOr(Ty, B.buildAnd(Ty, reg(1), reg(2)),
                            B.buildAnd(Ty, B.buildNot(Ty, reg(1)), reg(3))));
  auto Bits = B.buildSExt(S32, reg(1));
  return finish(B.buildSelect(
      Ty, buildPredicate(B, Ty.changeElementSize(1), Bits), reg(2), reg(3)));
}

bool VectorLegalizer::bitcast() {
  if (type(0) == S16)
    return finish(getBits(reg(1)));
  return finish(buildPredicate(B, type(0), B.buildZExt(S32, reg(1))));
}

/// Doublewords are mostly computed one by one, so resize them that way too.
bool VectorLegalizer::resizeDoublewords() {
  bool IsScalarized =
      MI.getOpcode() == G_TRUNC
          ? getDef(G_BUILD_VECTOR, reg(1), MRI) != nullptr
          : all_of(MRI.use_nodbg_instructions(reg(0)), IsaPred<GUnmerge>);
  if (!IsScalarized)
    return true;
  SmallVector<Register, 8> Lanes = buildLanes(B, reg(1));
  for (Register &Lane : Lanes)
    Lane = B.buildInstr(MI.getOpcode(), {type(0).getElementType()}, {Lane})
               .getReg(0);
  return finish(B.buildBuildVector(type(0), Lanes));
}

bool VectorLegalizer::accessElement() {
  bool IsInsert = MI.getOpcode() == G_INSERT_VECTOR_ELT;
  LLT Ty = type(1);
  std::optional<int64_t> Index = getConstant(reg(2 + IsInsert), MRI);
  if (!Index)
    return false;
  if (uint64_t(*Index) >= Ty.getNumElements())
    return finish(B.buildUndef(type(0)));
  if (isRegisterVector(Ty) || isPredicate(Ty))
    return true;

  unsigned NumLanes = std::min(16u, 128 / Ty.getScalarSizeInBits());
  if (NumLanes < 2 || !isPowerOf2_32(NumLanes) ||
      Ty.getNumElements() % NumLanes || Ty.getNumElements() == NumLanes)
    return false;
  LLT PartTy = withLanes(Ty, NumLanes);
  SmallVector<Register, 8> Parts = buildParts(B, PartTy, reg(1));
  Register &Part = Parts[*Index / NumLanes];
  auto Lane = B.buildConstant(S32, *Index % NumLanes);
  if (!IsInsert)
    return finish(B.buildExtractVectorElement(type(0), Part, Lane));
  Part = B.buildInsertVectorElement(PartTy, Part, reg(2), Lane).getReg(0);
  return finish(buildFromParts(B, Ty, Parts));
}

/// Make each register of the result from the registers that it draws on.
bool VectorLegalizer::shuffle() {
  ArrayRef<int> Mask = MI.getOperand(3).getShuffleMask();
  LLT Ty = type(0), SrcTy = type(1);
  unsigned LaneSize = Ty.getScalarSizeInBits();
  if (!isPowerOf2_32(Ty.getNumElements()) ||
      !isPowerOf2_32(SrcTy.getNumElements()) || LaneSize > 64)
    return false;

  if (LaneSize < 8 || !isPowerOf2_32(LaneSize)) {
    unsigned MostLanes = std::max(Ty.getNumElements(), SrcTy.getNumElements());
    unsigned WideSize = std::max({8u, 128 / MostLanes, bit_ceil(LaneSize)});
    auto Widen = [&](Register Src) {
      return B.buildAnyExt(SrcTy.changeElementSize(WideSize), Src);
    };
    auto LHS = Widen(reg(1)), RHS = Widen(reg(2));
    return finish(
        B.buildShuffleVector(Ty.changeElementSize(WideSize), LHS, RHS, Mask));
  }

  unsigned InLanes = std::min(128 / LaneSize, getNumLanes(SrcTy));
  unsigned OutLanes = std::min(128 / LaneSize, getNumLanes(Ty));
  LLT InTy = withLanes(Ty, InLanes), OutTy = withLanes(Ty, OutLanes);
  SmallVector<Register, 8> Inputs = buildParts(B, InTy, reg(1)), Outputs;
  append_range(Inputs, buildParts(B, InTy, reg(2)));

  for (; !Mask.empty(); Mask = Mask.drop_front(OutLanes)) {
    ArrayRef<int> Lanes = Mask.take_front(OutLanes);
    SmallVector<unsigned, 4> Used;
    for (int Lane : Lanes)
      if (Lane >= 0 && !is_contained(Used, Lane / InLanes))
        Used.push_back(Lane / InLanes);
    sort(Used);

    // Take the inputs two at a time, and blend what they give.
    Register Output = B.buildUndef(OutTy).getReg(0);
    for (unsigned I = 0; I < Used.size(); I += 2) {
      unsigned First = Used[I],
               Second = Used[std::min<size_t>(I + 1, Used.size() - 1)];
      SmallVector<int, 16> Pick(OutLanes, -1), Blend(OutLanes, -1);
      for (auto [Out, Lane] : enumerate(Lanes)) {
        unsigned Input = Lane / InLanes;
        if (Lane < 0 || Input > Second)
          continue;
        Blend[Out] = Input < First ? Out : Out + OutLanes;
        if (Input >= First)
          Pick[Out] = Lane % InLanes + (Input == First ? 0 : InLanes);
      }
      auto Picked =
          B.buildShuffleVector(OutTy, Inputs[First], Inputs[Second], Pick);
      Output = (I ? B.buildShuffleVector(OutTy, Output, Picked, Blend) : Picked)
                   .getReg(0);
    }
    Outputs.push_back(Output);
  }
  return finish(buildFromParts(B, Ty, Outputs));
}

bool VectorLegalizer::reducePredicate() {
  Register Bits = getBits(reg(1));
  auto Compare = [&](CmpInst::Predicate Pred, unsigned Value) {
    return finish(B.buildICmp(Pred, S1, B.buildZExtInReg(S32, Bits, 16),
                              B.buildConstant(S32, Value)));
  };
  switch (MI.getOpcode()) {
  case G_VECREDUCE_OR:
  case G_VECREDUCE_UMAX:
  case G_VECREDUCE_SMIN:
    return Compare(CmpInst::ICMP_NE, 0);
  case G_VECREDUCE_ADD:
  case G_VECREDUCE_XOR:
    for (unsigned Step = 8; Step >= 16 / getNumLanes(type(1)); Step /= 2)
      Bits = B.buildXor(S32, Bits,
                        B.buildLShr(S32, Bits, B.buildConstant(S32, Step)))
                 .getReg(0);
    return finish(B.buildTrunc(S1, Bits));
  default:
    return Compare(CmpInst::ICMP_EQ, 0xffff);
  }
}

bool VectorLegalizer::reduce() {
  Register Src = reg(1);
  LLT Ty = type(1);
  if (isPredicate(Ty))
    return reducePredicate();

  unsigned LaneSize = Ty.getScalarSizeInBits();
  auto MinMax = [&](Intrinsic::ID ID, int64_t Identity, bool IsUnsigned) {
    auto Start = B.buildConstant(S32, Identity);
    auto Flag = B.buildConstant(S32, IsUnsigned);
    return finish(B.buildIntrinsic(ID, {S32})
                      .addUse(Start.getReg(0))
                      .addUse(Src)
                      .addUse(Flag.getReg(0)));
  };
  switch (MI.getOpcode()) {
  case G_VECREDUCE_ADD:
    return finish(B.buildInstr(ARM::G_VADDVU, {S32}, {Src}));
  case G_VECREDUCE_SMIN:
    return MinMax(Intrinsic::arm_mve_minv, maxIntN(LaneSize), false);
  case G_VECREDUCE_SMAX:
    return MinMax(Intrinsic::arm_mve_maxv, minIntN(LaneSize), false);
  case G_VECREDUCE_UMIN:
    return MinMax(Intrinsic::arm_mve_minv, int32_t(maxUIntN(LaneSize)), true);
  case G_VECREDUCE_UMAX:
    return MinMax(Intrinsic::arm_mve_maxv, 0, true);
  default:
    break;
  }

  // Combine neighbours until each word has one value, and then the words.
  unsigned Opcode = cast<GVecReduce>(MI).getScalarOpcForReduction();
  auto Combine = [&](LLT Ty, Register LHS, Register RHS) {
    return B.buildInstr(Opcode, {Ty}, {LHS, RHS}, MI.getFlags()).getReg(0);
  };
  for (unsigned Size = LaneSize; Size < 32; Size *= 2) {
    auto Reversed =
        B.buildInstr(Size == 8 ? ARM::G_VREV16 : ARM::G_VREV32, {Ty}, {Src});
    Src = Combine(Ty, Src, Reversed.getReg(0));
  }
  LLT EltTy = Ty.getElementType();
  auto CombineWords = [&](unsigned First) {
    auto LHS =
        B.buildExtractVectorElementConstant(EltTy, Src, First * 32 / LaneSize);
    auto RHS = B.buildExtractVectorElementConstant(EltTy, Src,
                                                   (First + 1) * 32 / LaneSize);
    return Combine(EltTy, LHS.getReg(0), RHS.getReg(0));
  };
  Register Low = CombineWords(0);
  return finish(Combine(EltTy, Low, CombineWords(2)));
}

bool VectorLegalizer::computeInEvenLanes() {
  SmallVector<SrcOp, 3> Srcs;
  for (const MachineOperand &MO : MI.uses())
    Srcs.push_back(buildRegisterCast(B, V8S16, MO.getReg()));
  auto Result = B.buildInstr(MI.getOpcode(), {V8S16}, Srcs, MI.getFlags());
  return finish(buildRegisterCast(B, V4S16, Result.getReg(0)));
}

bool VectorLegalizer::run() {
  switch (MI.getOpcode()) {
  case G_SELECT:
    return select();
  case G_TRUNC:
  case G_ZEXT:
  case G_SEXT:
  case G_ANYEXT:
    return resizeDoublewords();
  case G_BITCAST:
    return bitcast();
  case G_EXTRACT_VECTOR_ELT:
  case G_INSERT_VECTOR_ELT:
    return accessElement();
  case G_SHUFFLE_VECTOR:
    return shuffle();
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    return finish(B.buildInstr(MI.getOpcode(), {type(0)},
                               {reg(1), B.buildZExtOrTrunc(type(0), reg(2))}));
  case G_FPEXT:
    return finish(
        B.buildInstr(ARM::G_VCVTL, {V4S32},
                     {buildRegisterCast(B, V8S16, reg(1)), uint64_t(0)}));
  case G_FPTRUNC: {
    auto Halves = B.buildInstr(ARM::G_VCVTN, {V8S16},
                               {B.buildUndef(V8S16), reg(1), uint64_t(0)});
    return finish(buildRegisterCast(B, V4S16, Halves.getReg(0)));
  }
    GISEL_VECREDUCE_CASES_NONSEQ
    return reduce();
  default:
    return computeInEvenLanes();
  }
}

bool MVE::legalizeVectorOp(LegalizerHelper &Helper, MachineInstr &MI) {
  return VectorLegalizer(Helper, MI).run();
}

/// Only accesses with aligned lanes of 8, 16 or 32 bits get this far.
bool MVE::legalizeMaskedAccess(LegalizerHelper &Helper, MachineInstr &MI) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  MachineRegisterInfo &MRI = *B.getMRI();
  bool IsLoad = MI.getNumExplicitDefs();
  Register Value = getReg(MI, !IsLoad), Base = getReg(MI, 2),
           Mask = getReg(MI, 3);
  LLT Ty = MRI.getType(Value);
  if (Ty.isScalableVector() || MI.memoperands_empty())
    return false;

  unsigned NumLanes = getNumLanes(Ty), LaneSize = Ty.getScalarSizeInBits();
  unsigned PartLanes = std::clamp(bit_ceil(NumLanes), 4u, 128 / LaneSize);
  unsigned AllLanes = alignTo(NumLanes, PartLanes);
  LLT PartTy = withLanes(Ty, PartLanes), FullTy = getFullVector(PartTy);
  auto Split = [&](Register Reg) {
    LLT EltTy = MRI.getType(Reg).getScalarType();
    if (AllLanes != NumLanes) {
      SmallVector<Register, 8> Lanes = buildLanes(B, Reg);
      Lanes.resize(AllLanes, B.buildConstant(EltTy, 0).getReg(0));
      Reg = buildFromParts(B, withLanes(EltTy, AllLanes), Lanes);
    }
    return buildParts(B, withLanes(EltTy, PartLanes), Reg);
  };

  SmallVector<Register, 8> Parts;
  if (!IsLoad)
    Parts = Split(Value);
  for (auto [I, PartMask] : enumerate(Split(Mask))) {
    unsigned Offset = I * PartTy.getSizeInBytes();
    Register Address;
    B.materializePtrAdd(Address, Base, S32, Offset);
    MachineMemOperand *MMO = B.getMF().getMachineMemOperand(
        MI.memoperands().front(), Offset, PartTy);
    if (!IsLoad) {
      B.buildInstr(ARM::G_MASKED_STORE, {},
                   {B.buildAnyExtOrTrunc(FullTy, Parts[I]), Address, PartMask})
          .addMemOperand(MMO);
      continue;
    }
    auto Load =
        B.buildInstr(ARM::G_MASKED_ZEXTLOAD, {FullTy}, {Address, PartMask})
            .addMemOperand(MMO);
    Parts.push_back(B.buildAnyExtOrTrunc(PartTy, Load).getReg(0));
  }

  if (IsLoad) {
    Register Result = buildFromParts(B, withLanes(Ty, AllLanes), Parts);
    if (AllLanes != NumLanes)
      Result = B.buildDeleteTrailingVectorElements(Ty, Result).getReg(0);
    Register PassThru = getReg(MI, 4);
    if (isUndef(PassThru, MRI) || getSplatConstant(PassThru, MRI) == 0)
      B.buildCopy(Value, Result);
    else
      B.buildSelect(Value, Mask, Result, PassThru);
  }
  MI.eraseFromParent();
  return true;
}

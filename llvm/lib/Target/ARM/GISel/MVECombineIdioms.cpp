//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recognizes, before the legalizer, idioms that MVE has instructions for.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MVERewriter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
class IdiomCombiner : Rewriter {
public:
  using Rewriter::Rewriter;
  bool run();

private:
  MachineInstrBuilder call(Intrinsic::ID ID, ArrayRef<DstOp> Dsts,
                           ArrayRef<Register> Srcs);
  /// The shuffle that defines \p Reg, if it only reorders one vector's lanes.
  GShuffleVector *getPermutation(Register Reg) const;
  /// N, if \p Reg is a splat of the floating-point number 2^N.
  std::optional<int> getExponent(Register Reg) const;

  bool sinkPermutation();
  bool composePermutations();
  bool dropPermutation();
  bool select();
  bool selectIdentity();
  bool contract();
  bool toFixedPoint();
  bool fromFixedPoint();
  bool mergeReductions();
  bool accumulateMinMax();
  bool clampedConversion();
  bool incrementingLanes();
};
} // namespace

MachineInstrBuilder IdiomCombiner::call(Intrinsic::ID ID, ArrayRef<DstOp> Dsts,
                                        ArrayRef<Register> Srcs) {
  auto Call = B.buildIntrinsic(ID, Dsts);
  for (Register Src : Srcs)
    Call.addUse(Src);
  return Call;
}

GShuffleVector *IdiomCombiner::getPermutation(Register Reg) const {
  auto *Shuffle = dyn_cast<GShuffleVector>(MRI.getVRegDef(Reg));
  if (!Shuffle || typeOf(Shuffle->getSrc1Reg()) != typeOf(Reg))
    return nullptr;
  SmallVector<int, 16> Sorted(Shuffle->getMask());
  sort(Sorted);
  return equal(Sorted, seq<int>(Sorted.size())) ? Shuffle : nullptr;
}

std::optional<int> IdiomCombiner::getExponent(Register Reg) const {
  std::optional<int64_t> Bits = constant(Reg);
  if (!Bits || *Bits < 0)
    return std::nullopt;
  LLT Ty = typeOf(Reg).getScalarType();
  int Exponent =
      APFloat(getFltSemanticForLLT(Ty), APInt(Ty.getSizeInBits(), *Bits))
          .getExactLog2();
  return Exponent == INT_MIN ? std::nullopt : std::optional(Exponent);
}

/// MVELaneInterleaving reorders lanes for the sake of extensions, and back.
/// Where the extensions have gone, these three let the two reorderings meet.
bool IdiomCombiner::sinkPermutation() {
  GShuffleVector *LHS = getPermutation(reg(1)), *RHS = getPermutation(reg(2));
  if (!LHS || !RHS || LHS->getMask() != RHS->getMask())
    return false;
  Register Result =
      build(MI.getOpcode(), type(0), {LHS->getSrc1Reg(), RHS->getSrc1Reg()});
  return replace(B.buildShuffleVector(type(0), Result, B.buildUndef(type(0)),
                                      LHS->getMask()));
}

bool IdiomCombiner::composePermutations() {
  GShuffleVector *Outer = getPermutation(reg(0)),
                 *Inner = getPermutation(reg(1));
  return Outer && Inner &&
         all_of(enumerate(Outer->getMask()),
                [&](auto Lane) {
                  return Inner->getMask()[Lane.value()] == int(Lane.index());
                }) &&
         replace(Inner->getSrc1Reg());
}

bool IdiomCombiner::dropPermutation() {
  GShuffleVector *First = getPermutation(reg(1));
  SmallVector<SrcOp, 2> Srcs;
  for (const MachineOperand &MO : MI.uses()) {
    GShuffleVector *Shuffle = getPermutation(MO.getReg());
    if (!Shuffle || Shuffle->getMask() != First->getMask())
      return false;
    Srcs.push_back(Shuffle->getSrc1Reg());
  }
  return replace(MI.getOpcode(), Srcs);
}

bool IdiomCombiner::select() {
  auto *Compare = dyn_cast<GAnyCmp>(MRI.getVRegDef(reg(1)));
  if (!Compare)
    return false;
  CmpInst::Predicate Pred = Compare->getCond();
  Register X = Compare->getLHSReg(), Y = Compare->getRHSReg(), Other = reg(3);
  if (X != reg(2)) {
    Pred = CmpInst::getInversePredicate(Pred);
    Other = reg(2);
    if (X != reg(3))
      return false;
  }

  // The result is X if Pred holds, and Other if not.
  if (MachineInstr *Neg = def(G_SUB, Other);
      Neg && constant(getReg(*Neg, 1)) == 0 && getReg(*Neg, 2) == X &&
      ((Pred == CmpInst::ICMP_SGE && constant(Y) == 0) ||
       (Pred == CmpInst::ICMP_SGT && (constant(Y) == 0 || constant(Y) == -1))))
    return replace(G_ABS, {X});

  uint32_t Flags = MI.getFlags() | Compare->getFlags();
  LLT EltTy = type(0).getScalarType();
  bool IsNative = type(0).isVector()
                      ? ST.hasMVEFloatOps() && EltTy != S64
                      : ST.hasFPARMv8Base() && (EltTy != S64 || ST.hasFP64());
  if (Other != Y || !isa<GFCmp>(Compare) || !IsNative ||
      !(Flags & MachineInstr::FmNoNans) || !(Flags & MachineInstr::FmNsz))
    return false;
  Pred = CmpInst::getOrderedPredicate(Pred);
  bool IsMin = Pred == CmpInst::FCMP_OLT || Pred == CmpInst::FCMP_OLE;
  return (IsMin || Pred == CmpInst::FCMP_OGT || Pred == CmpInst::FCMP_OGE) &&
         replace(B.buildInstr(IsMin ? G_FMINNUM : G_FMAXNUM, {type(0)}, {X, Y},
                              Flags));
}

/// x op (p ? y : identity) is p ? x op y : x, which is one predicated
/// instruction.
bool IdiomCombiner::selectIdentity() {
  if (!isFullVector(type(0)) || type(0) == V2S64)
    return false;
  unsigned Opcode = MI.getOpcode(), Size = type(0).getScalarSizeInBits();
  if (isPreISelGenericFloatingPointOpcode(Opcode) && !ST.hasMVEFloatOps())
    return false;
  auto IsIdentity = [&](Register Reg) {
    switch (Opcode) {
    case G_MUL:
      return constant(Reg) == 1;
    case G_AND:
      return constant(Reg) == -1;
    case G_FMUL:
      return getExponent(Reg) == 0;
    case G_FADD:
      return constant(Reg) == minIntN(Size) ||
             (constant(Reg) == 0 && MI.getFlag(MachineInstr::FmNsz));
    default:
      return constant(Reg) == 0;
    }
  };
  for (unsigned Idx : {2, 1}) {
    MachineInstr *Select = onlyDef(G_SELECT, reg(Idx));
    if (!Select || !typeOf(getReg(*Select, 1)).isVector() ||
        !IsIdentity(getReg(*Select, 3)) || (Idx == 1 && !MI.isCommutable()))
      continue;
    auto Result = B.buildInstr(
        Opcode, {type(0)}, {reg(3 - Idx), getReg(*Select, 2)}, MI.getFlags());
    return replace(G_SELECT, {getReg(*Select, 1), Result, reg(3 - Idx)});
  }
  return false;
}

bool IdiomCombiner::contract() {
  LLT Ty = type(0);
  bool IsNative = Ty.isVector()
                      ? ST.hasMVEFloatOps() && Ty.getScalarSizeInBits() <= 32
                  : Ty == S16 ? ST.useFPVFMx16()
                  : Ty == S32 ? ST.useFPVFMx()
                              : Ty == S64 && ST.useFPVFMx64();
  auto MayContract = [&](const MachineInstr &Op) {
    return Op.getFlag(MachineInstr::FmContract) ||
           B.getMF().getTarget().Options.AllowFPOpFusion == FPOpFusion::Fast;
  };
  if (!IsNative || !MayContract(MI))
    return false;
  for (unsigned Idx : {1, 2}) {
    MachineInstr *Mul = onlyDef(G_FMUL, reg(Idx));
    if (!Mul || !MayContract(*Mul) || Mul->getParent() != MI.getParent())
      continue;
    Register Factor = getReg(*Mul, 1), Addend = reg(3 - Idx);
    if (MI.getOpcode() == G_FSUB) {
      Register &Subtracted = Idx == 2 ? Factor : Addend;
      Subtracted = B.buildFNeg(Ty, Subtracted).getReg(0);
    }
    return replace(
        B.buildFMA(Ty, Factor, getReg(*Mul, 2), Addend, MI.getFlags()));
  }
  return false;
}

bool IdiomCombiner::toFixedPoint() {
  LLT Ty = type(0);
  if (!ST.hasMVEFloatOps() || (Ty != V8S16 && Ty != V4S32) || type(1) != Ty)
    return false;
  MachineInstr &Def = *MRI.getVRegDef(reg(1));
  std::optional<int> Bits;
  if (Def.getOpcode() == G_FMUL)
    Bits = getExponent(getReg(Def, 2));
  else if (Def.getOpcode() == G_FADD && getReg(Def, 1) == getReg(Def, 2))
    Bits = 1;
  if (!Bits || *Bits < 1 || *Bits > int(Ty.getScalarSizeInBits()))
    return false;
  return replace(
      call(Intrinsic::arm_mve_vcvt_fix, {Ty},
           {word(MI.getOpcode() == G_FPTOUI), getReg(Def, 1), word(*Bits)}));
}

bool IdiomCombiner::fromFixedPoint() {
  LLT Ty = type(0);
  MachineInstr &Def = *MRI.getVRegDef(reg(1));
  bool IsUnsigned = Def.getOpcode() == G_UITOFP;
  if (!ST.hasMVEFloatOps() || (Ty != V8S16 && Ty != V4S32) ||
      (!IsUnsigned && Def.getOpcode() != G_SITOFP) ||
      typeOf(getReg(Def, 1)) != Ty)
    return false;
  // The largest unsigned integers round to an infinite half before they are
  // scaled.
  std::optional<int> Exponent = getExponent(reg(2));
  if (!Exponent || *Exponent > -1 ||
      -*Exponent > int(Ty.getScalarSizeInBits()) ||
      (IsUnsigned && Ty == V8S16 && !MI.getFlag(MachineInstr::FmNoInfs)))
    return false;
  return replace(call(Intrinsic::arm_mve_vcvt_fix, {Ty},
                      {word(IsUnsigned), getReg(Def, 1), word(-*Exponent)})
                     .setMIFlag(MachineInstr::FmAfn));
}

/// reduce(a) op reduce(b) is reduce(a op b).
bool IdiomCombiner::mergeReductions() {
  auto *LHS = dyn_cast<GVecReduce>(MRI.getVRegDef(reg(1)));
  MachineInstr *RHS = LHS ? onlyDef(LHS->getOpcode(), reg(2)) : nullptr;
  if (!RHS || LHS->getScalarOpcForReduction() != MI.getOpcode() ||
      !MRI.hasOneNonDBGUse(reg(1)) ||
      (isPreISelGenericFloatingPointOpcode(MI.getOpcode()) &&
       !MI.getFlag(MachineInstr::FmReassoc)))
    return false;
  LLT Ty = typeOf(getReg(*LHS, 1)), OtherTy = typeOf(getReg(*RHS, 1));
  if (!Ty.isVector() || Ty != OtherTy)
    return false;
  uint32_t Flags = MI.getFlags() & LHS->getFlags() & RHS->getFlags();
  auto Both = B.buildInstr(MI.getOpcode(), {Ty},
                           {getReg(*LHS, 1), getReg(*RHS, 1)}, Flags);
  return replace(B.buildInstr(LHS->getOpcode(), {type(0)}, {Both}, Flags));
}

/// VMINV and VMAXV take a scalar as well.
bool IdiomCombiner::accumulateMinMax() {
  unsigned Opcode = MI.getOpcode();
  for (unsigned Idx : {1, 2}) {
    auto *Reduce = dyn_cast<GVecReduce>(MRI.getVRegDef(reg(Idx)));
    if (!Reduce || Reduce->getScalarOpcForReduction() != Opcode ||
        !MRI.hasOneNonDBGUse(reg(Idx)) ||
        !is_contained({V16S8, V8S16, V4S32}, typeOf(getReg(*Reduce, 1))))
      continue;
    auto Result =
        call(Opcode == G_SMIN || Opcode == G_UMIN ? Intrinsic::arm_mve_minv
                                                  : Intrinsic::arm_mve_maxv,
             {S32},
             {B.buildAnyExtOrTrunc(S32, reg(3 - Idx)).getReg(0),
              getReg(*Reduce, 1), word(Opcode == G_UMIN || Opcode == G_UMAX)});
    return replace(B.buildAnyExtOrTrunc(type(0), Result));
  }
  return false;
}

/// A conversion that is clamped to the range of a narrower integer saturates.
bool IdiomCombiner::clampedConversion() {
  std::optional<int64_t> High = constant(reg(2)), Low = 0;
  MachineInstr *Convert = onlyDef(G_FPTOUI, reg(1));
  if (MI.getOpcode() != G_UMIN) {
    MachineInstr *Inner =
        onlyDef(MI.getOpcode() == G_SMIN ? G_SMAX : G_SMIN, reg(1));
    if (!Inner)
      return false;
    Low = constant(getReg(*Inner, 2));
    if (MI.getOpcode() == G_SMAX)
      std::swap(Low, High);
    Convert = onlyDef(G_FPTOSI, getReg(*Inner, 1));
  }
  if (!Convert || !High || !Low || *High <= 0 || !isMask_64(*High) ||
      (*Low && *Low != ~*High))
    return false;
  bool IsSigned = *Low;
  unsigned Size = popcount(uint64_t(*High)) + IsSigned;
  if (type(0).getScalarSizeInBits() <= 32 || Size != 32 || !ST.hasVFP2Base())
    return false;
  Register Result =
      build(IsSigned ? G_FPTOSI_SAT : G_FPTOUI_SAT,
            type(0).changeElementSize(Size), {getReg(*Convert, 1)});
  return replace(IsSigned ? G_SEXT : G_ZEXT, {Result});
}

/// <x, x + n, x + 2n, ...> is VIDUP.
bool IdiomCombiner::incrementingLanes() {
  if (!isFullVector(type(0)) || type(0) == V2S64)
    return false;
  auto GetOffset = [&](unsigned Lane) {
    MachineInstr *Add = def(G_ADD, reg(1 + Lane));
    return Add && getReg(*Add, 1) == reg(1) ? constant(getReg(*Add, 2))
                                            : std::nullopt;
  };
  int64_t Step = GetOffset(1).value_or(0);
  if (!is_contained({1, 2, 4, 8}, Step) ||
      any_of(seq(2u, getNumLanes(type(0))),
             [&](unsigned Lane) { return GetOffset(Lane) != Lane * Step; }))
    return false;
  return replace(call(Intrinsic::arm_mve_vidup, {type(0), S32},
                      {B.buildAnyExtOrTrunc(S32, reg(1)).getReg(0), word(Step)})
                     .getReg(0));
}

bool IdiomCombiner::run() {
  switch (MI.getOpcode()) {
  case G_SMULH:
  case G_UMULH:
  case G_SAVGFLOOR:
  case G_UAVGFLOOR:
  case G_SAVGCEIL:
  case G_UAVGCEIL:
  case G_ABDS:
  case G_ABDU:
  case ARM::G_VQDMULH:
    return sinkPermutation();
  case G_SHUFFLE_VECTOR:
    return composePermutations();
  case ARM::G_VADDVS:
  case ARM::G_VADDVU:
  case ARM::G_VMLAVS:
  case ARM::G_VMLAVU:
    return dropPermutation();
  case G_SELECT:
    return select();
  case G_ADD:
  case G_SUB:
    return selectIdentity();
  case G_FADD:
  case G_FSUB:
    return selectIdentity() || mergeReductions() || contract();
  case G_FMUL:
    return fromFixedPoint() || selectIdentity() || mergeReductions();
  case G_MUL:
  case G_AND:
  case G_OR:
  case G_XOR:
    return selectIdentity() || mergeReductions();
  case G_FMINNUM:
  case G_FMAXNUM:
    return mergeReductions();
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
    return accumulateMinMax() || clampedConversion();
  case G_UMAX:
    return accumulateMinMax();
  case G_FPTOSI:
  case G_FPTOUI:
    return toFixedPoint();
  case G_BUILD_VECTOR:
    return incrementingLanes();
  default:
    return false;
  }
}

bool MVE::combineIdioms(MachineInstr &MI, MachineIRBuilder &B,
                        GISelValueTracking &Tracking) {
  return IdiomCombiner(MI, B, Tracking).run();
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Reductions, masks and other operations across the lanes of a vector.
///
//===----------------------------------------------------------------------===//

#include "IdiomCombiner.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;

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

/// Reduce \p Mask as lanes of all ones or all zeros, if the target can.
Register IdiomCombiner::buildMaskReduction(unsigned Opcode, Register Mask) {
  LLT MaskTy = MRI.getType(Mask);
  if (!MaskTy.isFixedVector() || !isPowerOf2_32(MaskTy.getNumElements()))
    return Register();
  const auto *Cmp = dyn_cast<GAnyCmp>(MRI.getVRegDef(Mask));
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
  Register Wide = build(G_SEXT, MaskTy.changeElementType(LaneTy), {Mask});
  return build(Opcode, LaneTy, {Wide});
}

// On lanes of all ones or all zeros, and is umin, or is umax, and xor is add.
Register IdiomCombiner::reductionOfMask() {
  // Two lanes that no comparison has just made are sooner taken apart.
  if (Ty != LLT::scalar(1) ||
      (MRI.getType(op(MI, 1)) == LLT::fixed_vector(2, Ty) &&
       !isa<GAnyCmp>(MRI.getVRegDef(op(MI, 1)))))
    return Register();
  unsigned Opcode = MI.getOpcode() == G_VECREDUCE_AND  ? G_VECREDUCE_UMIN
                    : MI.getOpcode() == G_VECREDUCE_OR ? G_VECREDUCE_UMAX
                                                       : G_VECREDUCE_ADD;
  Register Reduced = buildMaskReduction(Opcode, op(MI, 1));
  return Reduced ? build(G_TRUNC, Ty, {Reduced}) : Reduced;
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

// Each lane that is set adds minus one to the sum.
Register IdiomCombiner::populationOfMask() {
  const MachineInstr *Wide = only(G_ZEXT, op(MI, 1));
  Register Bits = op(Wide ? *Wide : MI, 1);
  unsigned NumLanes = MRI.getType(Bits).getSizeInBits();
  if (NumLanes == 1)
    return B.buildZExtOrTrunc(Ty, Bits).getReg(0);
  const MachineInstr *Cast = only(G_BITCAST, Bits);
  if (!Cast || !Ty.isScalar() || NumLanes >= 256 ||
      MRI.getType(op(*Cast, 1)).getScalarSizeInBits() != 1)
    return Register();
  Register Sum = buildMaskReduction(G_VECREDUCE_ADD, op(*Cast, 1));
  return Sum ? B.buildZExtOrTrunc(Ty, B.buildNeg(MRI.getType(Sum), Sum))
                   .getReg(0)
             : Sum;
}

// reduce(a) op reduce(b) = reduce(a op b)
Register IdiomCombiner::operationOfReductions() {
  unsigned Opcode = MI.getOpcode();
  auto *X = dyn_cast<GVecReduce>(MRI.getVRegDef(op(MI, 1)));
  if (!X || X->getScalarOpcForReduction() != Opcode ||
      !only(X->getOpcode(), op(MI, 1)))
    return Register();
  const MachineInstr *Y = only(X->getOpcode(), op(MI, 2));
  if (!Y)
    return Register();
  Register Short = op(*X, 1), Long = op(*Y, 1);
  if (getNumLanes(MRI.getType(Short)) > getNumLanes(MRI.getType(Long)))
    std::swap(Short, Long);
  LLT VecTy = MRI.getType(Short), LongTy = MRI.getType(Long);
  uint32_t Flags =
      MI.getFlags() & X->getFlags() & Y->getFlags() &
      ~(MachineInstr::NoUWrap | MachineInstr::NoSWrap | MachineInstr::Disjoint);
  bool NeedsOrder = (Opcode == G_FADD || Opcode == G_FMUL) &&
                    !(Flags & MachineInstr::FmReassoc);
  if (NeedsOrder || VecTy.getScalarType() != Ty ||
      LongTy.getScalarType() != Ty || !hasVectorOperation(Opcode, VecTy) ||
      !hasVectorOperation(Opcode, LongTy))
    return Register();
  for (Register Part : buildParts(B, VecTy, Long))
    Short = build(Opcode, VecTy, {Short, Part}, Flags);
  return build(X->getOpcode(), Ty, {Short}, Flags);
}

// The integer with a vector's bits has the first lane at its low end.
Register IdiomCombiner::scalarOfFirstLane() {
  auto IsUndef = [&](const MachineOperand &MO) { return isUndef(MO.getReg()); };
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

// With a constant mask, G_VECTOR_COMPRESS is a shuffle.
Register IdiomCombiner::compressByConstant() {
  if (isUndef(op(MI, 1)) || isUndef(op(MI, 2)))
    return op(MI, 3);
  Lanes Chosen = getLanes(op(MI, 2));
  if (Chosen.empty() || !Ty.isVector())
    return Register();
  SmallVector<int, 16> Mask;
  for (auto [Lane, Bit] : enumerate(Chosen))
    if (Bit[0])
      Mask.push_back(Lane);
  append_range(Mask, seq<int>(Chosen.size() + Mask.size(), 2 * Chosen.size()));
  return B.buildShuffleVector(Ty, op(MI, 1), op(MI, 3), Mask).getReg(0);
}

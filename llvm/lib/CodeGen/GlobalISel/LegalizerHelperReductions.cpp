//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The legalization actions for the G_VECREDUCE_* opcodes.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"

using namespace llvm;
using namespace TargetOpcode;

using LegalizeResult = LegalizerHelper::LegalizeResult;

namespace {
/// Builds the code that replaces one reduction, with that reduction's flags.
class ReductionBuilder {
public:
  ReductionBuilder(MachineInstr &MI, MachineIRBuilder &B)
      : MI(MI), B(B), MRI(*B.getMRI()), IsSequential(!isa<GVecReduce>(MI)),
        SrcIdx(IsSequential ? 2 : 1), Dst(MI.getOperand(0).getReg()),
        Src(MI.getOperand(SrcIdx).getReg()), SrcTy(MRI.getType(Src)),
        EltTy(SrcTy.getScalarType()), StepOpcode(getStepOpcode(MI)) {}

  bool isBitwise() const {
    return is_contained({G_AND, G_OR, G_XOR}, StepOpcode);
  }

  /// Where the last step goes. An integer result may be wider than an element.
  DstOp getResult() const {
    return MRI.getType(Dst) == EltTy ? DstOp(Dst) : DstOp(EltTy);
  }

  /// Replace the reduction by \p Value, which may already be its destination.
  LegalizeResult finish(Register Value) {
    if (Value != Dst)
      B.buildAnyExtOrTrunc(Dst, Value);
    MI.eraseFromParent();
    return LegalizerHelper::Legalized;
  }

  Register step(const DstOp &Res, Register LHS, Register RHS) {
    return B.buildInstr(StepOpcode, {Res}, {LHS, RHS}, MI.getFlags()).getReg(0);
  }

  Register reduce(const DstOp &Res, Register Vec) {
    return B.buildInstr(MI.getOpcode(), {Res}, {Vec}, MI.getFlags()).getReg(0);
  }

  Register combineInTree(const DstOp &Res, SmallVector<Register, 8> Parts);
  Register combineInOrder(ArrayRef<Register> Parts);
  Register pad(Register Vec, unsigned NumLanes);
  Register foldInScalar();
  Register foldByShuffles();

  LegalizeResult scalarize() {
    SmallVector<Register, 8> Lanes = buildLanes(B, Src);
    return finish(IsSequential ? combineInOrder(Lanes)
                               : combineInTree(getResult(), Lanes));
  }

private:
  static unsigned getStepOpcode(MachineInstr &MI) {
    if (auto *Reduce = dyn_cast<GVecReduce>(&MI))
      return Reduce->getScalarOpcForReduction();
    return MI.getOpcode() == G_VECREDUCE_SEQ_FADD ? G_FADD : G_FMUL;
  }

  MachineInstr &MI;
  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;

public:
  const bool IsSequential;
  /// Both the operand index and the type index of the vector.
  const unsigned SrcIdx;
  const Register Dst;
  const Register Src;
  const LLT SrcTy;
  const LLT EltTy;
  const unsigned StepOpcode;
};
} // namespace

Register ReductionBuilder::combineInTree(const DstOp &Res,
                                         SmallVector<Register, 8> Parts) {
  LLT PartTy = MRI.getType(Parts[0]);
  while (Parts.size() > 1) {
    SmallVector<Register, 8> Level;
    for (unsigned I = 0, E = Parts.size(); I < E; I += 2)
      Level.push_back(
          I + 1 == E ? Parts[I]
                     : step(E == 2 ? Res : PartTy, Parts[I], Parts[I + 1]));
    Parts = std::move(Level);
  }
  return Parts[0];
}

/// Accumulate the scalars or vectors \p Parts onto the start value.
Register ReductionBuilder::combineInOrder(ArrayRef<Register> Parts) {
  Register Acc = MI.getOperand(1).getReg();
  for (auto [I, Part] : enumerate(Parts)) {
    DstOp Res = I + 1 == Parts.size() ? getResult() : EltTy;
    unsigned Opcode =
        MRI.getType(Part).isVector() ? MI.getOpcode() : StepOpcode;
    Acc = B.buildInstr(Opcode, {Res}, {Acc, Part}, MI.getFlags()).getReg(0);
  }
  return Acc;
}

Register ReductionBuilder::pad(Register Vec, unsigned NumLanes) {
  if (getNumLanes(MRI.getType(Vec)) == NumLanes)
    return Vec;
  SmallVector<Register, 8> Lanes = buildLanes(B, Vec);
  Register Padding;
  switch (StepOpcode) {
  case G_ADD:
  case G_OR:
  case G_XOR:
  case G_UMAX:
    Padding = B.buildConstant(EltTy, 0).getReg(0);
    break;
  case G_AND:
    Padding = B.buildConstant(EltTy, -1).getReg(0);
    break;
  case G_MUL:
    Padding = B.buildConstant(EltTy, APInt(EltTy.getSizeInBits(), 1)).getReg(0);
    break;
  case G_FADD:
    Padding =
        B.buildFConstant(EltTy, MI.getFlag(MachineInstr::FmNsz) ? 0.0 : -0.0)
            .getReg(0);
    break;
  case G_FMUL:
    Padding = B.buildFConstant(EltTy, 1.0).getReg(0);
    break;
  default:
    // Repeating a lane leaves a minimum or maximum as it is. Unlike NaN or
    // infinity, it suits all fast-math flags and needs no constant.
    Padding = Lanes[0];
  }
  Lanes.resize(NumLanes, Padding);
  return buildFromParts(B, withLanes(EltTy, NumLanes), Lanes);
}

/// Reduce a bitwise operation by shifting the whole vector as one integer.
Register ReductionBuilder::foldInScalar() {
  LLT IntTy = LLT::scalar(SrcTy.getSizeInBits());
  Register Bits = B.buildBitcast(IntTy, Src).getReg(0);
  for (unsigned Shift = IntTy.getSizeInBits() / 2;
       Shift >= EltTy.getSizeInBits(); Shift /= 2) {
    auto High = B.buildLShr(IntTy, Bits, B.buildConstant(IntTy, Shift));
    Bits = step(IntTy, Bits, High.getReg(0));
  }
  return Bits;
}

/// Reduce within one vector, by combining it with rotations of itself.
Register ReductionBuilder::foldByShuffles() {
  unsigned NumLanes = SrcTy.getNumElements();
  Register Vec = Src;
  for (unsigned Distance = NumLanes / 2; Distance; Distance /= 2) {
    auto Mask = to_vector(seq<int>(Distance, Distance + NumLanes));
    Vec =
        step(SrcTy, Vec, B.buildShuffleVector(SrcTy, Vec, Vec, Mask).getReg(0));
  }
  return B.buildExtractVectorElementConstant(getResult(), Vec, 0).getReg(0);
}

LegalizeResult LegalizerHelper::fewerElementsVectorReductions(MachineInstr &MI,
                                                              unsigned TypeIdx,
                                                              LLT NarrowTy) {
  ReductionBuilder R(MI, MIRBuilder);
  if (TypeIdx != R.SrcIdx || R.SrcTy.isScalableVector())
    return UnableToLegalize;
  if (!NarrowTy.isVector())
    return R.scalarize();

  unsigned NumLanes = NarrowTy.getNumElements();
  SmallVector<Register, 8> Parts =
      buildRaggedParts(MIRBuilder, R.Src, NumLanes);
  if (R.IsSequential)
    return R.finish(R.combineInOrder(Parts));

  unsigned RaggedLanes = R.SrcTy.getNumElements() % NumLanes;
  if (RaggedLanes == 1) {
    Register Last = Parts.pop_back_val();
    Register Rest = R.reduce(R.EltTy, R.combineInTree(NarrowTy, Parts));
    return R.finish(R.step(R.getResult(), Rest, Last));
  }

  // A part of half the width needs no padding if the rest is halved to meet it.
  LLT HalfTy = withLanes(NarrowTy, divideCeil(NumLanes, 2));
  if (RaggedLanes && PowerOf2Ceil(RaggedLanes) * 2 == NumLanes &&
      LI.isLegal({R.StepOpcode, {HalfTy}})) {
    Register Last = R.pad(Parts.pop_back_val(), NumLanes / 2);
    Parts = buildParts(MIRBuilder, HalfTy, R.combineInTree(NarrowTy, Parts));
    Parts.push_back(Last);
    return R.finish(R.reduce(R.Dst, R.combineInTree(HalfTy, Parts)));
  }

  Parts.back() = R.pad(Parts.back(), NumLanes);
  return R.finish(R.reduce(R.Dst, R.combineInTree(NarrowTy, Parts)));
}

LegalizeResult LegalizerHelper::moreElementsVectorReductions(MachineInstr &MI,
                                                             unsigned TypeIdx,
                                                             LLT MoreTy) {
  ReductionBuilder R(MI, MIRBuilder);
  if (TypeIdx != R.SrcIdx || R.SrcTy.isScalableVector())
    return UnableToLegalize;
  Register Padded = R.pad(R.Src, MoreTy.getNumElements());
  Observer.changingInstr(MI);
  MI.getOperand(R.SrcIdx).setReg(Padded);
  Observer.changedInstr(MI);
  return Legalized;
}

static unsigned getWideningOpcode(unsigned StepOpcode) {
  switch (StepOpcode) {
  case G_ADD:
  case G_MUL:
  case G_AND:
  case G_OR:
  case G_XOR:
    return G_ANYEXT;
  case G_SMIN:
  case G_SMAX:
    return G_SEXT;
  case G_UMIN:
  case G_UMAX:
    return G_ZEXT;
  default:
    return G_FPEXT;
  }
}

LegalizeResult LegalizerHelper::widenScalarReductions(MachineInstr &MI,
                                                      LLT WideTy) {
  ReductionBuilder R(MI, MIRBuilder);
  if (R.IsSequential)
    return R.SrcTy.isScalableVector() ? UnableToLegalize : R.scalarize();

  LLT WideEltTy = WideTy.getScalarType();
  unsigned ExtOpcode = getWideningOpcode(R.StepOpcode);
  Observer.changingInstr(MI);
  widenScalarSrc(MI, R.SrcTy.changeElementType(WideEltTy), 1, ExtOpcode);
  if (MRI.getType(R.Dst).getSizeInBits() < WideEltTy.getSizeInBits())
    widenScalarDst(MI, WideEltTy, 0,
                   ExtOpcode == G_FPEXT ? G_FPTRUNC : G_TRUNC);
  Observer.changedInstr(MI);
  return Legalized;
}

LegalizeResult LegalizerHelper::narrowScalarReductions(MachineInstr &MI,
                                                       LLT NarrowTy) {
  ReductionBuilder R(MI, MIRBuilder);
  if (R.SrcTy.isScalableVector())
    return UnableToLegalize;
  LLT PieceTy = NarrowTy.getScalarType();
  unsigned EltSize = R.EltTy.getSizeInBits();
  unsigned PieceSize = PieceTy.getSizeInBits();

  // Only the result is too wide.
  if (EltSize <= PieceSize)
    return R.finish(R.reduce(PieceTy, R.Src));
  if (!R.isBitwise() || !R.SrcTy.isVector() || EltSize % PieceSize)
    return R.scalarize();

  SmallVector<SmallVector<Register, 8>, 2> Columns(EltSize / PieceSize);
  for (Register Lane : buildLanes(MIRBuilder, R.Src))
    for (auto [I, Piece] : enumerate(buildParts(MIRBuilder, PieceTy, Lane)))
      Columns[I].push_back(Piece);
  SmallVector<Register, 2> Pieces;
  LLT ColumnTy = R.SrcTy.changeElementType(PieceTy);
  for (ArrayRef<Register> Column : Columns)
    Pieces.push_back(
        R.reduce(PieceTy, buildFromParts(MIRBuilder, ColumnTy, Column)));
  return R.finish(buildFromParts(MIRBuilder, R.getResult(), Pieces));
}

LegalizeResult LegalizerHelper::lowerVectorReduction(MachineInstr &MI) {
  ReductionBuilder R(MI, MIRBuilder);
  if (R.SrcTy.isScalableVector())
    return UnableToLegalize;
  unsigned NumLanes = getNumLanes(R.SrcTy);
  if (R.IsSequential || NumLanes == 1 || !isPowerOf2_32(NumLanes))
    return R.scalarize();

  LLT IntTy = LLT::scalar(R.SrcTy.getSizeInBits());
  if (R.isBitwise() && LI.isLegal({R.StepOpcode, {IntTy}}))
    return R.finish(R.foldInScalar());
  if (NumLanes > 2 && LI.isLegal({R.StepOpcode, {R.SrcTy}}) &&
      LI.isLegal({G_SHUFFLE_VECTOR, {R.SrcTy, R.SrcTy}}))
    return R.finish(R.foldByShuffles());
  return R.scalarize();
}

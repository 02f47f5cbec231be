//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Evaluates the operations that move bits between lanes, and reductions.
///
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"

using namespace llvm;
using namespace TargetOpcode;

namespace llvm::gmir {

LaneResults Interpreter::evaluateMovement(const MachineInstr &MI) {
  LLT Ty = getType(MI, 0);
  unsigned Size = Ty.getSizeInBits();
  unsigned LaneSize = Ty.getScalarSizeInBits();
  auto Inserted = [&](unsigned Offset) {
    Value Whole = get(MI, 1);
    Whole.insert(get(MI, 2), Offset);
    return Whole;
  };

  switch (MI.getOpcode()) {
  case G_IMPLICIT_DEF:
  case IMPLICIT_DEF:
    return {undef(Size)};
  case G_CONSTANT:
    return {MI.getOperand(1).getCImm()->getValue()};
  case G_FCONSTANT:
    return {MI.getOperand(1).getFPImm()->getValue().bitcastToAPInt()};
  case COPY:
  case G_BITCAST:
  case G_CONSTANT_FOLD_BARRIER:
  case G_ASSERT_ALIGN:
    return {anyResize(get(MI, 1), Size)};
  case G_FREEZE: {
    // Which value it is fixed to is still open.
    Value V = get(MI, 1);
    V.Poison.clearAllBits();
    return {V};
  }
  case G_UNMERGE_VALUES:
    return LaneResults(ArrayRef<Value>(get(MI, MI.getNumDefs()).split(Size)));
  case G_MERGE_VALUES:
  case G_CONCAT_VECTORS:
  case G_BUILD_VECTOR:
  case G_BUILD_VECTOR_TRUNC: {
    SmallVector<Value> Parts;
    for (unsigned I : seq(1u, MI.getNumOperands()))
      Parts.push_back(get(MI, I).extract(Size / (MI.getNumOperands() - 1), 0));
    return {Value::join(Parts)};
  }
  case G_EXTRACT:
    return {get(MI, 1).extract(Size, MI.getOperand(2).getImm())};
  case G_INSERT:
    return {Inserted(MI.getOperand(3).getImm())};
  case G_EXTRACT_SUBVECTOR:
    return {get(MI, 1).extract(Size, MI.getOperand(2).getImm() * LaneSize)};
  case G_INSERT_SUBVECTOR:
    return {Inserted(MI.getOperand(3).getImm() * LaneSize)};
  case G_EXTRACT_VECTOR_ELT:
  case G_INSERT_VECTOR_ELT: {
    SmallVector<Value, 4> Lanes = getLanes(MI, 1);
    Value Index = get(MI, MI.getNumOperands() - 1);
    if (Index.Bits.uge(Lanes.size()))
      return {poison(Size)};
    Value &Lane = Lanes[Index.Bits.getZExtValue()];
    if (MI.getOpcode() == G_INSERT_VECTOR_ELT)
      Lane = get(MI, 2).extract(LaneSize, 0);
    Value V = Ty.isVector() ? Value::join(Lanes) : anyResize(Lane, Size);
    V.dependOn(Index);
    return {V};
  }
  case G_SHUFFLE_VECTOR: {
    SmallVector<Value, 4> Lanes = getLanes(MI, 1), Picked;
    Lanes.append(getLanes(MI, 2));
    for (int Lane : MI.getOperand(3).getShuffleMask())
      Picked.push_back(Lane < 0 ? undef(LaneSize) : Lanes[Lane]);
    return {Value::join(Picked)};
  }
  case G_VECTOR_COMPRESS: {
    SmallVector<Value, 4> Lanes = getLanes(MI, 3);
    Value *Next = Lanes.begin();
    for (auto [Lane, Keep] : zip_equal(getLanes(MI, 1), getLanes(MI, 2)))
      if (Keep.Bits[0])
        *Next++ = Lane;
    Value V = Value::join(Lanes);
    V.dependOn(get(MI, 2));
    return {V};
  }
  default:
    return {};
  }
}

/// Whether adding or multiplying \p Lanes is exact in whichever order.
static bool isExactInAnyOrder(ArrayRef<Value> Lanes, bool Multiplies) {
  const fltSemantics &Semantics =
      getFltSemanticForLLT(LLT::scalar(Lanes[0].size()));
  int Precision = APFloat::semanticsPrecision(Semantics);
  int MaxExponent = -APFloat::semanticsMinExponent(Semantics);
  int Lowest = INT_MAX / 2, Highest = INT_MIN / 2, Digits = 0, Scale = 0;
  for (const Value &Lane : Lanes) {
    APFloat Number(Semantics, Lane.Bits);
    if (!Number.isFiniteNonZero())
      continue;
    int Exponent = ilogb(Number);
    int Width =
        Precision - std::min<int>(Lane.Bits.countr_zero(), Precision - 1);
    Lowest = std::min(Lowest, Exponent - Width + 1);
    Highest = std::max(Highest, Exponent + 1);
    Digits += Width > 1 ? Width : 0;
    Scale += std::abs(Exponent) + (Width > 1);
  }
  Highest += Log2_32_Ceil(Lanes.size());
  return Multiplies ? Digits <= Precision && Scale <= MaxExponent
                    : Highest - Lowest <= Precision && Highest <= MaxExponent;
}

LaneResults Interpreter::evaluateReduction(const MachineInstr &MI) {
  SmallVector<Value, 4> Lanes;
  unsigned Step;
  if (const auto *Reduce = dyn_cast<GVecReduce>(&MI)) {
    Step = const_cast<GVecReduce *>(Reduce)->getScalarOpcForReduction();
  } else if (MI.getOpcode() == G_VECREDUCE_SEQ_FADD ||
             MI.getOpcode() == G_VECREDUCE_SEQ_FMUL) {
    Step = MI.getOpcode() == G_VECREDUCE_SEQ_FADD ? G_FADD : G_FMUL;
    Lanes.push_back(get(MI, 1));
  } else {
    return {};
  }
  Lanes.append(getLanes(MI, MI.getNumOperands() - 1));

  LaneOp Op{*this, MI, Step, {}, 0};
  Value Acc = Lanes[0];
  for (const Value &Lane : drop_begin(Lanes))
    Acc = Op.step(Step, {Acc, Lane});
  if (isa<GVecReduce>(MI) && (Step == G_FADD || Step == G_FMUL) &&
      !isExactInAnyOrder(Lanes, Step == G_FMUL))
    Acc.Undef.setAllBits();
  return {anyResize(Acc, getType(MI, 0).getSizeInBits())};
}

} // namespace llvm::gmir

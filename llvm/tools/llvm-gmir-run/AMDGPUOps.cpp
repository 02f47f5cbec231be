//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Evaluates AMDGPU's generic instructions and intrinsics, for one work item.
///
/// They are told apart by name, since their numbers are private to the target.
///
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace TargetOpcode;

static cl::opt<int> ReciprocalError(
    "rcp-error",
    cl::desc("By how many ulps AMDGPU's f32 reciprocal is off (-1, 0 or 1)"));

namespace llvm::gmir {

static APFloat toFloat(const Value &V) {
  return APFloat(getFltSemanticForLLT(LLT::scalar(V.size())), V.Bits);
}

static Value getOne(const Value &Like) {
  return APFloat::getOne(toFloat(Like).getSemantics()).bitcastToAPInt();
}

static Value median(const LaneOp &Op, unsigned Min, unsigned Max) {
  ArrayRef<Value> Pair = ArrayRef(Op.Srcs).take_front(2);
  return Op.step(Max, {Op.step(Min, Pair),
                       Op.step(Min, {Op.step(Max, Pair), Op.Srcs[2]})});
}

static Value fold(const LaneOp &Op, unsigned Opcode) {
  return Op.step(Opcode,
                 {Op.step(Opcode, {Op.Srcs[0], Op.Srcs[1]}), Op.Srcs[2]});
}

static Value reciprocal(const LaneOp &Op) {
  Value V = Op.step(G_FDIV, {getOne(Op.Srcs[0]), Op.Srcs[0]});
  if (Op.Size == 32 && toFloat(V).isNormal())
    V.Bits += APInt(32, ReciprocalError, /*isSigned=*/true);
  return V;
}

static Value clamp(const LaneOp &Op) {
  // With DX10 clamping, which is the default, NaN becomes zero.
  APFloat Number = toFloat(Op.Srcs[0]);
  Value Zero(APInt(Op.Size, 0));
  if (Number.isNaN())
    return Op.result(Zero.Bits);
  return Op.step(G_FMINIMUM,
                 {Op.step(G_FMAXIMUM, {Op.Srcs[0], Zero}), getOne(Zero)});
}

static Value bitfield(const LaneOp &Op, bool IsSigned) {
  unsigned Offset = Op.Srcs[1].Bits.urem(Op.Size);
  unsigned Width =
      std::min<unsigned>(Op.Srcs[2].Bits.urem(Op.Size), Op.Size - Offset);
  if (!Width)
    return APInt(Op.Size, 0);
  return Op.step(IsSigned ? G_SEXT : G_ZEXT, Op.Srcs[0].extract(Width, Offset),
                 Op.Size);
}

/// Selectors 0 to 7 pick a byte of the two sources, and 12 gives zero.
static std::optional<Value> permute(const LaneOp &Op) {
  Value Bytes = Value::join({Op.Srcs[1], Op.Srcs[0]});
  SmallVector<Value, 4> Picked;
  for (unsigned I : seq(4)) {
    uint64_t Selector = Op.Srcs[2].Bits.extractBitsAsZExtValue(8, 8 * I);
    if (Selector >= 8 && Selector != 12)
      return std::nullopt;
    Picked.push_back(Selector == 12 ? Value(APInt(8, 0))
                                    : Bytes.extract(8, 8 * Selector));
  }
  return Value::join(Picked);
}

static std::optional<Value> evaluateLane(const LaneOp &Op, StringRef Name) {
  if (unsigned Opcode = StringSwitch<unsigned>(Name)
                            .Case("PK_ADD_BF16", G_FADD)
                            .Case("PK_MUL_BF16", G_FMUL)
                            .Case("PK_FMA_BF16", G_FMA)
                            .Case("PK_MIN_NUM_BF16", G_FMINIMUMNUM)
                            .Case("PK_MAX_NUM_BF16", G_FMAXIMUMNUM)
                            .Default(0))
    return evaluateFloat({Op.Machine, Op.MI, Opcode, Op.Srcs, 16},
                         &APFloat::BFloat())[0];
  if (unsigned Opcode = StringSwitch<unsigned>(Name)
                            .Case("SMIN3", G_SMIN)
                            .Case("SMAX3", G_SMAX)
                            .Case("UMIN3", G_UMIN)
                            .Case("UMAX3", G_UMAX)
                            .Case("FMIN3", G_FMINNUM_IEEE)
                            .Case("FMAX3", G_FMAXNUM_IEEE)
                            .Case("FMINIMUM3", G_FMINIMUM)
                            .Case("FMAXIMUM3", G_FMAXIMUM)
                            .Default(0))
    return fold(Op, Opcode);

  const Value &Src = Op.Srcs.front();
  if (Name == "SMED3")
    return median(Op, G_SMIN, G_SMAX);
  if (Name == "UMED3")
    return median(Op, G_UMIN, G_UMAX);
  if (Name == "FMED3" || Name == "fmed3")
    return any_of(Op.Srcs, [](const Value &V) { return toFloat(V).isNaN(); })
               ? fold(Op, G_FMINNUM_IEEE)
               : median(Op, G_FMINIMUM, G_FMAXIMUM);
  if (Name == "perm")
    return permute(Op);
  if (Name == "CLAMP")
    return clamp(Op);
  if (Name == "FMIN_LEGACY")
    return Op.result(Op.Srcs[toFloat(Src) < toFloat(Op.Srcs[1]) ? 0 : 1].Bits);
  if (Name == "FMAX_LEGACY")
    return Op.result(Op.Srcs[toFloat(Src) >= toFloat(Op.Srcs[1]) ? 0 : 1].Bits);
  if (Name == "RCP_IFLAG" || Name == "rcp")
    return reciprocal(Op);
  if (Name.consume_front("CVT_F32_UBYTE"))
    return Op.step(G_UITOFP, Src.extract(8, 8 * (Name[0] - '0')), 32);
  if (Name == "ubfe" || Name == "sbfe")
    return bitfield(Op, Name == "sbfe");
  if (Name == "mul.u24" || Name == "mul.i24") {
    auto Factor = [&](unsigned I) {
      return Op.step(Name == "mul.u24" ? G_ZEXT : G_SEXT,
                     Op.Srcs[I].extract(24, 0), Op.Size);
    };
    return Op.step(G_MUL, {Factor(0), Factor(1)});
  }
  if (Name == "S_MUL_U64_U32" || Name == "S_MUL_I64_I32")
    return Op.step(G_MUL, Op.Srcs);
  if (Name == "readfirstlane" || Name == "READANYLANE")
    return Src;
  if (Name == "frexp.mant" || Name == "frexp.exp") {
    int Power;
    APFloat Mantissa = frexp(toFloat(Src), Power, APFloat::rmNearestTiesToEven);
    return Op.result(
        Name == "frexp.mant"
            ? Mantissa.bitcastToAPInt()
            : APInt(Op.Size, Mantissa.isFinite() ? Power : 0, true));
  }

  // These count to the first bit of interest, and give -1 if there is none.
  unsigned Count = Name == "FFBH_U32"   ? Src.Bits.countl_zero()
                   : Name == "FFBL_B32" ? Src.Bits.countr_zero()
                   : Name == "sffbh"    ? Src.Bits.getNumSignBits()
                                        : ~0u;
  if (Count == ~0u)
    return std::nullopt;
  return Op.result(Count == Src.size() ? APInt::getAllOnes(Op.Size)
                                       : APInt(Op.Size, Count));
}

std::optional<Value> evaluateAMDGPU(Interpreter &Machine,
                                    const MachineInstr &MI, StringRef Name) {
  if (!Name.consume_front("G_AMDGPU_") && !Name.consume_front("llvm.amdgcn."))
    return std::nullopt;

  if (Name == "CVT_PK_BF16_F32" || Name == "CVT_PK_I16_I32") {
    auto Narrow = [&](unsigned OpIdx) {
      LaneOp Op{Machine, MI, G_FPTRUNC, {Machine.get(MI, OpIdx)}, 16};
      return Name == "CVT_PK_I16_I32"
                 ? Op.step(G_TRUNC_SSAT_S, Op.Srcs, 16)
                 : evaluateFloat(Op, &APFloat::BFloat())[0];
    };
    return Value::join({Narrow(1), Narrow(2)});
  }

  LaneResults Results = Machine.mapLanes(MI, [&](const LaneOp &Op) {
    std::optional<Value> V =
        Op.Srcs.empty() ? std::nullopt : evaluateLane(Op, Name);
    return V ? LaneResults{*V} : LaneResults{};
  });
  return Results.empty() ? std::nullopt : std::optional(Results[0]);
}

} // namespace llvm::gmir

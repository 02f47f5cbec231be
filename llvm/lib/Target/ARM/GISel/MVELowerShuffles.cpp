//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers shuffles, and the splitting and joining of vectors.
///
/// MVE has no general permutation. What its few instructions do not cover goes
/// through the stack, where loads widen, stores narrow and gathers permute.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MVERewriter.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
class ShuffleLowering : Rewriter {
public:
  using Rewriter::Rewriter;
  bool run();

private:
  int createSlot(unsigned Size) {
    return B.getMF().getFrameInfo().CreateStackObject(Size, Align(4),
                                                      /*isSpillSlot=*/false);
  }
  Register getAddress(int Slot, unsigned Offset);
  void store(Register Value, int Slot, unsigned Offset);
  Register load(LLT Ty, int Slot, unsigned Offset);

  Register extract(Register LHS, Register RHS, int Lane);
  Register tryInstruction(LLT Ty, Register LHS, Register RHS,
                          ArrayRef<int> Mask);
  Register gather(LLT Ty, Register LHS, Register RHS, ArrayRef<int> Mask);
  Register permute(LLT Ty, Register LHS, Register RHS, ArrayRef<int> Mask);

  bool shuffle();
  bool unmerge();
  bool concatenate();
};
} // namespace

/// Whether each defined lane I of \p Mask is Expected(I).
static bool matches(ArrayRef<int> Mask, function_ref<int(int)> Expected) {
  return all_of(seq<int>(Mask.size()),
                [&](int I) { return Mask[I] < 0 || Mask[I] == Expected(I); });
}

Register ShuffleLowering::getAddress(int Slot, unsigned Offset) {
  Register Address;
  B.materializePtrAdd(Address, B.buildFrameIndex(P0, Slot).getReg(0), S32,
                      Offset);
  return Address;
}

void ShuffleLowering::store(Register Value, int Slot, unsigned Offset) {
  B.buildStore(Value, getAddress(Slot, Offset),
               MachinePointerInfo::getFixedStack(B.getMF(), Slot, Offset),
               Align(4));
}

Register ShuffleLowering::load(LLT Ty, int Slot, unsigned Offset) {
  return B
      .buildLoad(Ty, getAddress(Slot, Offset),
                 MachinePointerInfo::getFixedStack(B.getMF(), Slot, Offset),
                 Align(4))
      .getReg(0);
}

Register ShuffleLowering::extract(Register LHS, Register RHS, int Lane) {
  LLT Ty = typeOf(LHS);
  int NumLanes = Ty.getNumElements();
  if (Lane < 0)
    return B.buildUndef(Ty.getElementType()).getReg(0);
  Register Source = Lane < NumLanes ? LHS : RHS;
  if (MachineInstr *Build = def(G_BUILD_VECTOR, Source))
    return getReg(*Build, 1 + Lane % NumLanes);
  return B
      .buildExtractVectorElementConstant(Ty.getElementType(), Source,
                                         Lane % NumLanes)
      .getReg(0);
}

/// The shuffles that cost one instruction or none.
Register ShuffleLowering::tryInstruction(LLT Ty, Register LHS, Register RHS,
                                         ArrayRef<int> Mask) {
  int NumLanes = Mask.size(), LaneSize = Ty.getScalarSizeInBits();
  if (matches(Mask, [](int I) { return I; }))
    return LHS;
  for (auto [Opcode, Size] :
       {std::pair(ARM::G_VREV16, 16), {ARM::G_VREV32, 32}, {ARM::G_VREV64, 64}})
    if (Size > LaneSize && matches(Mask, [&, Size = Size](int I) {
          return I ^ (Size / LaneSize - 1);
        }))
      return build(Opcode, Ty, {LHS});
  if (LaneSize > 16)
    return Register();

  // VMOVN puts the even lanes of one source in the odd or even lanes of
  // another.
  for (int Other : {0, NumLanes}) {
    Register Source = Other ? RHS : LHS;
    if (matches(Mask, [&](int I) { return I % 2 ? Other + I - 1 : I; }))
      return build(ARM::G_VMOVN, Ty, {LHS, Source, uint64_t(1)});
    if (matches(Mask, [&](int I) { return I % 2 ? I : Other + I; }))
      return build(ARM::G_VMOVN, Ty, {LHS, Source, uint64_t(0)});
  }
  return Register();
}

Register ShuffleLowering::gather(LLT Ty, Register LHS, Register RHS,
                                 ArrayRef<int> Mask) {
  bool UsesBoth = *max_element(Mask) >= int(Mask.size());
  unsigned Size = UsesBoth ? 32 : 16, LaneSize = Ty.getScalarSizeInBits();
  int Slot = createSlot(Size);
  store(LHS, Slot, 0);
  if (UsesBoth)
    store(RHS, Slot, 16);

  SmallVector<Register, 16> Indices;
  for (int Lane : Mask)
    Indices.push_back(
        B.buildConstant(Ty.getElementType(), std::max(Lane, 0)).getReg(0));
  Register Operands[] = {
      getAddress(Slot, 0), B.buildBuildVector(Ty, Indices).getReg(0),
      word(LaneSize), word(LaneSize / 16), /*Unsigned=*/word(1)};
  auto Gather = B.buildIntrinsic(Intrinsic::arm_mve_vldr_gather_offset, {Ty});
  for (Register Operand : Operands)
    Gather.addUse(Operand);
  MachineFunction &MF = B.getMF();
  Gather.addMemOperand(
      MF.getMachineMemOperand(MachinePointerInfo::getFixedStack(MF, Slot),
                              MachineMemOperand::MOLoad, Size, Align(4)));
  return Gather.getReg(0);
}

/// Shuffle two vectors of \p Ty, which fills a register.
Register ShuffleLowering::permute(LLT Ty, Register LHS, Register RHS,
                                  ArrayRef<int> Mask) {
  int NumLanes = Mask.size();
  unsigned LaneSize = Ty.getScalarSizeInBits();
  SmallVector<int, 16> Swapped(Mask);
  ShuffleVectorInst::commuteShuffleMask(Swapped, NumLanes);
  if (Register Result = tryInstruction(Ty, LHS, RHS, Mask))
    return Result;
  if (Register Result = tryInstruction(Ty, RHS, LHS, Swapped))
    return Result;

  if (int Lane = getSplatIndex(Mask); Lane >= 0 && LaneSize < 64)
    return B.buildSplatBuildVector(Ty, extract(LHS, RHS, Lane)).getReg(0);

  if (SmallVector<int, 8> Wider; LaneSize < 64 &&
                                 widenShuffleMaskElts(Mask, Wider) &&
                                 (LaneSize < 32 || ST.hasFP64())) {
    LLT WideTy = getVectorOf(2 * LaneSize);
    Register WideLHS = cast(WideTy, LHS);
    return cast(Ty, permute(WideTy, WideLHS, cast(WideTy, RHS), Wider));
  }

  // Start from the source that has the most lanes in place.
  auto CountMoves = [](ArrayRef<int> Mask) {
    return count_if(seq<int>(Mask.size()),
                    [&](int I) { return Mask[I] >= 0 && Mask[I] != I; });
  };
  if (CountMoves(Swapped) < CountMoves(Mask)) {
    std::swap(LHS, RHS);
    Mask = Swapped;
  }
  if (LaneSize >= 32 || CountMoves(Mask) <= 1 ||
      (CountMoves(Mask) <= 3 &&
       !ShuffleVectorInst::isSelectMask(Mask, NumLanes))) {
    SmallVector<Register, 4> Lanes;
    if (LaneSize >= 32) {
      for (int Lane : Mask)
        Lanes.push_back(extract(LHS, RHS, Lane));
      return B.buildBuildVector(Ty, Lanes).getReg(0);
    }
    Register Result = LHS;
    for (auto [I, Lane] : enumerate(Mask)) {
      if (Lane < 0 || Lane == int(I))
        continue;
      Register Value = extract(LHS, RHS, Lane);
      Result = B.buildInsertVectorElement(Ty, Result, Value, word(I)).getReg(0);
    }
    return Result;
  }

  if (ShuffleVectorInst::isSelectMask(Mask, NumLanes)) {
    unsigned Bits = 0;
    for (unsigned Byte : seq(16))
      Bits |= (Mask[Byte * 8 / LaneSize] < NumLanes) << Byte;
    return build(
        G_SELECT, Ty,
        {buildPredicate(B, Ty.changeElementSize(1), word(Bits)), LHS, RHS});
  }

  // Try to finish with wider lanes what a reversal of the neighbours starts.
  SmallVector<int, 16> Rest, Wider;
  for (int Lane : Mask)
    Rest.push_back(Lane < 0 ? Lane : Lane ^ (32 / LaneSize - 1));
  if (*max_element(Mask) < NumLanes &&
      widenShuffleMaskElts(32 / LaneSize, Rest, Wider)) {
    Register Reversed = build(ARM::G_VREV32, Ty, {LHS});
    return permute(Ty, Reversed, Reversed, Rest);
  }

  if (none_of(Mask, [=](int Lane) { return Lane >= 0 && Lane < NumLanes; })) {
    Rest.assign(Mask.begin(), Mask.end());
    ShuffleVectorInst::commuteShuffleMask(Rest, NumLanes);
    return gather(Ty, RHS, LHS, Rest);
  }
  return gather(Ty, LHS, RHS, Mask);
}

/// The lanes of a narrow vector are some of those of a whole register.
bool ShuffleLowering::shuffle() {
  ArrayRef<int> Mask = MI.getOperand(3).getShuffleMask();
  int NumSources = type(1).getNumElements();
  LLT Ty = getVectorOf(128 / std::max<unsigned>(Mask.size(), NumSources));
  if (type(0).getScalarSizeInBits() <= 32 && Ty == V2S64)
    Ty = V4S32;
  int NumLanes = Ty.getNumElements();

  SmallVector<int, 16> Spread(NumLanes, -1);
  for (auto [I, Lane] : enumerate(Mask))
    if (Lane >= 0 && !isUndef(reg(1 + Lane / NumSources), MRI))
      Spread[I * NumLanes / Mask.size()] =
          (reg(1) == reg(2) ? Lane % NumSources : Lane) * NumLanes / NumSources;
  Register LHS = cast(Ty, reg(1));
  return replace(cast(type(0), permute(Ty, LHS, cast(Ty, reg(2)), Spread)));
}

bool ShuffleLowering::unmerge() {
  unsigned NumParts = MI.getNumDefs();
  Register Source = reg(NumParts);
  LLT PartTy = type(0), Ty = typeOf(Source);
  unsigned NumLanes = getNumLanes(PartTy);

  bool IsPredicate = isPredicate(PartTy);
  if (IsPredicate) {
    Ty = getFullVector(Ty);
    PartTy = withLanes(Ty, NumLanes);
    Source = B.buildZExt(Ty, Source).getReg(0);
  }
  int Slot = 0;
  if (NumLanes > 2) {
    Slot = createSlot(16);
    store(Source, Slot, 0);
  }

  for (unsigned I : seq(NumParts)) {
    if (MRI.use_empty(reg(I)))
      continue;
    Register Part =
        NumLanes > 2 ? load(PartTy, Slot, I * PartTy.getSizeInBytes())
        : NumLanes == 2
            ? B.buildShuffleVector(PartTy, Source, Source,
                                   createSequentialMask(2 * I, 2, 0))
                  .getReg(0)
            : extract(Source, Source, I);
    if (IsPredicate && NumLanes > 2) {
      LLT FullTy = getFullVector(PartTy);
      B.buildICmp(CmpInst::ICMP_NE, reg(I), B.buildZExt(FullTy, Part),
                  B.buildConstant(FullTy, 0));
    } else {
      B.buildAnyExtOrTrunc(reg(I), Part);
    }
  }
  return erase();
}

bool ShuffleLowering::concatenate() {
  LLT Ty = type(0), PartTy = type(1);
  SmallVector<Register, 8> Parts;
  for (const MachineOperand &MO : MI.uses())
    Parts.push_back(MO.getReg());

  if (isPredicate(Ty)) {
    LLT FullTy = getFullVector(Ty);
    for (Register &Part : Parts)
      Part = build(G_SEXT, withLanes(FullTy, PartTy.getNumElements()), {Part});
    return replace(B.buildICmp(CmpInst::ICMP_NE, Ty,
                               B.buildConcatVectors(FullTy, Parts),
                               B.buildConstant(FullTy, 0)));
  }

  if (PartTy.getNumElements() == 2) {
    if (Parts.size() == 2)
      return replace(
          B.buildShuffleVector(Ty, Parts[0], Parts[1], {0, 1, 2, 3}));
    SmallVector<Register, 16> Lanes;
    for (Register Part : Parts)
      append_range(Lanes, buildLanes(B, Part));
    return replace(B.buildBuildVector(Ty, Lanes));
  }

  int Slot = createSlot(16);
  for (auto [I, Part] : enumerate(Parts))
    if (!isUndef(Part, MRI))
      store(Part, Slot, I * PartTy.getSizeInBytes());
  return replace(load(Ty, Slot, 0));
}

bool ShuffleLowering::run() {
  switch (MI.getOpcode()) {
  case G_SHUFFLE_VECTOR:
    return shuffle();
  case G_UNMERGE_VALUES:
    return type(MI.getNumDefs()).isVector() && unmerge();
  case G_CONCAT_VECTORS:
    return concatenate();
  case COPY:
    return canReplaceReg(reg(0), reg(1), MRI) && replace(reg(1));
  default:
    return false;
  }
}

bool MVE::lowerShuffles(MachineInstr &MI, MachineIRBuilder &B,
                        GISelValueTracking &Tracking) {
  return ShuffleLowering(MI, B, Tracking).run();
}

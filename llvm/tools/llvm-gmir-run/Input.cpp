//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Makes up inputs, with many edge cases among them.
///
//===----------------------------------------------------------------------===//

#include "Input.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"

using namespace llvm;
using namespace llvm::gmir;

APInt Input::getRandomBits(unsigned Size) {
  SmallVector<uint64_t, 2> Words(APInt::getNumWords(Size));
  for (uint64_t &Word : Words)
    Word = Random();
  return APInt(Size, Words);
}

APInt Input::makeInteger(unsigned Size) {
  APInt Near = APInt(8, pick(3) - 1, /*isSigned=*/false, /*implicitTrunc=*/true)
                   .sextOrTrunc(Size);
  switch (pick(6)) {
  case 0:
    return Near;
  case 1:
    return APInt::getSignMask(Size) + Near;
  case 2:
    return APInt::getOneBitSet(Size, pick(Size)) + Near;
  case 3:
    // A shift amount or an index.
    return APInt(Size, pick(pick(2) ? Size : std::min(Size, 4u)));
  case 4:
    return getRandomBits(Size).ashr(pick(Size));
  default:
    return getRandomBits(Size);
  }
}

APInt Input::makeFloat(unsigned Size) {
  const fltSemantics &Semantics = Size == 16 && pick(4) == 0
                                      ? APFloat::BFloat()
                                      : getFltSemanticForLLT(LLT::scalar(Size));
  bool IsNegative = pick(2);
  const APFloat Edges[] = {
      APFloat::getZero(Semantics, IsNegative),
      APFloat::getInf(Semantics, IsNegative),
      APFloat::getQNaN(Semantics, IsNegative),
      APFloat::getSNaN(Semantics, IsNegative),
      APFloat::getSmallest(Semantics, IsNegative),
      APFloat::getSmallestNormalized(Semantics, IsNegative),
      APFloat::getLargest(Semantics, IsNegative)};
  if (pick(4) == 0)
    return Edges[pick(std::size(Edges))].bitcastToAPInt();

  // Few significant bits make ties and exact results likely.
  APFloat Number(Semantics);
  Number.convertFromAPInt(getRandomBits(1 + pick(pick(2) ? 6 : Size)),
                          /*IsSigned=*/true, APFloat::rmNearestTiesToEven);
  return scalbn(Number, pick(2) ? 0 : int(pick(12)) - 8,
                APFloat::rmNearestTiesToEven)
      .bitcastToAPInt();
}

APInt Input::make(LLT Ty) {
  unsigned Size = Ty.getSizeInBits();
  if (Ty.isPointer())
    return getRandomBits(Size).lshr(18).shl(16);

  // An integer may also be a container of smaller values.
  bool IsPacked = Size > 16 && Size % 32 == 0 && pick(6) == 0;
  if (Ty.isVector() || IsPacked) {
    LLT PartTy = Ty.isVector() ? Ty.getElementType() : LLT::scalar(Size / 2);
    APInt Whole(Size, 0);
    for (unsigned Done = 0; Done < Size; Done += PartTy.getSizeInBits())
      Whole.insertBits(make(PartTy), Done);
    return Whole;
  }

  if (Previous.getBitWidth() != Size || pick(8))
    Previous = is_contained({16u, 32u, 64u, 128u}, Size) && pick(2)
                   ? makeFloat(Size)
                   : makeInteger(Size);
  return Previous;
}

const APInt &Input::getRegister(MCRegister Reg, LLT Ty) {
  auto [Entry, IsNew] = Registers.try_emplace(Reg);
  if (IsNew)
    Entry->second = make(Ty);
  return Entry->second;
}

APInt Input::getMemory(uint64_t Address, unsigned NumBytes, LLT Ty) {
  APInt Bytes = make(Ty).zext(NumBytes * 8);
  for (unsigned I : seq(NumBytes)) {
    auto Entry =
        Memory.try_emplace(Address + I, Bytes.extractBitsAsZExtValue(8, I * 8));
    Bytes.insertBits(Entry.first->second, I * 8, 8);
  }
  return Bytes;
}

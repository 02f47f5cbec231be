//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The contents of a register or of some memory.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GMIR_RUN_VALUE_H
#define LLVM_TOOLS_LLVM_GMIR_RUN_VALUE_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace llvm::gmir {

/// Every bit has a concrete value, as it would on a machine. Where the program
/// does not determine it, it is garbage and marked as such. Lane 0 of a vector
/// is in the least significant bits.
struct Value {
  APInt Bits;
  /// The bits that may be anything.
  APInt Undef;
  /// Those of the undefined bits that are poison.
  APInt Poison;

  Value() = default;
  Value(const APInt &Bits)
      : Bits(Bits), Undef(Bits.getBitWidth(), 0), Poison(Undef) {}

  unsigned size() const { return Bits.getBitWidth(); }
  bool isDefined() const { return Undef.isZero(); }

  Value extract(unsigned Size, unsigned Offset) const {
    Value Part(Bits.extractBits(Size, Offset));
    Part.Undef = Undef.extractBits(Size, Offset);
    Part.Poison = Poison.extractBits(Size, Offset);
    return Part;
  }

  void insert(const Value &Part, unsigned Offset) {
    Bits.insertBits(Part.Bits, Offset);
    Undef.insertBits(Part.Undef, Offset);
    Poison.insertBits(Part.Poison, Offset);
  }

  SmallVector<Value, 4> split(unsigned PartSize) const {
    SmallVector<Value, 4> Parts;
    for (unsigned Offset = 0; Offset < size(); Offset += PartSize)
      Parts.push_back(extract(PartSize, Offset));
    return Parts;
  }

  static Value join(ArrayRef<Value> Parts) {
    unsigned PartSize = Parts[0].size();
    Value Whole(APInt(PartSize * Parts.size(), 0));
    for (auto [I, Part] : enumerate(Parts))
      Whole.insert(Part, I * PartSize);
    return Whole;
  }

  /// Apply \p Move, which only moves, copies or clears bits.
  Value map(function_ref<APInt(const APInt &)> Move) const {
    Value Moved(Move(Bits));
    Moved.Undef = Move(Undef);
    Moved.Poison = Move(Poison);
    return Moved;
  }

  /// Mark the whole of this as depending on the whole of \p Src.
  void dependOn(const Value &Src) {
    if (!Src.isDefined())
      Undef.setAllBits();
    if (!Src.Poison.isZero())
      Poison.setAllBits();
  }

  /// Whether \p Other is one of the values that this may be.
  bool allows(const Value &Other) const {
    return size() == Other.size() && (Bits ^ Other.Bits).isSubsetOf(Undef);
  }
};

/// Print in hexadecimal, with u or p for a digit that has undefined or poison
/// bits.
inline raw_ostream &operator<<(raw_ostream &OS, const Value &V) {
  OS << "0x";
  for (unsigned Digit : reverse(seq<unsigned>(divideCeil(V.size(), 4)))) {
    Value Part = V.extract(std::min(4u, V.size() - 4 * Digit), 4 * Digit);
    OS << (!Part.Poison.isZero() ? 'p'
           : !Part.isDefined()   ? 'u'
                                 : hexdigit(Part.Bits.getZExtValue(), true));
  }
  return OS;
}

} // namespace llvm::gmir

#endif // LLVM_TOOLS_LLVM_GMIR_RUN_VALUE_H

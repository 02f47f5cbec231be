//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Learns which rules of a selector's match table an instruction can skip.
///
/// Most rules fail on something that is plain from the instruction's shape: the
/// subtarget's features, its opcode and memory access, and the type, bank and
/// defining opcode of each operand. They fail for all others of that shape too.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GLOBALISEL_RULESHORTCUTS_H
#define LLVM_CODEGEN_GLOBALISEL_RULESHORTCUTS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Compiler.h"
#include <type_traits>

namespace llvm {

class MachineInstr;

/// A selector opts in with a public `mutable RuleShortcuts Shortcuts`.
class RuleShortcuts {
  StringMap<uint32_t> ShapeIDs;
  /// For a shape and the place of a try-block, the place of the last sibling
  /// that is known to follow it with only hopeless ones before.
  DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> Jumps;

  /// Zero if \p MI has too many operands to be worth describing.
  LLVM_ABI uint32_t getShapeID(const MachineInstr &MI, StringRef Features);

public:
  /// Follows one execution of the table.
  class Walk {
    /// Describing an instruction costs about as much as trying this many rules.
    static constexpr unsigned MinTries = 8;

    RuleShortcuts &Known;
    const MachineInstr &Root;
    StringRef Features;
    unsigned NumTries = 0;
    uint32_t ShapeID = 0;

    /// The jump that grows while its blocks fail on the shape, and their depth.
    uint32_t *Growing = nullptr;
    size_t GrowingDepth = 0;
    /// A bit for each recorded instruction whose opcode is in the shape.
    uint64_t InShape = 1;

    LLVM_ABI bool isDecidedByShape(const uint8_t *Check) const;

  public:
    template <typename BitsetT>
    Walk(RuleShortcuts &Known, const MachineInstr &Root, const BitsetT &Bits)
        : Known(Known), Root(Root),
          Features(reinterpret_cast<const char *>(&Bits), sizeof(Bits)) {
      static_assert(std::has_unique_object_representations_v<BitsetT>);
    }

    /// The try-block to enter instead of the one at \p Place.
    uint32_t enter(uint32_t Place, size_t Depth) {
      if (++NumTries == MinTries)
        ShapeID = Known.getShapeID(Root, Features);
      if (!ShapeID)
        return Place;
      if (Growing && Depth == GrowingDepth)
        return *Growing = Place;
      Growing = &Known.Jumps.try_emplace({ShapeID, Place}, Place).first->second;
      GrowingDepth = Depth;
      return *Growing;
    }

    void recorded(uint64_t InsnID, bool DefinesRootOperand) {
      if (InsnID < 64)
        InShape = (InShape & ~(1ULL << InsnID)) | uint64_t(DefinesRootOperand)
                                                      << InsnID;
    }

    /// The command at \p Check has failed.
    void rejected(const uint8_t *Check) {
      if (Growing && !isDecidedByShape(Check))
        Growing = nullptr;
    }
  };
};

} // namespace llvm

#endif // LLVM_CODEGEN_GLOBALISEL_RULESHORTCUTS_H

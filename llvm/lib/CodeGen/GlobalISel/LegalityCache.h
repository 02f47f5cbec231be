//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Remembers how a target's rules have answered each legality query.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_GLOBALISEL_LEGALITYCACHE_H
#define LLVM_LIB_CODEGEN_GLOBALISEL_LEGALITYCACHE_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include <optional>
#include <tuple>

namespace llvm {

/// A program has few kinds of instructions, and the rules see nothing but the
/// query. So each kind needs only one scan of them.
class LegalityCache {
public:
  /// The answer to \p Query, from \p Compute if it is not known.
  LegalizeActionStep get(const LegalityQuery &Query,
                         function_ref<LegalizeActionStep()> Compute) {
    std::optional<Key> K = getKey(Query);
    if (!K)
      return Compute();
    if (auto It = Answers.find(*K); It != Answers.end())
      return It->second;
    return Answers.try_emplace(*K, Compute()).first->second;
  }

  void clear() { Answers.clear(); }

private:
  /// The opcode with all else that is not a type, and three types. The type in
  /// memory counts as one.
  using Key = std::tuple<uint64_t, uint64_t, uint64_t, uint64_t>;

  struct KeyInfo : DenseMapInfo<Key> {
    static unsigned getHashValue(const Key &K) {
      auto [Operation, Ty0, Ty1, Ty2] = K;
      return densemap::detail::mix(Operation + (Ty0 ^ Ty0 >> 29) * 3 +
                                   (Ty1 ^ Ty1 >> 29) * 61 +
                                   (Ty2 ^ Ty2 >> 29) * 1021);
    }
  };

  static std::optional<Key> getKey(const LegalityQuery &Query) {
    auto [Opcode, Types, Accesses] = Query;
    if (Accesses.size() > 1 || Types.size() + Accesses.size() > 3)
      return std::nullopt;
    auto GetType = [&Query](unsigned I) {
      return I < Query.Types.size() ? Query.Types[I].getUniqueRAWLLTData() : 0;
    };
    uint64_t Operation = Opcode | Types.size() << 16 | Accesses.size() << 18;
    if (Accesses.empty())
      return Key(Operation, GetType(0), GetType(1), GetType(2));

    const LegalityQuery::MemDesc &Access = Accesses.front();
    Operation |= uint64_t(Access.Ordering) << 19 |
                 uint64_t(Access.FailureOrdering) << 22 |
                 Access.AlignInBits << 25;
    return Key(Operation, GetType(0), GetType(1),
               Access.MemoryTy.getUniqueRAWLLTData());
  }

  DenseMap<Key, LegalizeActionStep, KeyInfo> Answers;
};

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_GLOBALISEL_LEGALITYCACHE_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Remembers which combinations of opcode and types a target has called legal.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GLOBALISEL_LEGALITYCACHE_H
#define LLVM_CODEGEN_GLOBALISEL_LEGALITYCACHE_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Compiler.h"
#include <optional>
#include <tuple>

namespace llvm {

class LegalizerInfo;
class MachineInstr;
class MachineRegisterInfo;

/// Nine in ten instructions are legal as they are, and a program has few kinds
/// of them. This answers for those without a scan of the target's rules.
class LegalityCache {
public:
  /// All that the rules can see of an instruction: its opcode with the
  /// alignment of its access, two types, and the type in memory.
  using Key = std::tuple<uint64_t, uint64_t, uint64_t, uint64_t>;

  /// Nothing if \p MI has more to it than a key holds.
  LLVM_ABI static std::optional<Key> getKey(const MachineInstr &MI,
                                            const MachineRegisterInfo &MRI);

  /// Forget the answers, unless they are those of \p NewLI.
  void setLegalizerInfo(const LegalizerInfo &NewLI) {
    if (std::exchange(LI, &NewLI) != &NewLI)
      Legal.clear();
  }

  bool isKnownLegal(const Key &K) const { return Legal.contains(K); }
  void setLegal(const Key &K) { Legal.insert(K); }

private:
  struct KeyInfo : DenseMapInfo<Key> {
    static unsigned getHashValue(const Key &K) {
      auto [Operation, Ty0, Ty1, MemTy] = K;
      return densemap::detail::mix(Operation + (Ty0 ^ Ty0 >> 29) * 3 +
                                   (Ty1 ^ Ty1 >> 29) * 61 +
                                   (MemTy ^ MemTy >> 29) * 1021);
    }
  };

  const LegalizerInfo *LI = nullptr;
  DenseSet<Key, KeyInfo> Legal;
};

} // namespace llvm

#endif // LLVM_CODEGEN_GLOBALISEL_LEGALITYCACHE_H

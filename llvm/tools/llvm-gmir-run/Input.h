//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The registers and memory that a run starts from.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GMIR_RUN_INPUT_H
#define LLVM_TOOLS_LLVM_GMIR_RUN_INPUT_H

#include "Value.h"
#include "llvm/CodeGenTypes/LowLevelType.h"
#include "llvm/MC/MCRegister.h"
#include <map>
#include <random>

namespace llvm::gmir {

/// An input is made up as it is first read, when its type is known and edge
/// cases of that type can be chosen. Later runs see the same.
class Input {
public:
  explicit Input(uint64_t Seed) : Random(Seed) {}

  const APInt &getRegister(MCRegister Reg, LLT Ty);
  /// The \p NumBytes from \p Address on, which are being read as \p Ty.
  APInt getMemory(uint64_t Address, unsigned NumBytes, LLT Ty);

  APInt getRandomBits(unsigned Size);

  std::map<MCRegister, APInt> Registers;
  std::map<uint64_t, uint8_t> Memory;

private:
  unsigned pick(unsigned Count) { return Random() % Count; }
  APInt make(LLT Ty);
  APInt makeInteger(unsigned Size);
  APInt makeFloat(unsigned Size);

  std::mt19937_64 Random;
  APInt Previous;
};

} // namespace llvm::gmir

#endif // LLVM_TOOLS_LLVM_GMIR_RUN_INPUT_H

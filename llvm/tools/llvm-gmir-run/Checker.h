//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compares what functions do with what they did, or are expected to do.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GMIR_RUN_CHECKER_H
#define LLVM_TOOLS_LLVM_GMIR_RUN_CHECKER_H

#include "Interpreter.h"
#include "llvm/ADT/StringMap.h"

namespace llvm::gmir {

/// A register by name, as in "$w0", and its value.
using Assignment = std::pair<std::string, APInt>;

/// Runs functions, and reports each problem on the standard error stream.
class Checker {
public:
  Checker(uint64_t Seed, unsigned NumInputs, ArrayRef<Assignment> Arguments)
      : Seed(Seed), NumInputs(NumInputs), Arguments(Arguments) {}

  /// Run \p MF on all inputs, and keep the outcomes as its reference.
  void record(const MachineFunction &MF);
  /// Check that \p MF, as it is after \p Stage, still has those outcomes.
  void compare(const MachineFunction &MF, StringRef Stage);
  /// Check \p Expectations against the reference, or print it if there are
  /// none.
  void expect(const MachineFunction &MF, ArrayRef<Assignment> Expectations);

  void reportError(StringRef Function, const Twine &Message);
  /// Print a summary. \return whether all went well.
  bool finish(unsigned NumStages);

private:
  struct Trial {
    Input In;
    Outcome Reference;
  };
  struct History {
    std::vector<Trial> Trials;
    unsigned NumStages = 0;
    bool HasFailed = false;
  };

  void printInput(const MachineFunction &MF, const Input &In) const;

  uint64_t Seed;
  unsigned NumInputs;
  ArrayRef<Assignment> Arguments;
  StringMap<History> Functions;
};

} // namespace llvm::gmir

#endif // LLVM_TOOLS_LLVM_GMIR_RUN_CHECKER_H

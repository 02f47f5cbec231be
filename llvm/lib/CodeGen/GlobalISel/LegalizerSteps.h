//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps the legalizer's steps all-or-nothing, and finite in number.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_GLOBALISEL_LEGALIZERSTEPS_H
#define LLVM_LIB_CODEGEN_GLOBALISEL_LEGALIZERSTEPS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/MachineInstr.h"

namespace llvm {

/// Watches what each step of the legalizer creates.
///
/// An instruction's depth counts the steps that led to it. Rules that undo each
/// other show as a depth that keeps growing, whatever the size of the function.
class LegalizerSteps : public GISelChangeObserver {
public:
  /// Depths cost time, so they are counted only after \p FreeSteps steps.
  explicit LegalizerSteps(unsigned FreeSteps) : FreeSteps(FreeSteps) {}

  void beginLegalizing(MachineInstr &MI) { begin(MI, LegalizeCost); }
  void beginCombining(MachineInstr &MI) { begin(MI, CombineCost); }
  void beginResolving(ArrayRef<MachineInstr *> Stuck) {
    beginLegalizing(**max_element(Stuck, [&](auto *LHS, auto *RHS) {
      return Depths.lookup(LHS) < Depths.lookup(RHS);
    }));
  }

  /// Whether the current instruction is more likely in a cycle than not.
  bool seemsCyclic() const {
    // A cycle that multiplies instructions has to be caught sooner.
    return Depth > (CountedSteps < 1u << 20 ? 48 : 12) * LegalizeCost;
  }
  bool isOverBudget() const { return Depth > 256 * LegalizeCost; }

  /// Run \p Action, and erase what it has built if it then fails.
  bool attempt(function_ref<bool()> Action) {
    Created.clear();
    if (Action())
      return true;
    while (!Created.empty())
      Created.pop_back_val()->eraseFromParent();
    return false;
  }

  void createdInstr(MachineInstr &MI) override {
    Created.push_back(&MI);
    if (!FreeSteps)
      Depths[&MI] = Depth;
  }
  void erasingInstr(MachineInstr &MI) override {
    if (!Depths.empty())
      Depths.erase(&MI);
  }
  void changingInstr(MachineInstr &MI) override {
    if (!FreeSteps && &MI == Current)
      Depths[&MI] = Depth;
  }
  void changedInstr(MachineInstr &MI) override {}

private:
  // Long chains of artifacts take many combines without being a cycle.
  static constexpr unsigned CombineCost = 1;
  static constexpr unsigned LegalizeCost = 256;

  void begin(MachineInstr &MI, unsigned Cost) {
    Current = &MI;
    Created.clear();
    if (FreeSteps) {
      --FreeSteps;
      return;
    }
    ++CountedSteps;
    Depth = Depths.lookup(&MI) + Cost;
  }

  unsigned FreeSteps;
  uint64_t CountedSteps = 0;
  unsigned Depth = 0;
  const MachineInstr *Current = nullptr;
  SmallVector<MachineInstr *, 16> Created;
  DenseMap<const MachineInstr *, unsigned> Depths;
};

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_GLOBALISEL_LEGALIZERSTEPS_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lets a target select simple IR instructions while the IRTranslator walks
/// them.
///
/// Unoptimized code is mostly loads, stores, calls and branches on scalars, on
/// which the legalizer and RegBankSelect have nothing to do. A DirectSelector
/// emits target instructions for these at once. What it declines is translated
/// to generic instructions in the same function, with copies between the two
/// kinds of value. If it declines nothing, the later passes skip the function.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GLOBALISEL_DIRECTSELECTOR_H
#define LLVM_CODEGEN_GLOBALISEL_DIRECTSELECTOR_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/Pass.h"
#include "llvm/Support/Compiler.h"
#include <optional>

namespace llvm {

class AllocaInst;
class DbgVariableRecord;
class InvokeInst;
class IRTranslator;
class PHINode;

/// The IRTranslator uses this pass if the pipeline has it. A target adds it
/// after InstructionSelect, so that a pipeline that stops earlier shows generic
/// instructions only.
class LLVM_ABI DirectSelector : public ImmutablePass {
public:
  static char ID;

  StringRef getPassName() const override { return "Direct Selector"; }

  /// \name For the IRTranslator
  /// @{

  /// \return false if the function has to be translated as a whole.
  bool beginFunction(IRTranslator &Translator);

  /// Marks the function as selected if nothing in it is generic.
  void endFunction();

  /// These return false, and emit nothing, for what is left to the translator.
  bool translateArguments(MachineBasicBlock &Entry);
  bool translate(const Instruction &I);
  bool translate(const DbgVariableRecord &Record);

  /// Generic copies of \p V, ahead of the instruction that was last declined.
  /// None if \p V is not a selected value.
  ArrayRef<Register> exportValue(const Value &V);

  /// The operand that a selected \p Phi takes from \p Pred, where it is \p V.
  Register getIncomingReg(const MachineInstr &Phi, const Value &V,
                          MachineBasicBlock &Pred);
  /// @}

protected:
  DirectSelector() : ImmutablePass(ID) {}

  /// A value in a register that has a class and no type. One of fewer than 32
  /// bits is in the low part of a 32-bit register.
  struct SelectedValue {
    Register Reg;
    /// The register's bits from this one up are known to be zero.
    unsigned ActiveBits = 64;
  };

  virtual bool canSelectFunction() = 0;
  virtual bool selectArguments() = 0;
  /// A call that passes anything on the stack has to be declined. A branch that
  /// reads flags has to come right after the instruction that sets them.
  virtual bool select(const Instruction &I) = 0;

  /// Where \p V is, after whatever instructions that takes.
  virtual SelectedValue getValue(const Value &V) = 0;
  Register getReg(const Value &V) { return getValue(V).Reg; }

  /// Record where \p V is. \return true, for select() to pass on.
  bool define(const Value &V, SelectedValue Where) {
    Values[&V] = Where;
    return true;
  }

  /// The same for an aggregate. No phi may use it, and no member is one itself.
  bool defineMembers(const Value &V, ArrayRef<Register> Members) {
    Aggregates[&V].assign(Members.begin(), Members.end());
    return define(V, {});
  }

  /// Empty if the aggregate \p V is a constant or generic.
  ArrayRef<Register> lookupMembers(const Value &V) const {
    auto It = Aggregates.find(&V);
    return It == Aggregates.end() ? ArrayRef<Register>() : It->second;
  }

  /// Emit nothing for \p I now: each user folds it, or has getValue() emit it.
  bool postpone(const Instruction &I) { return define(I, {}); }

  /// Null if \p V is a constant, an alloca or generic.
  const SelectedValue *lookup(const Value &V) const {
    auto It = Values.find(&V);
    return It == Values.end() ? nullptr : &It->second;
  }

  /// Whether \p V is an instruction that was declined. A user that the generic
  /// passes would fold with it is better declined too.
  bool isDeclined(const Value &V) const {
    return HasDeclined && isa<Instruction>(V) && !isa<AllocaInst>(V) &&
           !lookup(V);
  }

  /// \p V, if it is a postponed instruction of class \p T.
  template <typename T> const T *getPostponed(const Value &V) const {
    const auto *I = dyn_cast<T>(&V);
    const SelectedValue *Where = I ? lookup(V) : nullptr;
    return Where && !Where->Reg ? I : nullptr;
  }

  /// A copy of the generic value \p V, or of its \p Member, in class \p RC.
  Register importValue(const Value &V, const TargetRegisterClass &RC,
                       unsigned Member = 0);

  /// The stack object, if \p V is a static alloca in the default address space.
  std::optional<int> getFrameIndex(const Value &V) const;
  MachineBasicBlock &getMBB(const BasicBlock &BB) const;

  /// Whether \p I has metadata that only the translator passes on. Such an
  /// instruction is not offered to select(), unless it is a phi.
  static bool hasMachineMetadata(const Instruction &I);

  bool selectPhi(const PHINode &Phi, const TargetRegisterClass &RC);

  /// Select all of \p I but its final jump, given how to select its call.
  bool selectInvoke(const InvokeInst &I, function_ref<bool()> SelectCall);

  /// Insert an instruction, to be given its operands.
  MachineInstrBuilder build(unsigned Opcode);
  /// The same for one that defines a new register of class \p RC.
  MachineInstrBuilder build(unsigned Opcode, const TargetRegisterClass &RC);

  MachineFunction *MF = nullptr;
  MachineRegisterInfo *MRI = nullptr;
  const DataLayout *DL = nullptr;
  MachineBasicBlock *MBB = nullptr;

private:
  bool translateWithoutTarget(const Instruction &I);
  std::pair<const Value *, int64_t> stripPostponedOffsets(const Value &V) const;

  IRTranslator *Translator = nullptr;
  const TargetInstrInfo *TII = nullptr;
  DenseMap<const Value *, SelectedValue> Values;
  DenseMap<const Value *, SmallVector<Register, 2>> Aggregates;

  MachineBasicBlock::iterator InsertPt;
  DebugLoc Loc;

  /// What precedes the code of the declined instruction in its block, if any.
  MachineInstr *BeforeDeclined = nullptr;
  /// The values that have been exported to it.
  SmallPtrSet<const Value *, 4> Exported;
  bool HasDeclined = false;
};

} // namespace llvm

#endif // LLVM_CODEGEN_GLOBALISEL_DIRECTSELECTOR_H

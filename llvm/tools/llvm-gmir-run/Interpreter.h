//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Executes one function of generic machine IR.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_TOOLS_LLVM_GMIR_RUN_INTERPRETER_H
#define LLVM_TOOLS_LLVM_GMIR_RUN_INTERPRETER_H

#include "Input.h"
#include "Value.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/Support/Error.h"
#include <map>

namespace llvm::gmir {

/// What a run leaves behind.
struct Outcome {
  /// By name: each physical register written, and what the return reads.
  std::map<std::string, Value> Results;
  /// The bytes written, other than to the function's own stack.
  std::map<uint64_t, Value> Memory;
  /// If not empty, the instruction whose behaviour was undefined.
  std::string UndefinedBehavior;
};

class Interpreter;

/// One lane of an operation that treats all lanes alike.
struct LaneOp {
  Interpreter &Machine;
  const MachineInstr &MI;
  unsigned Opcode;
  /// The register operands.
  SmallVector<Value, 3> Srcs;
  /// The size of the first result.
  unsigned Size;

  /// Another operation at the same place, as a step of this one.
  Value step(unsigned StepOpcode, ArrayRef<Value> StepSrcs,
             unsigned StepSize = 0) const;
  /// \p Bits as a result to which every source bit matters.
  Value result(const APInt &Bits) const;
  /// \p Truth as operand \p DefIdx, in the target's form for booleans.
  Value boolean(bool Truth, unsigned DefIdx = 0) const;
};

/// The results of one lane, or none if the operation is unknown.
using LaneResults = SmallVector<Value, 2>;
LaneResults evaluateInteger(const LaneOp &Op);
LaneResults
evaluateFloat(const LaneOp &Op,
              const fltSemantics *Semantics16 = &APFloat::IEEEhalf());

/// The result of a target's instruction or intrinsic, if it is known.
std::optional<Value> evaluateAArch64(Interpreter &Machine,
                                     const MachineInstr &MI, StringRef Name);
std::optional<Value> evaluateAMDGPU(Interpreter &Machine,
                                    const MachineInstr &MI, StringRef Name);

class Interpreter {
public:
  Interpreter(const MachineFunction &MF, Input &In)
      : MF(MF), MRI(MF.getRegInfo()), In(In) {}

  /// Fails on an instruction that it does not know, and on a run without end.
  Expected<Outcome> run();

  LLT getType(const MachineInstr &MI, unsigned OpIdx) const;
  Value get(const MachineInstr &MI, unsigned OpIdx);
  SmallVector<Value, 4> getLanes(const MachineInstr &MI, unsigned OpIdx);

  /// Evaluate each lane of \p MI, and join the lanes of each result.
  LaneResults mapLanes(const MachineInstr &MI,
                       function_ref<LaneResults(const LaneOp &)> Evaluate);

  Value undef(unsigned Size);
  Value poison(unsigned Size);
  /// Resize with undefined upper bits.
  Value anyResize(const Value &V, unsigned Size);
  void reportUndefinedBehavior(const MachineInstr &MI);

  const MachineFunction &MF;
  const MachineRegisterInfo &MRI;
  /// The target's condition flags, once an instruction has set them.
  std::optional<Value> Flags;

private:
  void set(const MachineInstr &MI, unsigned OpIdx, const Value &V);
  bool execute(const MachineInstr &MI);
  bool executeMemory(const MachineInstr &MI);
  LaneResults evaluateMovement(const MachineInstr &MI);
  LaneResults evaluateReduction(const MachineInstr &MI);
  LaneResults evaluateTarget(const MachineInstr &MI);
  const MachineBasicBlock *getBranchTarget(const MachineInstr &MI);
  void enter(const MachineBasicBlock &MBB, const MachineBasicBlock *From);

  uint64_t getDefined(const MachineInstr &MI, unsigned OpIdx);
  Value load(uint64_t Address, LLT MemTy);
  void store(uint64_t Address, const Value &V);
  bool isOnStack(uint64_t Address) const;

  Input &In;
  DenseMap<Register, Value> Registers;
  std::map<uint64_t, Value> Memory;
  Outcome Result;
  /// What makes the current instruction impossible to execute, if anything.
  std::string Obstacle;
};

} // namespace llvm::gmir

#endif // LLVM_TOOLS_LLVM_GMIR_RUN_INTERPRETER_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Executes loads and stores.
///
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace TargetOpcode;

// Addresses that fit any pointer, and that no made-up 32-bit pointer has.
static constexpr uint64_t GlobalBase = 0x4000'0000;
static constexpr uint64_t StackBase = 0x8000'0000;
static constexpr uint64_t StackEnd = 0x1'0000'0000;
static constexpr uint64_t SlotSize = 0x1'0000;

namespace llvm::gmir {

bool Interpreter::isOnStack(uint64_t Address) const {
  return Address >= StackBase && Address < StackEnd;
}

Value Interpreter::load(uint64_t Address, LLT MemTy) {
  unsigned NumBytes = MemTy.getSizeInBytes();
  Value V = In.getMemory(Address, NumBytes, MemTy);
  for (unsigned I : seq(NumBytes)) {
    if (auto Written = Memory.find(Address + I); Written != Memory.end())
      V.insert(Written->second, I * 8);
    else if (isOnStack(Address + I))
      V.insert(undef(8), I * 8);
  }
  return V.extract(MemTy.getSizeInBits(), 0);
}

void Interpreter::store(uint64_t Address, const Value &V) {
  for (const Value &Byte : anyResize(V, alignTo(V.size(), 8)).split(8))
    Memory[Address++] = Byte;
}

bool Interpreter::executeMemory(const MachineInstr &MI) {
  auto SetAddress = [&](uint64_t Address) {
    set(MI, 0, APInt(getType(MI, 0).getSizeInBits(), Address));
    return true;
  };
  switch (MI.getOpcode()) {
  case G_FRAME_INDEX: {
    // Arguments on the stack belong to the caller.
    int Index = MI.getOperand(1).getIndex();
    const MachineFrameInfo &Frame = MF.getFrameInfo();
    if (Frame.isFixedObjectIndex(Index))
      return SetAddress(StackBase - SlotSize + Frame.getObjectOffset(Index));
    return uint64_t(Frame.getObjectSize(Index)) <= SlotSize &&
           SetAddress(StackBase + Index * SlotSize);
  }
  case G_GLOBAL_VALUE: {
    // An initializer would have to be laid out; a variable is just an input.
    const MachineOperand &MO = MI.getOperand(1);
    const auto *Variable = dyn_cast<GlobalVariable>(MO.getGlobal());
    return Variable && !Variable->isConstant() &&
           SetAddress(GlobalBase + MO.getOffset() +
                      xxh3_64bits(Variable->getName()) % 0x3000 * SlotSize);
  }
  case G_JUMP_TABLE:
    return SetAddress(0);
  case G_FENCE:
    return true;
  default:
    break;
  }

  const auto *Access = dyn_cast<GMemOperation>(&MI);
  bool IsIndexed = isa<GIndexedStore, GIndexedAnyExtLoad>(MI);
  if ((!IsIndexed && !isa<GLoadStore>(MI)) || MF.getDataLayout().isBigEndian())
    return false;
  unsigned ValueIdx = isa<GIndexedStore>(MI);
  uint64_t Address = getDefined(MI, IsIndexed ? 2 : 1);
  if (IsIndexed) {
    uint64_t Next = Address + get(MI, 3).Bits.getSExtValue();
    set(MI, 1 - ValueIdx,
        APInt(64, Next).trunc(getType(MI, 2).getSizeInBits()));
    Address = MI.getOperand(4).getImm() ? Next : Address;
  }
  LLT Ty = getType(MI, ValueIdx);
  LLT MemTy = Access->getMMO().getMemoryType();
  // With as many lanes on both sides, each is resized; else the whole is.
  unsigned NumLanes =
      getNumLanes(Ty) == getNumLanes(MemTy) ? getNumLanes(Ty) : 1;
  auto Resize = [&](const Value &V, unsigned Opcode, LLT NewTy) {
    LaneOp Op{*this, MI, Opcode, {}, 0};
    SmallVector<Value, 4> Lanes = V.split(V.size() / NumLanes);
    for (Value &Lane : Lanes)
      Lane = Op.step(Opcode, Lane, NewTy.getSizeInBits() / NumLanes);
    return Value::join(Lanes);
  };

  unsigned Extend = isa<GSExtLoad, GIndexedSExtLoad>(MI)   ? G_SEXT
                    : isa<GZExtLoad, GIndexedZExtLoad>(MI) ? G_ZEXT
                                                           : G_ANYEXT;
  if (MI.mayStore())
    store(Address, Resize(get(MI, ValueIdx), G_TRUNC, MemTy));
  else
    set(MI, 0, Resize(load(Address, MemTy), Extend, Ty));
  return true;
}

} // namespace llvm::gmir

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Defines the shape of an instruction, and which checks depend on it alone.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/RuleShortcuts.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutor.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

uint32_t RuleShortcuts::getShapeID(const MachineInstr &MI, StringRef Features) {
  if (MI.getNumOperands() > 8 || MI.getNumMemOperands() > 1)
    return 0;
  SmallString<256> Shape(Features);
  auto Add = [&Shape](auto... Values) {
    (Shape.append(
         StringRef(reinterpret_cast<const char *>(&Values), sizeof(Values))),
     ...);
  };

  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Add(MI.getOpcode(), MI.getNumOperands());
  for (const MachineOperand &MO : MI.operands()) {
    Add(MO.getType());
    if (MO.isIntrinsicID()) {
      Add(MO.getIntrinsicID());
    } else if (MO.isPredicate()) {
      Add(MO.getPredicate());
    } else if (MO.isReg()) {
      Register Reg = MO.getReg();
      const MachineInstr *Def = Reg.isVirtual() ? MRI.getVRegDef(Reg) : nullptr;
      if (!Def)
        return 0;
      Add(Def->getOpcode(), MRI.getType(Reg).getUniqueRAWLLTData(),
          MRI.getRegClassOrRegBank(Reg).getOpaqueValue());
    }
  }
  for (const MachineMemOperand *MMO : MI.memoperands())
    Add(MMO->getMemoryType().getUniqueRAWLLTData(), MMO->getAddrSpace(),
        MMO->getAlign().value(), MMO->getMergedOrdering());
  return ShapeIDs.try_emplace(Shape, ShapeIDs.size() + 1).first->second;
}

bool RuleShortcuts::Walk::isDecidedByShape(const uint8_t *Check) const {
  switch (Check[0]) {
  case GIM_CheckFeatures:
  case GIM_RootCheckRegBankForClass:
  case GIM_RootCheckType:
    return true;
  // The rest begin with the instruction that they look at.
  case GIM_CheckOpcode:
  case GIM_CheckOpcodeIsEither:
    return Check[1] < 64 && (InShape >> Check[1] & 1);
  case GIM_CheckAtomicOrdering:
  case GIM_CheckAtomicOrderingOrStrongerThan:
  case GIM_CheckAtomicOrderingWeakerThan:
  case GIM_CheckCmpPredicate:
  case GIM_CheckIntrinsicID:
  case GIM_CheckMemoryAddressSpace:
  case GIM_CheckMemoryAlignment:
  case GIM_CheckMemorySizeEqualTo:
  case GIM_CheckMemorySizeEqualToLLT:
  case GIM_CheckMemorySizeLessThanLLT:
  case GIM_CheckNumOperands:
  case GIM_CheckPointerToAny:
    return Check[1] == 0;
  default:
    return false;
  }
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements LegalityCache.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/LegalityCache.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

std::optional<LegalityCache::Key>
LegalityCache::getKey(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  // Intrinsics do not go by the rules, and an unmerge's source is not where its
  // description says.
  if (isa<GIntrinsic, GUnmerge>(MI))
    return std::nullopt;

  uint64_t Ty0 = 0, Ty1 = 0;
  const MachineOperand *MO = MI.operands_begin();
  for (const MCOperandInfo &Info : MI.getDesc().operands()) {
    if (Info.isGenericType()) {
      unsigned TypeIdx = Info.getGenericTypeIndex();
      if (TypeIdx > 1)
        return std::nullopt;
      if (TypeIdx == 0 && !Ty0)
        Ty0 = MRI.getType(MO->getReg()).getUniqueRAWLLTData();
      if (TypeIdx == 1 && !Ty1)
        Ty1 = MRI.getType(MO->getReg()).getUniqueRAWLLTData();
    }
    ++MO;
  }

  uint64_t Operation = MI.getOpcode();
  if (MI.memoperands_empty())
    return Key(Operation, Ty0, Ty1, 0);
  const MachineMemOperand &MMO = **MI.memoperands_begin();
  if (!MI.hasOneMemOperand() || MMO.isAtomic())
    return std::nullopt;
  Operation |= uint64_t(Log2(MMO.getAlign()) + 1) << 16;
  return Key(Operation, Ty0, Ty1, MMO.getMemoryType().getUniqueRAWLLTData());
}

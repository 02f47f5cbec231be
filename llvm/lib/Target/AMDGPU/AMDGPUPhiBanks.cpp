//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Keeps loop counters and uniform pointers in SGPRs. Divergent phis already
/// have their bank from AMDGPUSeedRegBanks, so the others may be assumed to be
/// scalar.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUPhiBanks.h"
#include "AMDGPURegisterBankInfo.h"
#include "GCNSubtarget.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

/// Whether \p MI is mapped to SGPRs whenever its operands are.
static bool followsItsOperands(const MachineInstr &MI,
                               const MachineRegisterInfo &MRI,
                               const AMDGPURegisterBankInfo &RBI) {
  switch (MI.getOpcode()) {
  case AMDGPU::COPY:
  case AMDGPU::G_PHI:
  case AMDGPU::G_CONSTANT:
  case AMDGPU::G_FCONSTANT:
  case AMDGPU::G_IMPLICIT_DEF:
  case AMDGPU::G_FREEZE:
  case AMDGPU::G_ADD:
  case AMDGPU::G_SUB:
  case AMDGPU::G_MUL:
  case AMDGPU::G_UADDO:
  case AMDGPU::G_UADDE:
  case AMDGPU::G_USUBO:
  case AMDGPU::G_USUBE:
  case AMDGPU::G_PTR_ADD:
  case AMDGPU::G_AND:
  case AMDGPU::G_OR:
  case AMDGPU::G_XOR:
  case AMDGPU::G_SHL:
  case AMDGPU::G_LSHR:
  case AMDGPU::G_ASHR:
  case AMDGPU::G_SELECT:
  case AMDGPU::G_ANYEXT:
  case AMDGPU::G_ZEXT:
  case AMDGPU::G_SEXT:
  case AMDGPU::G_SEXT_INREG:
  case AMDGPU::G_TRUNC:
  case AMDGPU::G_BITCAST:
  case AMDGPU::G_INTTOPTR:
  case AMDGPU::G_PTRTOINT:
  case AMDGPU::G_MERGE_VALUES:
  case AMDGPU::G_UNMERGE_VALUES:
  case AMDGPU::G_BUILD_VECTOR:
    return true;
  case AMDGPU::G_SMIN:
  case AMDGPU::G_SMAX:
  case AMDGPU::G_UMIN:
  case AMDGPU::G_UMAX:
  case AMDGPU::G_ICMP:
    return MRI.getType(MI.getOperand(2).getReg()).getSizeInBits() == 32;
  case AMDGPU::G_LOAD:
    return RBI.isScalarLoadLegal(MI) &&
           AMDGPU::isFlatGlobalAddrSpace(
               MRI.getType(MI.getOperand(1).getReg()).getAddressSpace());
  default:
    return false;
  }
}

bool AMDGPU::willBeInSGPR(Register Reg, const MachineRegisterInfo &MRI,
                          const AMDGPURegisterBankInfo &RBI) {
  constexpr unsigned MaxValues = 64;
  SmallSetVector<Register, 16> Values;
  Values.insert(Reg);
  for (unsigned I = 0; I != Values.size(); ++I) {
    if (const RegisterBank *Bank = RBI.getRegBank(Values[I], MRI, *RBI.TRI)) {
      if (Bank->getID() != AMDGPU::SGPRRegBankID)
        return false;
      continue;
    }
    const MachineInstr *Def = MRI.getVRegDef(Values[I]);
    if (I == MaxValues || !Def || !followsItsOperands(*Def, MRI, RBI))
      return false;
    for (const MachineOperand &Use : Def->all_uses())
      Values.insert(Use.getReg());
  }
  return true;
}

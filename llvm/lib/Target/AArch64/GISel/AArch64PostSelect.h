//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What the folds on selected instructions have in common.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64POSTSELECT_H
#define LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64POSTSELECT_H

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

namespace llvm::AArch64GISel {

/// How far a fold looks along a block.
constexpr unsigned SearchLimit = 32;

/// The instruction that computes the whole register \p Use, behind any copies.
/// With \p NeedsOneUse, its result must serve nothing else.
inline MachineInstr *getProducer(const MachineOperand &Use, bool NeedsOneUse) {
  const MachineRegisterInfo &MRI = Use.getParent()->getMF()->getRegInfo();
  if (!Use.isReg() || !Use.getReg().isVirtual() || Use.getSubReg() ||
      (NeedsOneUse && !MRI.hasOneNonDBGUse(Use.getReg())))
    return nullptr;
  MachineInstr *Def = MRI.getVRegDef(Use.getReg());
  return Def && Def->isFullCopy() && Def->getOperand(1).getReg().isVirtual()
             ? getProducer(Def->getOperand(1), NeedsOneUse)
             : Def;
}

inline const MCInstrDesc &getDesc(const MachineInstr &MI, unsigned Opcode) {
  return MI.getMF()->getSubtarget().getInstrInfo()->get(Opcode);
}

/// Build \p Opcode in front of \p MI, with a new register of \p RC as result.
inline MachineInstrBuilder buildBefore(MachineInstr &MI, unsigned Opcode,
                                       const TargetRegisterClass &RC) {
  return BuildMI(*MI.getParent(), MI, MIMetadata(MI), getDesc(MI, Opcode),
                 MI.getMF()->getRegInfo().createVirtualRegister(&RC));
}

/// A copy of \p Reg in \p RC, for use by what is built in front of \p MI.
inline Register copyToClass(MachineInstr &MI, Register Reg,
                            const TargetRegisterClass &RC) {
  return buildBefore(MI, TargetOpcode::COPY, RC).addReg(Reg).getReg(0);
}

/// Make \p MI a copy of \p Value.
inline bool becomeCopyOf(MachineInstr &MI, Register Value) {
  while (MI.getNumOperands() > 1)
    MI.removeOperand(MI.getNumOperands() - 1);
  MI.setDesc(getDesc(MI, TargetOpcode::COPY));
  MI.addOperand(MachineOperand::CreateReg(Value, /*isDef=*/false));
  return true;
}

} // namespace llvm::AArch64GISel

#endif // LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64POSTSELECT_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives vectors of pointers integer types.
///
//===----------------------------------------------------------------------===//

#include "MVERewriter.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

/// Repair \p MI, some of whose vectors have just lost their pointer type.
static void repair(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  B.setInstrAndDebugLoc(MI);
  switch (MI.getOpcode()) {
  case G_PTR_ADD:
  case G_PTRMASK: {
    auto [Dst, Base, Other] = MI.getFirst3Regs();
    B.buildInstr(MI.getOpcode() == G_PTR_ADD ? G_ADD : G_AND, {Dst},
                 {Base, B.buildSExtOrTrunc(MRI.getType(Dst), Other)});
    MI.eraseFromParent();
    return;
  }
  case G_PTRTOINT:
  case G_INTTOPTR:
  case G_ADDRSPACE_CAST:
    B.buildZExtOrTrunc(getReg(MI, 0), getReg(MI, 1));
    MI.eraseFromParent();
    return;
  case G_LOAD:
  case G_STORE:
    MI.setMemRefs(B.getMF(),
                  B.getMF().getMachineMemOperand(MI.memoperands().front(), 0,
                                                 MRI.getType(getReg(MI, 0))));
    return;
  case G_BUILD_VECTOR:
  case G_UNMERGE_VALUES:
  case G_INSERT_VECTOR_ELT:
  case G_EXTRACT_VECTOR_ELT:
  case G_SHUFFLE_VECTOR:
    break;
  default:
    return;
  }

  for (MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || !MRI.getType(MO.getReg()).isPointer())
      continue;
    Register Pointer = MO.getReg();
    MO.setReg(MRI.createGenericVirtualRegister(S32));
    B.setInsertPt(*MI.getParent(), std::next(MI.getIterator(), MO.isDef()));
    if (MO.isDef())
      B.buildIntToPtr(Pointer, MO.getReg());
    else
      B.buildPtrToInt(MO.getReg(), Pointer);
  }
}

bool MVE::eliminatePointerVectors(MachineFunction &MF) {
  MachineRegisterInfo &MRI = MF.getRegInfo();
  SmallSetVector<MachineInstr *, 8> Affected;
  for (unsigned Index : seq(MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (LLT Ty = MRI.getType(Reg); Ty.isPointerVector()) {
      MRI.setType(Reg, Ty.changeElementType(S32));
      Affected.insert_range(
          make_pointer_range(MRI.reg_nodbg_instructions(Reg)));
    }
  }
  MachineIRBuilder B(MF);
  for (MachineInstr *MI : Affected)
    repair(*MI, B);
  return !Affected.empty();
}

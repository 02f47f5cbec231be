//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Instruction selection joins register classes by copies without asking
/// whether the hardware has such a move. This pass rewrites the ones it has
/// not, which is what SIFixSGPRCopies does for SelectionDAG. On the way it
/// gives atomics on bfloat their opcodes, and runs the peepholes.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUBFloatLowering.h"
#include "AMDGPUGlobalISelPasses.h"
#include "AMDGPUSelectedPeepholes.h"
#include "GCNSubtarget.h"
#include "SIInstrInfo.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/Target/TargetMachine.h"

#define DEBUG_TYPE "amdgpu-post-select"

using namespace llvm;

namespace {
class AMDGPUPostSelect : public MachineFunctionPass {
  const SIInstrInfo *TII = nullptr;
  const SIRegisterInfo *TRI = nullptr;
  MachineRegisterInfo *MRI = nullptr;

  unsigned getSize(const MachineOperand &MO) const;
  bool fixHalfRegisterCopy(MachineInstr &Copy) const;
  bool fixScalarDestination(MachineInstr &MI) const;
  bool setConditionDirectly(MachineInstr &Copy) const;

public:
  static char ID;

  AMDGPUPostSelect() : MachineFunctionPass(ID) {}

protected:
  bool runOnMachineFunction(MachineFunction &MF) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};
} // namespace

unsigned AMDGPUPostSelect::getSize(const MachineOperand &MO) const {
  return MO.getSubReg() ? TRI->getSubRegIdxSize(MO.getSubReg())
                        : TRI->getRegSizeInBits(MO.getReg(), *MRI);
}

/// A 16-bit value lives in half a VGPR or in a whole one, as the instruction at
/// each end of \p Copy demands.
bool AMDGPUPostSelect::fixHalfRegisterCopy(MachineInstr &Copy) const {
  MachineOperand &Dst = Copy.getOperand(0);
  MachineOperand &Src = Copy.getOperand(1);
  if (Src.getReg().isPhysical() || !TRI->isVGPR(*MRI, Src.getReg()))
    return false;

  if (getSize(Dst) == 16 && getSize(Src) == 32) {
    Src.setSubReg(TRI->composeSubRegIndices(Src.getSubReg(), AMDGPU::lo16));
    return true;
  }
  if (getSize(Dst) != 32 || getSize(Src) != 16)
    return false;

  // A half that was taken from the bottom of a word goes back as that word.
  const MachineInstr *Def = MRI->getVRegDef(Src.getReg());
  if (Def && Def->isCopy() && !Def->getNumImplicitOperands()) {
    const MachineOperand &Word = Def->getOperand(1);
    if (Word.getReg().isVirtual() &&
        TRI->getRegSizeInBits(Word.getReg(), *MRI) == 32 &&
        Word.getSubReg() != AMDGPU::hi16) {
      Src.setReg(Word.getReg());
      return true;
    }
  }

  MachineBasicBlock &MBB = *Copy.getParent();
  const DebugLoc &DL = Copy.getDebugLoc();
  Register High = MRI->createVirtualRegister(&AMDGPU::VGPR_16RegClass);
  Register Whole = MRI->createVirtualRegister(&AMDGPU::VGPR_32RegClass);
  BuildMI(MBB, Copy, DL, TII->get(AMDGPU::IMPLICIT_DEF), High);
  BuildMI(MBB, Copy, DL, TII->get(AMDGPU::REG_SEQUENCE), Whole)
      .add(Src)
      .addImm(AMDGPU::lo16)
      .addReg(High)
      .addImm(AMDGPU::hi16);
  Src.setReg(Whole);
  Src.setSubReg(0);
  return true;
}

/// A uniform value that only the vector unit could compute may be wanted in an
/// SGPR, by inline assembly or by a phi. Any lane has it.
bool AMDGPUPostSelect::fixScalarDestination(MachineInstr &MI) const {
  Register Dst = MI.getOperand(0).getReg();
  if (Dst.isPhysical() ? Dst != AMDGPU::M0 : !TRI->isSGPRReg(*MRI, Dst))
    return false;

  bool Changed = false;
  for (MachineOperand &Src : MI.explicit_uses()) {
    if (!Src.isReg() || Src.getReg().isPhysical() ||
        TRI->isSGPRReg(*MRI, Src.getReg()))
      continue;
    MachineInstr *Copy = &MI;
    if (MI.isPHI()) {
      MachineBasicBlock &Pred = *MI.getOperand(Src.getOperandNo() + 1).getMBB();
      Register Incoming = MRI->cloneVirtualRegister(Dst);
      Copy = BuildMI(Pred, Pred.getFirstTerminator(), DebugLoc(),
                     TII->get(AMDGPU::COPY), Incoming)
                 .add(Src);
      Src.setReg(Incoming);
      Src.setSubReg(0);
      fixHalfRegisterCopy(*Copy);
    }
    MachineOperand &Vector = Copy->getOperand(1);
    Vector.setReg(TII->readlaneVGPRToSGPR(Vector.getReg(), *Copy, *MRI));
    Changed = true;
  }
  return Changed;
}

/// A constant gets into SCC with no SGPR, of which inline assembly may leave
/// none.
bool AMDGPUPostSelect::setConditionDirectly(MachineInstr &Copy) const {
  Register Src = Copy.getOperand(1).getReg();
  if (Copy.getOperand(0).getReg() != AMDGPU::SCC || !Src.isVirtual())
    return false;
  Src = TRI->lookThruCopyLike(Src, MRI);
  const MachineInstr *Def = Src.isVirtual() ? MRI->getVRegDef(Src) : nullptr;
  if (!Def || Def->getOpcode() != AMDGPU::S_MOV_B32 ||
      !Def->getOperand(1).isImm())
    return false;
  BuildMI(*Copy.getParent(), Copy, Copy.getDebugLoc(),
          TII->get(AMDGPU::S_CMP_LG_U32))
      .addImm(Def->getOperand(1).getImm() != 0)
      .addImm(0);
  Copy.eraseFromParent();
  return true;
}

bool AMDGPUPostSelect::runOnMachineFunction(MachineFunction &MF) {
  if (MF.getProperties().hasFailedISel())
    return false;

  const auto &ST = MF.getSubtarget<GCNSubtarget>();
  TII = ST.getInstrInfo();
  TRI = ST.getRegisterInfo();
  MRI = &MF.getRegInfo();
  bool Optimize = MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
                  !skipFunction(MF.getFunction());
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : make_early_inc_range(MBB)) {
      if (MI.isCopy() && setConditionDirectly(MI)) {
        Changed = true;
        continue;
      }
      if (MI.isCopy() && ST.useRealTrue16Insts())
        Changed |= fixHalfRegisterCopy(MI);
      if (MI.isCopy() || MI.isPHI())
        Changed |= fixScalarDestination(MI);
      if (MI.hasOneMemOperand() && MI.memoperands()[0]->getFlags() & MOBFloat) {
        MI.setDesc(TII->get(getBFloatAtomicOpcode(MI.getOpcode())));
        Changed = true;
      }
      if (Optimize)
        Changed |= AMDGPU::improveSelectedInstr(MI);
    }
  }
  return Changed;
}

char AMDGPUPostSelect::ID = 0;

INITIALIZE_PASS(AMDGPUPostSelect, DEBUG_TYPE, "AMDGPU post-select fixups",
                false, false)

FunctionPass *llvm::createAMDGPUPostSelectPass() {
  return new AMDGPUPostSelect();
}

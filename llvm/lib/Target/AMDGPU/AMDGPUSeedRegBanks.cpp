//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// RegBankSelect puts a value in an SGPR if its operands are in SGPRs. That is
/// wrong where control flow makes lanes differ: for a phi after a divergent
/// branch, and for a value that lanes take out of a loop on different
/// iterations. This pass assigns those their banks beforehand, and
/// RegBankSelect carries them forward.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUGlobalISelPasses.h"
#include "AMDGPURegisterBankInfo.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineUniformityAnalysis.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/InitializePasses.h"

#define DEBUG_TYPE "amdgpu-seed-regbanks"

using namespace llvm;

namespace {
class AMDGPUSeedRegBanks : public MachineFunctionPass {
public:
  static char ID;

  AMDGPUSeedRegBanks() : MachineFunctionPass(ID) {}

protected:
  bool runOnMachineFunction(MachineFunction &MF) override;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    AU.addRequired<MachineUniformityAnalysisPass>();
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }
};
} // namespace

/// The mask of lanes that \p MI takes, if it is a step of divergent control
/// flow.
static Register getLaneMaskOperand(const MachineInstr &MI) {
  if (MI.getOpcode() == AMDGPU::SI_LOOP)
    return MI.getOperand(0).getReg();
  if (MI.getOpcode() == AMDGPU::SI_ELSE)
    return MI.getOperand(1).getReg();
  const auto *Call = dyn_cast<GIntrinsic>(&MI);
  if (Call && Call->is(Intrinsic::amdgcn_end_cf))
    return MI.getOperand(1).getReg();
  if (Call && Call->is(Intrinsic::amdgcn_if_break))
    return MI.getOperand(3).getReg();
  return Register();
}

/// The phis and copies that carry such masks. Each is one value for the whole
/// wave, however divergent the path to it.
static DenseSet<Register> findLaneMasks(const MachineFunction &MF) {
  SmallVector<Register, 16> Worklist;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      Worklist.push_back(getLaneMaskOperand(MI));

  DenseSet<Register> Masks;
  while (!Worklist.empty()) {
    Register Reg = Worklist.pop_back_val();
    const MachineInstr *Def =
        Reg.isVirtual() ? MF.getRegInfo().getVRegDef(Reg) : nullptr;
    if (!Def || !(Def->isPHI() || Def->isCopy()) || !Masks.insert(Reg).second)
      continue;
    for (const MachineOperand &Use : Def->all_uses())
      Worklist.push_back(Use.getReg());
  }
  return Masks;
}

/// Whether \p Phi carries the result of a matrix instruction that writes AGPRs.
static bool isAccumulator(const GPhi &Phi, const MachineRegisterInfo &MRI,
                          const RegisterBankInfo &RBI) {
  return any_of(seq(Phi.getNumIncomingValues()), [&](unsigned I) {
    const auto *Call = getOpcodeDef<GIntrinsic>(Phi.getIncomingValue(I), MRI);
    if (!Call || !Intrinsic::getBaseName(Call->getIntrinsicID())
                      .starts_with("llvm.amdgcn.mfma."))
      return false;
    const auto &Mapping = RBI.getInstrMapping(*Call);
    return Mapping.isValid() &&
           Mapping.getOperandMapping(0).BreakDown->RegBank->getID() ==
               AMDGPU::AGPRRegBankID;
  });
}

bool AMDGPUSeedRegBanks::runOnMachineFunction(MachineFunction &MF) {
  if (MF.getProperties().hasFailedISel() || MF.size() == 1)
    return false;

  const MachineUniformityInfo &Uniformity =
      getAnalysis<MachineUniformityAnalysisPass>().getUniformityInfo();
  const RegisterBankInfo &RBI = *MF.getSubtarget().getRegBankInfo();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  DenseSet<Register> LaneMasks = findLaneMasks(MF);
  bool Changed = false;
  for (MachineBasicBlock &MBB : MF) {
    for (MachineInstr &MI : MBB) {
      // Divergence lowering marks a value that leaves a loop by a copy that
      // reads exec.
      bool LeavesLoop = MI.isCopy() && MI.getNumImplicitOperands();
      if (!LeavesLoop && !MI.isPHI())
        continue;
      Register Dst = MI.getOperand(0).getReg();
      if (Dst.isPhysical() || MRI.getRegClassOrRegBank(Dst) ||
          MRI.getType(Dst) == LLT::scalar(1))
        continue;
      if (LaneMasks.contains(Dst))
        MRI.setRegBank(Dst, RBI.getRegBank(AMDGPU::SGPRRegBankID));
      else if (isa<GPhi>(MI) && isAccumulator(cast<GPhi>(MI), MRI, RBI))
        MRI.setRegBank(Dst, RBI.getRegBank(AMDGPU::AGPRRegBankID));
      else if (LeavesLoop || Uniformity.isDivergent(Dst))
        MRI.setRegBank(Dst, RBI.getRegBank(AMDGPU::VGPRRegBankID));
      else
        continue;
      Changed = true;
    }
  }
  return Changed;
}

char AMDGPUSeedRegBanks::ID = 0;

INITIALIZE_PASS_BEGIN(AMDGPUSeedRegBanks, DEBUG_TYPE,
                      "AMDGPU seed register banks", false, false)
INITIALIZE_PASS_DEPENDENCY(MachineUniformityAnalysisPass)
INITIALIZE_PASS_END(AMDGPUSeedRegBanks, DEBUG_TYPE,
                    "AMDGPU seed register banks", false, false)

FunctionPass *llvm::createAMDGPUSeedRegBanksPass() {
  return new AMDGPUSeedRegBanks();
}

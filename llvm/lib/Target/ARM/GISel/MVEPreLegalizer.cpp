//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Prepares and combines generic MIR before the legalizer of MVE subtargets.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MVEGlobalISel.h"
#include "MVERewriter.h"
#include "llvm/CodeGen/GlobalISel/CSEInfo.h"
#include "llvm/CodeGen/GlobalISel/Combiner.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutorImpl.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/InitializePasses.h"
#include "llvm/Target/TargetMachine.h"

#define GET_GICOMBINER_DEPS
#include "MVEGenPreLegalizerRules.inc"
#undef GET_GICOMBINER_DEPS

#define DEBUG_TYPE "mve-prelegalizer"

using namespace llvm;
using namespace MIPatternMatch;

namespace {

#define GET_GICOMBINER_TYPES
#include "MVEGenPreLegalizerRules.inc"
#undef GET_GICOMBINER_TYPES

class MVEPreLegalizerRulesImpl : public Combiner {
public:
  MVEPreLegalizerRulesImpl(
      MachineFunction &MF, CombinerInfo &CInfo, const TargetPassConfig *TPC,
      GISelValueTracking &VT, GISelCSEInfo *CSEInfo,
      const MVEPreLegalizerRulesImplRuleConfig &RuleConfig);

  static const char *getName() { return DEBUG_TYPE; }

  bool tryCombineAll(MachineInstr &MI) const override;

private:
  bool tryCombineAllImpl(MachineInstr &I) const;

  const CombinerHelper Helper;
  const MVEPreLegalizerRulesImplRuleConfig &RuleConfig;
  const ARMSubtarget &STI;

#define GET_GICOMBINER_CLASS_MEMBERS
#include "MVEGenPreLegalizerRules.inc"
#undef GET_GICOMBINER_CLASS_MEMBERS
};

#define GET_GICOMBINER_IMPL
#include "MVEGenPreLegalizerRules.inc"
#undef GET_GICOMBINER_IMPL

class MVEPreLegalizer : public MachineFunctionPass {
public:
  static char ID;
  MVEPreLegalizer() : MachineFunctionPass(ID) {
    if (!RuleConfig.parseCommandLineOption())
      reportFatalUsageError("invalid rule identifier");
  }

protected:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.addRequired<GISelValueTrackingAnalysisLegacy>();
    AU.setPreservesCFG();
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  MVEPreLegalizerRulesImplRuleConfig RuleConfig;
};

} // namespace

MVEPreLegalizerRulesImpl::MVEPreLegalizerRulesImpl(
    MachineFunction &MF, CombinerInfo &CInfo, const TargetPassConfig *TPC,
    GISelValueTracking &VT, GISelCSEInfo *CSEInfo,
    const MVEPreLegalizerRulesImplRuleConfig &RuleConfig)
    : Combiner(MF, CInfo, TPC, &VT, CSEInfo),
      Helper(Observer, B, /*IsPreLegalize=*/true, &VT, /*MDT=*/nullptr,
             MF.getSubtarget().getLegalizerInfo()),
      RuleConfig(RuleConfig), STI(MF.getSubtarget<ARMSubtarget>()),
#define GET_GICOMBINER_CONSTRUCTOR_INITS
#include "MVEGenPreLegalizerRules.inc"
#undef GET_GICOMBINER_CONSTRUCTOR_INITS
{
}

bool MVEPreLegalizerRulesImpl::tryCombineAll(MachineInstr &MI) const {
  if (MVE::combineWideOps(MI, B, *VT) || MVE::combineIdioms(MI, B, *VT) ||
      tryCombineAllImpl(MI))
    return true;
  switch (MI.getOpcode()) {
  case TargetOpcode::G_MEMCPY:
  case TargetOpcode::G_MEMMOVE:
  case TargetOpcode::G_MEMSET:
    return Helper.tryCombineMemCpyFamily(MI);
  default:
    return false;
  }
}

bool MVEPreLegalizer::runOnMachineFunction(MachineFunction &MF) {
  if (MF.getProperties().hasFailedISel() ||
      !usesMVEGlobalISel(MF.getSubtarget<ARMSubtarget>()))
    return false;

  const Function &F = MF.getFunction();
  const auto &TPC = getAnalysis<TargetPassConfig>();
  GISelValueTracking &VT =
      getAnalysis<GISelValueTrackingAnalysisLegacy>().get(MF);
  bool Optimize =
      MF.getTarget().getOptLevel() != CodeGenOptLevel::None && !skipFunction(F);
  CombinerInfo CInfo(/*AllowIllegalOps=*/true, /*ShouldLegalizeIllegal=*/false,
                     /*LInfo=*/nullptr, Optimize, F.hasOptSize(),
                     F.hasMinSize());
  CInfo.MaxIterations = 1;
  CInfo.ObserverLvl = CombinerInfo::ObserverLevel::SinglePass;

  bool Changed = MVE::eliminatePointerVectors(MF);
  if (Optimize) {
    GISelCSEAnalysisWrapper CSE;
    CSE.setMF(MF);
    Changed |=
        MVEPreLegalizerRulesImpl(MF, CInfo, &TPC, VT,
                                 &CSE.get(TPC.getCSEConfig()), RuleConfig)
            .combineMachineInstrs();
  }
  return Changed;
}

char MVEPreLegalizer::ID = 0;
INITIALIZE_PASS_BEGIN(MVEPreLegalizer, DEBUG_TYPE,
                      "Combine MVE machine instructions before legalization",
                      false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_DEPENDENCY(GISelValueTrackingAnalysisLegacy)
INITIALIZE_PASS_END(MVEPreLegalizer, DEBUG_TYPE,
                    "Combine MVE machine instructions before legalization",
                    false, false)

FunctionPass *llvm::createMVEPreLegalizerPass() {
  return new MVEPreLegalizer();
}

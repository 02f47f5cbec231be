//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Combines legal generic MIR of MVE subtargets, and lowers it for the
/// selector.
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
#include "MVEGenPostLegalizerRules.inc"
#undef GET_GICOMBINER_DEPS

#define DEBUG_TYPE "mve-postlegalizer"

using namespace llvm;
using namespace MIPatternMatch;

namespace {

#define GET_GICOMBINER_TYPES
#include "MVEGenPostLegalizerRules.inc"
#undef GET_GICOMBINER_TYPES

class MVEPostLegalizerRulesImpl : public Combiner {
public:
  MVEPostLegalizerRulesImpl(
      MachineFunction &MF, CombinerInfo &CInfo, const TargetPassConfig *TPC,
      GISelValueTracking &VT, GISelCSEInfo *CSEInfo,
      const MVEPostLegalizerRulesImplRuleConfig &RuleConfig);

  static const char *getName() { return DEBUG_TYPE; }

  bool tryCombineAll(MachineInstr &MI) const override;

private:
  bool tryCombineAllImpl(MachineInstr &I) const;

  const CombinerHelper Helper;
  const MVEPostLegalizerRulesImplRuleConfig &RuleConfig;
  const ARMSubtarget &STI;

#define GET_GICOMBINER_CLASS_MEMBERS
#include "MVEGenPostLegalizerRules.inc"
#undef GET_GICOMBINER_CLASS_MEMBERS
};

#define GET_GICOMBINER_IMPL
#include "MVEGenPostLegalizerRules.inc"
#undef GET_GICOMBINER_IMPL

/// Applies some rewrites until none of them changes anything.
class Lowering : public Combiner {
public:
  using Rewrite = bool (*)(MachineInstr &, MachineIRBuilder &,
                           GISelValueTracking &);

  Lowering(MachineFunction &MF, CombinerInfo &CInfo, GISelValueTracking &VT,
           ArrayRef<Rewrite> Rewrites)
      : Combiner(MF, CInfo, /*TPC=*/nullptr, &VT), Rewrites(Rewrites) {}

  void setupGeneratedPerFunctionState(MachineFunction &) override {}

  bool tryCombineAll(MachineInstr &MI) const override {
    return any_of(Rewrites, [&](Rewrite Try) { return Try(MI, B, *VT); });
  }

private:
  ArrayRef<Rewrite> Rewrites;
};

class MVEPostLegalizer : public MachineFunctionPass {
public:
  static char ID;
  MVEPostLegalizer() : MachineFunctionPass(ID) {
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
  MVEPostLegalizerRulesImplRuleConfig RuleConfig;
};

} // namespace

MVEPostLegalizerRulesImpl::MVEPostLegalizerRulesImpl(
    MachineFunction &MF, CombinerInfo &CInfo, const TargetPassConfig *TPC,
    GISelValueTracking &VT, GISelCSEInfo *CSEInfo,
    const MVEPostLegalizerRulesImplRuleConfig &RuleConfig)
    : Combiner(MF, CInfo, TPC, &VT, CSEInfo),
      Helper(Observer, B, /*IsPreLegalize=*/false, &VT, /*MDT=*/nullptr,
             MF.getSubtarget().getLegalizerInfo()),
      RuleConfig(RuleConfig), STI(MF.getSubtarget<ARMSubtarget>()),
#define GET_GICOMBINER_CONSTRUCTOR_INITS
#include "MVEGenPostLegalizerRules.inc"
#undef GET_GICOMBINER_CONSTRUCTOR_INITS
{
}

bool MVEPostLegalizerRulesImpl::tryCombineAll(MachineInstr &MI) const {
  return tryCombineAllImpl(MI) || MVE::combineScalars(MI, B, *VT) ||
         MVE::combineVectors(MI, B, *VT) || MVE::lowerCasts(MI, B, *VT);
}

bool MVEPostLegalizer::runOnMachineFunction(MachineFunction &MF) {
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

  bool Changed = false;
  if (Optimize) {
    GISelCSEAnalysisWrapper CSE;
    CSE.setMF(MF);
    Changed |=
        MVEPostLegalizerRulesImpl(MF, CInfo, &TPC, VT,
                                  &CSE.get(TPC.getCSEConfig()), RuleConfig)
            .combineMachineInstrs();
  }
  auto Lower = [&](ArrayRef<Lowering::Rewrite> Rewrites) {
    Changed |= Lowering(MF, CInfo, VT, Rewrites).combineMachineInstrs();
  };
  Lower({MVE::combineVectors, MVE::lowerCasts, MVE::lowerShuffles});
  Lower({MVE::lowerCasts, MVE::lowerOperations});
  Lower({MVE::lowerBuildVectors});
  return Changed;
}

char MVEPostLegalizer::ID = 0;
INITIALIZE_PASS_BEGIN(
    MVEPostLegalizer, DEBUG_TYPE,
    "Combine and lower MVE machine instructions after legalization", false,
    false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_DEPENDENCY(GISelValueTrackingAnalysisLegacy)
INITIALIZE_PASS_END(
    MVEPostLegalizer, DEBUG_TYPE,
    "Combine and lower MVE machine instructions after legalization", false,
    false)

FunctionPass *llvm::createMVEPostLegalizerPass() {
  return new MVEPostLegalizer();
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selection by the patterns that TableGen imports for MVE subtargets.
///
//===----------------------------------------------------------------------===//

#include "ARMBaseInstrInfo.h"
#include "ARMMachineFunctionInfo.h"
#include "ARMTargetMachine.h"
#include "MVEGlobalISel.h"
#include "MVEInstructionSelector.h"
#include "MVEUtils.h"
#include "llvm/CodeGen/GlobalISel/GIMatchTableExecutorImpl.h"
#include "llvm/IR/IntrinsicsARM.h"

#define DEBUG_TYPE "mve-isel"

using namespace llvm;

namespace {

#define GET_GLOBALISEL_PREDICATE_BITSET
#include "MVEGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATE_BITSET

// TableGen names the class after the target.
using ARMInstructionSelector = class MVEPatternSelector;

class MVEPatternSelector final : public MVEInstructionSelector {
public:
  MVEPatternSelector(const ARMSubtarget &STI, const RegisterBankInfo &RBI);

  static const char *getName() { return DEBUG_TYPE; }

protected:
  bool selectImported(MachineInstr &MI) override {
    return selectImpl(MI, *CoverageInfo);
  }

private:
  bool selectImpl(MachineInstr &I, CodeGenCoverage &CoverageInfo) const;

  ComplexRendererFns selectShiftedRegister(MachineOperand &Root) const {
    auto Shift = matchShift(Root.getReg());
    if (!Shift)
      return std::nullopt;
    return {{[=](MachineInstrBuilder &MIB) { MIB.addUse(Shift->first); },
             [=](MachineInstrBuilder &MIB) { MIB.addImm(Shift->second); }}};
  }

  template <int Min, int Max>
  ComplexRendererFns selectImmediate(MachineOperand &Root) const {
    std::optional<int64_t> Value = MVE::getConstant(Root.getReg(), *MRI);
    if (!Value || *Value < Min || *Value > Max)
      return std::nullopt;
    return {{[=](MachineInstrBuilder &MIB) { MIB.addImm(*Value); }}};
  }

  void renderVFPF32Imm(MachineInstrBuilder &MIB, const MachineInstr &MI,
                       int) const {
    MIB.addImm(ARM_AM::getFP32Imm(MI.getOperand(1).getFPImm()->getValueAPF()));
  }
  void renderVFPF64Imm(MachineInstrBuilder &MIB, const MachineInstr &MI,
                       int) const {
    MIB.addImm(ARM_AM::getFP64Imm(MI.getOperand(1).getFPImm()->getValueAPF()));
  }
  void renderInvertedImm(MachineInstrBuilder &MIB, const MachineInstr &MI,
                         int) const {
    MIB.addImm(~MI.getOperand(1).getCImm()->getSExtValue());
  }

  // The patterns' predicates use these names.
  const ARMBaseTargetMachine &TM;
  const ARMSubtarget *Subtarget;

#define GET_GLOBALISEL_PREDICATES_DECL
#include "MVEGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_DECL

#define GET_GLOBALISEL_TEMPORARIES_DECL
#include "MVEGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_DECL
};

} // namespace

#define GET_GLOBALISEL_IMPL
#include "MVEGenGlobalISel.inc"
#undef GET_GLOBALISEL_IMPL

MVEPatternSelector::MVEPatternSelector(const ARMSubtarget &STI,
                                       const RegisterBankInfo &RBI)
    : MVEInstructionSelector(STI, RBI), TM(STI.getTargetLowering()->getTM()),
      Subtarget(&STI),
#define GET_GLOBALISEL_PREDICATES_INIT
#include "MVEGenGlobalISel.inc"
#undef GET_GLOBALISEL_PREDICATES_INIT
#define GET_GLOBALISEL_TEMPORARIES_INIT
#include "MVEGenGlobalISel.inc"
#undef GET_GLOBALISEL_TEMPORARIES_INIT
{
}

InstructionSelector *
llvm::createMVEInstructionSelector(const ARMSubtarget &ST,
                                   const RegisterBankInfo &RBI) {
  return new MVEPatternSelector(ST, RBI);
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The entry points of GlobalISel for Armv8.1-M subtargets with MVE.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_ARM_GISEL_MVEGLOBALISEL_H
#define LLVM_LIB_TARGET_ARM_GISEL_MVEGLOBALISEL_H

namespace llvm {

class ARMSubtarget;
class ARMTargetLowering;
class CallLowering;
class FunctionPass;
class InlineAsmLowering;
class InstructionSelector;
class LegalizerInfo;
class PassRegistry;
class RegisterBankInfo;

/// Whether this back end serves \p ST, and not the one for other subtargets.
bool usesMVEGlobalISel(const ARMSubtarget &ST);

CallLowering *createMVECallLowering(const ARMTargetLowering &TLI);
InlineAsmLowering *createMVEInlineAsmLowering(const ARMTargetLowering &TLI);
LegalizerInfo *createMVELegalizerInfo(const ARMSubtarget &ST);
RegisterBankInfo *createMVERegisterBankInfo();
InstructionSelector *createMVEInstructionSelector(const ARMSubtarget &ST,
                                                  const RegisterBankInfo &RBI);

// The passes, in their order. Each leaves other subtargets alone.
FunctionPass *createMVEMarkFloatIntrinsicsPass();
FunctionPass *createMVEPreLegalizerPass();
FunctionPass *createMVEPostLegalizerPass();
FunctionPass *createMVEPostSelectPass();

void initializeMVEMarkFloatIntrinsicsPass(PassRegistry &);
void initializeMVEPreLegalizerPass(PassRegistry &);
void initializeMVEPostLegalizerPass(PassRegistry &);
void initializeMVEPostSelectPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_ARM_GISEL_MVEGLOBALISEL_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Marks the calls of ARM intrinsics that return floating point.
///
/// llvm.arm.mve.add.predicated.v4f32 and .v4i32 would be the same G_INTRINSIC.
/// The IRTranslator keeps fast-math flags, and `afn` allows nothing on a call
/// that names one instruction, so that flag tells the selector which is which.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MVEGlobalISel.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/InitializePasses.h"
#include "llvm/Pass.h"
#include "llvm/Target/TargetMachine.h"

#define DEBUG_TYPE "mve-mark-float-intrinsics"

using namespace llvm;

namespace {
class MVEMarkFloatIntrinsics : public FunctionPass {
public:
  static char ID;
  MVEMarkFloatIntrinsics() : FunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<TargetPassConfig>();
    AU.setPreservesAll();
  }

  bool runOnFunction(Function &F) override;
};
} // namespace

bool MVEMarkFloatIntrinsics::runOnFunction(Function &F) {
  const auto &TM = getAnalysis<TargetPassConfig>().getTM<TargetMachine>();
  if (!usesMVEGlobalISel(TM.getSubtarget<ARMSubtarget>(F)))
    return false;

  bool Changed = false;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<IntrinsicInst>(&I);
    if (Call && Call->getType()->isFPOrFPVectorTy() &&
        Call->getCalledFunction()->isTargetIntrinsic()) {
      Call->setHasApproxFunc(true);
      Changed = true;
    }
  }
  return Changed;
}

char MVEMarkFloatIntrinsics::ID = 0;
INITIALIZE_PASS_BEGIN(MVEMarkFloatIntrinsics, DEBUG_TYPE,
                      "Mark floating-point MVE intrinsics", false, false)
INITIALIZE_PASS_DEPENDENCY(TargetPassConfig)
INITIALIZE_PASS_END(MVEMarkFloatIntrinsics, DEBUG_TYPE,
                    "Mark floating-point MVE intrinsics", false, false)

FunctionPass *llvm::createMVEMarkFloatIntrinsicsPass() {
  return new MVEMarkFloatIntrinsics();
}

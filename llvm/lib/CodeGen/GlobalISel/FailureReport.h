//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tells the user where and why GlobalISel has given up on a function.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_GLOBALISEL_FAILUREREPORT_H
#define LLVM_LIB_CODEGEN_GLOBALISEL_FAILUREREPORT_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

namespace llvm {

/// Make \p Failure an error, a warning or nothing, as -global-isel-abort asks.
inline void explainGISelFailure(const MachineFunction &MF,
                                const DiagnosticInfoOptimizationBase &Failure) {
  std::string Message = Failure.getMsg();
  switch (MF.getTarget().Options.GlobalISelAbort) {
  case GlobalISelAbortMode::Enable:
    if (Failure.isLocationAvailable())
      Message += " at " + Failure.getLocationStr();
    reportFatalUsageError(Twine(Message));
  case GlobalISelAbortMode::DisableWithDiag:
    // Whoever has asked for the remark need not read it twice.
    if (!Failure.isEnabled())
      MF.getFunction().getContext().diagnose(DiagnosticInfoGenericWithLoc(
          Message, MF.getFunction(), Failure.getLocation(), DS_Warning));
    return;
  case GlobalISelAbortMode::Disable:
    return;
  }
}

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_GLOBALISEL_FAILUREREPORT_H

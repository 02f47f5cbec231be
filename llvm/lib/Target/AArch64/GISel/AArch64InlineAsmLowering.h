//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the constraints of inline assembly that are AArch64's own.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64INLINEASMLOWERING_H
#define LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64INLINEASMLOWERING_H

#include "llvm/CodeGen/GlobalISel/InlineAsmLowering.h"

namespace llvm {

class AArch64InlineAsmLowering : public InlineAsmLowering {
public:
  using InlineAsmLowering::InlineAsmLowering;

  bool lowerAsmOperandForConstraint(Value *Val, StringRef Constraint,
                                    std::vector<MachineOperand> &Ops,
                                    MachineIRBuilder &B) const override;
  bool lowerAsmOutputForConstraint(Register Dst, StringRef Constraint,
                                   MachineIRBuilder &B) const override;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64INLINEASMLOWERING_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The immediate constraints of inline assembly in Thumb-2.
///
//===----------------------------------------------------------------------===//

#include "ARMISelLowering.h"
#include "MCTargetDesc/ARMAddressingModes.h"
#include "MVEGlobalISel.h"
#include "llvm/CodeGen/GlobalISel/InlineAsmLowering.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace {
class MVEInlineAsmLowering : public InlineAsmLowering {
public:
  explicit MVEInlineAsmLowering(const TargetLowering *TLI)
      : InlineAsmLowering(TLI) {}

  bool lowerAsmOperandForConstraint(Value *Val, StringRef Constraint,
                                    std::vector<MachineOperand> &Ops,
                                    MachineIRBuilder &B) const override;
};
} // namespace

static bool satisfies(int32_t Value, char Constraint) {
  switch (Constraint) {
  case 'j':
    return isUInt<16>(Value);
  case 'I':
    return ARM_AM::getT2SOImmVal(Value) != -1;
  case 'J':
    return Value >= -4095 && Value <= 4095;
  case 'K':
    return ARM_AM::getT2SOImmVal(~Value) != -1;
  case 'L':
    return ARM_AM::getT2SOImmVal(-uint32_t(Value)) != -1;
  case 'M':
    return uint32_t(Value) <= 32 || isPowerOf2_32(Value);
  default:
    return false;
  }
}

bool MVEInlineAsmLowering::lowerAsmOperandForConstraint(
    Value *Val, StringRef Constraint, std::vector<MachineOperand> &Ops,
    MachineIRBuilder &B) const {
  auto *C = dyn_cast<ConstantInt>(Val);
  if (!C || Constraint.size() != 1 || !C->getValue().isSignedIntN(32) ||
      !satisfies(C->getSExtValue(), Constraint[0]))
    return InlineAsmLowering::lowerAsmOperandForConstraint(Val, Constraint, Ops,
                                                           B);
  Ops.push_back(MachineOperand::CreateImm(C->getSExtValue()));
  return true;
}

InlineAsmLowering *
llvm::createMVEInlineAsmLowering(const ARMTargetLowering &TLI) {
  return new MVEInlineAsmLowering(&TLI);
}

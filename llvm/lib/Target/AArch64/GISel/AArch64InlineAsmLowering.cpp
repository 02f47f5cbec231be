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

#include "AArch64InlineAsmLowering.h"
#include "AArch64SpecialOps.h"
#include "AArch64Subtarget.h"
#include "MCTargetDesc/AArch64AddressingModes.h"

using namespace llvm;
using namespace AArch64GISel;

/// Whether \p Value is an immediate of the kind that \p Letter stands for.
static bool meetsConstraint(char Letter, uint64_t Value) {
  auto FitsAdd = [](uint64_t Value) {
    return isUInt<12>(Value) || isShiftedUInt<12, 12>(Value);
  };
  auto FitsMove = [&](unsigned Size) {
    return isUIntN(Size, Value) &&
           (AArch64_AM::isLogicalImmediate(Value, Size) ||
            AArch64_AM::isAnyMOVWMovAlias(Value, Size));
  };
  switch (Letter) {
  case 'I':
    return FitsAdd(Value);
  case 'J':
    return FitsAdd(-Value);
  case 'K':
    return AArch64_AM::isLogicalImmediate(Value, 32);
  case 'L':
    return AArch64_AM::isLogicalImmediate(Value, 64);
  case 'M':
    return FitsMove(32);
  case 'N':
    return FitsMove(64);
  default:
    return false;
  }
}

bool AArch64InlineAsmLowering::lowerAsmOperandForConstraint(
    Value *Val, StringRef Constraint, std::vector<MachineOperand> &Ops,
    MachineIRBuilder &B) const {
  const auto *Known = dyn_cast<Constant>(Val);
  if (Constraint == "z" && Known && Known->isNullValue()) {
    bool IsWide = B.getDataLayout().getTypeSizeInBits(Val->getType()) == 64;
    Ops.push_back(reg(IsWide ? AArch64::XZR : AArch64::WZR));
    return true;
  }
  const auto *Integer = dyn_cast<ConstantInt>(Val);
  if (Integer && Integer->getBitWidth() <= 64 && Constraint.size() == 1) {
    int64_t Bits =
        Constraint == "J" ? Integer->getSExtValue() : Integer->getZExtValue();
    if (meetsConstraint(Constraint[0], Bits)) {
      Ops.push_back(imm(Bits));
      return true;
    }
  }
  return InlineAsmLowering::lowerAsmOperandForConstraint(
      Val, Constraint == "S" ? "s" : Constraint, Ops, B);
}

bool AArch64InlineAsmLowering::lowerAsmOutputForConstraint(
    Register Dst, StringRef Constraint, MachineIRBuilder &B) const {
  if (!Constraint.consume_front("{@cc") || !Constraint.consume_back("}") ||
      !B.getMRI()->getType(Dst).isScalar())
    return false;
  StringRef Name = Constraint == "cs"   ? "hs"
                   : Constraint == "cc" ? "lo"
                                        : Constraint;
  for (unsigned Code : seq<unsigned>(AArch64CC::AL)) {
    auto Condition = static_cast<AArch64CC::CondCode>(Code);
    if (Name != AArch64CC::getCondCodeName(Condition))
      continue;
    Register Flag = B.getMRI()->createGenericVirtualRegister(LLT::scalar(32));
    buildOnClasses(B, AArch64::CSINCWr, Flag,
                   {reg(AArch64::WZR), reg(AArch64::WZR),
                    imm(AArch64CC::getInvertedCondCode(Condition))});
    B.buildZExtOrTrunc(Dst, Flag);
    return true;
  }
  return false;
}

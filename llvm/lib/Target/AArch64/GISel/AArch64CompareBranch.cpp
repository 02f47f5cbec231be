//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects the instructions of FEAT_CMPBR, which compare and branch at once.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;

/// Whether \p Value fits the immediate, also where the printer steps it by one
/// to encode a predicate that holds on equality.
static bool isEncodable(CmpInst::Predicate Pred, const APInt &Value) {
  if (ICmpInst::isEquality(Pred))
    return Value.ult(64);
  return ICmpInst::isGE(Pred) || ICmpInst::isLT(Pred) ? (Value - 1).ult(63)
                                                      : Value.ult(63);
}

bool AArch64GISel::selectCompareAndBranch(MachineInstr &Branch,
                                          const GICmp &Cmp,
                                          AArch64CC::CondCode CC,
                                          MachineIRBuilder &B) {
  const auto &ST = B.getMF().getSubtarget<AArch64Subtarget>();
  if (!ST.hasCMPBR())
    return false;
  bool IsWide = B.getMRI()->getType(Cmp.getLHSReg()).getSizeInBits() == 64;
  auto Constant =
      getIConstantVRegValWithLookThrough(Cmp.getRHSReg(), *B.getMRI());
  bool IsImmediate = Constant && isEncodable(Cmp.getCond(), Constant->Value);
  static constexpr unsigned Opcodes[2][2] = {
      {AArch64::CBWPrr, AArch64::CBXPrr}, {AArch64::CBWPri, AArch64::CBXPri}};
  auto New = B.buildInstr(Opcodes[IsImmediate][IsWide])
                 .addImm(CC)
                 .addUse(Cmp.getLHSReg());
  if (IsImmediate)
    New.addImm(Constant->Value.getZExtValue());
  else
    New.addUse(Cmp.getRHSReg());
  New.add(Branch.getOperand(1));
  Branch.eraseFromParent();
  return New.constrainAllUses(B.getTII(), *ST.getRegisterInfo(),
                              *ST.getRegBankInfo());
}

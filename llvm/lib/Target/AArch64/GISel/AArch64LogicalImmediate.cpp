//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects the vector ORR and BIC that take an immediate.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace TargetOpcode;

/// All the bits of the vector \p Reg, if it is a constant.
static std::optional<APInt> getConstantBits(Register Reg,
                                            const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = getDefIgnoringCopies(Reg, MRI);
  if (Def->getOpcode() != AArch64::G_DUP && !isa<GBuildVector>(Def))
    return std::nullopt;
  LLT Ty = MRI.getType(Reg);
  unsigned LaneSize = Ty.getScalarSizeInBits();
  APInt Bits = APInt::getZero(Ty.getSizeInBits());
  for (unsigned Lane : seq<unsigned>(Ty.getNumElements())) {
    unsigned Idx = isa<GBuildVector>(Def) ? Lane + 1 : 1;
    auto Value = getAnyConstantVRegValWithLookThrough(
        Def->getOperand(Idx).getReg(), MRI);
    if (!Value)
      return std::nullopt;
    Bits.insertBits(Value->Value.trunc(LaneSize), Lane * LaneSize);
  }
  return Bits;
}

std::optional<AArch64GISel::LogicalImmediate>
AArch64GISel::getLogicalImmediate(const APInt &Bits, bool Clears) {
  static constexpr unsigned Opcodes[2][2][2] = {
      {{AArch64::ORRv2i32, AArch64::ORRv4i32},
       {AArch64::ORRv4i16, AArch64::ORRv8i16}},
      {{AArch64::BICv2i32, AArch64::BICv4i32},
       {AArch64::BICv4i16, AArch64::BICv8i16}}};
  // The immediate is one byte of each word or of each halfword.
  bool InHalves = Bits.isSplat(16);
  uint32_t Lane =
      (Clears ? ~Bits : Bits).extractBitsAsZExtValue(InHalves ? 16 : 32, 0);
  unsigned Shift = alignDown(countr_zero(Lane), 8);
  if (!Bits.isSplat(32) || !Lane || !isUInt<8>(Lane >> Shift))
    return std::nullopt;
  return {{Opcodes[Clears][InHalves][Bits.getBitWidth() == 128], Lane >> Shift,
           Shift}};
}

bool AArch64GISel::selectVectorLogicalImmediate(MachineInstr &MI,
                                                MachineIRBuilder &B) {
  auto [Dst, Src, Constant] = MI.getFirst3Regs();
  std::optional<APInt> Bits = getConstantBits(Constant, *B.getMRI());
  std::optional<LogicalImmediate> Form =
      Bits ? getLogicalImmediate(*Bits, MI.getOpcode() == G_AND) : std::nullopt;
  if (!Form)
    return false;
  auto New = B.buildInstr(Form->Opcode, {Dst}, {Src})
                 .addImm(Form->Byte)
                 .addImm(Form->Shift);
  const TargetSubtargetInfo &ST = B.getMF().getSubtarget();
  MI.eraseFromParent();
  return New.constrainAllUses(B.getTII(), *ST.getRegisterInfo(),
                              *ST.getRegBankInfo());
}

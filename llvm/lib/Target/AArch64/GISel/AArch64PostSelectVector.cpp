//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives selected NEON instructions their forms that advance the address, or
/// that read the upper half of a register.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64Subtarget.h"
#include "MCTargetDesc/AArch64AddressingModes.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

/// How far apart an access and the step of its address may be.
static constexpr unsigned SearchLimit = 32;

namespace {
struct AdvancingForm {
  unsigned Opcode = 0;
  /// The only constant by which the form can advance.
  unsigned Bytes = 0;
};
} // namespace

static AdvancingForm getAdvancingForm(unsigned Opcode) {
  // clang-format off
#define FORM(OP, BYTES) case AArch64::OP: return {AArch64::OP##_POST, BYTES};
#define WHOLE(OP, N)                                                           \
  FORM(OP##v8b, 8 * N) FORM(OP##v4h, 8 * N) FORM(OP##v2s, 8 * N)               \
  FORM(OP##v16b, 16 * N) FORM(OP##v8h, 16 * N) FORM(OP##v4s, 16 * N)           \
  FORM(OP##v2d, 16 * N)
#define LANE(OP, N)                                                            \
  FORM(OP##i8, N) FORM(OP##i16, 2 * N) FORM(OP##i32, 4 * N) FORM(OP##i64, 8 * N)
#define REPLICATE(OP, N)                                                       \
  FORM(OP##v8b, N) FORM(OP##v16b, N) FORM(OP##v4h, 2 * N) FORM(OP##v8h, 2 * N) \
  FORM(OP##v2s, 4 * N) FORM(OP##v4s, 4 * N) FORM(OP##v1d, 8 * N)               \
  FORM(OP##v2d, 8 * N)
#define ACCESS(OP, COUNT, N)                                                   \
  WHOLE(OP##1##COUNT, N) FORM(OP##1##COUNT##v1d, 8 * N)                        \
  WHOLE(OP##N##COUNT, N) LANE(OP##N, N)
  switch (Opcode) {
  ACCESS(LD, Two, 2) ACCESS(LD, Three, 3) ACCESS(LD, Four, 4) LANE(LD1, 1)
  ACCESS(ST, Two, 2) ACCESS(ST, Three, 3) ACCESS(ST, Four, 4) LANE(ST1, 1)
  REPLICATE(LD1R, 1) REPLICATE(LD2R, 2) REPLICATE(LD3R, 3) REPLICATE(LD4R, 4)
  default: return {};
  }
  // clang-format on
#undef ACCESS
#undef REPLICATE
#undef LANE
#undef WHOLE
#undef FORM
}

/// Whether \p Last soon follows \p First, and nothing between is \p InTheWay.
static bool reaches(const MachineInstr &First, const MachineInstr &Last,
                    function_ref<bool(const MachineInstr &)> InTheWay) {
  unsigned Steps = 0;
  for (const MachineInstr &MI : instructionsWithoutDebug(
           First.getIterator(), First.getParent()->instr_end())) {
    if (++Steps > SearchLimit || InTheWay(MI))
      return false;
    if (&MI == &Last)
      return true;
  }
  return false;
}

/// The addition that is the only other use of \p Access's address.
static MachineInstr *getStep(MachineInstr &Access, Register Base,
                             const MachineRegisterInfo &MRI) {
  if (!Base.isVirtual() || !hasNItems(MRI.use_nodbg_operands(Base), 2))
    return nullptr;
  for (MachineInstr &User : MRI.use_nodbg_instructions(Base))
    if (is_contained({AArch64::ADDXri, AArch64::ADDXrr, AArch64::ADDXrs},
                     User.getOpcode()) &&
        User.getOperand(1).isReg() && User.getOperand(1).getReg() == Base)
      return &User;
  return nullptr;
}

static bool advanceAddress(MachineInstr &Access, AdvancingForm Form) {
  MachineBasicBlock &MBB = *Access.getParent();
  MachineRegisterInfo &MRI = Access.getMF()->getRegInfo();
  const TargetInstrInfo &TII = *Access.getMF()->getSubtarget().getInstrInfo();
  Register Base =
      Access.getOperand(Access.getNumExplicitOperands() - 1).getReg();
  MachineInstr *Step = getStep(Access, Base, MRI);
  if (!Step)
    return false;

  const MachineOperand &Amount = Step->getOperand(2);
  unsigned Shift =
      Step->getOpcode() == AArch64::ADDXrr ? 0 : Step->getOperand(3).getImm();
  if (Amount.isReg()
          ? AArch64_AM::getShiftType(Shift) != AArch64_AM::LSL ||
                !Amount.getReg().isVirtual()
          : !Amount.isImm() || Amount.getImm() != Form.Bytes || Shift)
    return false;
  Register Next = Step->getOperand(0).getReg();
  auto NeedsNext = [&](const MachineInstr &MI) {
    return MI.readsVirtualRegister(Next);
  };
  auto GivesAmount = [&](const MachineInstr &MI) {
    return Amount.isReg() && MI.definesRegister(Amount.getReg(), nullptr);
  };
  if (!reaches(*Step, Access, NeedsNext) &&
      !reaches(Access, *Step, GivesAmount))
    return false;

  if (!MRI.constrainRegClass(Next, &AArch64::GPR64spRegClass))
    return false;

  // In this place the zero register stands for the constant.
  Register Stride = AArch64::XZR;
  if (Amount.isReg()) {
    Stride = MRI.createVirtualRegister(&AArch64::GPR64commonRegClass);
    auto Scale =
        BuildMI(MBB, Access, MIMetadata(*Step),
                TII.get(Shift ? AArch64::UBFMXri : AArch64::COPY), Stride)
            .addReg(Amount.getReg());
    if (Shift)
      Scale.addImm(64 - Shift).addImm(63 - Shift);
  }
  auto New =
      BuildMI(MBB, Access, MIMetadata(Access), TII.get(Form.Opcode), Next);
  for (const MachineOperand &MO : Access.explicit_operands())
    New.add(MO);
  New.addReg(Stride).cloneMemRefs(Access);
  Access.eraseFromParent();

  // The caller may be about to visit the addition, so it is only left dead.
  Step->getOperand(0).setReg(MRI.cloneVirtualRegister(Next));
  return true;
}

static unsigned getUpperHalfForm(unsigned Opcode) {
  // clang-format off
#define FORMS(OP)                                                              \
  case AArch64::OP##v4i16_indexed: return AArch64::OP##v8i16_indexed;          \
  case AArch64::OP##v2i32_indexed: return AArch64::OP##v4i32_indexed;
  switch (Opcode) {
  FORMS(SMULL) FORMS(SMLAL) FORMS(SMLSL) FORMS(UMULL) FORMS(UMLAL) FORMS(UMLSL)
  FORMS(SQDMULL) FORMS(SQDMLAL) FORMS(SQDMLSL)
  default: return 0;
  }
  // clang-format on
#undef FORMS
}

static bool readUpperHalf(MachineInstr &MI, unsigned Opcode) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  MachineOperand &Half = MI.getOperand(MI.getNumExplicitOperands() - 3);
  const MachineInstr *Def = MRI.getVRegDef(Half.getReg());
  if (Def->getOpcode() != AArch64::DUPi64 || Def->getOperand(2).getImm() != 1)
    return false;
  MI.setDesc(MI.getMF()->getSubtarget().getInstrInfo()->get(Opcode));
  Half.setReg(Def->getOperand(1).getReg());
  return true;
}

// Widening a bfloat shifts it left by 16, which needs no general register.
static bool shiftInPlace(MachineInstr &Copy) {
  MachineRegisterInfo &MRI = Copy.getMF()->getRegInfo();
  auto IsFloat = [&](Register Reg) {
    return Reg.isVirtual() ? MRI.getRegClass(Reg) == &AArch64::FPR32RegClass
                           : AArch64::FPR32RegClass.contains(Reg);
  };
  auto Source = [&](const MachineInstr &MI) {
    const MachineOperand &MO = MI.getOperand(1);
    return MO.getReg().isVirtual() && !MO.getSubReg()
               ? MRI.getVRegDef(MO.getReg())
               : nullptr;
  };
  const MachineInstr *Def =
      IsFloat(Copy.getOperand(0).getReg()) ? Source(Copy) : nullptr;
  if (!Def || Def->getOpcode() != AArch64::UBFMWri ||
      Def->getOperand(2).getImm() != 16 || Def->getOperand(3).getImm() != 15)
    return false;
  do
    Def = Source(*Def);
  while (Def && Def->isCopy());
  if (!Def || !Def->isSubregToReg() ||
      Def->getOperand(3).getImm() != AArch64::hsub)
    return false;

  const TargetInstrInfo &TII = *Copy.getMF()->getSubtarget().getInstrInfo();
  auto Build = [&](unsigned Opcode, const TargetRegisterClass &RC) {
    return BuildMI(*Copy.getParent(), Copy, MIMetadata(Copy), TII.get(Opcode),
                   MRI.createVirtualRegister(&RC));
  };
  auto Undef = Build(TargetOpcode::IMPLICIT_DEF, AArch64::FPR64RegClass);
  auto Narrow = Build(TargetOpcode::INSERT_SUBREG, AArch64::FPR64RegClass)
                    .addReg(Undef.getReg(0))
                    .addReg(Def->getOperand(2).getReg())
                    .addImm(AArch64::hsub);
  auto Wide = Build(AArch64::SHLLv4i16, AArch64::FPR128RegClass)
                  .addReg(Narrow.getReg(0));
  Copy.getOperand(1).setReg(Wide.getReg(0));
  Copy.getOperand(1).setSubReg(AArch64::ssub);
  return true;
}

bool AArch64GISel::foldSelectedVector(MachineInstr &MI) {
  if (MI.isCopy())
    return MI.getMF()->getSubtarget<AArch64Subtarget>().isNeonAvailable() &&
           shiftInPlace(MI);
  if (AdvancingForm Form = getAdvancingForm(MI.getOpcode()); Form.Opcode)
    return advanceAddress(MI, Form);
  unsigned Upper = getUpperHalfForm(MI.getOpcode());
  return Upper && readUpperHalf(MI, Upper);
}

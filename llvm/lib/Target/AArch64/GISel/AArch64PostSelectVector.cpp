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
/// that work on the upper half of a register.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64PostSelect.h"
#include "AArch64Subtarget.h"
#include "MCTargetDesc/AArch64AddressingModes.h"

using namespace llvm;
using namespace AArch64GISel;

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
#define FORM(OP, FROM, TO) case AArch64::OP##FROM: return AArch64::OP##TO;
#define WORDS(OP)                                                              \
  FORM(OP, v4i16_v4i32, v8i16_v4i32) FORM(OP, v2i32_v2i64, v4i32_v2i64)
#define INDEXED(OP)                                                            \
  FORM(OP, v4i16_indexed, v8i16_indexed) FORM(OP, v2i32_indexed, v4i32_indexed)
#define ALL(OP) FORM(OP, v8i8_v8i16, v16i8_v8i16) WORDS(OP)
#define MULTIPLY(OP)                                                           \
  ALL(S##OP) ALL(U##OP) WORDS(SQD##OP)                                         \
  INDEXED(S##OP) INDEXED(U##OP) INDEXED(SQD##OP)
  switch (Opcode) {
  MULTIPLY(MULL) MULTIPLY(MLAL) MULTIPLY(MLSL)
  ALL(SADDL) ALL(UADDL) ALL(SSUBL) ALL(USUBL)
  ALL(SABDL) ALL(UABDL) ALL(SABAL) ALL(UABAL)
  default: return 0;
  }
  // clang-format on
#undef MULTIPLY
#undef ALL
#undef INDEXED
#undef WORDS
#undef FORM
}

/// The splat that fills a whole register as \p Opcode fills half of one, or 0.
static unsigned getFullSplat(unsigned Opcode) {
  // clang-format off
#define FORMS(OP, SUFFIX)                                                      \
  case AArch64::OP##v4i16##SUFFIX: return AArch64::OP##v8i16##SUFFIX;          \
  case AArch64::OP##v2i32##SUFFIX: return AArch64::OP##v4i32##SUFFIX;
  switch (Opcode) {
  FORMS(DUP, gpr) FORMS(DUP, lane) FORMS(MOVI, ) FORMS(MVNI, )
  case AArch64::DUPv8i8gpr:  return AArch64::DUPv16i8gpr;
  case AArch64::DUPv8i8lane: return AArch64::DUPv16i8lane;
  case AArch64::MOVIv8b_ns:  return AArch64::MOVIv16b_ns;
  default: return 0;
  }
  // clang-format on
#undef FORMS
}

/// The register whose upper half \p Use is, if any.
static Register getWholeOfUpperHalf(const MachineOperand &Use) {
  const MachineInstr *Def = getProducer(Use, /*NeedsOneUse=*/false);
  return Def && Def->getOpcode() == AArch64::DUPi64 &&
                 Def->getOperand(2).getImm() == 1
             ? Def->getOperand(1).getReg()
             : Register();
}

// The other operand of a long operation is a lane, an upper half too, or a
// splat.
static bool readUpperHalf(MachineInstr &MI, unsigned Opcode) {
  MachineOperand *Last = std::prev(MI.explicit_operands().end());
  bool IsIndexed = Last->isImm();
  MachineOperand *Half = Last - 1 - IsIndexed, *Other = Half + 1;
  if (!IsIndexed && !getWholeOfUpperHalf(*Half))
    std::swap(Half, Other);
  Register Whole = getWholeOfUpperHalf(*Half);
  if (!Whole)
    return false;
  if (!IsIndexed) {
    Register OtherWhole = getWholeOfUpperHalf(*Other);
    if (!OtherWhole) {
      MachineInstr *Splat = getProducer(*Other, /*NeedsOneUse=*/false);
      unsigned Full = Splat ? getFullSplat(Splat->getOpcode()) : 0;
      if (!Full)
        return false;
      auto Wide = buildBefore(*Splat, Full, AArch64::FPR128RegClass);
      for (const MachineOperand &MO : Splat->explicit_uses())
        Wide.add(MO);
      OtherWhole = Wide.getReg(0);
      becomeCopyOf(*Splat, OtherWhole);
      Splat->getOperand(1).setSubReg(AArch64::dsub);
    }
    Other->setReg(OtherWhole);
  }
  MI.setDesc(getDesc(MI, Opcode));
  Half->setReg(Whole);
  return true;
}

// An extension whose new bits are all shifted out is part of an SHLL.
static bool shiftWhileExtending(MachineInstr &MI, unsigned Amount) {
  const MachineInstr *Extend =
      getProducer(MI.getOperand(1), /*NeedsOneUse=*/false);
  if (!Extend || MI.getOperand(2).getImm() != Amount)
    return false;
  unsigned Opcode, Size;
  // clang-format off
#define FORM(TYPE, SIZE)                                                       \
  case AArch64::USHLL##TYPE##_shift:                                           \
    Opcode = AArch64::SHLL##TYPE; Size = SIZE; break;
  switch (Extend->getOpcode()) {
  FORM(v8i8, 8) FORM(v16i8, 8) FORM(v4i16, 16) FORM(v8i16, 16)
  FORM(v2i32, 32) FORM(v4i32, 32)
  default: return false;
  }
  // clang-format on
#undef FORM
  if (Size != Amount || Extend->getOperand(2).getImm())
    return false;
  MI.setDesc(getDesc(MI, Opcode));
  MI.getOperand(1).setReg(Extend->getOperand(1).getReg());
  MI.removeOperand(2);
  return true;
}

bool AArch64GISel::foldSelectedVector(MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case AArch64::SHLv8i16_shift:
    return shiftWhileExtending(MI, 8);
  case AArch64::SHLv4i32_shift:
    return shiftWhileExtending(MI, 16);
  case AArch64::SHLv2i64_shift:
    return shiftWhileExtending(MI, 32);
  }
  if (AdvancingForm Form = getAdvancingForm(MI.getOpcode()); Form.Opcode)
    return advanceAddress(MI, Form);
  unsigned Upper = getUpperHalfForm(MI.getOpcode());
  return Upper && readUpperHalf(MI, Upper);
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes copies into the floating-point registers, by computing the value
/// there in the first place.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64PostSelect.h"
#include "AArch64Subtarget.h"
#include "MCTargetDesc/AArch64AddressingModes.h"

using namespace llvm;
using namespace AArch64GISel;

static bool isIn(const TargetRegisterClass &RC, const MachineOperand &MO) {
  const MachineRegisterInfo &MRI = MO.getParent()->getMF()->getRegInfo();
  Register Reg = MO.getReg();
  return !MO.getSubReg() &&
         (Reg.isVirtual() ? RC.hasSubClassEq(MRI.getRegClass(Reg))
                          : RC.contains(Reg));
}

// Widening a bfloat shifts it left by 16, which needs no general register.
static bool shiftInPlace(MachineInstr &Copy) {
  MachineRegisterInfo &MRI = Copy.getMF()->getRegInfo();
  auto Source = [&](const MachineInstr &MI) {
    const MachineOperand &MO = MI.getOperand(1);
    return MO.getReg().isVirtual() && !MO.getSubReg()
               ? MRI.getVRegDef(MO.getReg())
               : nullptr;
  };
  const MachineInstr *Def = Source(Copy);
  if (!Def || Def->getOpcode() != AArch64::UBFMWri ||
      Def->getOperand(2).getImm() != 16 || Def->getOperand(3).getImm() != 15)
    return false;
  do
    Def = Source(*Def);
  while (Def && Def->isCopy());
  if (!Def || !Def->isSubregToReg() ||
      Def->getOperand(3).getImm() != AArch64::hsub)
    return false;

  auto Undef =
      buildBefore(Copy, TargetOpcode::IMPLICIT_DEF, AArch64::FPR64RegClass);
  auto Narrow =
      buildBefore(Copy, TargetOpcode::INSERT_SUBREG, AArch64::FPR64RegClass)
          .addReg(Undef.getReg(0))
          .addReg(Def->getOperand(2).getReg())
          .addImm(AArch64::hsub);
  auto Wide = buildBefore(Copy, AArch64::SHLLv4i16, AArch64::FPR128RegClass)
                  .addReg(Narrow.getReg(0));
  Copy.getOperand(1).setReg(Wide.getReg(0));
  Copy.getOperand(1).setSubReg(AArch64::ssub);
  return true;
}

namespace {
struct FloatLoad {
  unsigned Opcode = 0;
  const TargetRegisterClass *RC = nullptr;
  unsigned SubReg = 0;
};
} // namespace

static FloatLoad getFloatLoad(unsigned Opcode) {
  // clang-format off
#define FORM(FROM, TO, BITS, SUB)                                              \
  case AArch64::FROM:                                                          \
    return {AArch64::TO, &AArch64::FPR##BITS##RegClass, AArch64::SUB};
#define FORMS(FROM, TO, BITS, SUB)                                             \
  FORM(LDR##FROM##ui, LDR##TO##ui, BITS, SUB)                                  \
  FORM(LDUR##FROM##i, LDUR##TO##i, BITS, SUB)                                  \
  FORM(LDR##FROM##roW, LDR##TO##roW, BITS, SUB)                                \
  FORM(LDR##FROM##roX, LDR##TO##roX, BITS, SUB)
  switch (Opcode) {
  FORMS(BB, B, 8, bsub) FORMS(HH, H, 16, hsub) FORMS(W, S, 32, ssub)
  FORMS(X, D, 64, dsub)
  default: return {};
  }
  // clang-format on
#undef FORMS
#undef FORM
}

/// The plain load that \p Use alone reads, and that clears all its other bits.
static MachineInstr *getLoad(const MachineOperand &Use) {
  MachineInstr *Def = getProducer(Use, /*NeedsOneUse=*/true);
  if (Def && Def->isSubregToReg())
    Def = getProducer(Def->getOperand(2), /*NeedsOneUse=*/true);
  return Def && getFloatLoad(Def->getOpcode()).Opcode &&
                 !Def->hasOrderedMemoryRef()
             ? Def
             : nullptr;
}

/// Repeat \p Load into a register of \p RC. The original is left dead.
static Register loadAsFloat(MachineInstr &Load, const TargetRegisterClass &RC) {
  FloatLoad Form = getFloatLoad(Load.getOpcode());
  auto New = buildBefore(Load, Form.Opcode, *Form.RC).cloneMemRefs(Load);
  for (const MachineOperand &MO : Load.explicit_uses())
    New.add(MO);
  if (Form.RC == &RC)
    return New.getReg(0);
  return buildBefore(Load, TargetOpcode::SUBREG_TO_REG, RC)
      .addImm(0)
      .addReg(New.getReg(0))
      .addImm(Form.SubReg)
      .getReg(0);
}

static unsigned getVectorForm(unsigned Opcode) {
  // clang-format off
  switch (Opcode) {
  case AArch64::ANDXrr: return AArch64::ANDv8i8;
  case AArch64::BICXrr: return AArch64::BICv8i8;
  case AArch64::ORRXrr: return AArch64::ORRv8i8;
  case AArch64::ORNXrr: return AArch64::ORNv8i8;
  case AArch64::EORXrr: return AArch64::EORv8i8;
  case AArch64::ADDXrr: return AArch64::ADDv1i64;
  case AArch64::SUBXrr: return AArch64::SUBv1i64;
  default: return 0;
  }
  // clang-format on
}

/// \p MI as a BIC or ORR of a vector with an immediate, if it can be one.
static std::optional<LogicalImmediate>
getImmediateForm(const MachineInstr &MI) {
  bool Clears = MI.getOpcode() == AArch64::ANDXri;
  if (!Clears && MI.getOpcode() != AArch64::ORRXri)
    return std::nullopt;
  APInt Bits(64,
             AArch64_AM::decodeLogicalImmediate(MI.getOperand(2).getImm(), 64));
  return getLogicalImmediate(Bits, Clears);
}

/// The register of \p RC that \p Use is a copy of, if any.
static Register
getFloatSource(const MachineOperand &Use,
               const TargetRegisterClass &RC = AArch64::FPR64RegClass) {
  if (!Use.getReg().isVirtual() || Use.getSubReg())
    return Register();
  if (isIn(RC, Use))
    return Use.getReg();
  const MachineInstr *Def =
      Use.getParent()->getMF()->getRegInfo().getVRegDef(Use.getReg());
  return Def && Def->isCopy() ? getFloatSource(Def->getOperand(1), RC)
                              : Register();
}

/// Whether \p Use can be had in a floating-point register with no copy, as is
/// the case for operations on <1 x i64>.
static bool canMove(const MachineOperand &Use, unsigned Depth) {
  if (getFloatSource(Use) || getLoad(Use))
    return true;
  const MachineInstr *Def = getProducer(Use, /*NeedsOneUse=*/true);
  if (!Def || Depth > 3)
    return false;
  return (getImmediateForm(*Def) || (getVectorForm(Def->getOpcode()) &&
                                     canMove(Def->getOperand(2), Depth + 1))) &&
         canMove(Def->getOperand(1), Depth + 1);
}

static Register moveToFloat(const MachineOperand &Use) {
  const TargetRegisterClass &RC = AArch64::FPR64RegClass;
  if (Register Src = getFloatSource(Use))
    return Src;
  if (MachineInstr *Load = getLoad(Use))
    return loadAsFloat(*Load, RC);
  MachineInstr &Def = *getProducer(Use, /*NeedsOneUse=*/true);
  Register X = moveToFloat(Def.getOperand(1));
  if (std::optional<LogicalImmediate> Form = getImmediateForm(Def))
    return buildBefore(Def, Form->Opcode, RC)
        .addReg(X)
        .addImm(Form->Byte)
        .addImm(Form->Shift)
        .getReg(0);
  Register Y = moveToFloat(Def.getOperand(2));
  return buildBefore(Def, getVectorForm(Def.getOpcode()), RC)
      .addReg(X)
      .addReg(Y)
      .getReg(0);
}

// A choice between halves is widened, and so looks like one between integers.
static bool selectInPlace(MachineInstr &Copy) {
  const TargetRegisterClass &RC = AArch64::FPR32RegClass;
  MachineInstr *Select = getProducer(Copy.getOperand(1), /*NeedsOneUse=*/true);
  if (!Select || Select->getOpcode() != AArch64::CSELWr)
    return false;
  Register X = getFloatSource(Select->getOperand(1), RC),
           Y = getFloatSource(Select->getOperand(2), RC);
  return X && Y &&
         becomeCopyOf(Copy, buildBefore(*Select, AArch64::FCSELSrrr, RC)
                                .addReg(X)
                                .addReg(Y)
                                .add(Select->getOperand(3))
                                .getReg(0));
}

bool AArch64GISel::foldSelectedCopy(MachineInstr &MI) {
  if (!MI.isCopy() ||
      !MI.getMF()->getSubtarget<AArch64Subtarget>().isNeonAvailable())
    return false;
  const MachineOperand &Dst = MI.getOperand(0), &Src = MI.getOperand(1);
  if (isIn(AArch64::FPR64RegClass, Dst))
    return isIn(AArch64::GPR64allRegClass, Src) && canMove(Src, 0) &&
           becomeCopyOf(MI, moveToFloat(Src));
  if (!isIn(AArch64::FPR32RegClass, Dst) ||
      !isIn(AArch64::GPR32allRegClass, Src))
    return false;
  if (MachineInstr *Load = getLoad(Src))
    return becomeCopyOf(MI, loadAsFloat(*Load, AArch64::FPR32RegClass));
  return shiftInPlace(MI) || selectInPlace(MI);
}

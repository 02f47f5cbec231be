//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Folds selected instructions on conditions and shift amounts.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64PostSelect.h"
#include "AArch64Subtarget.h"
#include "MCTargetDesc/AArch64AddressingModes.h"

using namespace llvm;
using namespace AArch64GISel;

namespace {
class ScalarFolder {
public:
  explicit ScalarFolder(MachineInstr &MI)
      : MI(MI), MRI(MI.getMF()->getRegInfo()),
        TII(*MI.getMF()->getSubtarget().getInstrInfo()) {}

  bool run();

private:
  MachineInstr *getDef(const MachineOperand &Use, bool NeedsOneUse) const;
  std::optional<int64_t> getImmediate(const MachineOperand &Use) const;
  MachineInstr *getCSet(bool NeedsOneUse) const;
  bool hasImmediateOne() const {
    return AArch64_AM::decodeLogicalImmediate(MI.getOperand(2).getImm(), 32) ==
           1;
  }
  bool redefineAtCSet(unsigned Opcode, bool Inverts);
  bool reuseFlags();
  bool dropShiftMask(unsigned Size);
  bool simplifyShiftAmount(unsigned Size);

  MachineInstr &MI;
  MachineRegisterInfo &MRI;
  const TargetInstrInfo &TII;
};
} // namespace

static AArch64CC::CondCode getCondition(const MachineOperand &MO) {
  return static_cast<AArch64CC::CondCode>(MO.getImm());
}

/// The instruction that computes the low bits of \p Use.
MachineInstr *ScalarFolder::getDef(const MachineOperand &Use,
                                   bool NeedsOneUse) const {
  if (!Use.isReg() || !Use.getReg().isVirtual() ||
      (NeedsOneUse && !MRI.hasOneNonDBGUse(Use.getReg())))
    return nullptr;
  MachineInstr *Def = MRI.getVRegDef(Use.getReg());
  if (Def && Def->isSubregToReg())
    return getDef(Def->getOperand(2), NeedsOneUse);
  return Def && Def->isFullCopy() ? getDef(Def->getOperand(1), NeedsOneUse)
                                  : Def;
}

std::optional<int64_t>
ScalarFolder::getImmediate(const MachineOperand &Use) const {
  const MachineInstr *Def = getDef(Use, /*NeedsOneUse=*/false);
  if (!Def || (Def->getOpcode() != AArch64::MOVi32imm &&
               Def->getOpcode() != AArch64::MOVi64imm))
    return std::nullopt;
  return Def->getOperand(1).getImm();
}

/// The CSET behind the first source. Its operand is the inverse condition.
MachineInstr *ScalarFolder::getCSet(bool NeedsOneUse) const {
  MachineInstr *Def = getDef(MI.getOperand(1), NeedsOneUse);
  return Def && Def->getOpcode() == AArch64::CSINCWr &&
                 Def->getOperand(1).getReg() == AArch64::WZR &&
                 Def->getOperand(2).getReg() == AArch64::WZR
             ? Def
             : nullptr;
}

/// Compute MI's result from the flags, with \p Opcode on zero registers.
bool ScalarFolder::redefineAtCSet(unsigned Opcode, bool Inverts) {
  MachineInstr *CSet = getCSet(/*NeedsOneUse=*/true);
  bool IsWide = Opcode == AArch64::CSINVXr;
  Register Dst = MI.getOperand(0).getReg();
  Register Zero = IsWide ? AArch64::XZR : AArch64::WZR;
  if (!CSet || !MRI.constrainRegClass(Dst, IsWide ? &AArch64::GPR64RegClass
                                                  : &AArch64::GPR32RegClass))
    return false;
  AArch64CC::CondCode Condition = getCondition(CSet->getOperand(3));
  BuildMI(*CSet->getParent(), CSet, MIMetadata(*CSet), TII.get(Opcode), Dst)
      .addReg(Zero)
      .addReg(Zero)
      .addImm(Inverts ? AArch64CC::getInvertedCondCode(Condition) : Condition);
  MI.eraseFromParent();
  return true;
}

/// The condition operand of \p User, if it has one.
static MachineOperand *getConditionOperand(MachineInstr &User) {
  switch (User.getOpcode()) {
  case AArch64::Bcc:
    return &User.getOperand(0);
  case AArch64::CSELWr:
  case AArch64::CSELXr:
  case AArch64::CSINCWr:
  case AArch64::CSINCXr:
  case AArch64::CSINVWr:
  case AArch64::CSINVXr:
  case AArch64::CSNEGWr:
  case AArch64::CSNEGXr:
  case AArch64::FCSELSrrr:
  case AArch64::FCSELDrrr:
    return &User.getOperand(3);
  default:
    return nullptr;
  }
}

// A test of a CSET is needless while the flags that it read are still there.
bool ScalarFolder::reuseFlags() {
  const TargetRegisterInfo *TRI = MRI.getTargetRegisterInfo();
  MachineBasicBlock &MBB = *MI.getParent();
  MachineInstr *CSet = getCSet(/*NeedsOneUse=*/false);
  Register Dst = MI.getOperand(0).getReg();
  if (!CSet || CSet->getParent() != &MBB ||
      (Dst.isVirtual() && !MRI.use_nodbg_empty(Dst)))
    return false;
  unsigned Steps = 0;
  for (const MachineInstr &Between :
       instructionsWithoutDebug(CSet->getIterator(), MI.getIterator()))
    if (++Steps > SearchLimit || Between.modifiesRegister(AArch64::NZCV, TRI))
      return false;

  // The selector never leaves the flags live from one block to the next.
  SmallVector<MachineOperand *, 4> Conditions;
  for (MachineInstr &User :
       instructionsWithoutDebug(std::next(MI.getIterator()), MBB.instr_end())) {
    if (++Steps > 4 * SearchLimit)
      return false;
    if (User.readsRegister(AArch64::NZCV, TRI)) {
      MachineOperand *Condition = getConditionOperand(User);
      if (!Condition || getCondition(*Condition) > AArch64CC::NE)
        return false;
      Conditions.push_back(Condition);
    }
    if (User.modifiesRegister(AArch64::NZCV, TRI))
      break;
  }

  AArch64CC::CondCode IsClear = getCondition(CSet->getOperand(3));
  for (MachineOperand *Condition : Conditions)
    Condition->setImm(getCondition(*Condition) == AArch64CC::EQ
                          ? IsClear
                          : AArch64CC::getInvertedCondCode(IsClear));
  if (Dst.isVirtual())
    MRI.markUsesInDebugValueAsUndef(Dst);
  MI.eraseFromParent();
  return true;
}

/// Shift by x for x & (Size - 1), and by ~x for (Size - 1) & ~x.
bool ScalarFolder::dropShiftMask(unsigned Size) {
  bool IsWide = Size == 64;
  MachineOperand &Amount = MI.getOperand(2);
  MachineInstr *Mask = getDef(Amount, /*NeedsOneUse=*/false);
  if (!Mask)
    return false;
  auto KeepsAmount = [&](uint64_t Bits) { return (~Bits & (Size - 1)) == 0; };
  const TargetRegisterClass *RC =
      IsWide ? &AArch64::GPR64RegClass : &AArch64::GPR32RegClass;
  if (Mask->getOpcode() == (IsWide ? AArch64::ANDXri : AArch64::ANDWri) &&
      KeepsAmount(AArch64_AM::decodeLogicalImmediate(
          Mask->getOperand(2).getImm(), Size))) {
    Amount.setReg(Mask->getOperand(1).getReg());
    return true;
  }

  if (Mask->getOpcode() != (IsWide ? AArch64::BICXrr : AArch64::BICWrr))
    return false;
  std::optional<int64_t> Bits = getImmediate(Mask->getOperand(1));
  if (!Bits || !KeepsAmount(*Bits))
    return false;
  Amount.setReg(MRI.createVirtualRegister(RC));
  BuildMI(*MI.getParent(), MI, MIMetadata(MI),
          TII.get(IsWide ? AArch64::ORNXrr : AArch64::ORNWrr), Amount.getReg())
      .addReg(IsWide ? AArch64::XZR : AArch64::WZR)
      .addReg(Mask->getOperand(2).getReg());
  return true;
}

// The hardware takes a shift amount modulo the size, so Size - x may be -x,
// and Size - 1 - x may be ~x.
bool ScalarFolder::simplifyShiftAmount(unsigned Size) {
  if (dropShiftMask(Size))
    return true;
  MachineInstr *Sub = getDef(MI.getOperand(2), /*NeedsOneUse=*/true);
  if (!Sub || (Sub->getOpcode() != AArch64::SUBSWrr &&
               Sub->getOpcode() != AArch64::SUBSXrr &&
               Sub->getOpcode() != AArch64::SUBWrr &&
               Sub->getOpcode() != AArch64::SUBXrr))
    return false;
  const MachineOperand *Flags =
      Sub->findRegisterDefOperand(AArch64::NZCV, /*TRI=*/nullptr);
  std::optional<uint64_t> From = getImmediate(Sub->getOperand(1));
  if ((Flags && !Flags->isDead()) || !From || (*From + 1) % Size > 1)
    return false;
  bool IsWide = Sub->getOpcode() == AArch64::SUBSXrr ||
                Sub->getOpcode() == AArch64::SUBXrr;
  MRI.markUsesInDebugValueAsUndef(Sub->getOperand(0).getReg());
  Sub->getOperand(1).setReg(IsWide ? AArch64::XZR : AArch64::WZR);
  if (*From % Size) {
    if (Flags)
      Sub->removeOperand(Flags->getOperandNo());
    Sub->setDesc(TII.get(IsWide ? AArch64::ORNXrr : AArch64::ORNWrr));
  }
  return true;
}

bool ScalarFolder::run() {
  auto TakesLowestBit = [&] {
    return !MI.getOperand(2).getImm() && !MI.getOperand(3).getImm();
  };
  switch (MI.getOpcode()) {
  case AArch64::ANDWri:
    return hasImmediateOne() && getCSet(/*NeedsOneUse=*/false) &&
           becomeCopyOf(MI, MI.getOperand(1).getReg());
  case AArch64::EORWri:
    return hasImmediateOne() &&
           redefineAtCSet(AArch64::CSINCWr, /*Inverts=*/true);
  case AArch64::SBFMWri:
    return TakesLowestBit() &&
           redefineAtCSet(AArch64::CSINVWr, /*Inverts=*/false);
  case AArch64::SBFMXri:
    return TakesLowestBit() &&
           redefineAtCSet(AArch64::CSINVXr, /*Inverts=*/false);
  case AArch64::ANDSWri:
    return hasImmediateOne() && reuseFlags();
  case AArch64::LSLVWr:
  case AArch64::LSRVWr:
  case AArch64::ASRVWr:
  case AArch64::RORVWr:
    return simplifyShiftAmount(32);
  case AArch64::LSLVXr:
  case AArch64::LSRVXr:
  case AArch64::ASRVXr:
  case AArch64::RORVXr:
    return simplifyShiftAmount(64);
  default:
    return false;
  }
}

bool AArch64GISel::foldSelectedScalar(MachineInstr &MI) {
  return ScalarFolder(MI).run();
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Assigns register banks for MVE subtargets.
///
/// The type decides for vectors, predicates and s64. A narrower scalar goes
/// where its instruction needs it or, if that only moves it, where its
/// neighbours do.
///
//===----------------------------------------------------------------------===//

#include "ARMRegisterBankInfo.h"
#include "ARMSubtarget.h"
#include "MVEGlobalISel.h"
#include "MVEUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
class MVERegisterBankInfo final : public ARMGenRegisterBankInfo {
public:
  const InstructionMapping &
  getInstrMapping(const MachineInstr &MI) const override;

private:
  bool prefersFloatBank(const MachineInstr &MI, unsigned Idx) const;
};
} // namespace

/// Whether VLDR and VSTR can do the access.
static bool isFloatAccess(const MachineInstr &MI, LLT Ty) {
  const auto &Access = cast<GLoadStore>(MI);
  return !Access.isAtomic() &&
         Access.getMemSizeInBits() ==
             LocationSize::precise(Ty.getSizeInBits()) &&
         Access.getAlign() >= Ty.getSizeInBytes();
}

/// Whether \p Reg is a word that its only user wants in an S register.
static bool isMovedToFloatRegister(Register Reg,
                                   const MachineRegisterInfo &MRI) {
  return MRI.getType(Reg) == S32 && MRI.hasOneNonDBGUse(Reg) &&
         all_of(MRI.use_nodbg_operands(Reg), [](const MachineOperand &MO) {
           unsigned Opcode = MO.getParent()->getOpcode();
           return Opcode == G_INSERT_VECTOR_ELT || Opcode == G_SITOFP ||
                  Opcode == G_UITOFP;
         });
}

bool MVERegisterBankInfo::prefersFloatBank(const MachineInstr &MI,
                                           unsigned Idx) const {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  Register Reg = getReg(MI, Idx);
  LLT Ty = MRI.getType(Reg);
  if (Ty != S16 && Ty != S32)
    return false;

  switch (MI.getOpcode()) {
  case G_LOAD:
    return isFloatAccess(MI, Ty) &&
           (isUsedAsFloat(Reg, MRI) || isMovedToFloatRegister(Reg, MRI));
  case G_STORE:
    return isFloatAccess(MI, Ty) && isDefinedAsFloat(Reg, MRI);
  case G_FCONSTANT:
  case G_CONSTANT:
  case G_IMPLICIT_DEF:
    return isUsedAsFloat(Reg, MRI) &&
           (MI.getOpcode() != G_CONSTANT || MRI.hasOneNonDBGUse(Reg));
  case G_SELECT:
    if (Ty == S16 && !MI.getMF()->getSubtarget<ARMSubtarget>().hasFullFP16())
      return false;
    return isUsedAsFloat(getReg(MI, 0), MRI) +
               isDefinedAsFloat(getReg(MI, 2), MRI) +
               isDefinedAsFloat(getReg(MI, 3), MRI) >
           !(getConstant(getReg(MI, 2), MRI) ||
             getConstant(getReg(MI, 3), MRI));
  case G_PHI:
    return isUsedAsFloat(getReg(MI, 0), MRI) ||
           isDefinedAsFloat(getReg(MI, 0), MRI);
  case G_ANYEXT:
  case G_TRUNC:
    if (MRI.getType(getReg(MI, 0)).getSizeInBits() +
            MRI.getType(getReg(MI, 1)).getSizeInBits() !=
        16 + 32)
      return false;
    [[fallthrough]];
  case G_FREEZE:
  case G_CONSTANT_FOLD_BARRIER:
    return isDefinedAsFloat(getReg(MI, 1), MRI);
  case G_EXTRACT_VECTOR_ELT:
    if (Idx != 0)
      return false;
    if (isUsedAsFloat(Reg, MRI))
      return Ty == S32 ||
             MI.getMF()->getSubtarget<ARMSubtarget>().hasFullFP16();
    return Ty == S32 &&
           all_of(MRI.use_nodbg_instructions(Reg),
                  [&](const MachineInstr &User) {
                    return isa<GInsertVectorElement, GBuildVector>(User) ||
                           (isa<GStore>(User) && isFloatAccess(User, Ty));
                  });
  case G_INSERT_VECTOR_ELT:
    return Idx == 2 && isDefinedAsFloat(Reg, MRI);
  case G_BUILD_VECTOR:
    return isDefinedAsFloat(Reg, MRI);
  case G_FPTOSI:
  case G_FPTOUI:
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
  case G_SITOFP:
  case G_UITOFP:
    // The conversions have the integer in an S register too.
    return true;
  default:
    return isFloatOperand(MI, Idx);
  }
}

const RegisterBankInfo::InstructionMapping &
MVERegisterBankInfo::getInstrMapping(const MachineInstr &MI) const {
  const MachineFunction &MF = *MI.getMF();
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  auto Map = [&](unsigned Idx, const RegisterBank *Bank = nullptr) {
    Register Reg = getReg(MI, Idx);
    LLT Ty = MRI.getType(Reg);
    if (!Bank)
      Bank =
          &getRegBank(isPredicate(Ty) ? ARM::VCCRRegBankID
                      : Ty.isVector() || Ty == S64 || prefersFloatBank(MI, Idx)
                          ? ARM::FPRRegBankID
                          : ARM::GPRRegBankID);
    return &getValueMapping(0, getSizeInBits(Reg, MRI, TRI), *Bank);
  };

  // Copies and phis map only their result.
  if (MI.isCopy() || MI.isPHI()) {
    const RegisterBank *Bank = getRegBank(getReg(MI, 0), MRI, TRI);
    if (!Bank && MI.isCopy())
      Bank = getRegBank(getReg(MI, 1), MRI, TRI);
    return getInstructionMapping(DefaultMappingID, /*Cost=*/1,
                                 getOperandsMapping({Map(0, Bank)}),
                                 /*NumOperands=*/1);
  }

  SmallVector<const ValueMapping *, 8> Mappings(MI.getNumOperands());
  for (auto [Idx, MO] : enumerate(MI.operands()))
    if (MO.isReg() && MO.getReg() && MRI.getType(MO.getReg()).isValid())
      Mappings[Idx] = Map(
          Idx, MI.isDebugInstr() ? getRegBank(MO.getReg(), MRI, TRI) : nullptr);
  return getInstructionMapping(DefaultMappingID, /*Cost=*/1,
                               getOperandsMapping(Mappings), Mappings.size());
}

RegisterBankInfo *llvm::createMVERegisterBankInfo() {
  return new MVERegisterBankInfo();
}

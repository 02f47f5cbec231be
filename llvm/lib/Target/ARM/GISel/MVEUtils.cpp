//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Small helpers for the generic MIR of MVE subtargets.
///
//===----------------------------------------------------------------------===//

#include "MVEUtils.h"
#include "ARMSubtarget.h"
#include "ARMTargetMachine.h"
#include "MVEGlobalISel.h"
#include "MVERewriter.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;
using namespace TargetOpcode;

bool llvm::usesMVEGlobalISel(const ARMSubtarget &ST) {
  return ST.hasMVEIntegerOps() && ST.isThumb2() && ST.isLittle() &&
         ST.isTargetELF() && !ST.useSoftFloat() &&
         ST.getTargetLowering()->getTM().isAAPCS_ABI();
}

std::optional<int64_t> MVE::getConstant(Register Reg,
                                        const MachineRegisterInfo &MRI) {
  if (std::optional<ValueAndVReg> Constant =
          getAnyConstantVRegValWithLookThrough(
              Reg, MRI, /*LookThroughInstrs=*/true, /*LookThroughAnyExt=*/true))
    return Constant->Value.trySExtValue();
  // What the legalizer makes of a 64-bit constant.
  if (MachineInstr *Merge = getDef(G_MERGE_VALUES, Reg, MRI);
      Merge && MRI.getType(Reg) == S64 && Merge->getNumOperands() == 3) {
    std::optional<int64_t> Low = getConstant(getReg(*Merge, 1), MRI);
    std::optional<int64_t> High = getConstant(getReg(*Merge, 2), MRI);
    if (Low && High)
      return Make_64(*High, *Low);
  }
  return std::nullopt;
}

bool MVE::isUndef(Register Reg, const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = getDefIgnoringCopies(Reg, MRI);
  switch (Def ? Def->getOpcode() : COPY) {
  case G_IMPLICIT_DEF:
    return true;
  case G_TRUNC:
  case G_ANYEXT:
  case G_BITCAST:
  case G_MERGE_VALUES:
    return all_of(Def->uses(), [&](const MachineOperand &MO) {
      return isUndef(MO.getReg(), MRI);
    });
  default:
    return false;
  }
}

Register MVE::getSplatValue(Register Reg, const MachineRegisterInfo &MRI) {
  const MachineInstr *Build = getOpcodeDef<GBuildVector>(Reg, MRI);
  if (!Build)
    return Register();
  // The legalizer may truncate each lane's value anew.
  auto GetSource = [&](Register Lane) {
    const MachineInstr *Trunc = getDef(G_TRUNC, Lane, MRI);
    return Trunc ? getReg(*Trunc, 1) : Lane;
  };
  Register Splat;
  for (const MachineOperand &MO : Build->uses()) {
    Register Lane = MO.getReg();
    if (Lane == Splat || isUndef(Lane, MRI))
      continue;
    if (!Splat) {
      Splat = Lane;
    } else if (GetSource(Lane) != GetSource(Splat)) {
      std::optional<int64_t> Value = getConstant(Lane, MRI);
      if (!Value || Value != getConstant(Splat, MRI))
        return Register();
    }
  }
  return Splat;
}

std::optional<int64_t> MVE::getSplatConstant(Register Reg,
                                             const MachineRegisterInfo &MRI) {
  if (MRI.getType(Reg).isVector())
    Reg = getSplatValue(Reg, MRI);
  return Reg ? getConstant(Reg, MRI) : std::nullopt;
}

bool MVE::isFloatOperand(const MachineInstr &MI, unsigned Idx) {
  switch (MI.getOpcode()) {
  case G_FCONSTANT:
    return false;
  case G_FCMP:
  case G_FPTOSI:
  case G_FPTOUI:
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
    return Idx != 0;
  case G_SITOFP:
  case G_UITOFP:
    return Idx == 0;
  case G_INTRINSIC:
  case G_INTRINSIC_W_SIDE_EFFECTS:
    switch (cast<GIntrinsic>(MI).getIntrinsicID()) {
    case Intrinsic::arm_vcvtr:
    case Intrinsic::arm_vcvtru:
      return true;
    default:
      // Whatever returns a floating-point scalar takes no integer one.
      return MI.getFlag(MachineInstr::FmAfn) &&
             MI.getMF()->getRegInfo().getType(getReg(MI, 0)).isScalar();
    }
  default:
    return isPreISelGenericFloatingPointOpcode(MI.getOpcode());
  }
}

static bool isFloatRegister(Register Reg, const MachineRegisterInfo &MRI) {
  if (Reg.isPhysical())
    return ARM::SPRRegClass.contains(Reg) || ARM::DPRRegClass.contains(Reg);
  const TargetRegisterClass *RC = MRI.getRegClassOrNull(Reg);
  return RC && isFloatRegister(RC->getRegister(0), MRI);
}

/// How many instructions that only pass a value on to look through.
static constexpr unsigned MaxFloatSearchDepth = 3;

/// Whether operand \p Idx of \p MI may become its result, unchanged.
static bool passesOn(const MachineInstr &MI, unsigned Idx,
                     const MachineRegisterInfo &MRI) {
  switch (MI.getOpcode()) {
  case G_SELECT:
    return Idx > 1;
  case G_PHI:
    return Idx % 2;
  case G_ANYEXT:
  case G_TRUNC:
    return MRI.getType(MVE::getReg(MI, MI.getOpcode() == G_ANYEXT)) ==
               MVE::S16 &&
           MRI.getType(MVE::getReg(MI, MI.getOpcode() == G_TRUNC)) == MVE::S32;
  case COPY:
  case G_FREEZE:
  case G_CONSTANT_FOLD_BARRIER:
    return true;
  default:
    return false;
  }
}

bool MVE::isDefinedAsFloat(Register Reg, const MachineRegisterInfo &MRI,
                           unsigned Depth) {
  if (Reg.isPhysical() || MRI.getRegClassOrNull(Reg))
    return isFloatRegister(Reg, MRI);
  if (const RegisterBank *Bank = MRI.getRegBankOrNull(Reg))
    return Bank->covers(ARM::SPRRegClass);
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  if (!Def)
    return false;
  if (isFloatOperand(*Def, 0))
    return true;
  return Depth < MaxFloatSearchDepth &&
         any_of(
             Def->explicit_uses(),
             [&](const MachineOperand &MO) {
               return MO.isReg() && passesOn(*Def, MO.getOperandNo(), MRI) &&
                      isDefinedAsFloat(MO.getReg(), MRI, Depth + 1);
             });
}

bool MVE::isUsedAsFloat(Register Reg, const MachineRegisterInfo &MRI,
                        unsigned Depth) {
  if (Reg.isPhysical() || MRI.getRegClassOrNull(Reg))
    return isFloatRegister(Reg, MRI);
  return any_of(MRI.use_nodbg_operands(Reg), [&](const MachineOperand &MO) {
    const MachineInstr &User = *MO.getParent();
    return isFloatOperand(User, MO.getOperandNo()) ||
           (Depth < MaxFloatSearchDepth &&
            passesOn(User, MO.getOperandNo(), MRI) &&
            isUsedAsFloat(getReg(User, 0), MRI, Depth + 1));
  });
}

Register MVE::buildRegisterCast(MachineIRBuilder &B, LLT Ty, Register Reg) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  // Go back to the first of a chain of such casts.
  while (MRI.getType(Reg) != Ty) {
    const MachineInstr *Def = MRI.getVRegDef(Reg);
    if (!Def || !is_contained({G_TRUNC, G_ANYEXT, G_BITCAST}, Def->getOpcode()))
      break;
    LLT SrcTy = MRI.getType(getReg(*Def, 1));
    if (!isRegisterVector(SrcTy) ||
        (Def->getOpcode() == G_BITCAST && !isFullVector(SrcTy)))
      break;
    Reg = getReg(*Def, 1);
  }
  LLT OldTy = MRI.getType(Reg);
  if (OldTy == Ty)
    return Reg;
  if (!isFullVector(OldTy))
    Reg = B.buildAnyExt(getFullVector(OldTy), Reg).getReg(0);
  if (getFullVector(OldTy) != getFullVector(Ty))
    Reg = B.buildBitcast(getFullVector(Ty), Reg).getReg(0);
  return isFullVector(Ty) ? Reg : B.buildTrunc(Ty, Reg).getReg(0);
}

Register MVE::buildPredicate(MachineIRBuilder &B, LLT Ty, const SrcOp &Bits) {
  return B.buildInstr(ARM::G_PREDICATE_CAST, {Ty}, {Bits}).getReg(0);
}

bool MVE::replaceWith(MachineInstr &MI, Register Value, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = getReg(MI, 0);
  if (!canReplaceReg(Dst, Value, MRI)) {
    B.buildCopy(Dst, Value);
    MI.eraseFromParent();
    return true;
  }
  MI.eraseFromParent();
  GISelChangeObserver *Observer = B.getObserver();
  if (Observer)
    Observer->changingAllUsesOfReg(MRI, Dst);
  MRI.replaceRegWith(Dst, Value);
  if (Observer)
    Observer->finishedChangingAllUsesOfReg();
  return true;
}

std::string MVE::getRegisterName(const MachineInstr &MI) {
  const MDNode *Name = MI.getOperand(MI.getNumDefs()).getMetadata();
  return cast<MDString>(Name->getOperand(0))->getString().lower();
}

MVE::Rewriter::Rewriter(MachineInstr &MI, MachineIRBuilder &B,
                        GISelValueTracking &Tracking)
    : MI(MI), B(B), MRI(*B.getMRI()), Tracking(Tracking),
      ST(B.getMF().getSubtarget<ARMSubtarget>()) {
  B.setInstrAndDebugLoc(MI);
}

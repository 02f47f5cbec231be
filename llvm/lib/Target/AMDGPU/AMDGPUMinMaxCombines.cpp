//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// An inner operation with another use stays, so each of these combines needs
/// at least one that has none.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUMinMaxCombines.h"
#include "AMDGPURegisterBankInfo.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include <array>

using namespace llvm;
using namespace MIPatternMatch;

static constexpr LLT S16 = LLT::scalar(16);
static constexpr LLT S32 = LLT::scalar(32);

using Triplet = std::array<Register, 3>;

static bool isSigned(unsigned Opcode) {
  return Opcode == AMDGPU::G_SMIN || Opcode == AMDGPU::G_SMAX ||
         Opcode == AMDGPU::G_AMDGPU_SMED3;
}

/// The operands of \p Reg if it is the result of \p Opcode and, unless it
/// \p MayBeShared, has one use.
static std::optional<std::array<Register, 2>>
matchInner(Register Reg, unsigned Opcode, const MachineRegisterInfo &MRI,
           bool MayBeShared = false) {
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  if (Def->getOpcode() != Opcode || !(MayBeShared || MRI.hasOneNonDBGUse(Reg)))
    return std::nullopt;
  return {{Def->getOperand(1).getReg(), Def->getOperand(2).getReg()}};
}

/// max(min(a, b), min(max(a, b), c)), its dual, and their commuted forms. The
/// scalar unit would have to repeat any part that is shared.
static std::optional<Triplet> matchMedian(const MachineInstr &MI,
                                          const MachineRegisterInfo &MRI,
                                          bool IsForVGPR) {
  if (!MRI.hasOneNonDBGUse(MI.getOperand(1).getReg()) &&
      !MRI.hasOneNonDBGUse(MI.getOperand(2).getReg()))
    return std::nullopt;
  unsigned Inverse = getInverseGMinMaxOpcode(MI.getOpcode());
  for (unsigned I : {0, 1}) {
    auto Pair =
        matchInner(MI.getOperand(1 + I).getReg(), Inverse, MRI, IsForVGPR);
    auto Rest =
        matchInner(MI.getOperand(2 - I).getReg(), Inverse, MRI, IsForVGPR);
    if (!Pair || !Rest)
      continue;
    for (unsigned J : {0, 1}) {
      auto Again = matchInner((*Rest)[J], MI.getOpcode(), MRI, IsForVGPR);
      if (Again &&
          std::is_permutation(Pair->begin(), Pair->end(), Again->begin()))
        return {{(*Pair)[0], (*Pair)[1], (*Rest)[1 - J]}};
    }
  }
  return std::nullopt;
}

/// min(max(x, low), high) or its dual, for constants with low <= high.
static std::optional<Triplet> matchClamp(const MachineInstr &MI,
                                         const MachineRegisterInfo &MRI) {
  unsigned Opcode = MI.getOpcode();
  auto Inner = matchInner(MI.getOperand(1).getReg(),
                          getInverseGMinMaxOpcode(Opcode), MRI);
  if (!Inner)
    return std::nullopt;
  Triplet Srcs = {(*Inner)[0], (*Inner)[1], MI.getOperand(2).getReg()};
  if (Opcode == AMDGPU::G_SMAX || Opcode == AMDGPU::G_UMAX)
    std::swap(Srcs[1], Srcs[2]);
  std::optional<APInt> Low = getIConstantVRegVal(Srcs[1], MRI);
  std::optional<APInt> High = getIConstantVRegVal(Srcs[2], MRI);
  if (!Low || !High || (isSigned(Opcode) ? Low->sgt(*High) : Low->ugt(*High)))
    return std::nullopt;
  return Srcs;
}

bool AMDGPU::isOnlyUsedInVGPR(Register Reg, const MachineRegisterInfo &MRI) {
  const auto &TRI =
      static_cast<const SIRegisterInfo &>(*MRI.getTargetRegisterInfo());
  return all_of(MRI.use_nodbg_instructions(Reg), [&](const MachineInstr &Use) {
    if (const auto *Store = dyn_cast<GStore>(&Use))
      return Store->getValueReg() == Reg;
    if (!Use.isCopy() && Use.getOpcode() != AMDGPU::G_TRUNC &&
        Use.getOpcode() != AMDGPU::G_ANYEXT)
      return false;
    Register Dst = Use.getOperand(0).getReg();
    return Dst.isPhysical() ? TRI.isVGPR(MRI, Dst) : isOnlyUsedInVGPR(Dst, MRI);
  });
}

bool AMDGPU::combineMedian(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  LLT Ty = MRI.getType(Dst);
  if (!Ty.isScalar() || Ty.getSizeInBits() > 32)
    return false;
  bool IsNative =
      Ty == S32 ||
      (Ty == S16 && B.getMF().getSubtarget<GCNSubtarget>().hasMed3_16());

  const RegisterBank *Bank = MRI.getRegBankOrNull(Dst);
  if (Bank && (Bank->getID() != VGPRRegBankID || !IsNative))
    return false;
  bool IsForVGPR = Bank || isOnlyUsedInVGPR(Dst, MRI);

  // Other clamps wait for their bank, so that generic combines still see them.
  std::optional<Triplet> Srcs = matchMedian(MI, MRI, IsForVGPR);
  if (!Srcs && !Bank && (!IsNative || IsForVGPR))
    Srcs = matchClamp(MI, MRI);
  if (!Srcs)
    return false;

  B.setInstrAndDebugLoc(MI);
  bool Signed = isSigned(MI.getOpcode());
  SmallVector<SrcOp, 3> Operands;
  for (Register Src : *Srcs)
    Operands.push_back(
        IsNative
            ? Src
            : B.buildInstr(Signed ? G_SEXT : G_ZEXT, {S32}, {Src}).getReg(0));
  unsigned Opcode = Signed ? G_AMDGPU_SMED3 : G_AMDGPU_UMED3;
  if (IsNative)
    B.buildInstr(Opcode, {Dst}, Operands);
  else
    B.buildTrunc(Dst, B.buildInstr(Opcode, {S32}, Operands));
  MI.eraseFromParent();
  return true;
}

void AMDGPU::expandScalarMed3(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  MachineRegisterInfo::VRegAttrs Word = {MRI.getRegBank(Dst), S32};
  bool Signed = isSigned(MI.getOpcode());
  unsigned Min = Signed ? G_SMIN : G_UMIN;
  unsigned Max = Signed ? G_SMAX : G_UMAX;
  auto Source = [&](unsigned I) {
    Register Reg = MI.getOperand(I).getReg();
    if (MRI.getType(Reg) == S32)
      return Reg;
    return B.buildInstr(Signed ? G_SEXT : G_ZEXT, {Word}, {Reg}).getReg(0);
  };

  // The median is the first source, clamped between the other two.
  Register X = Source(1), Low = Source(2), High = Source(3);
  auto KnownLow = getIConstantVRegValWithLookThrough(Low, MRI);
  auto KnownHigh = getIConstantVRegValWithLookThrough(High, MRI);
  if (!KnownLow || !KnownHigh) {
    Register Least = B.buildInstr(Min, {Word}, {Low, High}).getReg(0);
    High = B.buildInstr(Max, {Word}, {Low, High}).getReg(0);
    Low = Least;
  } else if (Signed ? KnownLow->Value.sgt(KnownHigh->Value)
                    : KnownLow->Value.ugt(KnownHigh->Value)) {
    std::swap(Low, High);
  }
  auto Raised = B.buildInstr(Max, {Word}, {X, Low});
  if (MRI.getType(Dst) == S32)
    B.buildInstr(Min, {Dst}, {Raised, High});
  else
    B.buildTrunc(Dst, B.buildInstr(Min, {Word}, {Raised, High}));
  MI.eraseFromParent();
}

static unsigned getThreeWayOpcode(unsigned Opcode, LLT Ty,
                                  const GCNSubtarget &ST) {
  if (Opcode == AMDGPU::G_FMINIMUM || Opcode == AMDGPU::G_FMAXIMUM) {
    if (!(Ty == S32 && ST.hasMinimum3Maximum3F32()) &&
        !(Ty == S16 && ST.hasMinimum3Maximum3F16()))
      return 0;
  } else if (Ty != S32 && !(Ty == S16 && ST.hasMin3Max3_16())) {
    return 0;
  }

  switch (Opcode) {
  case AMDGPU::G_SMIN:
    return AMDGPU::G_AMDGPU_SMIN3;
  case AMDGPU::G_SMAX:
    return AMDGPU::G_AMDGPU_SMAX3;
  case AMDGPU::G_UMIN:
    return AMDGPU::G_AMDGPU_UMIN3;
  case AMDGPU::G_UMAX:
    return AMDGPU::G_AMDGPU_UMAX3;
  case AMDGPU::G_FMINNUM:
  case AMDGPU::G_FMINNUM_IEEE:
  case AMDGPU::G_FMINIMUMNUM:
    return AMDGPU::G_AMDGPU_FMIN3;
  case AMDGPU::G_FMAXNUM:
  case AMDGPU::G_FMAXNUM_IEEE:
  case AMDGPU::G_FMAXIMUMNUM:
    return AMDGPU::G_AMDGPU_FMAX3;
  case AMDGPU::G_FMINIMUM:
    return AMDGPU::G_AMDGPU_FMINIMUM3;
  case AMDGPU::G_FMAXIMUM:
    return AMDGPU::G_AMDGPU_FMAXIMUM3;
  default:
    return 0;
  }
}

bool AMDGPU::combineMinMax3(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  const RegisterBank *Bank = MRI.getRegBankOrNull(Dst);
  unsigned Opcode = getThreeWayOpcode(MI.getOpcode(), MRI.getType(Dst),
                                      B.getMF().getSubtarget<GCNSubtarget>());
  if (!Opcode || (Bank && Bank->getID() != VGPRRegBankID))
    return false;

  for (unsigned I : {0, 1}) {
    Register Nested = MI.getOperand(1 + I).getReg();
    auto Inner = matchInner(Nested, MI.getOpcode(), MRI);
    if (!Inner)
      continue;
    // The instruction nests to the left, which a signaling NaN can tell.
    B.setInstrAndDebugLoc(MI);
    B.buildInstr(Opcode, {Dst},
                 {(*Inner)[0], (*Inner)[1], MI.getOperand(2 - I).getReg()},
                 MI.getFlags() & MRI.getVRegDef(Nested)->getFlags());
    MI.eraseFromParent();
    return true;
  }
  return false;
}

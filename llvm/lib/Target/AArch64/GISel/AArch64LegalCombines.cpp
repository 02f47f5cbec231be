//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites legal operations into forms that select to fewer instructions.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64SpecialOps.h"
#include "AArch64Subtarget.h"
#include "MCTargetDesc/AArch64AddressingModes.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"

using namespace llvm;
using namespace AArch64GISel;
using namespace MIPatternMatch;
using namespace TargetOpcode;

static constexpr LLT S64 = LLT::scalar(64);

// (a * b + c * d) + e = (e + a * b) + c * d, which is two MADDs.
static bool chainMultiplyAdds(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Sum, Rest] = MI.getFirst3Regs();
  auto IsProduct = [&](Register Reg) {
    return MRI.getVRegDef(Reg)->getOpcode() == G_MUL &&
           MRI.hasOneNonDBGUse(Reg);
  };
  Register First, Second;
  if (!mi_match(Sum, MRI,
                m_OneNonDBGUse(m_GAdd(m_Reg(First), m_Reg(Second)))) ||
      !IsProduct(First) || !IsProduct(Second) ||
      MRI.getVRegDef(Rest)->getOpcode() != G_UMULH)
    return false;
  B.buildAdd(Dst, B.buildAdd(MRI.getType(Dst), Rest, First), Second);
  return true;
}

// x & C == C is ~x & C == 0, which is one BICS if C needs a register anyway.
static bool testClearedBits(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  const auto &Cmp = cast<GICmp>(MI);
  Register Mask = Cmp.getRHSReg(), X;
  LLT Ty = MRI.getType(Mask);
  std::optional<APInt> Bits = getIConstantVRegVal(Mask, MRI);
  if (!Bits || !CmpInst::isEquality(Cmp.getCond()) || Bits->isZero() ||
      AArch64_AM::isLogicalImmediate(Bits->getZExtValue(),
                                     Ty.getSizeInBits()) ||
      !mi_match(Cmp.getLHSReg(), MRI,
                m_OneNonDBGUse(m_GAnd(m_Reg(X), m_SpecificICst(*Bits)))))
    return false;
  Register Missing = MRI.createGenericVirtualRegister(Ty);
  buildOnClasses(B, Ty == S64 ? AArch64::BICXrr : AArch64::BICWrr, Missing,
                 {reg(Mask), reg(X)});
  B.buildICmp(Cmp.getCond(), Cmp.getReg(0), Missing, B.buildConstant(Ty, 0));
  return true;
}

// y ^ ((x ^ y) & m) takes the bits of x where m has ones, and else those of y.
static bool formBitSelect(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg(), X, Mask;
  if (!MRI.getType(Dst).isFixedVector())
    return false;
  for (unsigned Idx : {1, 2}) {
    Register Y = MI.getOperand(Idx).getReg();
    auto Differing = m_OneNonDBGUse(m_GXor(m_Reg(X), m_SpecificReg(Y)));
    if (mi_match(MI.getOperand(3 - Idx).getReg(), MRI,
                 m_OneNonDBGUse(m_GAnd(Differing, m_Reg(Mask))))) {
      B.buildInstr(AArch64::G_BSP, {Dst}, {Mask, X, Y});
      return true;
    }
  }
  return false;
}

// Put a constant offset into the relocations of an address with no other use.
static bool foldOffsetIntoGlobal(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Base, Index] = MI.getFirst3Regs();
  const MachineInstr *Low = MRI.getVRegDef(Base);
  int64_t Offset;
  if (Low->getOpcode() != AArch64::G_ADD_LOW || !MRI.hasOneNonDBGUse(Base) ||
      !mi_match(Index, MRI, m_ICst(Offset)))
    return false;
  const MachineInstr *Page = MRI.getVRegDef(Low->getOperand(1).getReg());
  if (Page->getOpcode() != AArch64::ADRP ||
      Page->getOperand(1).getTargetFlags() != AArch64II::MO_PAGE)
    return false;

  // The code model holds only within the object, and Mach-O and COFF have
  // room for only so much of an addend.
  const GlobalValue *Global = Low->getOperand(2).getGlobal();
  uint64_t Total = Low->getOperand(2).getOffset() + uint64_t(Offset);
  if (!isUInt<20>(Total) || !Global->getValueType()->isSized() ||
      Total > B.getDataLayout().getTypeAllocSize(Global->getValueType()))
    return false;
  auto NewPage = B.buildInstr(AArch64::ADRP, {MRI.getType(Dst)}, {})
                     .addGlobalAddress(Global, Total, AArch64II::MO_PAGE);
  MRI.setRegClass(NewPage.getReg(0), &AArch64::GPR64RegClass);
  B.buildInstr(AArch64::G_ADD_LOW, {Dst}, {NewPage})
      .addGlobalAddress(Global, Total, Low->getOperand(2).getTargetFlags());
  return true;
}

/// The N for which \p Reg is the floating-point constant 2^N, or else 0.
static int getExponent(Register Reg, const MachineRegisterInfo &MRI) {
  auto Value = isConstantOrConstantSplatVectorFP(*MRI.getVRegDef(Reg), MRI);
  int Exponent = Value ? Value->getExactLog2() : 0;
  return Exponent == INT_MIN ? 0 : Exponent;
}

/// Convert to or from an integer with \p FractionBits after the point.
static bool buildFixedPoint(MachineIRBuilder &B, bool ToFloat, bool IsSigned,
                            Register Dst, Register Src, int FractionBits) {
#define FORMS(OP)                                                              \
  {                                                                            \
    AArch64::OP##SWSri, AArch64::OP##SWDri, AArch64::OP##SXSri,                \
        AArch64::OP##SXDri, AArch64::OP##v2i32_shift,                          \
        AArch64::OP##v4i32_shift, AArch64::OP##v2i64_shift                     \
  }
  static constexpr unsigned Opcodes[2][2][7] = {{FORMS(FCVTZU), FORMS(FCVTZS)},
                                                {FORMS(UCVTF), FORMS(SCVTF)}};
#undef FORMS
  LLT FloatTy = B.getMRI()->getType(ToFloat ? Dst : Src);
  LLT IntTy = B.getMRI()->getType(ToFloat ? Src : Dst);
  int IntSize = IntTy.getScalarSizeInBits();
  // In half, the scaling could overflow or round.
  if (FloatTy.getScalarSizeInBits() < 32 || FloatTy.isScalableVector() ||
      FractionBits < 1 || FractionBits > IntSize)
    return false;
  unsigned Form = !IntTy.isVector() ? 2 * (IntSize == 64) + (FloatTy == S64)
                  : IntSize == 64   ? 6
                                    : 4 + (IntTy.getNumElements() == 4);
  auto Convert = buildOnClasses(B, Opcodes[ToFloat][IsSigned][Form], Dst,
                                {reg(Src), imm(FractionBits)});
  if (!B.getMF().getFunction().hasFnAttribute(Attribute::StrictFP))
    Convert.setMIFlag(MachineInstr::NoFPExcept);
  return true;
}

// fptoi(x * 2^N) converts to fixed point. Both forms saturate.
static bool convertToFixedPoint(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Src] = MI.getFirst2Regs();
  const MachineInstr *Scale = MRI.getVRegDef(Src);
  return Scale->getOpcode() == G_FMUL &&
         buildFixedPoint(B, /*ToFloat=*/false,
                         MI.getOpcode() == G_FPTOSI ||
                             MI.getOpcode() == G_FPTOSI_SAT,
                         Dst, Scale->getOperand(1).getReg(),
                         getExponent(Scale->getOperand(2).getReg(), MRI));
}

// itofp(x) / 2^N converts from fixed point.
static bool convertFromFixedPoint(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Src, Scale] = MI.getFirst3Regs();
  const MachineInstr *Convert = MRI.getVRegDef(Src);
  if (Convert->getOpcode() != G_SITOFP && Convert->getOpcode() != G_UITOFP)
    return false;
  int Exponent = getExponent(Scale, MRI);
  return buildFixedPoint(B, /*ToFloat=*/true, Convert->getOpcode() == G_SITOFP,
                         Dst, Convert->getOperand(1).getReg(),
                         MI.getOpcode() == G_FDIV ? Exponent : -Exponent);
}

static bool buildBetter(MachineInstr &MI, MachineIRBuilder &B) {
  switch (MI.getOpcode()) {
  case G_ADD:
    return chainMultiplyAdds(MI, B);
  case G_ICMP:
    return testClearedBits(MI, B);
  case G_XOR:
    return formBitSelect(MI, B);
  case G_PTR_ADD:
    return foldOffsetIntoGlobal(MI, B);
  case G_FPTOSI:
  case G_FPTOUI:
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
    return convertToFixedPoint(MI, B);
  case G_FMUL:
  case G_FDIV:
    return convertFromFixedPoint(MI, B);
  default:
    return false;
  }
}

bool AArch64GISel::combineLegal(MachineInstr &MI,
                                const CombinerHelper &Helper) {
  MachineIRBuilder &B = Helper.getBuilder();
  B.setInstrAndDebugLoc(MI);
  if (!buildBetter(MI, B))
    return false;
  MI.eraseFromParent();
  return true;
}

bool AArch64GISel::splitWideAccess(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  const auto &Access = cast<GLoadStore>(MI);
  Register Value = Access.getReg(0);
  if (MRI.getType(Value) != LLT::scalar(128) || !Access.isSimple())
    return false;
  auto Half = [&](unsigned Idx) {
    Register Address, Base = Access.getPointerReg();
    int64_t Offset = 0;
    if (Idx && !mi_match(Base, MRI, m_GPtrAdd(m_Reg(Base), m_ICst(Offset))))
      Base = Access.getPointerReg();
    B.materializePtrAdd(Address, Base, S64, Offset + 8 * Idx);
    return std::pair(Address, B.getMF().getMachineMemOperand(&Access.getMMO(),
                                                             8 * Idx, S64));
  };

  B.setInstrAndDebugLoc(MI);
  if (isa<GStore>(MI)) {
    const auto *Merge = dyn_cast<GMerge>(MRI.getVRegDef(Value));
    if (!Merge || Merge->getNumSources() != 2)
      return false;
    for (unsigned Idx : {0, 1}) {
      auto [Address, MMO] = Half(Idx);
      B.buildStore(Merge->getSourceReg(Idx), Address, *MMO);
    }
    MI.eraseFromParent();
    return true;
  }

  auto TakesHalves = [](const MachineInstr &User) {
    return isa<GUnmerge>(User) && User.getNumDefs() == 2;
  };
  if (MRI.use_nodbg_empty(Value) ||
      !all_of(MRI.use_nodbg_instructions(Value), TakesHalves))
    return false;
  Register Halves[2];
  for (unsigned Idx : {0, 1}) {
    auto [Address, MMO] = Half(Idx);
    Halves[Idx] = B.buildLoad(S64, Address, *MMO).getReg(0);
  }
  for (MachineInstr &User :
       make_early_inc_range(MRI.use_nodbg_instructions(Value))) {
    B.setInstrAndDebugLoc(User);
    for (unsigned Idx : {0, 1})
      B.buildCast(User.getOperand(Idx), Halves[Idx]);
    User.eraseFromParent();
  }
  MRI.markUsesInDebugValueAsUndef(Value);
  MI.eraseFromParent();
  return true;
}

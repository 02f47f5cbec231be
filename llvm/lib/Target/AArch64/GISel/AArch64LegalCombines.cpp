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
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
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

/// Whether each bit is set in exactly one of the vectors \p X and \p Y.
static bool areComplements(Register X, Register Y,
                           const MachineRegisterInfo &MRI) {
  // -c is ~(c - 1).
  Register C;
  if (mi_match(X, MRI, m_GSub(m_SpecificICstSplat(0), m_Reg(C))))
    return mi_match(Y, MRI, m_GAdd(m_SpecificReg(C), m_SpecificICstSplat(-1)));
  if (!MRI.getType(X).isVector())
    return false;
  auto XLanes = getConstantLanes(X, MRI), YLanes = getConstantLanes(Y, MRI);
  return !XLanes.empty() &&
         llvm::equal(XLanes, YLanes,
                     [](const APInt &A, const APInt &B) { return A == ~B; });
}

// (x & m) | (y & ~m) is a bit select, and if a shift of y clears just m, it is
// a shift and insert.
static bool mergeBits(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  LLT Ty = MRI.getType(Dst);
  if (!Ty.isFixedVector())
    return false;
  unsigned Size = Ty.getScalarSizeInBits();
  for (unsigned Idx : {1, 2}) {
    const auto *And = getOpcodeDef<GAnd>(MI.getOperand(Idx).getReg(), MRI);
    if (!And || !MRI.hasOneNonDBGUse(And->getReg(0)))
      continue;
    const MachineInstr *Other = MRI.getVRegDef(MI.getOperand(3 - Idx).getReg());
    if (isa<GAnd>(Other)) {
      for (unsigned Mask : {1, 2})
        for (unsigned OtherMask : {1, 2})
          if (areComplements(And->getReg(Mask),
                             Other->getOperand(OtherMask).getReg(), MRI)) {
            B.buildInstr(AArch64::G_BSP, {Dst},
                         {And->getReg(Mask), And->getReg(3 - Mask),
                          Other->getOperand(3 - OtherMask)});
            return true;
          }
      continue;
    }
    bool IsLeft = Other->getOpcode() == G_SHL;
    if (!IsLeft && Other->getOpcode() != G_LSHR)
      continue;
    auto Amount = getIConstantSplatVal(Other->getOperand(2).getReg(), MRI);
    if (!Amount || Amount->isZero() || Amount->uge(Size))
      continue;
    int64_t Count = Amount->getZExtValue();
    if (getIConstantSplatVal(And->getRHSReg(), MRI) !=
        (IsLeft ? APInt::getLowBitsSet(Size, Count)
                : APInt::getHighBitsSet(Size, Count)))
      continue;
    B.buildInstr(IsLeft ? AArch64::G_SLI : AArch64::G_SRI, {Dst},
                 {And->getLHSReg(), Other->getOperand(1), Count});
    return true;
  }
  return false;
}

// The legalizer extends and splits constant vectors like any other.
static bool resizeConstant(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  LLT Ty = MRI.getType(MI.getOperand(0).getReg());
  if (!Ty.isFixedVector() || Ty.getSizeInBits() < 64)
    return false;
  Register Constant = MI.getOperand(MI.getNumDefs()).getReg();
  if (!MRI.getType(Constant).isVector())
    return false;
  auto Lanes = getConstantLanes(Constant, MRI);
  if (Lanes.size() != Ty.getNumElements() * MI.getNumDefs())
    return false;
  for (APInt &Lane : Lanes)
    Lane = MI.getOpcode() == G_SEXT ? Lane.sext(Ty.getScalarSizeInBits())
                                    : Lane.zext(Ty.getScalarSizeInBits());
  for (auto [Idx, Def] : enumerate(MI.defs()))
    B.buildBuildVectorConstant(
        Def,
        ArrayRef(Lanes).slice(Idx * Ty.getNumElements(), Ty.getNumElements()));
  return true;
}

// Narrow the scalar, not the vector that repeats it.
static bool truncateSplat(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, Ty, Src, WideTy] = MI.getFirst2RegLLTs();
  const auto *Vector = getOpcodeDef<GBuildVector>(Src, *B.getMRI());
  if (!Vector || Ty.getSizeInBits() != 64 ||
      !all_equal(
          map_range(Vector->uses(), std::mem_fn(&MachineOperand::getReg))))
    return false;
  B.buildSplatBuildVector(
      Dst, B.buildTrunc(Ty.getElementType(), Vector->getSourceReg(0)));
  return true;
}

// A comparison fills its lanes already. If the extensions on the way from it
// copy the sign, so does the last of them.
static bool extendMask(MachineInstr &MI, const CombinerHelper &Helper) {
  MachineIRBuilder &B = Helper.getBuilder();
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Src] = MI.getFirst2Regs();
  if (!MRI.getType(Dst).isFixedVector())
    return false;
  SmallVector<MachineInstr *, 4> Extensions;
  MachineInstr *Def = getDefIgnoringCopies(Src, MRI);
  while (is_contained({G_ANYEXT, G_SEXT, G_TRUNC}, Def->getOpcode()) ||
         (isa<GUnmerge>(Def) &&
          MRI.getType(cast<GUnmerge>(Def)->getSourceReg()).isVector())) {
    if (Def->getOpcode() == G_ANYEXT)
      Extensions.push_back(Def);
    Def =
        getDefIgnoringCopies(Def->getOperand(Def->getNumDefs()).getReg(), MRI);
  }
  if (!isa<GAnyCmp>(Def))
    return false;
  for (MachineInstr *Extension : Extensions)
    Helper.replaceOpcodeWith(*Extension, G_SEXT);
  B.buildCopy(Dst, Src);
  return true;
}

/// Collect the XORs that the tree of ORs behind \p Reg combines.
static bool
collectDifferences(Register Reg, const MachineRegisterInfo &MRI,
                   SmallVectorImpl<const GLogicalBinOp *> &Differences,
                   unsigned Depth = 0) {
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  if (!MRI.hasOneNonDBGUse(Reg) || Depth > 5)
    return false;
  if (Def->getOpcode() == G_XOR) {
    Differences.push_back(cast<GLogicalBinOp>(Def));
    return true;
  }
  return isa<GOr>(Def) && all_of(Def->uses(), [&](const MachineOperand &MO) {
           return collectDifferences(MO.getReg(), MRI, Differences, Depth + 1);
         });
}

// (a ^ b) | (c ^ d) == 0, as memcmp has it, is a chain of CCMPs.
static bool compareInChain(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  const auto &Cmp = cast<GICmp>(MI);
  LLT Ty = MRI.getType(Cmp.getReg(0));
  SmallVector<const GLogicalBinOp *> Differences;
  // The selector follows a chain only so far.
  if (!Ty.isScalar() || !CmpInst::isEquality(Cmp.getCond()) ||
      !mi_match(Cmp.getRHSReg(), MRI, m_ZeroInt()) ||
      !collectDifferences(Cmp.getLHSReg(), MRI, Differences) ||
      Differences.size() < 2 || Differences.size() > 8)
    return false;
  Register Result;
  for (const GLogicalBinOp *Xor : Differences) {
    auto Next =
        B.buildICmp(Cmp.getCond(), Ty, Xor->getLHSReg(), Xor->getRHSReg());
    if (Result)
      Next = B.buildInstr(Cmp.getCond() == CmpInst::ICMP_EQ ? G_AND : G_OR,
                          {Ty}, {Result, Next});
    Result = Next.getReg(0);
  }
  B.buildCopy(Cmp.getReg(0), Result);
  return true;
}

// dot(0, x, y) + z = dot(z, x, y).
static bool accumulateDotProduct(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  for (unsigned Idx : {1, 2}) {
    Register Sum = MI.getOperand(Idx).getReg();
    const MachineInstr *Dot = MRI.getVRegDef(Sum);
    if (is_contained({AArch64::G_UDOT, AArch64::G_SDOT, AArch64::G_USDOT},
                     Dot->getOpcode()) &&
        MRI.hasOneNonDBGUse(Sum) &&
        isBuildVectorAllZeros(*MRI.getVRegDef(Dot->getOperand(1).getReg()),
                              MRI)) {
      B.buildInstr(
          Dot->getOpcode(), {MI.getOperand(0)},
          {MI.getOperand(3 - Idx), Dot->getOperand(2), Dot->getOperand(3)});
      return true;
    }
  }
  return false;
}

// A vector compares with zero for free: x < 1 is x <= 0.
static bool compareWithZero(MachineInstr &MI, MachineIRBuilder &B) {
  const auto &Cmp = cast<GICmp>(MI);
  LLT Ty = B.getMRI()->getType(Cmp.getRHSReg());
  if (Cmp.getCond() != CmpInst::ICMP_SLT || !Ty.isFixedVector() ||
      !mi_match(Cmp.getRHSReg(), *B.getMRI(), m_SpecificICstSplat(1)))
    return false;
  B.buildICmp(CmpInst::ICMP_SLE, Cmp.getReg(0), Cmp.getLHSReg(),
              B.buildConstant(Ty, 0));
  return true;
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

static bool buildBetter(MachineInstr &MI, const CombinerHelper &Helper) {
  MachineIRBuilder &B = Helper.getBuilder();
  B.setInstrAndDebugLoc(MI);
  switch (MI.getOpcode()) {
  case G_ANYEXT:
  case G_SEXT:
  case G_ZEXT:
  case G_UNMERGE_VALUES:
    return resizeConstant(MI, B);
  case G_TRUNC:
    return truncateSplat(MI, B);
  case G_SEXT_INREG:
    return extendMask(MI, Helper);
  case G_ADD:
    return chainMultiplyAdds(MI, B) || accumulateDotProduct(MI, B);
  case G_ICMP:
    return testClearedBits(MI, B) || compareWithZero(MI, B) ||
           compareInChain(MI, B);
  case G_OR:
    return mergeBits(MI, B);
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
  if (!buildBetter(MI, Helper))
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

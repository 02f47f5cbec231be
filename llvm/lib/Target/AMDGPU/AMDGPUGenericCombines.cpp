//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// One function for each identity, and a dispatch for each combiner.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUGenericCombines.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GISelChangeObserver.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;
using AMDGPU::GenericCombines;

static constexpr LLT Bool = LLT::scalar(1);
static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT S64 = LLT::scalar(64);

GenericCombines::GenericCombines(MachineInstr &MI, MachineIRBuilder &B,
                                 GISelValueTracking &VT)
    : MI(MI), B(B), VT(VT), MRI(*B.getMRI()),
      ST(B.getMF().getSubtarget<GCNSubtarget>()) {
  B.setInstrAndDebugLoc(MI);
}

/// Load only the words of a vector that hold the lanes in use.
bool GenericCombines::narrowLoad() {
  auto &Unmerge = cast<GUnmerge>(MI);
  auto *Load = getOnlyUsed<GLoad>(Unmerge.getSourceReg());
  LLT LaneTy = getType();
  unsigned LaneSize = LaneTy.getSizeInBits();
  if (!Load || !Load->isSimple() || LaneSize < 8 || !isPowerOf2_32(LaneSize) ||
      MRI.getType(Load->getDstReg()).getScalarType() != LaneTy)
    return false;

  unsigned Begin = 0, End = Unmerge.getNumDefs();
  while (Begin != End && MRI.use_nodbg_empty(getReg(Begin)))
    ++Begin;
  while (Begin != End && MRI.use_nodbg_empty(getReg(End - 1)))
    --End;
  if (Begin == End)
    return false;
  unsigned LanesPerWord = divideCeil(32, LaneSize);
  Begin = alignDown(Begin, LanesPerWord);
  unsigned NumLanes = PowerOf2Ceil(alignTo(End - Begin, LanesPerWord));
  if (NumLanes >= Unmerge.getNumDefs() ||
      Begin + NumLanes > Unmerge.getNumDefs())
    return false;

  unsigned Offset = Begin * LaneSize / 8;
  B.setInstrAndDebugLoc(*Load);
  auto Narrow =
      B.buildLoadFromOffset(withLanes(LaneTy, NumLanes), Load->getPointerReg(),
                            Load->getMMO(), Offset);
  SmallVector<Register, 8> Lanes = buildLanes(B, Narrow.getReg(0));
  B.setInstrAndDebugLoc(MI);
  for (unsigned I : seq(Unmerge.getNumDefs())) {
    if (I >= Begin && I < Begin + NumLanes)
      B.buildCopy(getReg(I), Lanes[I - Begin]);
    else
      B.buildUndef(getReg(I));
  }
  return replaced();
}

/// mul (sext a), (sext b) -> mad_i64_i32 a, b, 0, and likewise unsigned.
bool GenericCombines::formWideningMultiply() {
  if (getType() != S64 || !ST.hasMad64_32())
    return false;
  // Where the scalar unit has a whole multiply, only an addition is gained.
  const MachineInstr *User = MRI.getOneNonDBGUser(getReg(0));
  if (ST.hasScalarSMulU64() && !(User && User->getOpcode() == G_ADD))
    return false;
  auto IsUnsigned = [&](unsigned I) {
    return VT.getKnownBits(getReg(I)).countMaxActiveBits() <= 32;
  };
  auto IsSigned = [&](unsigned I) {
    return VT.computeNumSignBits(getReg(I)) > 32;
  };
  bool Unsigned = IsUnsigned(1) && IsUnsigned(2);
  if (!Unsigned && !(IsSigned(1) && IsSigned(2)))
    return false;
  B.buildInstr(Unsigned ? AMDGPU::G_AMDGPU_MAD_U64_U32
                        : AMDGPU::G_AMDGPU_MAD_I64_I32,
               {getReg(0), Bool},
               {B.buildTrunc(S32, getReg(1)), B.buildTrunc(S32, getReg(2)),
                B.buildConstant(S64, 0)});
  return replaced();
}

/// add (mad a, b, 0), c -> mad a, b, c
bool GenericCombines::accumulateProduct() {
  if (getType().isVector())
    return false;
  for (unsigned I : {1, 2}) {
    MachineInstr *Mad = getOnlyUsed(getReg(I));
    if (!Mad || Mad->getOperand(0).getReg() != getReg(I) ||
        (Mad->getOpcode() != AMDGPU::G_AMDGPU_MAD_U64_U32 &&
         Mad->getOpcode() != AMDGPU::G_AMDGPU_MAD_I64_I32) ||
        Mad->getParent() != MI.getParent() ||
        !MRI.use_nodbg_empty(Mad->getOperand(1).getReg()) ||
        !mi_match(Mad->getOperand(4).getReg(), MRI, m_ZeroInt()))
      continue;
    auto Sum = B.buildInstr(Mad->getOpcode(), {S64, Bool},
                            {Mad->getOperand(2), Mad->getOperand(3),
                             B.buildCast(S64, getReg(3 - I))});
    B.buildCast(getReg(0), Sum.getReg(0));
    return replaced();
  }
  return false;
}

/// srem x, 2^k -> x - ((x + (x < 0 ? 2^k - 1 : 0)) & -2^k)
bool GenericCombines::lowerSRemByPowerOfTwo() {
  APInt Divisor;
  if (!mi_match(getReg(2), MRI, m_ICstOrSplat(Divisor)) ||
      !Divisor.isPowerOf2() || Divisor.isOne())
    return false;
  LLT Ty = getType();
  unsigned Size = Ty.getScalarSizeInBits();
  auto Sign = B.buildAShr(Ty, getReg(1), B.buildConstant(Ty, Size - 1));
  auto Bias = B.buildAnd(Ty, Sign, B.buildConstant(Ty, Divisor - 1));
  auto Biased = B.buildAdd(Ty, getReg(1), Bias);
  B.buildSub(getReg(0), getReg(1),
             B.buildAnd(Ty, Biased, B.buildConstant(Ty, -Divisor)));
  return replaced();
}

/// a < c || b < c -> min(a, b) < c, and the other orders and connectives.
bool GenericCombines::mergeComparisons() {
  auto *First = getOnlyUsed<GICmp>(getReg(1));
  auto *Second = getOnlyUsed<GICmp>(getReg(2));
  if (!First || !Second || MRI.getType(First->getLHSReg()) != S32 ||
      ICmpInst::isEquality(First->getCond()))
    return false;

  // The comparison with the shared operand on the right.
  auto Orient = [](const GICmp &Cmp, Register Shared) {
    return Cmp.getRHSReg() == Shared
               ? std::pair(Cmp.getCond(), Cmp.getLHSReg())
               : std::pair(CmpInst::getSwappedPredicate(Cmp.getCond()),
                           Cmp.getRHSReg());
  };
  for (Register Shared : {First->getRHSReg(), First->getLHSReg()}) {
    if (Shared != Second->getLHSReg() && Shared != Second->getRHSReg())
      continue;
    auto [Pred, X] = Orient(*First, Shared);
    auto [SecondPred, Y] = Orient(*Second, Shared);
    if (Pred != SecondPred)
      continue;
    bool IsLess = ICmpInst::isLT(Pred) || ICmpInst::isLE(Pred);
    unsigned Min = ICmpInst::isSigned(Pred) ? G_SMIN : G_UMIN;
    unsigned Opcode =
        IsLess == (MI.getOpcode() == G_OR) ? Min : getInverseGMinMaxOpcode(Min);
    B.buildICmp(Pred, getReg(0), B.buildInstr(Opcode, {S32}, {X, Y}), Shared);
    return replaced();
  }
  return false;
}

/// select (a < b), a, b -> min a, b. The generic rule leaves a comparison with
/// other uses alone, but a min costs no more than the select.
bool GenericCombines::formMinMax() {
  auto *Cmp = dyn_cast<GICmp>(MRI.getVRegDef(getReg(1)));
  if (!Cmp || !getType().isScalar() || getType().getSizeInBits() > 32 ||
      ICmpInst::isEquality(Cmp->getCond()))
    return false;
  std::pair Compared(Cmp->getLHSReg(), Cmp->getRHSReg());
  bool IsSwapped = Compared == std::pair(getReg(3), getReg(2));
  if (!IsSwapped && Compared != std::pair(getReg(2), getReg(3)))
    return false;
  CmpInst::Predicate Pred = Cmp->getCond();
  bool IsLess = ICmpInst::isLT(Pred) || ICmpInst::isLE(Pred);
  unsigned Min = ICmpInst::isSigned(Pred) ? G_SMIN : G_UMIN;
  B.buildInstr(IsLess != IsSwapped ? Min : getInverseGMinMaxOpcode(Min),
               {getReg(0)}, {getReg(2), getReg(3)});
  return replaced();
}

/// A 64-bit and, or or xor is done by halves if its constant makes one trivial.
bool GenericCombines::splitLogicWithConstant() {
  std::optional<APInt> Mask = getIConstantVRegVal(getReg(2), MRI);
  if (getType() != S64 || !Mask)
    return false;
  APInt Masks[] = {Mask->trunc(32), Mask->extractBits(32, 32)};
  if (none_of(Masks, [&](const APInt &Half) {
        return Half.isZero() || (Half.isAllOnes() && MI.getOpcode() != G_XOR);
      }))
    return false;
  SmallVector<Register, 8> Halves = buildParts(B, S32, getReg(1));
  for (auto [Half, Bits] : zip_equal(Halves, Masks))
    Half =
        B.buildInstr(MI.getOpcode(), {S32}, {Half, B.buildConstant(S32, Bits)})
            .getReg(0);
  B.buildMergeLikeInstr(getReg(0), Halves);
  return replaced();
}

/// select c, k, x -> select !c, x, k. The short encoding of v_cndmask takes a
/// constant only for false.
bool GenericCombines::putConstantInFalseArm() {
  auto *Cmp = getOnlyUsed<GAnyCmp>(getReg(1));
  auto IsConstant = [&](unsigned I) {
    return getAnyConstantVRegValWithLookThrough(getReg(I), MRI).has_value();
  };
  if (!Cmp || Cmp->getParent() != MI.getParent() || !IsConstant(2) ||
      IsConstant(3))
    return false;
  auto Inverse = B.buildInstr(Cmp->getOpcode(), {Bool},
                              {CmpInst::getInversePredicate(Cmp->getCond()),
                               Cmp->getLHSReg(), Cmp->getRHSReg()},
                              Cmp->getFlags());
  B.buildSelect(getReg(0), Inverse, getReg(3), getReg(2), MI.getFlags());
  return replaced();
}

/// (fneg x) * k -> x * -k. An instruction with a literal has no modifiers.
bool GenericCombines::negateConstantFactor() {
  Register X;
  const ConstantFP *Factor = getConstantFPVRegVal(getReg(2), MRI);
  if (!Factor || !mi_match(getReg(1), MRI, m_GFNeg(m_Reg(X))) ||
      ST.getInstrInfo()->isInlineConstant(Factor->getValueAPF()))
    return false;
  SmallVector<SrcOp, 3> Srcs = {
      X, B.buildFConstant(getType(), neg(Factor->getValueAPF()))};
  if (MI.getNumExplicitOperands() == 4)
    Srcs.push_back(getReg(3));
  B.buildInstr(MI.getOpcode(), {getReg(0)}, Srcs, MI.getFlags());
  return replaced();
}

/// A packed f32 operation with one lane in use keeps the other's inputs alive.
bool GenericCombines::scalarizeOnlyUsedLane() {
  Register Pair = cast<GUnmerge>(MI).getSourceReg();
  MachineInstr *Op = getOnlyUsed(Pair);
  if (!Op || MRI.getType(Pair) != LLT::fixed_vector(2, 32) ||
      getType() != S32 ||
      !is_contained({G_FADD, G_FMUL, G_FMA, G_FCANONICALIZE},
                    Op->getOpcode()) ||
      MRI.use_nodbg_empty(getReg(0)) == MRI.use_nodbg_empty(getReg(1)))
    return false;
  unsigned Lane = MRI.use_nodbg_empty(getReg(0));
  SmallVector<SrcOp, 3> Srcs;
  B.setInstrAndDebugLoc(*Op);
  for (const MachineOperand &Src : Op->explicit_uses())
    Srcs.push_back(B.buildUnmerge(S32, Src).getReg(Lane));
  B.buildInstr(Op->getOpcode(), {getReg(Lane)}, Srcs, Op->getFlags());
  B.buildUndef(getReg(1 - Lane));
  return replaced();
}

/// A 24-bit multiplication ignores how its operands were extended.
bool GenericCombines::simplifyMul24Operands() {
  auto &Call = cast<GIntrinsic>(MI);
  if (!is_contained({Intrinsic::amdgcn_mul_i24, Intrinsic::amdgcn_mul_u24,
                     Intrinsic::amdgcn_mulhi_i24, Intrinsic::amdgcn_mulhi_u24},
                    Call.getIntrinsicID()))
    return false;
  auto Strip = [&](Register Reg) {
    const MachineInstr *Def = MRI.getVRegDef(Reg);
    APInt Mask;
    if ((Def->getOpcode() == G_SEXT_INREG &&
         Def->getOperand(2).getImm() >= 24) ||
        (mi_match(Reg, MRI, m_GAnd(m_Reg(), m_ICst(Mask))) &&
         getIConstantVRegVal(Def->getOperand(2).getReg(), MRI) &&
         Mask.countr_one() >= 24))
      return Def->getOperand(1).getReg();
    return Reg;
  };
  Register LHS = Strip(getReg(2)), RHS = Strip(getReg(3));
  if (LHS == getReg(2) && RHS == getReg(3))
    return false;
  B.buildIntrinsic(Call.getIntrinsicID(), getReg(0)).addUse(LHS).addUse(RHS);
  return replaced();
}

bool AMDGPU::combineSelect(MachineInstr &MI, const CombinerHelper &Helper) {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  auto &Select = cast<GSelect>(MI);
  auto True = getIConstantVRegValWithLookThrough(Select.getTrueReg(), MRI);
  auto False = getIConstantVRegValWithLookThrough(Select.getFalseReg(), MRI);
  // An extended condition is the same instruction, and easier to reason about.
  if (True && False && True->Value.getBitWidth() > 1 &&
      !(False->Value.isZero() &&
        (True->Value.isOne() || True->Value.isAllOnes())))
    return false;
  BuildFnTy Build;
  if (!Helper.matchSelect(MI, Build))
    return false;
  Helper.applyBuildFn(MI, Build);
  return true;
}

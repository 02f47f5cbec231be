//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Forms NEON operations from generic ones.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64Subtarget.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;

static std::optional<APInt> getSplat(Register Reg,
                                     const MachineRegisterInfo &MRI) {
  return isConstantOrConstantSplatVector(*MRI.getVRegDef(Reg), MRI);
}

// trunc((x + (1 << (n - 1))) >> n) = rshrn(x, n). The carry that the addition
// loses would be truncated anyway.
static bool formRoundingNarrow(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Ty, Src, WideTy] = MI.getFirst2RegLLTs();
  unsigned Size = Ty.getScalarSizeInBits();
  Register X, Half, Count;
  auto Sum = m_OneNonDBGUse(m_GAdd(m_Reg(X), m_Reg(Half)));
  if (!is_contained({8u, 16u, 32u}, Size) || Ty.getSizeInBits() % 64 ||
      WideTy.getScalarSizeInBits() != 2 * Size || !MRI.hasOneNonDBGUse(Src) ||
      !mi_match(
          Src, MRI,
          m_any_of(m_GLShr(Sum, m_Reg(Count)), m_GAShr(Sum, m_Reg(Count)))))
    return false;
  std::optional<APInt> Amount = getSplat(Count, MRI);
  if (!Amount || Amount->isZero() || Amount->ugt(Size) ||
      getSplat(Half, MRI) != uint64_t(1) << (Amount->getZExtValue() - 1))
    return false;

  LLT PartTy = withLanes(Ty, 64 / Size);
  buildInParts(B, Dst, {X}, 64 / Size, [&](ArrayRef<Register> Parts) {
    return B.buildIntrinsic(Intrinsic::aarch64_neon_rshrn, {PartTy})
        .addUse(Parts[0])
        .addImm(Amount->getZExtValue())
        .getReg(0);
  });
  return true;
}

// Load a vector of under 64 bits into one lane, and extend the whole register.
static bool extendShortLoad(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Ty, Src, ShortTy] = MI.getFirst2RegLLTs();
  auto *Load = dyn_cast<GLoad>(MRI.getVRegDef(Src));
  unsigned LaneSize = ShortTy.getScalarSizeInBits();
  unsigned Size = ShortTy.getSizeInBits();
  if (!Load || !Load->isSimple() || !MRI.hasOneNonDBGUse(Src) ||
      Load->getMMO().getMemoryType() != ShortTy || LaneSize < 8 ||
      (Size != 16 && Size != 32) || Ty.getSizeInBits() < 64 ||
      !isPowerOf2_32(Ty.getScalarSizeInBits()))
    return false;

  B.setInstrAndDebugLoc(*Load);
  LLT BitsTy = LLT::scalar(Size), LanesTy = LLT::fixed_vector(64 / Size, Size);
  auto Bits =
      B.buildLoad(BitsTy, Load->getPointerReg(),
                  *B.getMF().getMachineMemOperand(&Load->getMMO(), 0, BitsTy));
  B.setInstrAndDebugLoc(MI);
  auto Lanes = B.buildInsertVectorElement(LanesTy, B.buildUndef(LanesTy), Bits,
                                          B.buildConstant(LLT::scalar(64), 0));
  Register Value =
      B.buildBitcast(withLanes(ShortTy, 64 / LaneSize), Lanes).getReg(0);
  for (; LaneSize * Ty.getNumElements() < 64; LaneSize *= 2) {
    LLT WideTy = LLT::fixed_vector(64 / LaneSize, 2 * LaneSize);
    auto Wide = B.buildInstr(MI.getOpcode(), {WideTy}, {Value});
    Value = B.buildUnmerge(WideTy.divide(2), Wide).getReg(0);
  }
  B.buildExtOrTrunc(MI.getOpcode(), Dst, Value);
  return true;
}

// C's vcombine joins two vectors by way of <1 x i64>, which is a scalar here.
static bool concatenateHalves(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Halves[2];
  if (MRI.getType(MI.getOperand(0).getReg()) != LLT::fixed_vector(2, 64))
    return false;
  for (auto [Idx, Half] : enumerate(Halves))
    if (!mi_match(MI.getOperand(Idx + 1).getReg(), MRI,
                  m_GBitcast(m_Reg(Half))))
      return false;
  LLT HalfTy = MRI.getType(Halves[1]);
  if (HalfTy != MRI.getType(Halves[0]) || HalfTy.getScalarSizeInBits() < 8)
    return false;
  B.buildBitcast(MI.getOperand(0),
                 B.buildConcatVectors(HalfTy.multiplyElements(2), Halves));
  return true;
}

// NEON's shifts by a register go right for a negative amount.
static bool shiftByConstant(MachineInstr &MI, MachineIRBuilder &B) {
  Intrinsic::ID ID = cast<GIntrinsic>(MI).getIntrinsicID();
  bool IsSigned =
      ID == Intrinsic::aarch64_neon_sshl || ID == Intrinsic::aarch64_neon_srshl;
  bool Rounds = ID == Intrinsic::aarch64_neon_urshl ||
                ID == Intrinsic::aarch64_neon_srshl;
  if (!IsSigned && !Rounds && ID != Intrinsic::aarch64_neon_ushl)
    return false;
  Register Dst = MI.getOperand(0).getReg(), Src = MI.getOperand(2).getReg();
  LLT Ty = B.getMRI()->getType(Dst);
  std::optional<APInt> Splat = getSplat(MI.getOperand(3).getReg(), *B.getMRI());
  if (!Splat || Splat->abs().uge(Ty.getScalarSizeInBits()))
    return false;

  int64_t Amount = Splat->getSExtValue();
  if (Amount == 0)
    B.buildCopy(Dst, Src);
  else if (Amount > 0)
    B.buildShl(Dst, Src, B.buildConstant(Ty, Amount));
  else if (Rounds)
    B.buildInstr(IsSigned ? AArch64::G_SRSHR_I : AArch64::G_URSHR_I, {Dst},
                 {Src, -Amount});
  else
    B.buildInstr(IsSigned ? G_ASHR : G_LSHR, {Dst},
                 {Src, B.buildConstant(Ty, -Amount)});
  return true;
}

static bool buildBetterVector(MachineInstr &MI, MachineIRBuilder &B) {
  switch (MI.getOpcode()) {
  case G_TRUNC:
    return formRoundingNarrow(MI, B);
  case G_ZEXT:
  case G_SEXT:
  case G_ANYEXT:
    return extendShortLoad(MI, B);
  case G_BUILD_VECTOR:
    return concatenateHalves(MI, B);
  case G_INTRINSIC:
    return shiftByConstant(MI, B);
  default:
    return false;
  }
}

bool AArch64GISel::combineVector(MachineInstr &MI,
                                 const CombinerHelper &Helper) {
  MachineIRBuilder &B = Helper.getBuilder();
  if (MI.getNumDefs() != 1 ||
      !B.getMRI()->getType(MI.getOperand(0).getReg()).isFixedVector() ||
      !B.getMF().getSubtarget<AArch64Subtarget>().hasNEON() ||
      B.getDataLayout().isBigEndian())
    return false;
  B.setInstrAndDebugLoc(MI);
  if (!buildBetterVector(MI, B))
    return false;
  MI.eraseFromParent();
  return true;
}

bool AArch64GISel::widenShuffleLanes(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, Ty, First, SrcTy] = MI.getFirst2RegLLTs();
  SmallVector<int, 8> Mask;
  if (Ty != SrcTy || Ty.getNumElements() < 4 ||
      !widenShuffleMaskElts(cast<GShuffleVector>(MI).getMask(), Mask))
    return false;
  B.setInstrAndDebugLoc(MI);
  LLT WideTy = LLT::fixed_vector(Mask.size(), 2 * Ty.getScalarSizeInBits());
  auto Widen = [&](Register Src) {
    return getOpcodeDef<GImplicitDef>(Src, *B.getMRI())
               ? B.buildUndef(WideTy)
               : B.buildBitcast(WideTy, Src);
  };
  auto Left = Widen(First), Right = Widen(MI.getOperand(2).getReg());
  B.buildBitcast(Dst, B.buildShuffleVector(WideTy, Left, Right, Mask));
  MI.eraseFromParent();
  return true;
}

/// The 32 bits that the constant vector \p Reg repeats, if any.
static std::optional<uint32_t> getRepeatedWord(Register Reg,
                                               const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = getDefIgnoringCopies(Reg, MRI);
  if (Def->getOpcode() != AArch64::G_DUP && !isa<GBuildVector>(Def))
    return std::nullopt;
  LLT Ty = MRI.getType(Reg);
  unsigned LaneSize = Ty.getScalarSizeInBits();
  APInt Bits = APInt::getZero(Ty.getSizeInBits());
  for (unsigned Lane : seq<unsigned>(Ty.getNumElements())) {
    unsigned Idx = isa<GBuildVector>(Def) ? Lane + 1 : 1;
    auto Value = getAnyConstantVRegValWithLookThrough(
        Def->getOperand(Idx).getReg(), MRI);
    if (!Value)
      return std::nullopt;
    Bits.insertBits(Value->Value.trunc(LaneSize), Lane * LaneSize);
  }
  if (!Bits.isSplat(32))
    return std::nullopt;
  return Bits.extractBitsAsZExtValue(32, 0);
}

bool AArch64GISel::selectVectorLogicalImmediate(MachineInstr &MI,
                                                MachineIRBuilder &B) {
  static constexpr unsigned Opcodes[2][2][2] = {
      {{AArch64::ORRv2i32, AArch64::ORRv4i32},
       {AArch64::ORRv4i16, AArch64::ORRv8i16}},
      {{AArch64::BICv2i32, AArch64::BICv4i32},
       {AArch64::BICv4i16, AArch64::BICv8i16}}};
  auto [Dst, Src, Constant] = MI.getFirst3Regs();
  std::optional<uint32_t> Word = getRepeatedWord(Constant, *B.getMRI());
  if (!Word)
    return false;

  // The immediate is one byte of each word or of each halfword.
  bool Clears = MI.getOpcode() == G_AND;
  uint32_t Bits = Clears ? ~*Word : *Word;
  bool InHalves = Bits >> 16 == (Bits & 0xffff);
  if (InHalves)
    Bits &= 0xffff;
  unsigned Shift = alignDown(countr_zero(Bits), 8);
  if (!Bits || !isUInt<8>(Bits >> Shift))
    return false;

  bool IsWide = B.getMRI()->getType(Dst).getSizeInBits() == 128;
  auto New = B.buildInstr(Opcodes[Clears][InHalves][IsWide], {Dst}, {Src})
                 .addImm(Bits >> Shift)
                 .addImm(Shift);
  const TargetSubtargetInfo &ST = B.getMF().getSubtarget();
  MI.eraseFromParent();
  return New.constrainAllUses(B.getTII(), *ST.getRegisterInfo(),
                              *ST.getRegBankInfo());
}

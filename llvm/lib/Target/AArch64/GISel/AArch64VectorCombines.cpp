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
#include "AArch64SpecialOps.h"
#include "AArch64Subtarget.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/GlobalISel/CombinerHelper.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace llvm;
using namespace AArch64GISel;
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

/// The load behind \p Reg, if that is a vector of 16 or 32 bits with one use.
static GLoad *getShortLoad(Register Reg, const MachineRegisterInfo &MRI) {
  auto *Load = dyn_cast<GLoad>(MRI.getVRegDef(Reg));
  LLT Ty = MRI.getType(Reg);
  return Load && Load->isSimple() && MRI.hasOneNonDBGUse(Reg) &&
                 Load->getMMO().getMemoryType() == Ty && Ty.isVector() &&
                 !Ty.isPointerVector() && Ty.getScalarSizeInBits() >= 8 &&
                 (Ty.getSizeInBits() == 16 || Ty.getSizeInBits() == 32)
             ? Load
             : nullptr;
}

static Register loadAsScalar(GLoad &Load, MachineIRBuilder &B) {
  B.setInstrAndDebugLoc(Load);
  LLT Ty = LLT::scalar(Load.getMemSizeInBits().getValue());
  return B
      .buildLoad(Ty, Load.getPointerReg(),
                 *B.getMF().getMachineMemOperand(&Load.getMMO(), 0, Ty))
      .getReg(0);
}

// Load each vector of under 64 bits into one lane of the whole.
static bool concatenateShortLoads(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Ty, First, ShortTy] = MI.getFirst2RegLLTs();
  if (Ty.getSizeInBits() % 64 || !getShortLoad(First, MRI) ||
      !all_of(MI.uses(), [&](const MachineOperand &MO) {
        return getShortLoad(MO.getReg(), MRI) ||
               getOpcodeDef<GImplicitDef>(MO.getReg(), MRI);
      }))
    return false;
  LLT LaneTy = LLT::scalar(ShortTy.getSizeInBits());
  Register Undef = B.buildUndef(LaneTy).getReg(0);
  SmallVector<Register, 8> Lanes;
  for (const MachineOperand &MO : MI.uses()) {
    GLoad *Load = getShortLoad(MO.getReg(), MRI);
    Lanes.push_back(Load ? loadAsScalar(*Load, B) : Undef);
  }
  B.setInstrAndDebugLoc(MI);
  B.buildBitcast(Dst,
                 B.buildBuildVector(withLanes(LaneTy, Lanes.size()), Lanes));
  return true;
}

// Load a vector of under 64 bits into one lane, and extend the whole register.
static bool extendShortLoad(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, Ty, Src, ShortTy] = MI.getFirst2RegLLTs();
  GLoad *Load = getShortLoad(Src, *B.getMRI());
  if (!Load || Ty.getSizeInBits() < 64 ||
      !isPowerOf2_32(Ty.getScalarSizeInBits()))
    return false;

  unsigned LaneSize = ShortTy.getScalarSizeInBits();
  unsigned Size = ShortTy.getSizeInBits();
  LLT LanesTy = LLT::fixed_vector(64 / Size, Size);
  Register Bits = loadAsScalar(*Load, B);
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
  else if (Rounds && Ty.isScalar())
    buildOnClasses(B, IsSigned ? AArch64::SRSHRd : AArch64::URSHRd, Dst,
                   {reg(Src), imm(-Amount)});
  else if (Rounds)
    B.buildInstr(IsSigned ? AArch64::G_SRSHR_I : AArch64::G_URSHR_I, {Dst},
                 {Src, -Amount});
  else
    B.buildInstr(IsSigned ? G_ASHR : G_LSHR, {Dst},
                 {Src, B.buildConstant(Ty, -Amount)});
  return true;
}

// SQSHL and UQSHL have forms with an immediate.
static bool saturateByConstant(MachineInstr &MI, MachineIRBuilder &B) {
#define FORMS(OP)                                                              \
  {                                                                            \
    AArch64::OP##v8i8_shift, AArch64::OP##v16i8_shift,                         \
        AArch64::OP##v4i16_shift, AArch64::OP##v8i16_shift,                    \
        AArch64::OP##v2i32_shift, AArch64::OP##v4i32_shift, AArch64::OP##d,    \
        AArch64::OP##v2i64_shift                                               \
  }
  static constexpr unsigned Opcodes[2][8] = {FORMS(UQSHL), FORMS(SQSHL)};
#undef FORMS
  Intrinsic::ID ID = cast<GIntrinsic>(MI).getIntrinsicID();
  bool IsSigned = ID == Intrinsic::aarch64_neon_sqshl;
  if (!IsSigned && ID != Intrinsic::aarch64_neon_uqshl)
    return false;
  Register Dst = MI.getOperand(0).getReg();
  LLT Ty = B.getMRI()->getType(Dst);
  unsigned Size = Ty.getScalarSizeInBits();
  std::optional<APInt> Amount =
      getSplat(MI.getOperand(3).getReg(), *B.getMRI());
  if (!Amount || Amount->uge(Size))
    return false;
  buildOnClasses(
      B, Opcodes[IsSigned][2 * Log2_32(Size / 8) + (Ty.getSizeInBits() == 128)],
      Dst, {reg(MI.getOperand(2).getReg()), imm(Amount->getZExtValue())});
  return true;
}

// The generic operation is open to the shared combines.
static bool useGenericOperation(MachineInstr &MI, MachineIRBuilder &B) {
  unsigned Opcode;
  switch (cast<GIntrinsic>(MI).getIntrinsicID()) {
    // clang-format off
  case Intrinsic::aarch64_neon_abs:    Opcode = G_ABS;       break;
  case Intrinsic::aarch64_neon_sabd:   Opcode = G_ABDS;      break;
  case Intrinsic::aarch64_neon_uabd:   Opcode = G_ABDU;      break;
  case Intrinsic::aarch64_neon_shadd:  Opcode = G_SAVGFLOOR; break;
  case Intrinsic::aarch64_neon_uhadd:  Opcode = G_UAVGFLOOR; break;
  case Intrinsic::aarch64_neon_srhadd: Opcode = G_SAVGCEIL;  break;
  case Intrinsic::aarch64_neon_urhadd: Opcode = G_UAVGCEIL;  break;
  // clang-format on
  default:
    return false;
  }
  if (!B.getMRI()->getType(MI.getOperand(0).getReg()).isVector())
    return false;
  SmallVector<SrcOp, 2> Srcs(drop_begin(MI.operands(), 2));
  B.buildInstr(Opcode, {MI.getOperand(0)}, Srcs);
  return true;
}

// smin((sext(x) * sext(y)) >> (n - 1), INT_MAX) = sext(sqdmulh(x, y)).
static bool formDoublingMultiply(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, High, Limit] = MI.getFirst3Regs();
  Register X, Y, Count;
  if (!mi_match(
          High, MRI,
          m_GAShr(m_GMul(m_GSExt(m_Reg(X)), m_GSExt(m_Reg(Y))), m_Reg(Count))))
    return false;
  LLT Ty = MRI.getType(X);
  unsigned Size = Ty.getScalarSizeInBits();
  if (Ty != MRI.getType(Y) || (Size != 16 && Size != 32) ||
      MRI.getType(Dst).getScalarSizeInBits() < 2 * Size ||
      getSplat(Count, MRI) != uint64_t(Size - 1) ||
      getSplat(Limit, MRI) != uint64_t(maxIntN(Size)))
    return false;
  LLT PartTy = withLanes(Ty, (Ty.getSizeInBits() > 64 ? 128 : 64) / Size);
  Register Narrow = MRI.createGenericVirtualRegister(Ty);
  buildInParts(B, Narrow, {X, Y}, PartTy.getNumElements(),
               [&](ArrayRef<Register> Parts) {
                 return B
                     .buildIntrinsic(Intrinsic::aarch64_neon_sqdmulh, {PartTy})
                     .addUse(Parts[0])
                     .addUse(Parts[1])
                     .getReg(0);
               });
  B.buildSExt(Dst, Narrow);
  return true;
}

// FAMIN and FAMAX propagate a NaN, which is as good as anything under nnan.
static bool formAbsoluteExtreme(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, X, Y] = MI.getFirst3Regs();
  if (!B.getMF().getSubtarget<AArch64Subtarget>().hasFAMINMAX() ||
      !MI.getFlag(MachineInstr::FmNoNans) ||
      !getOpcodeDef(G_FABS, X, *B.getMRI()) ||
      !getOpcodeDef(G_FABS, Y, *B.getMRI()))
    return false;
  B.buildInstr(MI.getOpcode() == G_FMINNUM ? G_FMINIMUM : G_FMAXIMUM, {Dst},
               {X, Y}, MI.getFlags());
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
  case G_CONCAT_VECTORS:
    return concatenateShortLoads(MI, B);
  case G_INTRINSIC:
    return shiftByConstant(MI, B) || saturateByConstant(MI, B) ||
           useGenericOperation(MI, B);
  case G_SMIN:
    return formDoublingMultiply(MI, B);
  case G_FMINNUM:
  case G_FMAXNUM:
    return formAbsoluteExtreme(MI, B);
  default:
    return false;
  }
}

bool AArch64GISel::combineVector(MachineInstr &MI,
                                 const CombinerHelper &Helper) {
  MachineIRBuilder &B = Helper.getBuilder();
  if (MI.getNumDefs() != 1)
    return false;
  // An intrinsic on <1 x i64> looks like one on a scalar.
  LLT Ty = B.getMRI()->getType(MI.getOperand(0).getReg());
  if ((!Ty.isFixedVector() &&
       (!isa<GIntrinsic>(MI) || Ty != LLT::scalar(64))) ||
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

// Lanes that are in place or zero take one AND.
static bool clearLanes(GShuffleVector &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  LLT Ty = MRI.getType(MI.getReg(0));
  int NumLanes = Ty.getNumElements();
  int Zeros = isBuildVectorAllZeros(*MRI.getVRegDef(MI.getSrc2Reg()), MRI,
                                    /*AllowUndef=*/true);
  if (Ty.isPointerVector() ||
      !isBuildVectorAllZeros(*MRI.getVRegDef(MI.getReg(1 + Zeros)), MRI,
                             /*AllowUndef=*/true))
    return false;
  SmallVector<APInt, 16> Keep;
  for (auto [Lane, Source] : enumerate(MI.getMask())) {
    bool IsZero = Source < 0 || Source / NumLanes == Zeros;
    if (!IsZero && Source % NumLanes != int(Lane))
      return false;
    Keep.push_back(APInt::getLowBitsSet(Ty.getScalarSizeInBits(),
                                        IsZero ? 0 : Ty.getScalarSizeInBits()));
  }
  B.buildAnd(MI.getReg(0), MI.getReg(2 - Zeros),
             B.buildBuildVectorConstant(Ty, Keep));
  return true;
}

// Moving two lanes is cheaper than loading the indices for a TBL.
static bool moveLanes(GShuffleVector &MI, MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(MI.getReg(0));
  int NumLanes = Ty.getNumElements();
  ArrayRef<int> Mask = MI.getMask();
  for (int Base : {0, 1}) {
    auto Misplaced =
        to_vector<4>(make_filter_range(seq(NumLanes), [&](int Lane) {
          return Mask[Lane] >= 0 && Mask[Lane] != Base * NumLanes + Lane;
        }));
    if (Misplaced.size() > 2)
      continue;
    Register Value = MI.getReg(1 + Base);
    for (int Lane : Misplaced) {
      auto Moved = B.buildExtractVectorElementConstant(
          Ty.getElementType(), MI.getReg(1 + Mask[Lane] / NumLanes),
          Mask[Lane] % NumLanes);
      Value = B.buildInsertVectorElement(Ty, Value, Moved,
                                         B.buildConstant(LLT::scalar(64), Lane))
                  .getReg(0);
    }
    B.buildCopy(MI.getReg(0), Value);
    return true;
  }
  return false;
}

bool AArch64GISel::blendShuffle(MachineInstr &MI, MachineIRBuilder &B) {
  auto &Shuffle = cast<GShuffleVector>(MI);
  auto [Dst, Ty, First, SrcTy] = MI.getFirst2RegLLTs();
  B.setInstrAndDebugLoc(MI);
  if (Ty != SrcTy || !Ty.isFixedVector() ||
      (!clearLanes(Shuffle, B) && !moveLanes(Shuffle, B)))
    return false;
  MI.eraseFromParent();
  return true;
}

/// All the bits of the vector \p Reg, if it is a constant.
static std::optional<APInt> getConstantBits(Register Reg,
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
  return Bits;
}

std::optional<AArch64GISel::LogicalImmediate>
AArch64GISel::getLogicalImmediate(const APInt &Bits, bool Clears) {
  static constexpr unsigned Opcodes[2][2][2] = {
      {{AArch64::ORRv2i32, AArch64::ORRv4i32},
       {AArch64::ORRv4i16, AArch64::ORRv8i16}},
      {{AArch64::BICv2i32, AArch64::BICv4i32},
       {AArch64::BICv4i16, AArch64::BICv8i16}}};
  // The immediate is one byte of each word or of each halfword.
  bool InHalves = Bits.isSplat(16);
  uint32_t Lane =
      (Clears ? ~Bits : Bits).extractBitsAsZExtValue(InHalves ? 16 : 32, 0);
  unsigned Shift = alignDown(countr_zero(Lane), 8);
  if (!Bits.isSplat(32) || !Lane || !isUInt<8>(Lane >> Shift))
    return std::nullopt;
  return {{Opcodes[Clears][InHalves][Bits.getBitWidth() == 128], Lane >> Shift,
           Shift}};
}

bool AArch64GISel::selectVectorLogicalImmediate(MachineInstr &MI,
                                                MachineIRBuilder &B) {
  auto [Dst, Src, Constant] = MI.getFirst3Regs();
  std::optional<APInt> Bits = getConstantBits(Constant, *B.getMRI());
  std::optional<LogicalImmediate> Form =
      Bits ? getLogicalImmediate(*Bits, MI.getOpcode() == G_AND) : std::nullopt;
  if (!Form)
    return false;
  auto New = B.buildInstr(Form->Opcode, {Dst}, {Src})
                 .addImm(Form->Byte)
                 .addImm(Form->Shift);
  const TargetSubtargetInfo &ST = B.getMF().getSubtarget();
  MI.eraseFromParent();
  return New.constrainAllUses(B.getTII(), *ST.getRegisterInfo(),
                              *ST.getRegBankInfo());
}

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

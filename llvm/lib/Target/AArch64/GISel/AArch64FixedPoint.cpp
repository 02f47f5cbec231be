//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Folds a scaling by a power of two into a conversion to or from floating
/// point.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64SpecialOps.h"
#include "AArch64Subtarget.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;
using namespace AArch64GISel;
using namespace TargetOpcode;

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
  unsigned Form = !IntTy.isVector()
                      ? 2 * (IntSize == 64) + (FloatTy == LLT::scalar(64))
                  : IntSize == 64 ? 6
                                  : 4 + (IntTy.getNumElements() == 4);
  auto Convert = buildOnClasses(B, Opcodes[ToFloat][IsSigned][Form], Dst,
                                {reg(Src), imm(FractionBits)});
  if (!B.getMF().getFunction().hasFnAttribute(Attribute::StrictFP))
    Convert.setMIFlag(MachineInstr::NoFPExcept);
  return true;
}

// fptoi(x * 2^N) converts to fixed point. Both forms saturate.
bool AArch64GISel::convertToFixedPoint(MachineInstr &MI, MachineIRBuilder &B) {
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
bool AArch64GISel::convertFromFixedPoint(MachineInstr &MI,
                                         MachineIRBuilder &B) {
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

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The hardware has two rounding modes, one for f32 and one for f64 and f16.
/// Tables of four-bit entries translate that pair to and from FLT_ROUNDS, whose
/// values 0 to 3 set both alike, and whose values from 8 on are the mixed
/// pairs.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUFPModeLowering.h"
#include "GCNSubtarget.h"
#include "SIModeRegisterDefaults.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr unsigned NumRoundingBits = 4;
/// The values 4 to 7 of FLT_ROUNDS have no place in the tables.
static constexpr unsigned FirstSkipped = 4;
static constexpr unsigned NumSkipped = 4;

static unsigned encodeLowModeBits(unsigned NumBits) {
  using namespace AMDGPU::Hwreg;
  return HwregEncoding::encode(ID_MODE, 0, NumBits);
}

static MachineInstrBuilder buildReadMode(MachineIRBuilder &B,
                                         unsigned NumBits) {
  return B.buildIntrinsic(Intrinsic::amdgcn_s_getreg, {S32})
      .addImm(encodeLowModeBits(NumBits));
}

/// Entry \p Index of \p Table, with later entries in the bits above it.
static Register buildLookup(MachineIRBuilder &B, uint64_t Table, SrcOp Index) {
  const LLT S64 = LLT::scalar(64);
  auto Offset = B.buildShl(S32, Index, B.buildConstant(S32, 2));
  auto Shifted = B.buildLShr(S64, B.buildConstant(S64, Table), Offset);
  return B.buildTrunc(S32, Shifted).getReg(0);
}

void AMDGPU::lowerGetRounding(MachineInstr &MI, MachineIRBuilder &B) {
  Register Entries = buildLookup(B, FltRoundConversionTable,
                                 buildReadMode(B, NumRoundingBits));
  auto Entry = B.buildZExtInReg(S32, Entries, NumRoundingBits);
  auto IsStandard = B.buildICmp(CmpInst::ICMP_ULT, LLT::scalar(1), Entry,
                                B.buildConstant(S32, FirstSkipped));
  B.buildSelect(MI.getOperand(0), IsStandard, Entry,
                B.buildAdd(S32, Entry, B.buildConstant(S32, NumSkipped)));
  MI.eraseFromParent();
}

void AMDGPU::lowerSetRounding(MachineInstr &MI, MachineIRBuilder &B) {
  Register Mode = MI.getOperand(0).getReg();
  if (auto Known = getIConstantVRegValWithLookThrough(Mode, *B.getMRI())) {
    uint32_t Bits = decodeFltRoundToHWConversionTable(
        Known->Value.getLimitedValue(TowardZeroF32_TowardNegativeF64));
    Mode = B.buildConstant(S32, Bits).getReg(0);
  } else {
    // The subtraction wraps for a standard mode.
    auto Mixed = B.buildSub(S32, Mode, B.buildConstant(S32, NumSkipped));
    Mode = buildLookup(B, FltRoundToHWConversionTable,
                       B.buildUMin(S32, Mode, Mixed));
  }
  B.buildIntrinsic(Intrinsic::amdgcn_s_setreg, ArrayRef<DstOp>())
      .addImm(encodeLowModeBits(NumRoundingBits))
      .addUse(Mode);
  MI.eraseFromParent();
}

void AMDGPU::lowerGetFPMode(MachineInstr &MI, MachineIRBuilder &B) {
  // Rounding, denormals, DX10_CLAMP and IEEE; then the enabled exceptions.
  uint32_t Mask = 0x3ff | 0x7f << 12;
  const auto &ST = B.getMF().getSubtarget<GCNSubtarget>();
  if (ST.getGeneration() >= AMDGPUSubtarget::GFX9)
    Mask |= 1 << 23; // FP16_OVFL
  auto Mode = buildReadMode(B, bit_width(Mask));
  B.buildAnd(MI.getOperand(0), Mode, B.buildConstant(S32, Mask));
  MI.eraseFromParent();
}

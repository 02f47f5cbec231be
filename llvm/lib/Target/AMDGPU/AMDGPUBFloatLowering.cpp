//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes on pairs of bfloats, where the subtarget has instructions for that.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUBFloatLowering.h"
#include "GCNSubtarget.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "llvm/CodeGen/GlobalISel/BFloatLowering.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace MIPatternMatch;

static constexpr LLT V2S16 = LLT::fixed_vector(2, 16);

namespace {
class AMDGPUBFloatLowering : public BFloatLowering {
  bool buildNative(MachineIRBuilder &B,
                   const FloatOperation &Op) const override;
  void buildRound(MachineIRBuilder &B, const DstOp &Dst, Register Src,
                  uint32_t Flags) const override;
};
} // namespace

static unsigned getPackedOpcode(unsigned Opcode) {
  switch (Opcode) {
  case AMDGPU::G_FADD:
  case AMDGPU::G_FSUB:
    return AMDGPU::G_AMDGPU_PK_ADD_BF16;
  case AMDGPU::G_FMUL:
  case AMDGPU::G_FCANONICALIZE:
    return AMDGPU::G_AMDGPU_PK_MUL_BF16;
  case AMDGPU::G_FMA:
  case AMDGPU::G_FMAD:
    return AMDGPU::G_AMDGPU_PK_FMA_BF16;
  case AMDGPU::G_FMINNUM:
  case AMDGPU::G_FMINIMUMNUM:
    return AMDGPU::G_AMDGPU_PK_MIN_NUM_BF16;
  case AMDGPU::G_FMAXNUM:
  case AMDGPU::G_FMAXIMUMNUM:
    return AMDGPU::G_AMDGPU_PK_MAX_NUM_BF16;
  default:
    return 0;
  }
}

/// If \p Reg is the negation of a value, make it that value.
static bool stripNegation(Register &Reg, const MachineRegisterInfo &MRI) {
  Register Src;
  APInt Mask;
  if (!mi_match(Reg, MRI, m_GXor(m_Reg(Src), m_ICstOrSplat(Mask))) ||
      !Mask.isSignMask())
    return false;
  Reg = Src;
  return true;
}

bool AMDGPUBFloatLowering::buildNative(MachineIRBuilder &B,
                                       const FloatOperation &Op) const {
  const MachineFunction &MF = B.getMF();
  unsigned Opcode = getPackedOpcode(Op.Opcode);
  if (!Opcode || !MF.getSubtarget<GCNSubtarget>().hasBF16PackedInsts())
    return false;
  // The packed instructions keep denormals in every mode.
  bool Canonicalizes = Op.Opcode == AMDGPU::G_FCANONICALIZE;
  if (Canonicalizes &&
      MF.getDenormalMode(APFloat::BFloat()) != DenormalMode::getIEEE())
    return false;

  SmallVector<Register, 3> Srcs;
  SmallVector<bool, 3> IsNegated;
  for (const SrcOp &Src : Op.Srcs)
    IsNegated.push_back(
        stripNegation(Srcs.emplace_back(Src.getReg()), *B.getMRI()));
  IsNegated.back() ^= Op.Opcode == AMDGPU::G_FSUB;

  buildInParts(
      B, Op.Dsts[0], Srcs, /*NumLanes=*/2, [&](ArrayRef<Register> Pairs) {
        // G_FNEG only flips sign bits, and is selected as a source modifier.
        SmallVector<SrcOp, 3> Operands;
        for (auto [Pair, Negate] : zip_equal(Pairs, IsNegated))
          Operands.push_back(Negate ? B.buildFNeg(V2S16, Pair).getReg(0)
                                    : Pair);
        if (Canonicalizes)
          Operands.push_back(B.buildConstant(
              V2S16, APFloat::getOne(APFloat::BFloat()).bitcastToAPInt()));
        return B.buildInstr(Opcode, {V2S16}, Operands, Op.Flags).getReg(0);
      });
  return true;
}

void AMDGPUBFloatLowering::buildRound(MachineIRBuilder &B, const DstOp &Dst,
                                      Register Src, uint32_t Flags) const {
  if (!B.getMF().getSubtarget<GCNSubtarget>().hasBF16ConversionInsts())
    return BFloatLowering::buildRound(B, Dst, Src, Flags);
  buildInParts(B, Dst, {Src}, /*NumLanes=*/2, [&](ArrayRef<Register> Pairs) {
    SmallVector<Register, 8> Lanes = buildLanes(B, Pairs[0]);
    return B
        .buildInstr(AMDGPU::G_AMDGPU_CVT_PK_BF16_F32, {V2S16},
                    {Lanes[0], Lanes[1]}, Flags)
        .getReg(0);
  });
}

const BFloatLowering &llvm::getAMDGPUBFloatLowering() {
  static const AMDGPUBFloatLowering Lowering;
  return Lowering;
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rounds to bfloat with BFCVT and BFCVTN, where the subtarget has them.
///
//===----------------------------------------------------------------------===//

#include "AArch64BFloatLowering.h"
#include "AArch64Subtarget.h"
#include "llvm/CodeGen/GlobalISel/BFloatLowering.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"

using namespace llvm;

namespace {
class AArch64BFloatLowering : public BFloatLowering {
  void buildRound(MachineIRBuilder &B, const DstOp &Dst, Register Src,
                  uint32_t Flags) const override;
};
} // namespace

/// Round one f32 or a whole register of them.
static Register buildConvert(MachineIRBuilder &B, Register Src,
                             uint32_t Flags) {
  LLT SrcTy = B.getMRI()->getType(Src);
  bool IsVector = SrcTy.isVector();
  if (!B.getMF().getFunction().hasFnAttribute(Attribute::StrictFP))
    Flags |= MachineInstr::NoFPExcept;
  auto In = B.buildCopy(
      IsVector ? &AArch64::FPR128RegClass : &AArch64::FPR32RegClass, Src);
  auto Out = B.buildInstr(
      IsVector ? AArch64::BFCVTN : AArch64::BFCVT,
      {IsVector ? &AArch64::FPR64RegClass : &AArch64::FPR16RegClass}, {In},
      Flags);
  return B.buildCopy(SrcTy.changeElementSize(16), Out).getReg(0);
}

void AArch64BFloatLowering::buildRound(MachineIRBuilder &B, const DstOp &Dst,
                                       Register Src, uint32_t Flags) const {
  const auto &ST = B.getMF().getSubtarget<AArch64Subtarget>();
  if (!ST.hasBF16() || !ST.isNeonAvailable())
    return BFloatLowering::buildRound(B, Dst, Src, Flags);
  if (!B.getMRI()->getType(Src).isVector()) {
    B.buildCopy(Dst, buildConvert(B, Src, Flags));
    return;
  }
  buildInParts(B, Dst, {Src}, /*NumLanes=*/4, [&](ArrayRef<Register> Parts) {
    return buildConvert(B, Parts[0], Flags);
  });
}

const BFloatLowering &llvm::getAArch64BFloatLowering() {
  static const AArch64BFloatLowering Lowering;
  return Lowering;
}

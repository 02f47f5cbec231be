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
#include "AArch64SpecialOps.h"
#include "AArch64Subtarget.h"
#include "llvm/CodeGen/GlobalISel/BFloatLowering.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace llvm;

namespace {
class AArch64BFloatLowering : public BFloatLowering {
public:
  bool translate(MachineIRBuilder &B, const Instruction &Inst,
                 function_ref<Register(const Value &)> GetVReg) const override;

protected:
  bool buildNativeRound(MachineIRBuilder &B, const DstOp &Dst, Register Src,
                        uint32_t Flags) const override;
  bool hasRoundToOdd(const MachineFunction &MF) const override {
    return MF.getSubtarget<AArch64Subtarget>().isNeonAvailable();
  }
  Register buildNativeRoundToOdd(MachineIRBuilder &B,
                                 Register Src) const override;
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

bool AArch64BFloatLowering::buildNativeRound(MachineIRBuilder &B,
                                             const DstOp &Dst, Register Src,
                                             uint32_t Flags) const {
  const auto &ST = B.getMF().getSubtarget<AArch64Subtarget>();
  if (!ST.hasBF16() || !ST.isNeonAvailable())
    return false;
  if (B.getMRI()->getType(Src).isVector())
    buildInParts(B, Dst, {Src}, /*NumLanes=*/4, [&](ArrayRef<Register> Parts) {
      return buildConvert(B, Parts[0], Flags);
    });
  else
    B.buildCopy(Dst, buildConvert(B, Src, Flags));
  return true;
}

Register AArch64BFloatLowering::buildNativeRoundToOdd(MachineIRBuilder &B,
                                                      Register Src) const {
  LLT Ty = B.getMRI()->getType(Src).changeElementSize(32);
  if (!Ty.isVector())
    return B.buildIntrinsic(Intrinsic::aarch64_sisd_fcvtxn, {Ty})
        .addUse(Src)
        .getReg(0);
  Register Dst = B.getMRI()->createGenericVirtualRegister(Ty);
  buildInParts(B, Dst, {Src}, /*NumLanes=*/2, [&](ArrayRef<Register> Parts) {
    return B.buildInstr(AArch64::G_FPTRUNC_ODD, {withLanes(Ty, 2)}, {Parts[0]})
        .getReg(0);
  });
  return Dst;
}

static unsigned getAtomicOpcode(const AtomicRMWInst &Atomic) {
  switch (Atomic.getOperation()) {
  case AtomicRMWInst::FAdd:
    return TargetOpcode::G_ATOMICRMW_FADD;
  case AtomicRMWInst::FMax:
    return TargetOpcode::G_ATOMICRMW_FMAX;
  case AtomicRMWInst::FMin:
    return TargetOpcode::G_ATOMICRMW_FMIN;
  case AtomicRMWInst::FMaximum:
    return TargetOpcode::G_ATOMICRMW_FMAXIMUM;
  case AtomicRMWInst::FMinimum:
    return TargetOpcode::G_ATOMICRMW_FMINIMUM;
  default:
    return 0;
  }
}

bool AArch64BFloatLowering::translate(
    MachineIRBuilder &B, const Instruction &Inst,
    function_ref<Register(const Value &)> GetVReg) const {
  const auto &ST = B.getMF().getSubtarget<AArch64Subtarget>();
  const auto *Atomic = dyn_cast<AtomicRMWInst>(&Inst);
  if (!Atomic || !ST.hasLSFE() || !Inst.getType()->isBFloatTy() ||
      !getAtomicOpcode(*Atomic))
    return false;
  MachineMemOperand &MMO = *B.getMF().getMachineMemOperand(
      MachinePointerInfo(Atomic->getPointerOperand()),
      ST.getTargetLowering()->getAtomicMemOperandFlags(Inst, B.getDataLayout()),
      LLT::scalar(16), Atomic->getAlign(), Inst.getAAMetadata(),
      /*Ranges=*/nullptr, Atomic->getSyncScopeID(), Atomic->getOrdering());
  AArch64GISel::buildFloatAtomic(B, getAtomicOpcode(*Atomic), /*IsBFloat=*/true,
                                 GetVReg(Inst),
                                 GetVReg(*Atomic->getPointerOperand()),
                                 GetVReg(*Atomic->getValOperand()), MMO);
  return true;
}

const BFloatLowering &llvm::getAArch64BFloatLowering() {
  static const AArch64BFloatLowering Lowering;
  return Lowering;
}

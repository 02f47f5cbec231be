//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Allocates and reads preloaded kernel arguments.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUKernArgPreloader.h"
#include "GCNSubtarget.h"
#include "SIMachineFunctionInfo.h"
#include "llvm/CodeGen/CallingConvLower.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;

AMDGPUKernArgPreloader::AMDGPUKernArgPreloader(MachineIRBuilder &B,
                                               CCState &CCInfo)
    : B(B), CCInfo(CCInfo),
      IsInLeadingRun(
          B.getMF().getSubtarget<GCNSubtarget>().hasKernargPreload()) {}

bool AMDGPUKernArgPreloader::allocate(const Argument &Arg, uint64_t Offset) {
  MachineFunction &MF = B.getMF();
  auto &Info = *MF.getInfo<SIMachineFunctionInfo>();
  uint64_t Size = MF.getDataLayout().getTypeStoreSize(Arg.getType());
  uint64_t NumNew = divideCeil(Offset + Size, 4) - Words.size();
  IsInLeadingRun = IsInLeadingRun && Arg.hasInRegAttr() &&
                   !Arg.hasByRefAttr() && !Arg.getType()->isAggregateType() &&
                   NumNew <= Info.getUserSGPRInfo().getNumFreeUserSGPRs();
  if (!IsInLeadingRun || !NumNew)
    return IsInLeadingRun;

  const SIRegisterInfo &TRI =
      *MF.getSubtarget<GCNSubtarget>().getRegisterInfo();
  for (MCRegister Reg :
       *Info.addPreloadedKernArg(TRI, &AMDGPU::SGPR_32RegClass, NumNew,
                                 Arg.getArgNo(), /*PaddingSGPRs=*/0)) {
    CCInfo.AllocateReg(Reg);
    Words.push_back(Reg);
  }
  return true;
}

void AMDGPUKernArgPreloader::buildValue(Register Dst, uint64_t Offset) {
  LLT Ty = B.getMRI()->getType(Dst);
  uint64_t End = Offset + Ty.getSizeInBytes();
  SmallVector<Register, 4> Parts;
  for (uint64_t I = Offset / 4; I != divideCeil(End, 4); ++I) {
    B.getMF().addLiveIn(Words[I], &AMDGPU::SGPR_32RegClass);
    if (!B.getMBB().isLiveIn(Words[I]))
      B.getMBB().addLiveIn(Words[I]);
    Parts.push_back(B.buildCopy(LLT::scalar(32), Register(Words[I])).getReg(0));
  }

  LLT WordsTy = LLT::scalar(32 * Parts.size());
  Register Value = buildFromParts(B, WordsTy, Parts);
  if (unsigned Shift = Offset % 4 * 8)
    Value =
        B.buildLShr(WordsTy, Value, B.buildConstant(WordsTy, Shift)).getReg(0);
  auto Bits = B.buildAnyExtOrTrunc(LLT::scalar(Ty.getSizeInBits()), Value);
  LLT IntTy = Ty.changeElementType(LLT::scalar(Ty.getScalarSizeInBits()));
  B.buildCast(Dst, B.buildCast(IntTy, Bits));
}

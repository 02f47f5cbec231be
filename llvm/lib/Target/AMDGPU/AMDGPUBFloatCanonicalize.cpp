//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// This looks at IR because a bfloat is mere bits in generic MIR. Its denormals
/// obey the function's general mode, whereas the hardware computes it under the
/// f32 one.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUBFloatCanonicalize.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

/// The canonical form of one lane, if that is known before the function runs.
static Constant *foldLane(Constant *Lane, DenormalMode Mode) {
  if (isa_and_nonnull<UndefValue>(Lane))
    return ConstantFP::getQNaN(Lane->getType());
  auto *Number = dyn_cast_or_null<ConstantFP>(Lane);
  if (!Number)
    return nullptr;
  if (Number->isNaN())
    return ConstantFP::getQNaN(Lane->getType());
  if (!Number->getValueAPF().isDenormal() || Mode == DenormalMode::getIEEE())
    return Lane;
  if (Mode == DenormalMode::getPreserveSign())
    return ConstantFP::getZero(Lane->getType(), Number->isNegative());
  return nullptr;
}

static Constant *fold(Constant *C, DenormalMode Mode) {
  auto *VecTy = dyn_cast<FixedVectorType>(C->getType());
  if (!VecTy)
    return foldLane(C, Mode);
  SmallVector<Constant *, 8> Lanes;
  for (unsigned I : seq(VecTy->getNumElements()))
    if (!Lanes.emplace_back(foldLane(C->getAggregateElement(I), Mode)))
      return nullptr;
  return ConstantVector::get(Lanes);
}

static bool isCanonical(Value *V, DenormalMode Mode) {
  using namespace PatternMatch;
  while (match(V, m_CombineOr(m_UnOp(m_Value(V)), m_FAbs(m_Value(V)))))
    ;
  auto *Inst = dyn_cast<Instruction>(V);
  if (!Inst)
    return false;
  if (isa<SIToFPInst, UIToFPInst>(Inst) ||
      match(Inst, m_FCanonicalize(m_Value())))
    return true;
  // These quiet a NaN, but may leave a denormal.
  return Mode == DenormalMode::getIEEE() &&
         (isa<BinaryOperator, FPTruncInst>(Inst) ||
          match(Inst, m_Intrinsic<Intrinsic::fma>()) ||
          match(Inst, m_Intrinsic<Intrinsic::fmuladd>()));
}

static void buildWithIntegers(MachineIRBuilder &B, Register Dst, Register Src,
                              bool Flush) {
  constexpr unsigned Infinity = 0x7f80, QuietBit = 0x40, LeastNormal = 0x80;
  LLT Ty = B.getMRI()->getType(Dst);
  auto Magnitude = B.buildZExtInReg(Ty, Src, 15);
  auto Compare = [&](CmpInst::Predicate Pred, unsigned Bits) {
    return B.buildICmp(Pred, Ty.changeElementSize(1), Magnitude,
                       B.buildConstant(Ty, Bits));
  };
  if (Flush) {
    auto IsTiny = Compare(CmpInst::ICMP_ULT, LeastNormal);
    Src = B.buildSelect(Ty, IsTiny, B.buildXor(Ty, Src, Magnitude), Src)
              .getReg(0);
  }
  auto IsNaN = Compare(CmpInst::ICMP_UGT, Infinity);
  B.buildSelect(Dst, IsNaN, B.buildOr(Ty, Src, B.buildConstant(Ty, QuietBit)),
                Src);
}

bool AMDGPU::translateBFloatCanonicalize(
    MachineIRBuilder &B, const IntrinsicInst &Call,
    function_ref<Register(const Value &)> GetVReg) {
  const MachineFunction &MF = B.getMF();
  DenormalMode Mode = MF.getDenormalMode(APFloat::BFloat());
  Value *Src = Call.getArgOperand(0);
  Constant *Folded =
      isa<Constant>(Src) ? fold(cast<Constant>(Src), Mode) : nullptr;
  if (Folded || isCanonical(Src, Mode)) {
    Register Result = GetVReg(Folded ? *Folded : *Src);
    B.buildCopy(GetVReg(Call), Result);
    return true;
  }

  bool Keeps = Mode == DenormalMode::getIEEE();
  if (Mode == MF.getDenormalMode(APFloat::IEEEsingle()) ||
      (Keeps ? MF.getSubtarget<GCNSubtarget>().hasBF16PackedInsts()
             : Mode != DenormalMode::getPreserveSign()))
    return false;
  Register Bits = GetVReg(*Src);
  buildWithIntegers(B, GetVReg(Call), Bits, /*Flush=*/!Keeps);
  return true;
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The immediate constraints, as LangRef lists them for AMDGPU.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUInlineAsmLowering.h"
#include "GCNSubtarget.h"
#include "Utils/AMDGPUBaseInfo.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

/// The bits of a scalar constant, or of each lane of a packed splat.
static std::optional<APInt> getBits(const Value *Val) {
  if (const auto *VecTy = dyn_cast<FixedVectorType>(Val->getType())) {
    if (!isa<Constant>(Val) || VecTy->getNumElements() != 2 ||
        VecTy->getScalarSizeInBits() != 16)
      return std::nullopt;
    Val = cast<Constant>(Val)->getSplatValue();
  }
  if (const auto *Int = dyn_cast_or_null<ConstantInt>(Val))
    return Int->getValue();
  if (const auto *Float = dyn_cast_or_null<ConstantFP>(Val))
    return Float->getValueAPF().bitcastToAPInt();
  return std::nullopt;
}

static bool isInlineConstant(const APInt &Bits, const Type *Ty,
                             bool HasInv2Pi) {
  int64_t Imm = Bits.getSExtValue();
  if (Bits.getBitWidth() == 64)
    return AMDGPU::isInlinableLiteral64(Imm, HasInv2Pi);
  if (Bits.getBitWidth() == 32)
    return AMDGPU::isInlinableLiteral32(Imm, HasInv2Pi);
  if (Bits.getBitWidth() != 16)
    return false;
  const Type *EltTy = Ty->getScalarType();
  if (EltTy->isHalfTy())
    return AMDGPU::isInlinableLiteralFP16(Imm, HasInv2Pi);
  if (EltTy->isBFloatTy())
    return AMDGPU::isInlinableLiteralBF16(Imm, HasInv2Pi);
  return AMDGPU::isInlinableLiteralI16(Imm, HasInv2Pi);
}

static bool satisfies(StringRef Constraint, const APInt &Bits, const Type *Ty,
                      bool HasInv2Pi) {
  int64_t Imm = Bits.getSExtValue();
  if (Constraint == "I")
    return AMDGPU::isInlinableIntLiteral(Imm);
  if (Constraint == "J")
    return isInt<16>(Imm);
  if (Constraint == "B")
    return isInt<32>(Imm);
  if (Constraint == "C")
    return Bits.isIntN(32) || AMDGPU::isInlinableIntLiteral(Imm);
  if (Constraint == "DA" && Bits.getBitWidth() == 64)
    return isInlineConstant(Bits.extractBits(32, 0), Ty, HasInv2Pi) &&
           isInlineConstant(Bits.extractBits(32, 32), Ty, HasInv2Pi);
  return Constraint == "DB" || isInlineConstant(Bits, Ty, HasInv2Pi);
}

bool AMDGPUInlineAsmLowering::lowerAsmOperandForConstraint(
    Value *Val, StringRef Constraint, std::vector<MachineOperand> &Ops,
    MachineIRBuilder &MIRBuilder) const {
  if (!is_contained({"I", "J", "A", "B", "C", "DA", "DB"}, Constraint))
    return InlineAsmLowering::lowerAsmOperandForConstraint(Val, Constraint, Ops,
                                                           MIRBuilder);

  const auto &ST = MIRBuilder.getMF().getSubtarget<GCNSubtarget>();
  std::optional<APInt> Bits = getBits(Val);
  if (!Bits || Bits->getBitWidth() > 64 ||
      (Bits->getBitWidth() == 16 && !ST.has16BitInsts()) ||
      !satisfies(Constraint, *Bits, Val->getType(), ST.hasInv2PiInlineImm()))
    return false;

  // Small integers are printed with their sign, and the rest as bits.
  int64_t Imm = Bits->getSExtValue();
  if (!AMDGPU::isInlinableIntLiteral(Imm))
    Imm = static_cast<int64_t>(Bits->getZExtValue());
  Ops.push_back(MachineOperand::CreateImm(Imm));
  return true;
}

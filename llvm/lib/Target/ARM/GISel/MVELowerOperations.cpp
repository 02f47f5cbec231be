//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Turns vector compares, shifts and constants into the nodes of the patterns.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MCTargetDesc/ARMAddressingModes.h"
#include "MVERewriter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/IR/Constants.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
/// The operand of VMOV, VMVN, VORR or VBIC, and the lanes that it repeats in.
struct ModifiedImmediate {
  LLT Ty;
  uint64_t Encoding;
};

class OperationLowering : Rewriter {
public:
  using Rewriter::Rewriter;
  bool run();

private:
  Register compare(unsigned Opcode, ARMCC::CondCodes CC, Register LHS,
                   Register RHS);
  bool compareIntegers();
  bool compareFloats();
  bool shift();
  bool logicWithImmediate();
};

class BuildVectorLowering : Rewriter {
public:
  using Rewriter::Rewriter;
  bool run();

private:
  Register tryImmediate(uint64_t Bits);
  Register buildConstant(const APInt &Bits);
  bool splitDoublewords();
};
} // namespace

/// Encode \p Bits if it is one byte in each lane of 16 or 32 bits.
static std::optional<ModifiedImmediate> getShiftedByte(uint32_t Bits,
                                                       unsigned LaneSize) {
  uint32_t Lane = Bits & maxUIntN(LaneSize);
  if (LaneSize == 16 && Bits >> 16 != Lane)
    return std::nullopt;
  for (unsigned Byte : seq(LaneSize / 8))
    if (!(Lane & ~(0xffu << 8 * Byte)))
      return ModifiedImmediate{
          getVectorOf(LaneSize),
          ARM_AM::createVMOVModImm((LaneSize == 16 ? 8 : 0) + 2 * Byte,
                                   Lane >> 8 * Byte)};
  return std::nullopt;
}

static std::optional<ModifiedImmediate> getShiftedByte(uint32_t Bits) {
  std::optional<ModifiedImmediate> Result = getShiftedByte(Bits, 32);
  return Result ? Result : getShiftedByte(Bits, 16);
}

Register OperationLowering::compare(unsigned Opcode, ARMCC::CondCodes CC,
                                    Register LHS, Register RHS) {
  if (constant(RHS) == 0)
    return build(Opcode == ARM::G_VCMP ? ARM::G_VCMPZ : ARM::G_VFCMPZ, type(0),
                 {LHS, uint64_t(CC)});
  return build(Opcode, type(0), {LHS, RHS, uint64_t(CC)});
}

bool OperationLowering::compareIntegers() {
  CmpInst::Predicate Pred = llvm::cast<GICmp>(MI).getCond();
  Register LHS = reg(2), RHS = reg(3);
  // Only the second source can be a scalar, and there is no LO or LS.
  auto Swap = [&] {
    std::swap(LHS, RHS);
    Pred = CmpInst::getSwappedPredicate(Pred);
  };
  if (getSplatValue(LHS, MRI))
    Swap();
  if (Pred == CmpInst::ICMP_ULT || Pred == CmpInst::ICMP_ULE)
    Swap();
  ARMCC::CondCodes CC = Pred == CmpInst::ICMP_EQ    ? ARMCC::EQ
                        : Pred == CmpInst::ICMP_NE  ? ARMCC::NE
                        : Pred == CmpInst::ICMP_UGT ? ARMCC::HI
                        : Pred == CmpInst::ICMP_UGE ? ARMCC::HS
                        : Pred == CmpInst::ICMP_SGT ? ARMCC::GT
                        : Pred == CmpInst::ICMP_SGE ? ARMCC::GE
                        : Pred == CmpInst::ICMP_SLT ? ARMCC::LT
                                                    : ARMCC::LE;
  return replace(compare(ARM::G_VCMP, CC, LHS, RHS));
}

bool OperationLowering::compareFloats() {
  CmpInst::Predicate Pred = llvm::cast<GFCmp>(MI).getCond();
  Register LHS = reg(2), RHS = reg(3);
  if (MI.getFlag(MachineInstr::FmNoNans))
    Pred =
        is_contained({CmpInst::FCMP_ONE, CmpInst::FCMP_OLT, CmpInst::FCMP_OLE},
                     Pred)
            ? CmpInst::getUnorderedPredicate(Pred)
        : is_contained(
              {CmpInst::FCMP_UEQ, CmpInst::FCMP_UGT, CmpInst::FCMP_UGE}, Pred)
            ? CmpInst::getOrderedPredicate(Pred)
            : Pred;
  auto Compare = [&](ARMCC::CondCodes CC, bool Swap = false) {
    return compare(ARM::G_VFCMP, CC, Swap ? RHS : LHS, Swap ? LHS : RHS);
  };

  // As with the flags, NE, LT and LE also hold for a NaN.
  switch (Pred) {
  case CmpInst::FCMP_FALSE:
  case CmpInst::FCMP_TRUE:
    return replace(B.buildConstant(type(0), -int(Pred == CmpInst::FCMP_TRUE)));
  case CmpInst::FCMP_OEQ:
    return replace(Compare(ARMCC::EQ));
  case CmpInst::FCMP_UNE:
    return replace(Compare(ARMCC::NE));
  case CmpInst::FCMP_OGT:
  case CmpInst::FCMP_OLT:
    return replace(Compare(ARMCC::GT, Pred == CmpInst::FCMP_OLT));
  case CmpInst::FCMP_OGE:
  case CmpInst::FCMP_OLE:
    return replace(Compare(ARMCC::GE, Pred == CmpInst::FCMP_OLE));
  case CmpInst::FCMP_ULT:
  case CmpInst::FCMP_UGT:
    return replace(Compare(ARMCC::LT, Pred == CmpInst::FCMP_UGT));
  case CmpInst::FCMP_ULE:
  case CmpInst::FCMP_UGE:
    return replace(Compare(ARMCC::LE, Pred == CmpInst::FCMP_UGE));
  default: {
    bool IsAboutNaN = Pred == CmpInst::FCMP_UNO || Pred == CmpInst::FCMP_ORD;
    Register First = Compare(IsAboutNaN ? ARMCC::LT : ARMCC::LE);
    auto Unordered =
        B.buildAnd(type(0), First, Compare(ARMCC::LE, /*Swap=*/true));
    return replace(CmpInst::isUnordered(Pred) ? Unordered
                                              : B.buildNot(type(0), Unordered));
  }
  }
}

bool OperationLowering::shift() {
  unsigned Opcode = MI.getOpcode();
  LLT Ty = type(0);
  if (std::optional<int64_t> Amount = constant(reg(2))) {
    if (*Amount <= 0 || *Amount >= Ty.getScalarSizeInBits())
      return replace(reg(1));
    return replace(Opcode == G_SHL    ? ARM::G_VSHLIMM
                   : Opcode == G_ASHR ? ARM::G_VSHRSIMM
                                      : ARM::G_VSHRUIMM,
                   {reg(1), word(*Amount)});
  }

  // VSHL shifts right by a negative amount.
  Register Amount = reg(2);
  if (Register Splat = getSplatValue(Amount, MRI); Splat && Opcode != G_SHL)
    Amount = build(ARM::G_VDUP, Ty,
                   {B.buildNeg(S32, B.buildAnyExtOrTrunc(S32, Splat))});
  else if (Opcode != G_SHL)
    Amount = B.buildNeg(Ty, Amount).getReg(0);
  return replace(Opcode == G_ASHR ? ARM::G_VSHLS : ARM::G_VSHLU,
                 {reg(1), Amount});
}

bool OperationLowering::logicWithImmediate() {
  std::optional<int64_t> Value = constant(reg(2));
  unsigned LaneSize = type(0).getScalarSizeInBits();
  if (!Value || LaneSize > 32)
    return false;
  bool IsAnd = MI.getOpcode() == G_AND;
  APInt Lane = APInt(64, IsAnd ? ~*Value : *Value).trunc(LaneSize);
  std::optional<ModifiedImmediate> Imm =
      getShiftedByte(APInt::getSplat(32, Lane).getZExtValue());
  return Imm &&
         replace(cast(type(0),
                      build(IsAnd ? ARM::G_VBICIMM : ARM::G_VORRIMM, Imm->Ty,
                            {cast(Imm->Ty, reg(1)), Imm->Encoding})));
}

bool OperationLowering::run() {
  // Without the combiners, this is how an index is scaled.
  if (MI.getOpcode() == G_MUL && type(0) == S32 &&
      isPowerOf2_64(constant(reg(2)).value_or(0)))
    return replace(G_SHL, {reg(1), word(Log2_64(*constant(reg(2))))});
  if (!MI.getNumExplicitDefs() || !type(0).isVector())
    return false;
  switch (MI.getOpcode()) {
  case G_ICMP:
    return compareIntegers();
  case G_FCMP:
    return compareFloats();
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    return shift();
  case G_AND:
  case G_OR:
    return isFullVector(type(0)) && logicWithImmediate();
  case G_SEXT_INREG: {
    unsigned Size = MI.getOperand(2).getImm();
    if (Size == 8 || Size == 16)
      return false;
    Register Amount = word(type(0).getScalarSizeInBits() - Size);
    return replace(ARM::G_VSHRSIMM,
                   {build(ARM::G_VSHLIMM, type(0), {reg(1), Amount}), Amount});
  }
  default:
    return false;
  }
}

/// One instruction that repeats the doubleword \p Bits.
Register BuildVectorLowering::tryImmediate(uint64_t Bits) {
  auto Move = [&](LLT Ty, unsigned Mode, unsigned Byte) {
    return build(ARM::G_VMOVIMM, Ty,
                 {uint64_t(ARM_AM::createVMOVModImm(Mode, Byte & 0xff))});
  };
  if (uint32_t Word = Bits; Word == Bits >> 32) {
    if (Word && Word == (Word & 0xff) * 0x01010101)
      return Move(V16S8, 0xe, Word);
    if (std::optional<ModifiedImmediate> Imm = getShiftedByte(Word))
      return build(ARM::G_VMOVIMM, Imm->Ty, {Imm->Encoding});
    if ((Word & ~0xff00) == 0xff)
      return Move(V4S32, 0xc, Word >> 8);
    if ((Word & ~0xff0000) == 0xffff)
      return Move(V4S32, 0xd, Word >> 16);
    if (std::optional<ModifiedImmediate> Imm = getShiftedByte(~Word))
      return build(ARM::G_VMVNIMM, Imm->Ty, {Imm->Encoding});
    if ((~Word & ~0xff00) == 0xff)
      return build(ARM::G_VMVNIMM, V4S32,
                   {uint64_t(ARM_AM::createVMOVModImm(0xc, ~Word >> 8))});
    if (int Imm = ARM_AM::getFP32Imm(APInt(32, Word)); Imm != -1)
      return build(ARM::G_VMOVFPIMM, V4S32, {uint64_t(Imm)});
  }

  unsigned Bytes = 0;
  for (unsigned I : seq(8)) {
    uint8_t Byte = Bits >> 8 * I;
    if (Byte != 0 && Byte != 0xff)
      return Register();
    Bytes |= (Byte & 1) << I;
  }
  return Move(V2S64, 0x1e, Bytes);
}

Register BuildVectorLowering::buildConstant(const APInt &Bits) {
  if (Bits.isSplat(64))
    if (Register Result = tryImmediate(Bits.trunc(64).getZExtValue()))
      return Result;
  LLT Ty = getFullVector(type(0));
  for (unsigned LaneSize : {Ty.getScalarSizeInBits(), 32u})
    if (LaneSize <= 32 && Bits.isSplat(LaneSize))
      return build(ARM::G_VDUP, getVectorOf(LaneSize),
                   {word(Bits.trunc(LaneSize).getZExtValue())});

  SmallVector<uint32_t, 4> Words;
  for (unsigned I : seq(4))
    Words.push_back(Bits.extractBitsAsZExtValue(32, 32 * I));
  if (ST.genExecuteOnly()) {
    Register Result = B.buildUndef(V4S32).getReg(0);
    for (auto [I, Word] : enumerate(Words))
      Result = build(G_INSERT_VECTOR_ELT, V4S32, {Result, word(Word), word(I)});
    return Result;
  }
  MachineFunction &MF = B.getMF();
  unsigned Index = MF.getConstantPool()->getConstantPoolIndex(
      ConstantDataVector::get(B.getContext(), Words), Align(4));
  return B
      .buildLoad(Ty, B.buildConstantPool(P0, Index),
                 MachinePointerInfo::getConstantPool(MF), Align(4),
                 MachineMemOperand::MOInvariant |
                     MachineMemOperand::MODereferenceable)
      .getReg(0);
}

/// Words from core registers need not pass through D registers.
bool BuildVectorLowering::splitDoublewords() {
  if (any_of(MI.uses(), [&](const MachineOperand &MO) {
        return !def(G_MERGE_VALUES, MO.getReg()) && !isUndef(MO.getReg(), MRI);
      }))
    return false;
  SmallVector<Register, 4> Words;
  for (const MachineOperand &MO : MI.uses()) {
    if (MachineInstr *Merge = def(G_MERGE_VALUES, MO.getReg()))
      Words.append({getReg(*Merge, 1), getReg(*Merge, 2)});
    else
      Words.append(2, B.buildUndef(S32).getReg(0));
  }
  return replace(cast(V2S64, B.buildBuildVector(V4S32, Words)));
}

bool BuildVectorLowering::run() {
  if (MI.getOpcode() == G_BITCAST)
    return def(G_BITCAST, reg(1)) && replace(cast(type(0), reg(1)));
  if (!isa<GBuildVector>(MI))
    return false;

  LLT Ty = type(0), FullTy = getFullVector(Ty);
  unsigned Spacing = FullTy.getScalarSizeInBits();
  Register Splat = getSplatValue(reg(0), MRI);
  APInt Bits(128, 0);
  SmallVector<unsigned, 16> Variables;
  unsigned NumConstants = 0;
  for (auto [I, MO] : enumerate(MI.uses())) {
    if (std::optional<int64_t> Value = constant(Splat ? Splat : MO.getReg())) {
      Bits.insertBits(*Value, I * Spacing, Spacing);
      ++NumConstants;
    } else if (!isUndef(MO.getReg(), MRI)) {
      Variables.push_back(I);
    }
  }

  if (Splat && Variables.size() > 1 && Ty != V2S64)
    return replace(
        cast(Ty, build(ARM::G_VDUP, getVectorOf(std::min(Spacing, 32u)),
                       {B.buildAnyExtOrTrunc(S32, Splat)})));
  if (!NumConstants ||
      (!Variables.empty() && NumConstants < 3 && !Bits.isZero()) ||
      (!Variables.empty() && NumConstants == 1))
    return Ty == V2S64 && splitDoublewords();

  Register Result = cast(Ty, buildConstant(Bits));
  for (unsigned I : Variables)
    Result = build(G_INSERT_VECTOR_ELT, Ty, {Result, reg(1 + I), word(I)});
  return replace(Result);
}

bool MVE::lowerOperations(MachineInstr &MI, MachineIRBuilder &B,
                          GISelValueTracking &Tracking) {
  return OperationLowering(MI, B, Tracking).run();
}

bool MVE::lowerBuildVectors(MachineInstr &MI, MachineIRBuilder &B,
                            GISelValueTracking &Tracking) {
  return BuildVectorLowering(MI, B, Tracking).run();
}

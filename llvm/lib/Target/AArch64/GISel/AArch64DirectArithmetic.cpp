//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Direct selection of binary operators and casts.
///
//===----------------------------------------------------------------------===//

#include "AArch64DirectSelector.h"
#include "AArch64GlobalISelUtils.h"
#include "MCTargetDesc/AArch64AddressingModes.h"

using namespace llvm;
using namespace AArch64;
using AArch64GISelUtils::isLegalArithImmed;

DirectSelector::SelectedValue
AArch64DirectSelector::emitBinary(const Instruction &I) {
  Scalar Ty = getScalar(I);
  const Value *LHS = I.getOperand(0), *RHS = I.getOperand(1);
  if (!Ty.IsFloat && I.isCommutative() && isa<ConstantInt>(LHS))
    std::swap(LHS, RHS);
  const auto *C = dyn_cast<ConstantInt>(RHS);

  auto Emit = [&](unsigned For32, unsigned For64, Register First) {
    Register Second = getReg(*RHS);
    return build(Ty.pick(For32, For64), Ty.getClass())
        .addUse(First)
        .addUse(Second);
  };
  auto EmitFloat = [&](unsigned For32, unsigned For64) {
    return Emit(For32, For64, getReg(*LHS))
        .setMIFlag(MachineInstr::NoFPExcept)
        .getReg(0);
  };

  if (I.isShift() && C && C->getZExtValue() < Ty.Bits)
    return {emitShift(I.getOpcode(), *LHS, C->getZExtValue())};
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
    if (Register Reg = C ? Register() : emitWithShiftedOperand(I))
      return {Reg};
    return {emitAddSub(I, *LHS, *RHS)};
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
    if (const auto *Negated = getPostponed<CmpInst>(*LHS))
      return emitSet(*Negated, /*Invert=*/true);
    if (Register Reg = C ? Register() : emitWithShiftedOperand(I))
      return {Reg};
    return emitLogic(I, *LHS, *RHS);
  case Instruction::Mul:
    if (C && C->getValue().isPowerOf2())
      return {emitShift(Instruction::Shl, *LHS, C->getValue().logBase2())};
    return {Emit(MADDWrrr, MADDXrrr, getReg(*LHS))
                .addUse(Ty.getZeroReg())
                .getReg(0)};
  // A shift reads five or six bits of its amount, and even an i8 has those.
  case Instruction::Shl:
    return {Emit(LSLVWr, LSLVXr, getReg(*LHS)).getReg(0)};
  case Instruction::LShr:
    return {Emit(LSRVWr, LSRVXr, getExtended(*LHS, false)).getReg(0)};
  case Instruction::AShr:
    return {Emit(ASRVWr, ASRVXr, getExtended(*LHS, true)).getReg(0)};
  case Instruction::FAdd:
    return {EmitFloat(FADDSrr, FADDDrr)};
  case Instruction::FSub:
    return {EmitFloat(FSUBSrr, FSUBDrr)};
  case Instruction::FMul:
    return {EmitFloat(FMULSrr, FMULDrr)};
  case Instruction::FDiv:
    return {EmitFloat(FDIVSrr, FDIVDrr)};
  default:
    return {emitDivision(I)};
  }
}

DirectSelector::SelectedValue
AArch64DirectSelector::emitLogic(const Instruction &I, const Value &LHS,
                                 const Value &RHS) {
  static constexpr unsigned Opcodes[3][2][2] = {
      {{ANDWrr, ANDXrr}, {ANDWri, ANDXri}},
      {{ORRWrr, ORRXrr}, {ORRWri, ORRXri}},
      {{EORWrr, EORXrr}, {EORWri, EORXri}}};
  static_assert(Instruction::Or == Instruction::And + 1 &&
                Instruction::Xor == Instruction::And + 2);
  Scalar Ty = getScalar(I);
  SelectedValue First = getValue(LHS);
  auto Build = [&](bool IsImmediate) {
    return build(Opcodes[I.getOpcode() - Instruction::And][IsImmediate]
                        [Ty.is64()],
                 Ty.getClass())
        .addUse(First.Reg);
  };
  auto Result = [&](Register Reg, unsigned SecondBits) -> SelectedValue {
    return {Reg, I.getOpcode() == Instruction::And
                     ? std::min(First.ActiveBits, SecondBits)
                     : std::max(First.ActiveBits, SecondBits)};
  };

  if (const auto *C = dyn_cast<ConstantInt>(&RHS)) {
    // The bits above a narrow type may be either.
    unsigned Size = Ty.getRegBits();
    for (uint64_t Mask : {C->getZExtValue(),
                          C->getSExtValue() & maskTrailingOnes<uint64_t>(Size)})
      if (uint64_t Encoded;
          AArch64_AM::processLogicalImmediate(Mask, Size, Encoded))
        return Result(Build(true).addImm(Encoded).getReg(0), bit_width(Mask));
    if (I.getOpcode() == Instruction::Xor && C->isMinusOne())
      return {build(Ty.pick(ORNWrr, ORNXrr), Ty.getClass())
                  .addUse(Ty.getZeroReg())
                  .addUse(First.Reg)
                  .getReg(0)};
  }
  SelectedValue Second = getValue(RHS);
  return Result(Build(false).addUse(Second.Reg).getReg(0), Second.ActiveBits);
}

/// The kind and amount of the shift by a constant that \p I is, encoded.
static std::optional<unsigned> getShifter(const BinaryOperator &I) {
  const auto *C = dyn_cast<ConstantInt>(I.getOperand(1));
  if (C && I.getOpcode() == Instruction::Mul && C->getValue().isPowerOf2())
    return AArch64_AM::getShifterImm(AArch64_AM::LSL, C->getValue().logBase2());
  if (!C || !I.isShift() || C->getZExtValue() >= C->getBitWidth())
    return std::nullopt;
  return AArch64_AM::getShifterImm(
      I.getOpcode() == Instruction::Shl    ? AArch64_AM::LSL
      : I.getOpcode() == Instruction::LShr ? AArch64_AM::LSR
                                           : AArch64_AM::ASR,
      C->getZExtValue());
}

/// No register unless the addition, subtraction or logic \p I folds a shift.
Register AArch64DirectSelector::emitWithShiftedOperand(const Instruction &I) {
  for (unsigned Index : {1, 0}) {
    const auto *Shift = getPostponed<BinaryOperator>(*I.getOperand(Index));
    std::optional<unsigned> Shifter = Shift ? getShifter(*Shift) : std::nullopt;
    if (!Shifter || (Index == 0 && !I.isCommutative()))
      continue;

    Scalar Ty = getScalar(I);
    unsigned Opcode = [&] {
      switch (I.getOpcode()) {
      case Instruction::Add:
        return Ty.pick(ADDWrs, ADDXrs);
      case Instruction::Sub:
        return Ty.pick(SUBWrs, SUBXrs);
      case Instruction::And:
        return Ty.pick(ANDWrs, ANDXrs);
      case Instruction::Or:
        return Ty.pick(ORRWrs, ORRXrs);
      default:
        return Ty.pick(EORWrs, EORXrs);
      }
    }();
    Register First = getRegOrZero(*I.getOperand(1 - Index));
    Register Second = getReg(*Shift->getOperand(0));
    return build(Opcode, Ty.getClass())
        .addUse(First)
        .addUse(Second)
        .addImm(*Shifter)
        .getReg(0);
  }
  return Register();
}

Register AArch64DirectSelector::emitAddImmediate(Register Src, uint64_t Value,
                                                 Scalar Ty) {
  if (!Value)
    return Src;
  bool IsSub = isLegalArithImmed(-Value);
  if (!IsSub && !isLegalArithImmed(Value)) {
    Register Addend = emitInteger(Value, Ty);
    return build(Ty.pick(ADDWrr, ADDXrr), Ty.getClass())
        .addUse(Src)
        .addUse(Addend)
        .getReg(0);
  }
  uint64_t Magnitude = IsSub ? -Value : Value;
  unsigned Shift = isUInt<12>(Magnitude) ? 0 : 12;
  return build(IsSub ? Ty.pick(SUBWri, SUBXri) : Ty.pick(ADDWri, ADDXri),
               Ty.getClass())
      .addUse(Src)
      .addImm(Magnitude >> Shift)
      .addImm(Shift)
      .getReg(0);
}

Register AArch64DirectSelector::emitAddSub(const Instruction &I,
                                           const Value &LHS, const Value &RHS) {
  Scalar Ty = getScalar(I);
  bool IsSub = I.getOpcode() == Instruction::Sub;
  if (const auto *C = dyn_cast<ConstantInt>(&RHS)) {
    uint64_t Value = C->getSExtValue();
    return emitAddImmediate(getReg(LHS), IsSub ? -Value : Value, Ty);
  }

  auto GetProduct = [this](const Value &V) {
    const auto *Op = getPostponed<BinaryOperator>(V);
    return Op && Op->getOpcode() == Instruction::Mul ? Op : nullptr;
  };
  const Value *Addend = &LHS;
  const BinaryOperator *Product = GetProduct(RHS);
  if (!Product && !IsSub && (Product = GetProduct(LHS)))
    Addend = &RHS;
  if (Product) {
    Register First = getReg(*Product->getOperand(0));
    Register Second = getReg(*Product->getOperand(1));
    Register Third = getRegOrZero(*Addend);
    return build(IsSub ? Ty.pick(MSUBWrrr, MSUBXrrr)
                       : Ty.pick(MADDWrrr, MADDXrrr),
                 Ty.getClass())
        .addUse(First)
        .addUse(Second)
        .addUse(Third)
        .getReg(0);
  }

  Register First = getRegOrZero(LHS), Second = getReg(RHS);
  return build(IsSub ? Ty.pick(SUBWrr, SUBXrr) : Ty.pick(ADDWrr, ADDXrr),
               Ty.getClass())
      .addUse(First)
      .addUse(Second)
      .getReg(0);
}

/// A bitfield move, which also extends what a narrow type shifts right.
Register AArch64DirectSelector::emitShift(unsigned Opcode, const Value &Src,
                                          uint64_t Amount) {
  Scalar Ty = getScalar(Src);
  Register Reg = getReg(Src);
  if (!Amount)
    return Reg;
  bool IsLeft = Opcode == Instruction::Shl;
  return build(Opcode == Instruction::AShr ? Ty.pick(SBFMWri, SBFMXri)
                                           : Ty.pick(UBFMWri, UBFMXri),
               Ty.getClass())
      .addUse(Reg)
      .addImm(IsLeft ? Ty.getRegBits() - Amount : Amount)
      .addImm(IsLeft ? Ty.getRegBits() - 1 - Amount : Ty.Bits - 1)
      .getReg(0);
}

Register AArch64DirectSelector::emitDivision(const Instruction &I) {
  Scalar Ty = getScalar(I);
  unsigned Opcode = I.getOpcode();
  bool IsSigned = Opcode == Instruction::SDiv || Opcode == Instruction::SRem;
  Register Dividend = getExtended(*I.getOperand(0), IsSigned);
  Register Divisor = getExtended(*I.getOperand(1), IsSigned);
  Register Quotient =
      build(IsSigned ? Ty.pick(SDIVWr, SDIVXr) : Ty.pick(UDIVWr, UDIVXr),
            Ty.getClass())
          .addUse(Dividend)
          .addUse(Divisor)
          .getReg(0);
  if (Opcode == Instruction::SDiv || Opcode == Instruction::UDiv)
    return Quotient;
  return build(Ty.pick(MSUBWrrr, MSUBXrrr), Ty.getClass())
      .addUse(Quotient)
      .addUse(Divisor)
      .addUse(Dividend)
      .getReg(0);
}

bool AArch64DirectSelector::selectMultiplyAdd(const IntrinsicInst &I) {
  Scalar Ty = getScalar(I);
  if (!Ty || (I.getIntrinsicID() == Intrinsic::fmuladd &&
              MF->getTarget().Options.AllowFPOpFusion == FPOpFusion::Strict))
    return false;
  Register Operands[] = {getReg(*I.getOperand(0)), getReg(*I.getOperand(1)),
                         getReg(*I.getOperand(2))};
  auto MI = build(Ty.pick(FMADDSrrr, FMADDDrrr), Ty.getClass())
                .setMIFlag(MachineInstr::NoFPExcept);
  for (Register Reg : Operands)
    MI.addUse(Reg);
  return define(I, {MI.getReg(0)});
}

/// \p V extended to all of a register for \p To, which is no narrower.
DirectSelector::SelectedValue
AArch64DirectSelector::getExtended(const Value &V, bool IsSigned, Scalar To) {
  unsigned Bits = getScalar(V).Bits;
  if (Bits == To.getRegBits())
    return getValue(V);
  if (const auto *C = dyn_cast<ConstantInt>(&V))
    return {emitInteger(IsSigned ? C->getSExtValue() : C->getZExtValue(), To)};

  SelectedValue Src = getValue(V);
  if (IsSigned) {
    // Unlike SUBREG_TO_REG, this says nothing of the upper half.
    Register Reg = Src.Reg;
    if (To.is64()) {
      Register Undefined = build(IMPLICIT_DEF, I64.getClass()).getReg(0);
      Reg = build(INSERT_SUBREG, I64.getClass())
                .addUse(Undefined)
                .addUse(Reg)
                .addImm(sub_32)
                .getReg(0);
    }
    return {build(To.pick(SBFMWri, SBFMXri), To.getClass())
                .addUse(Reg)
                .addImm(0)
                .addImm(Bits - 1)
                .getReg(0)};
  }

  if (Bits < 32 && Src.ActiveBits > Bits) {
    uint64_t Mask = maskTrailingOnes<uint64_t>(Bits);
    Src = {build(ANDWri, I32.getClass())
               .addUse(Src.Reg)
               .addImm(AArch64_AM::encodeLogicalImmediate(Mask, 32))
               .getReg(0),
           Bits};
  }
  if (!To.is64())
    return Src;
  // Any real instruction that writes a W register clears the upper half.
  if (!isTargetSpecificOpcode(MRI->getVRegDef(Src.Reg)->getOpcode()))
    Src.Reg = build(ORRWrs, I32.getClass())
                  .addUse(WZR)
                  .addUse(Src.Reg)
                  .addImm(0)
                  .getReg(0);
  auto Wide = build(SUBREG_TO_REG, I64.getClass())
                  .addImm(0)
                  .addUse(Src.Reg)
                  .addImm(sub_32);
  return {Wide.getReg(0), std::min(Src.ActiveBits, 32u)};
}

/// \p V extended to all of its own register.
Register AArch64DirectSelector::getExtended(const Value &V, bool IsSigned) {
  return getExtended(V, IsSigned, getScalar(V)).Reg;
}

DirectSelector::SelectedValue
AArch64DirectSelector::emitCast(const CastInst &I) {
  const Value &Src = *I.getOperand(0);
  Scalar From = getScalar(Src), To = getScalar(I);
  if (I.getOpcode() == Instruction::BitCast) {
    SelectedValue Same = getValue(Src);
    if (From.IsFloat == To.IsFloat)
      return Same;
    return {build(COPY, To.getClass()).addUse(Same.Reg).getReg(0)};
  }
  if (From.IsFloat || To.IsFloat)
    return {emitConversion(I)};
  // The caller has extended an i1 to eight bits.
  if (const auto *Arg = dyn_cast<Argument>(&Src);
      Arg && isa<ZExtInst>(I) && To.Bits == 8 && lookup(*Arg) &&
      !Arg->hasSExtAttr())
    return getValue(Src);
  if (From.Bits < To.Bits)
    return getExtended(Src, I.getOpcode() == Instruction::SExt, To);

  SelectedValue Result = getValue(Src);
  if (From.is64() != To.is64())
    Result.Reg =
        build(COPY, To.getClass()).addUse(Result.Reg, {}, sub_32).getReg(0);
  return Result;
}

Register AArch64DirectSelector::emitConversion(const CastInst &I) {
  // By signedness, then the size of the integer, then that of the float.
  static constexpr unsigned ToFloat[2][2][2] = {
      {{UCVTFUWSri, UCVTFUWDri}, {UCVTFUXSri, UCVTFUXDri}},
      {{SCVTFUWSri, SCVTFUWDri}, {SCVTFUXSri, SCVTFUXDri}}};
  static constexpr unsigned ToInteger[2][2][2] = {
      {{FCVTZUUWSr, FCVTZUUWDr}, {FCVTZUUXSr, FCVTZUUXDr}},
      {{FCVTZSUWSr, FCVTZSUWDr}, {FCVTZSUXSr, FCVTZSUXDr}}};
  const Value &Src = *I.getOperand(0);
  Scalar From = getScalar(Src), To = getScalar(I);
  bool IsSigned = isa<SIToFPInst, FPToSIInst>(I);
  unsigned Opcode = To.pick(FCVTSDr, FCVTDSr);
  if (!From.IsFloat)
    Opcode = ToFloat[IsSigned][From.is64()][To.is64()];
  else if (!To.IsFloat)
    Opcode = ToInteger[IsSigned][To.is64()][From.is64()];
  Register Reg = getExtended(Src, IsSigned);
  return build(Opcode, To.getClass())
      .addUse(Reg)
      .setMIFlag(MachineInstr::NoFPExcept)
      .getReg(0);
}

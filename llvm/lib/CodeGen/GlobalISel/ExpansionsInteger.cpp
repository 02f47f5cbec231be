//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowerings of integer operations.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/Expansions.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"

using namespace llvm;
using namespace TargetOpcode;

/// Clamp \p Value to the range of \p Size bits.
static Register buildClamp(MachineIRBuilder &B, Register Value, unsigned Size,
                           bool FromSigned, bool ToSigned) {
  LLT Ty = B.getMRI()->getType(Value);
  unsigned WideSize = Ty.getScalarSizeInBits();
  APInt Max = APInt::getLowBitsSet(WideSize, Size - ToSigned);
  if (!FromSigned)
    return B.buildUMin(Ty, Value, B.buildConstant(Ty, Max)).getReg(0);
  auto Below = B.buildSMin(Ty, Value, B.buildConstant(Ty, Max));
  APInt Min = ToSigned ? ~Max : APInt::getZero(WideSize);
  return B.buildSMax(Ty, Below, B.buildConstant(Ty, Min)).getReg(0);
}

ExpandResult llvm::expandFixedPoint(MachineInstr &MI, MachineIRBuilder &B) {
  unsigned Opcode = MI.getOpcode();
  bool IsSigned =
      is_contained({G_SMULFIX, G_SMULFIXSAT, G_SDIVFIX, G_SDIVFIXSAT}, Opcode);
  bool IsMultiply =
      is_contained({G_SMULFIX, G_SMULFIXSAT, G_UMULFIX, G_UMULFIXSAT}, Opcode);
  bool Saturates = is_contained(
      {G_SMULFIXSAT, G_UMULFIXSAT, G_SDIVFIXSAT, G_UDIVFIXSAT}, Opcode);
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Dst);
  unsigned Size = Ty.getScalarSizeInBits();

  // Twice the width holds any product, and any scaled dividend.
  LLT WideTy = Ty.changeElementSize(2 * Size);
  unsigned Extend = IsSigned ? G_SEXT : G_ZEXT;
  auto WideLHS = B.buildInstr(Extend, {WideTy}, {LHS});
  auto WideRHS = B.buildInstr(Extend, {WideTy}, {RHS});
  auto Scale = B.buildConstant(WideTy, MI.getOperand(3).getImm());

  MachineInstrBuilder Result;
  if (IsMultiply) {
    Result = B.buildInstr(IsSigned ? G_ASHR : G_LSHR, {WideTy},
                          {B.buildMul(WideTy, WideLHS, WideRHS), Scale});
  } else {
    auto Dividend = B.buildShl(WideTy, WideLHS, Scale);
    Result =
        B.buildInstr(IsSigned ? G_SDIV : G_UDIV, {WideTy}, {Dividend, WideRHS});
    if (IsSigned) {
      // Round towards negative infinity, as SelectionDAG does.
      LLT BoolTy = Ty.changeElementSize(1);
      auto IsInexact = B.buildICmp(CmpInst::ICMP_NE, BoolTy, Dividend,
                                   B.buildMul(WideTy, Result, WideRHS));
      auto IsNegative =
          B.buildICmp(CmpInst::ICMP_SLT, BoolTy, B.buildXor(Ty, LHS, RHS),
                      B.buildConstant(Ty, 0));
      auto TooHigh = B.buildAnd(BoolTy, IsInexact, IsNegative);
      Result = B.buildSub(WideTy, Result, B.buildZExt(WideTy, TooHigh));
    }
  }
  Register Wide = Result.getReg(0);
  B.buildTrunc(Dst, Saturates ? buildClamp(B, Wide, Size, IsSigned, IsSigned)
                              : Wide);
  return finishExpansion(MI);
}

ExpandResult llvm::expandAverage(MachineInstr &MI, MachineIRBuilder &B) {
  unsigned Opcode = MI.getOpcode();
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Dst);
  // a + b = 2 * (a & b) + (a ^ b) = 2 * (a | b) - (a ^ b)
  bool IsSigned = Opcode == G_SAVGFLOOR || Opcode == G_SAVGCEIL;
  auto Differing = B.buildXor(Ty, LHS, RHS);
  auto Half = B.buildInstr(IsSigned ? G_ASHR : G_LSHR, {Ty},
                           {Differing, B.buildConstant(Ty, 1)});
  if (Opcode == G_SAVGFLOOR || Opcode == G_UAVGFLOOR)
    B.buildAdd(Dst, B.buildAnd(Ty, LHS, RHS), Half);
  else
    B.buildSub(Dst, B.buildOr(Ty, LHS, RHS), Half);
  return finishExpansion(MI);
}

ExpandResult llvm::expandTruncSat(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, DstTy, Src, SrcTy] = MI.getFirst2RegLLTs();
  B.buildTrunc(Dst, buildClamp(B, Src, DstTy.getScalarSizeInBits(),
                               MI.getOpcode() != G_TRUNC_USAT_U,
                               MI.getOpcode() == G_TRUNC_SSAT_S));
  return finishExpansion(MI);
}

ExpandResult llvm::expandBitfieldExtract(MachineInstr &MI,
                                         MachineIRBuilder &B) {
  auto [Dst, Src, Position, Width] = MI.getFirst4Regs();
  LLT Ty = B.getMRI()->getType(Dst);
  LLT AmountTy = B.getMRI()->getType(Width);
  auto Size = B.buildConstant(AmountTy, Ty.getScalarSizeInBits());
  auto Spare = B.buildSub(AmountTy, Size, Width);
  auto AtTop = B.buildShl(Ty, Src, B.buildSub(AmountTy, Spare, Position));
  B.buildInstr(MI.getOpcode() == G_SBFX ? G_ASHR : G_LSHR, {Dst},
               {AtTop, Spare});
  return finishExpansion(MI);
}

ExpandResult llvm::expandDivision(MachineInstr &MI, MachineIRBuilder &B) {
  // The code grows with the square of the size. ExpandIRInsts gives IR a loop.
  constexpr unsigned MaxSize = 1024;
  auto [Dst, LHS, RHS] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Dst);
  LLT BoolTy = Ty.changeElementSize(1);
  unsigned Size = Ty.getScalarSizeInBits();
  if (Size > MaxSize)
    return LegalizerHelper::UnableToLegalize;

  auto One = B.buildConstant(Ty, 1);
  auto TopBit = B.buildConstant(Ty, Size - 1);
  if (MI.getOpcode() == G_SDIV) {
    auto Sign = B.buildAShr(Ty, B.buildXor(Ty, LHS, RHS), TopBit);
    auto Magnitude =
        B.buildInstr(G_UDIV, {Ty}, {B.buildAbs(Ty, LHS), B.buildAbs(Ty, RHS)});
    B.buildSub(Dst, B.buildXor(Ty, Magnitude, Sign), Sign);
    return finishExpansion(MI);
  }

  // The dividend leaves Bits at the top as the quotient enters at the bottom.
  Register Bits = LHS;
  auto Rest = B.buildConstant(Ty, 0);
  for (unsigned I = 0; I != Size; ++I) {
    Rest =
        B.buildOr(Ty, B.buildShl(Ty, Rest, One), B.buildLShr(Ty, Bits, TopBit));
    auto Fits = B.buildICmp(CmpInst::ICMP_UGE, BoolTy, Rest, RHS);
    Rest = B.buildSelect(Ty, Fits, B.buildSub(Ty, Rest, RHS), Rest);
    Bits = B.buildOr(Ty, B.buildShl(Ty, Bits, One), B.buildZExt(Ty, Fits))
               .getReg(0);
  }
  B.buildCopy(Dst, Bits);
  return finishExpansion(MI);
}

ExpandResult llvm::expandShiftInMemory(MachineInstr &MI,
                                       LegalizerHelper &Helper, LLT WordTy) {
  MachineIRBuilder &B = Helper.MIRBuilder;
  auto [Dst, Src, Amount] = MI.getFirst3Regs();
  SmallVector<Register, 8> Words = buildParts(B, WordTy, Src);
  unsigned Count = Words.size(), Bits = WordTy.getSizeInBits(),
           Bytes = Bits / 8;
  bool IsLeft = MI.getOpcode() == G_SHL;
  auto Constant = [&](int64_t Value) { return B.buildConstant(WordTy, Value); };

  // Lay the value out beside as many words of what is shifted in.
  auto Fill = MI.getOpcode() == G_ASHR
                  ? B.buildAShr(WordTy, Words.back(), Constant(Bits - 1))
                  : Constant(0);
  Words.insert(IsLeft ? Words.begin() : Words.end(), Count, Fill.getReg(0));
  MachinePointerInfo Slot;
  Register Base =
      Helper
          .createStackTemporary(TypeSize::getFixed(2 * Count * Bytes),
                                Align(Bytes), Slot)
          .getReg(0);
  LLT PtrTy = B.getMRI()->getType(Base);
  auto WordAt = [&](Register From, unsigned Idx) {
    return B.buildPtrAdd(PtrTy, From, Constant(Idx * Bytes));
  };
  for (auto [Idx, Word] : enumerate(Words))
    B.buildStore(Word, WordAt(Base, Idx), Slot.getWithOffset(Idx * Bytes),
                 Align(Bytes));

  // Each word of the result straddles two. The mask keeps the loads in the slot
  // even if the amount is too large.
  auto Total = B.buildZExtOrTrunc(WordTy, Amount);
  auto Skipped = B.buildLShr(WordTy, Total, Constant(3));
  if (IsLeft)
    Skipped = B.buildNot(WordTy, Skipped);
  Skipped = B.buildAnd(WordTy, Skipped, Constant((Count - 1) * Bytes));
  Register First = B.buildPtrAdd(PtrTy, Base, Skipped).getReg(0);
  SmallVector<Register, 9> Loaded, Result;
  for (unsigned Idx : seq(Count + 1))
    Loaded.push_back(B.buildLoad(WordTy, WordAt(First, Idx),
                                 MachinePointerInfo::getUnknownStack(B.getMF()),
                                 Align(Bytes))
                         .getReg(0));
  for (unsigned Idx : seq(Count))
    Result.push_back(B.buildInstr(IsLeft ? G_FSHL : G_FSHR, {WordTy},
                                  {Loaded[Idx + 1], Loaded[Idx], Total})
                         .getReg(0));
  buildFromParts(B, Dst, Result);
  return finishExpansion(MI);
}

ExpandResult llvm::expandDoubleWordShift(MachineInstr &MI,
                                         MachineIRBuilder &B) {
  unsigned Opcode = MI.getOpcode(), Last = MI.getNumOperands() - 1;
  Register Dst = MI.getOperand(0).getReg();
  LLT WordTy = B.getMRI()->getType(Dst).divide(2);
  unsigned Bits = WordTy.getSizeInBits();
  bool IsLeft = Opcode == G_SHL || Opcode == G_FSHL || Opcode == G_ROTL;
  auto Constant = [&](int64_t Value) { return B.buildConstant(WordTy, Value); };
  auto Amount = B.buildZExtOrTrunc(WordTy, MI.getOperand(Last));
  auto Skips = B.buildAnd(WordTy, Amount, Constant(Bits));
  auto IsFar =
      B.buildICmp(CmpInst::ICMP_NE, LLT::scalar(1), Skips, Constant(0));
  auto Funnel = [&](Register High, Register Low) {
    return B.buildInstr(IsLeft ? G_FSHL : G_FSHR, {WordTy}, {High, Low, Amount})
        .getReg(0);
  };
  auto Known = getIConstantVRegValWithLookThrough(MI.getOperand(Last).getReg(),
                                                  *B.getMRI());
  auto Pick = [&](const SrcOp &Far, const SrcOp &Near) {
    if (Known)
      return (Known->Value.urem(2 * Bits) >= Bits ? Far : Near).getReg();
    return B.buildSelect(WordTy, IsFar, Far, Near).getReg(0);
  };

  SmallVector<Register, 8> Words =
      buildParts(B, WordTy, MI.getOperand(Last - 1).getReg());
  if (Opcode == G_SHL || Opcode == G_LSHR || Opcode == G_ASHR) {
    // One word takes bits from the other, and the other from neither.
    auto Within = B.buildAnd(WordTy, Amount, Constant(Bits - 1));
    auto Alone = B.buildInstr(Opcode, {WordTy}, {Words[!IsLeft], Within});
    auto Fill = Opcode == G_ASHR
                    ? B.buildAShr(WordTy, Words[1], Constant(Bits - 1))
                    : Constant(0);
    Words[IsLeft] = Pick(Alone, Funnel(Words[1], Words[0]));
    Words[!IsLeft] = Pick(Fill, Alone);
    buildFromParts(B, Dst, Words);
    return finishExpansion(MI);
  }

  // The result lies within three of the four words.
  append_range(Words, buildParts(B, WordTy, MI.getOperand(1).getReg()));
  for (unsigned Idx : seq(3))
    Words[Idx] = Pick(Words[Idx + !IsLeft], Words[Idx + IsLeft]);
  buildFromParts(B, Dst,
                 {Funnel(Words[1], Words[0]), Funnel(Words[2], Words[1])});
  return finishExpansion(MI);
}

ExpandResult llvm::expandDoubleWordMultiplyOverflow(MachineInstr &MI,
                                                    MachineIRBuilder &B) {
  auto [Dst, Overflow, XReg, YReg] = MI.getFirst4Regs();
  LLT WordTy = B.getMRI()->getType(Dst).divide(2), S1 = LLT::scalar(1);
  SmallVector<Register, 8> X = buildParts(B, WordTy, XReg),
                           Y = buildParts(B, WordTy, YReg);
  auto IsSet = [&](const SrcOp &Word) {
    return B.buildICmp(CmpInst::ICMP_NE, S1, Word, B.buildConstant(WordTy, 0));
  };
  auto XHigh = IsSet(X[1]), YHigh = IsSet(Y[1]);
  auto TooLarge = B.buildAnd(S1, XHigh, YHigh);
  for (unsigned Idx : {0, 1})
    TooLarge = B.buildOr(S1, TooLarge,
                         IsSet(B.buildUMulH(WordTy, X[Idx], Y[1 - Idx])));

  // Unless it is too large anyway, one of the two cross products is zero.
  auto First = B.buildMul(WordTy, X[0], Y[1]);
  auto Cross = B.buildAdd(WordTy, First, B.buildMul(WordTy, X[1], Y[0]));
  auto High = B.buildUAddo(WordTy, S1, Cross, B.buildUMulH(WordTy, X[0], Y[0]));
  buildFromParts(B, Dst,
                 {B.buildMul(WordTy, X[0], Y[0]).getReg(0), High.getReg(0)});
  B.buildZExtOrTrunc(Overflow, B.buildOr(S1, TooLarge, High.getReg(1)));
  return finishExpansion(MI);
}

ExpandResult llvm::expandDifferenceByNegation(MachineInstr &MI,
                                              MachineIRBuilder &B) {
  auto [Dst, X, Y] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Dst);
  auto Difference = B.buildSub(Ty, X, Y);
  auto Negated = B.buildNeg(Ty, Difference);
  auto Borrows = B.buildICmp(MI.getOpcode() == G_ABDS ? CmpInst::ICMP_SLT
                                                      : CmpInst::ICMP_ULT,
                             Ty.changeElementSize(1), X, Y);
  B.buildSelect(Dst, Borrows, Negated, Difference);
  return finishExpansion(MI);
}

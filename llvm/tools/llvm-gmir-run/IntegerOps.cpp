//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Evaluates one lane of an integer operation.
///
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "llvm/ADT/APFixedPoint.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace TargetOpcode;

namespace llvm::gmir {

/// A bit of the result is defined if both sources are, or if one decides it.
static Value evaluateBitwise(unsigned Opcode, const Value &A, const Value &B) {
  Value V(Opcode == G_AND  ? A.Bits & B.Bits
          : Opcode == G_OR ? A.Bits | B.Bits
                           : A.Bits ^ B.Bits);
  V.Undef = A.Undef | B.Undef;
  if (Opcode != G_XOR)
    for (const Value *Src : {&A, &B})
      V.Undef &= Src->Undef | (Opcode == G_AND ? Src->Bits : ~Src->Bits);
  V.Poison = (A.Poison | B.Poison) & V.Undef;
  return V;
}

/// Carries spread undefined bits upwards only.
static Value withCarries(const APInt &Bits, const Value &A, const Value &B) {
  Value V(Bits);
  V.Undef.setBitsFrom((A.Undef | B.Undef).countr_zero());
  V.Poison.setBitsFrom((A.Poison | B.Poison).countr_zero());
  return V;
}

static bool breaksFlags(const LaneOp &Op) {
  if (Op.Opcode != Op.MI.getOpcode() || !Op.MI.getFlags())
    return false;
  const APInt &A = Op.Srcs.front().Bits, &B = Op.Srcs.back().Bits;
  bool Signed = false, Unsigned = false;
  switch (Op.Opcode) {
  case G_ADD:
    (void)A.sadd_ov(B, Signed), (void)A.uadd_ov(B, Unsigned);
    break;
  case G_SUB:
    (void)A.ssub_ov(B, Signed), (void)A.usub_ov(B, Unsigned);
    break;
  case G_MUL:
    (void)A.smul_ov(B, Signed), (void)A.umul_ov(B, Unsigned);
    break;
  case G_SHL:
    (void)A.sshl_ov(B, Signed), (void)A.ushl_ov(B, Unsigned);
    break;
  case G_TRUNC:
    Signed = !A.isSignedIntN(Op.Size);
    Unsigned = !A.isIntN(Op.Size);
    break;
  case G_OR:
    return Op.MI.getFlag(MachineInstr::Disjoint) && A.intersects(B);
  case G_ZEXT:
    return Op.MI.getFlag(MachineInstr::NonNeg) && A.isNegative();
  case G_ICMP:
    return Op.MI.getFlag(MachineInstr::SameSign) &&
           A.isNegative() != B.isNegative();
  case G_LSHR:
  case G_ASHR:
    return Op.MI.getFlag(MachineInstr::IsExact) && B.ugt(A.countr_zero());
  case G_UDIV:
  case G_SDIV:
    return Op.MI.getFlag(MachineInstr::IsExact) && !B.isZero() &&
           !(Op.Opcode == G_UDIV ? A.urem(B) : A.srem(B)).isZero();
  default:
    break;
  }
  return (Signed && Op.MI.getFlag(MachineInstr::NoSWrap)) ||
         (Unsigned && Op.MI.getFlag(MachineInstr::NoUWrap));
}

static Value evaluateShift(const LaneOp &Op) {
  const Value &Src = Op.Srcs[0];
  if (Op.Srcs[1].Bits.uge(Op.Size)) {
    // The bits are those of some shift that is in range, so that what known
    // bits say of every amount holds.
    Value Result = Op.Machine.poison(Op.Size);
    Result.Bits =
        Op.step(Op.Opcode, {Src, APInt(32, Result.Bits.urem(Op.Size))}).Bits;
    return Result;
  }
  unsigned Amount = Op.Srcs[1].Bits.getZExtValue();
  if (Op.Opcode == G_SSHLSAT || Op.Opcode == G_USHLSAT)
    return Op.result(Op.Opcode == G_SSHLSAT ? Src.Bits.sshl_sat(Amount)
                                            : Src.Bits.ushl_sat(Amount));
  Value V = Src.map([&](const APInt &Bits) {
    return Op.Opcode == G_SHL    ? Bits.shl(Amount)
           : Op.Opcode == G_LSHR ? Bits.lshr(Amount)
                                 : Bits.ashr(Amount);
  });
  V.dependOn(Op.Srcs[1]);
  return V;
}

static Value evaluateFunnelShift(const LaneOp &Op) {
  Value Both = Value::join({Op.Srcs[Op.Srcs.size() - 2], Op.Srcs[0]});
  Value Amount = Op.Srcs.back();
  if (isPowerOf2_32(Op.Size))
    Amount =
        Amount.map([&](const APInt &Bits) { return Bits & (Op.Size - 1); });
  unsigned Distance = Amount.Bits.urem(Op.Size);
  bool IsLeft = Op.Opcode == G_FSHL || Op.Opcode == G_ROTL;
  Value V = Both.extract(Op.Size, IsLeft ? Op.Size - Distance : Distance);
  V.dependOn(Amount);
  return V;
}

static LaneResults evaluateDivision(const LaneOp &Op) {
  bool IsSigned = is_contained({G_SDIV, G_SREM, G_SDIVREM}, Op.Opcode);
  const APInt &A = Op.Srcs[0].Bits, &B = Op.Srcs[1].Bits;
  APInt Quotient = A, Remainder = A;
  if (B.isZero() || (IsSigned && A.isMinSignedValue() && B.isAllOnes()))
    Op.Machine.reportUndefinedBehavior(Op.MI);
  else if (IsSigned)
    APInt::sdivrem(A, B, Quotient, Remainder);
  else
    APInt::udivrem(A, B, Quotient, Remainder);
  if (!Op.Srcs[1].isDefined())
    Op.Machine.reportUndefinedBehavior(Op.MI);
  if (Op.Opcode == G_SREM || Op.Opcode == G_UREM)
    return {Op.result(Remainder)};
  return {Op.result(Quotient), Op.result(Remainder)};
}

/// Compute exactly, in more bits, and see whether the result fits.
static LaneResults evaluateOverflow(const LaneOp &Op) {
  bool IsSigned =
      is_contained({G_SADDO, G_SADDE, G_SSUBO, G_SSUBE, G_SMULO}, Op.Opcode);
  unsigned WideSize = 2 * Op.Size + 2;
  auto Wide = [&](unsigned I) {
    return IsSigned ? Op.Srcs[I].Bits.sext(WideSize)
                    : Op.Srcs[I].Bits.zext(WideSize);
  };
  LaneOp Used = Op;
  bool Carry =
      Op.Srcs.size() == 3 && (Used.Srcs[2] = Op.Srcs[2].extract(1, 0)).Bits[0];
  APInt Exact = is_contained({G_SMULO, G_UMULO}, Op.Opcode) ? Wide(0) * Wide(1)
                : is_contained({G_SADDO, G_SADDE, G_UADDO, G_UADDE}, Op.Opcode)
                    ? Wide(0) + Wide(1) + Carry
                    : Wide(0) - Wide(1) - Carry;
  Value V = withCarries(Exact.trunc(Op.Size), Op.Srcs[0], Op.Srcs[1]);
  if (Op.Srcs.size() == 3)
    V.dependOn(Used.Srcs[2]);
  bool Fits = IsSigned ? Exact.isSignedIntN(Op.Size) : Exact.isIntN(Op.Size);
  return {V, Used.boolean(!Fits, 1)};
}

static Value evaluateFixedPoint(const LaneOp &Op) {
  FixedPointSemantics Semantics(
      Op.Size, Op.MI.getOperand(3).getImm(),
      is_contained({G_SMULFIX, G_SMULFIXSAT, G_SDIVFIX, G_SDIVFIXSAT},
                   Op.Opcode),
      is_contained({G_SMULFIXSAT, G_UMULFIXSAT, G_SDIVFIXSAT, G_UDIVFIXSAT},
                   Op.Opcode),
      /*HasUnsignedPadding=*/false);
  APFixedPoint A(Op.Srcs[0].Bits, Semantics), B(Op.Srcs[1].Bits, Semantics);
  bool Divides = is_contained(
      {G_SDIVFIX, G_SDIVFIXSAT, G_UDIVFIX, G_UDIVFIXSAT}, Op.Opcode);
  if (Divides && Op.Srcs[1].Bits.isZero()) {
    Op.Machine.reportUndefinedBehavior(Op.MI);
    return Op.Srcs[0];
  }
  bool Overflows = false;
  APFixedPoint Result = Divides ? A.div(B, &Overflows) : A.mul(B, &Overflows);
  return Overflows ? Op.Machine.poison(Op.Size) : Op.result(Result.getValue());
}

/// The operations in which each bit of the result may depend on every source
/// bit.
static std::optional<APInt> evaluateOpaque(const LaneOp &Op) {
  const APInt &A = Op.Srcs.front().Bits, &B = Op.Srcs.back().Bits;
  auto Number = [&](int64_t N) { return APInt(64, N).sextOrTrunc(Op.Size); };
  switch (Op.Opcode) {
  case G_SMIN:
    return APIntOps::smin(A, B);
  case G_SMAX:
    return APIntOps::smax(A, B);
  case G_UMIN:
    return APIntOps::umin(A, B);
  case G_UMAX:
    return APIntOps::umax(A, B);
  case G_ABS:
    return A.abs();
  case G_ABDS:
    return APIntOps::abds(A, B);
  case G_ABDU:
    return APIntOps::abdu(A, B);
  case G_SAVGFLOOR:
    return APIntOps::avgFloorS(A, B);
  case G_UAVGFLOOR:
    return APIntOps::avgFloorU(A, B);
  case G_SAVGCEIL:
    return APIntOps::avgCeilS(A, B);
  case G_UAVGCEIL:
    return APIntOps::avgCeilU(A, B);
  case G_SMULH:
    return APIntOps::mulhs(A, B);
  case G_UMULH:
    return APIntOps::mulhu(A, B);
  case G_SADDSAT:
    return A.sadd_sat(B);
  case G_UADDSAT:
    return A.uadd_sat(B);
  case G_SSUBSAT:
    return A.ssub_sat(B);
  case G_USUBSAT:
    return A.usub_sat(B);
  case G_TRUNC_SSAT_S:
    return A.truncSSat(Op.Size);
  case G_TRUNC_USAT_U:
    return A.truncUSat(Op.Size);
  case G_TRUNC_SSAT_U:
    return A.isNegative() ? Number(0) : A.truncUSat(Op.Size);
  case G_SCMP:
    return Number(A.sgt(B) - A.slt(B));
  case G_UCMP:
    return Number(A.ugt(B) - A.ult(B));
  case G_CTPOP:
    return Number(A.popcount());
  case G_CTLZ:
  case G_CTLZ_ZERO_UNDEF:
    return Number(A.countl_zero());
  case G_CTTZ:
  case G_CTTZ_ZERO_UNDEF:
    return Number(A.countr_zero());
  default:
    return std::nullopt;
  }
}

LaneResults evaluateInteger(const LaneOp &Op) {
  if (Op.Srcs.empty())
    return {};
  if (breaksFlags(Op))
    return {Op.Machine.poison(Op.Size)};

  const Value &A = Op.Srcs.front(), &B = Op.Srcs.back();
  auto Immediate = [&] { return Op.MI.getOperand(2).getImm(); };
  switch (Op.Opcode) {
  case G_AND:
  case G_OR:
  case G_XOR:
    return {evaluateBitwise(Op.Opcode, A, B)};
  case G_PTRMASK:
    return {evaluateBitwise(G_AND, A, B)};
  case G_ADD:
    return {withCarries(A.Bits + B.Bits, A, B)};
  case G_PTR_ADD:
    return {Op.step(G_ADD, {A, Op.step(G_SEXT, B, Op.Size)})};
  case G_SUB:
    return {withCarries(A.Bits - B.Bits, A, B)};
  case G_MUL:
    return {withCarries(A.Bits * B.Bits, A, B)};
  case G_TRUNC:
  case G_ANYEXT:
    return {Op.Machine.anyResize(A, Op.Size)};
  case G_ZEXT:
  case G_PTRTOINT:
  case G_INTTOPTR:
    return {
        A.map([&](const APInt &Bits) { return Bits.zextOrTrunc(Op.Size); })};
  case G_SEXT:
    return {
        A.map([&](const APInt &Bits) { return Bits.sextOrTrunc(Op.Size); })};
  case G_SEXT_INREG:
    return {Op.step(G_SEXT, A.extract(Immediate(), 0), Op.Size)};
  case G_ASSERT_SEXT:
  case G_ASSERT_ZEXT: {
    bool Holds = Op.Opcode == G_ASSERT_SEXT ? A.Bits.isSignedIntN(Immediate())
                                            : A.Bits.isIntN(Immediate());
    // Such an argument breaks the calling convention.
    if (!Holds)
      Op.Machine.reportUndefinedBehavior(Op.MI);
    return {A};
  }
  case G_BSWAP:
    return {A.map([](const APInt &Bits) {
      return Bits.getBitWidth() == 8 ? Bits : Bits.byteSwap();
    })};
  case G_BITREVERSE:
    return {A.map([](const APInt &Bits) { return Bits.reverseBits(); })};
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
  case G_SSHLSAT:
  case G_USHLSAT:
    return {evaluateShift(Op)};
  case G_FSHL:
  case G_FSHR:
  case G_ROTL:
  case G_ROTR:
    return {evaluateFunnelShift(Op)};
  case G_SBFX:
  case G_UBFX: {
    uint64_t Offset = Op.Srcs[1].Bits.getLimitedValue(Op.Size);
    uint64_t Width = B.Bits.getLimitedValue(Op.Size + 1);
    if (Offset + Width > Op.Size)
      return {Op.Machine.poison(Op.Size)};
    Value V = Width ? Op.step(Op.Opcode == G_SBFX ? G_SEXT : G_ZEXT,
                              A.extract(Width, Offset), Op.Size)
                    : Op.Machine.undef(Op.Size);
    V.dependOn(Op.Srcs[1]);
    V.dependOn(B);
    return {V};
  }
  case G_SDIV:
  case G_UDIV:
  case G_SREM:
  case G_UREM:
  case G_SDIVREM:
  case G_UDIVREM:
    return evaluateDivision(Op);
  case G_SADDO:
  case G_SADDE:
  case G_SSUBO:
  case G_SSUBE:
  case G_SMULO:
  case G_UADDO:
  case G_UADDE:
  case G_USUBO:
  case G_USUBE:
  case G_UMULO:
    return evaluateOverflow(Op);
  case G_SMULFIX:
  case G_UMULFIX:
  case G_SMULFIXSAT:
  case G_UMULFIXSAT:
  case G_SDIVFIX:
  case G_UDIVFIX:
  case G_SDIVFIXSAT:
  case G_UDIVFIXSAT:
    return {evaluateFixedPoint(Op)};
  case G_ICMP:
    return {Op.boolean(ICmpInst::compare(
        A.Bits, B.Bits,
        CmpInst::Predicate(Op.MI.getOperand(1).getPredicate())))};
  case G_SELECT: {
    Value V = Op.Srcs[A.Bits[0] ? 1 : 2];
    V.dependOn(A.extract(1, 0));
    return {V};
  }
  case G_CTLZ_ZERO_UNDEF:
  case G_CTTZ_ZERO_UNDEF:
    if (A.Bits.isZero())
      return {Op.Machine.poison(Op.Size)};
    [[fallthrough]];
  default:
    if (std::optional<APInt> Bits = evaluateOpaque(Op))
      return {Op.result(*Bits)};
    return {};
  }
}

} // namespace llvm::gmir

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Evaluates AArch64's generic instructions and intrinsics.
///
/// They are told apart by name, since their numbers are private to the target.
///
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"

using namespace llvm;
using namespace TargetOpcode;

namespace llvm::gmir {

/// For a permutation, the lane of its sources, end to end, that goes to \p
/// Lane.
static std::optional<unsigned> getSourceLane(Interpreter &Machine,
                                             const MachineInstr &MI,
                                             StringRef Name, unsigned Lane) {
  LLT Ty = Machine.getType(MI, 0);
  unsigned NumLanes = getNumLanes(Ty);
  unsigned IsSecond = Name.ends_with("2");
  auto Index = [&] {
    return Machine.get(MI, MI.getNumOperands() - 1).Bits.getZExtValue();
  };
  if (Name.starts_with("ZIP"))
    return Lane / 2 + Lane % 2 * NumLanes + IsSecond * NumLanes / 2;
  if (Name.starts_with("UZP"))
    return 2 * Lane + IsSecond;
  if (Name.starts_with("TRN"))
    return Lane / 2 * 2 + Lane % 2 * NumLanes + IsSecond;
  if (unsigned Size; Name.consume_front("REV") && to_integer(Name, Size))
    return Lane ^ (Size / Ty.getScalarSizeInBits() - 1);
  if (Name == "EXT")
    return Lane + Index() * 8 / Ty.getScalarSizeInBits();
  if (Name.starts_with("DUPLANE"))
    return Index();
  if (Name == "DUP")
    return 0;
  return std::nullopt;
}

static LaneResults evaluateLane(const LaneOp &Op, StringRef Name) {
  const Value &A = Op.Srcs.front(), &B = Op.Srcs.back();
  if (Name == "VASHR" || Name == "VLSHR") {
    unsigned Amount = Op.MI.getOperand(2).getImm();
    return {A.map([&](const APInt &Bits) {
      return Name == "VASHR" ? Bits.ashr(Amount) : Bits.lshr(Amount);
    })};
  }
  if (Name == "SMULL" || Name == "UMULL") {
    unsigned Extend = Name == "SMULL" ? G_SEXT : G_ZEXT;
    return {Op.step(
        G_MUL, {Op.step(Extend, A, Op.Size), Op.step(Extend, B, Op.Size)})};
  }
  if (unsigned Opcode = StringSwitch<unsigned>(Name)
                            .Case("sabd", G_ABDS)
                            .Case("uabd", G_ABDU)
                            .Case("shadd", G_SAVGFLOOR)
                            .Case("uhadd", G_UAVGFLOOR)
                            .Case("srhadd", G_SAVGCEIL)
                            .Case("urhadd", G_UAVGCEIL)
                            .Default(0))
    return {Op.step(Opcode, {A, B})};
  if (Name == "BSP") {
    Value Inverse = Op.step(G_XOR, {A, APInt::getAllOnes(Op.Size)});
    return {Op.step(
        G_OR, {Op.step(G_AND, {A, Op.Srcs[1]}), Op.step(G_AND, {Inverse, B})})};
  }
  if (Name == "FPTRUNC_ODD" || Name == "fcvtxn") {
    APFloat Number(APFloat::IEEEdouble(), A.Bits);
    bool IsInexact;
    Number.convert(APFloat::IEEEsingle(), APFloat::rmTowardZero, &IsInexact);
    return {Op.result(Number.bitcastToAPInt() | uint64_t(IsInexact))};
  }
  if (Name.consume_front("FCM")) {
    const fltSemantics &Semantics = getFltSemanticForLLT(LLT::scalar(Op.Size));
    APFloat X(Semantics, A.Bits), Y(Semantics, B.Bits);
    bool Holds = Name == "EQ" ? X == Y : Name == "GE" ? X >= Y : X > Y;
    return {Op.result(APInt(1, Holds).sext(Op.Size))};
  }
  return {};
}

/// Add runs of adjacent lanes into \p NumSums wider ones.
static Value addAdjacent(Interpreter &Machine, const MachineInstr &MI,
                         bool IsSigned, unsigned NumSums) {
  LLT Ty = Machine.getType(MI, 0);
  LaneOp Op{Machine, MI, G_ADD, {}, Ty.getScalarSizeInBits()};
  SmallVector<Value, 4> Lanes = Machine.getLanes(MI, MI.getNumOperands() - 1);
  SmallVector<Value, 4> Sums(NumSums, APInt(Op.Size, 0));
  for (auto [I, Lane] : enumerate(Lanes)) {
    Value &Sum = Sums[I * NumSums / Lanes.size()];
    Sum = Op.step(G_ADD,
                  {Sum, Op.step(IsSigned ? G_SEXT : G_ZEXT, Lane, Op.Size)});
  }
  return Machine.anyResize(Value::join(Sums), Ty.getSizeInBits());
}

/// SUBS or SBCS. The flags are kept as the signed and the unsigned borrow.
static std::optional<Value> subtract(Interpreter &Machine,
                                     const MachineInstr &MI, bool TakesBorrow) {
  if (TakesBorrow && !Machine.Flags)
    return std::nullopt;
  LaneOp Op{Machine, MI, G_USUBE, {Machine.get(MI, 1), Machine.get(MI, 2)}, 64};
  Op.Srcs.push_back(TakesBorrow ? Machine.Flags->extract(1, 0) : APInt(1, 0));
  auto Difference = [&](unsigned Extend) {
    auto Wide = [&](unsigned I) { return Op.step(Extend, Op.Srcs[I], 65); };
    return Op.step(G_SUB, {Op.step(G_SUB, {Wide(0), Wide(1)}),
                           Op.step(G_ZEXT, Op.Srcs[2], 65)});
  };
  Value Unsigned = Difference(G_ZEXT);
  Machine.Flags =
      Value::join({Unsigned.extract(1, 64), Difference(G_SEXT).extract(1, 64)});
  return Unsigned.extract(64, 0);
}

/// A CSET, as a CSINC of zeros, on one of the conditions that a borrow decides.
static std::optional<Value> readBorrow(Interpreter &Machine,
                                       const MachineInstr &MI) {
  enum { HS = 2, LO = 3, GE = 10, LT = 11 };
  int64_t Condition = MI.getOperand(3).getImm();
  if (!Machine.Flags || !is_contained({HS, LO, GE, LT}, Condition) ||
      !MI.getOperand(1).getReg().isPhysical() ||
      !MI.getOperand(2).getReg().isPhysical())
    return std::nullopt;
  LaneOp Op{Machine, MI, G_XOR, {}, 32};
  Value Borrow = Machine.Flags->extract(1, Condition >= GE);
  return Op.step(G_ZEXT, Op.step(G_XOR, {Borrow, APInt(1, Condition % 2)}), 32);
}

std::optional<Value> evaluateAArch64(Interpreter &Machine,
                                     const MachineInstr &MI, StringRef Name) {
  LLT Ty = Machine.getType(MI, 0);
  SmallVector<Value, 4> Lanes;
  if (Name == "SUBSXrr" || Name == "SBCSXr")
    return subtract(Machine, MI, /*TakesBorrow=*/Name == "SBCSXr");
  if (Name == "CSINCWr")
    return readBorrow(Machine, MI);
  if (Name == "BFCVT" || Name == "BFCVTN") {
    for (const Value &Lane : Machine.get(MI, 1).split(32))
      Lanes.push_back(evaluateFloat({Machine, MI, G_FPTRUNC, {Lane}, 16},
                                    &APFloat::BFloat())[0]);
    return Value::join(Lanes);
  }
  if (!Name.consume_front("G_") && !Name.consume_front("llvm.aarch64.neon.") &&
      !Name.consume_front("llvm.aarch64.sisd."))
    return std::nullopt;

  if (Name.drop_front().equals_insensitive("addlp"))
    return addAdjacent(Machine, MI, toLower(Name[0]) == 's', getNumLanes(Ty));
  if (Name.drop_front().equals_insensitive("addlv"))
    return addAdjacent(Machine, MI, toLower(Name[0]) == 's', 1);

  if (getSourceLane(Machine, MI, Name, 0)) {
    SmallVector<Value, 4> Sources;
    for (const MachineOperand &MO : MI.explicit_uses())
      Sources.append(Machine.getLanes(MI, MO.getOperandNo()));
    for (unsigned Lane : seq(getNumLanes(Ty)))
      Lanes.push_back(Sources[*getSourceLane(Machine, MI, Name, Lane)].extract(
          Ty.getScalarSizeInBits(), 0));
    return Value::join(Lanes);
  }

  LaneResults Results = Machine.mapLanes(MI, [&](const LaneOp &Op) {
    return Op.Srcs.empty() ? LaneResults{} : evaluateLane(Op, Name);
  });
  return Results.empty() ? std::nullopt : std::optional(Results[0]);
}

} // namespace llvm::gmir

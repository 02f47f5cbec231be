//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recognizes, before the legalizer splits them, the computations on wide
/// vectors that one MVE instruction does.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MVERewriter.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
/// A vector and how it is extended.
struct Extended {
  Register Reg;
  bool IsSigned = false;
  explicit operator bool() const { return Reg.isValid(); }
};

class WideCombiner : Rewriter {
public:
  using Rewriter::Rewriter;
  bool run();

private:
  Extended matchExtension(Register Reg) const;
  /// Match an operation on two vectors that are extended alike, from \p Ty if
  /// that is valid.
  std::optional<std::pair<Extended, Extended>>
  matchWidened(unsigned Opcode, Register Reg, LLT Ty = LLT()) const;
  /// Split \p Value into registers of \p NumLanes, which it then fills.
  SmallVector<Register, 8> fill(Extended Value, unsigned NumLanes);
  Register sumOf(ArrayRef<Register> Srcs, Register Mask, bool IsSigned);

  bool multiplyLong();
  bool splatShuffle();
  bool laneMask();
  bool reduceAdd();
  bool accumulateLong();
  bool truncate();
  bool truncateShift(const MachineInstr &Shift);
  bool doublingMultiply();
};
} // namespace

Extended WideCombiner::matchExtension(Register Reg) const {
  const MachineInstr *Def = MRI.getVRegDef(Reg);
  if (!isa<GSext, GZext>(Def) || !typeOf(Reg).isFixedVector() ||
      !isPowerOf2_32(typeOf(Reg).getNumElements()) ||
      !is_contained({S8, S16, S32}, typeOf(getReg(*Def, 1)).getElementType()))
    return {};
  return {getReg(*Def, 1), isa<GSext>(Def)};
}

std::optional<std::pair<Extended, Extended>>
WideCombiner::matchWidened(unsigned Opcode, Register Reg, LLT Ty) const {
  MachineInstr *Op = def(Opcode, Reg);
  if (!Op)
    return std::nullopt;
  Extended LHS = matchExtension(getReg(*Op, 1)),
           RHS = matchExtension(getReg(*Op, 2));
  if (!LHS || !RHS || LHS.IsSigned != RHS.IsSigned ||
      (Ty.isValid() && (typeOf(LHS.Reg) != Ty || typeOf(RHS.Reg) != Ty)))
    return std::nullopt;
  return std::pair(LHS, RHS);
}

SmallVector<Register, 8> WideCombiner::fill(Extended Value, unsigned NumLanes) {
  LLT PartTy = withLanes(typeOf(Value.Reg), NumLanes);
  SmallVector<Register, 8> Parts = buildParts(B, PartTy, Value.Reg);
  for (Register &Part : Parts)
    Part = B.buildExtOrTrunc(Value.IsSigned ? G_SEXT : G_ZEXT,
                             getFullVector(PartTy), Part)
               .getReg(0);
  return Parts;
}

bool WideCombiner::splatShuffle() {
  int Lane = getSplatIndex(MI.getOperand(3).getShuffleMask());
  if (Lane < 0 || !type(0).isVector() || Lane >= int(getNumLanes(type(1))))
    return false;
  MachineInstr *Insert = def(G_INSERT_VECTOR_ELT, reg(1));
  MachineInstr *Build = def(G_BUILD_VECTOR, reg(1));
  if (!Build && (!Insert || constant(getReg(*Insert, 3)) != Lane))
    return false;
  return replace(B.buildSplatBuildVector(
      type(0), Build ? getReg(*Build, 1 + Lane) : getReg(*Insert, 2)));
}

/// <0, 1, 2, ...> ult splat(n) is vctp(n).
bool WideCombiner::laneMask() {
  MachineInstr *Steps = def(G_BUILD_VECTOR, reg(2));
  if (!Steps || !isPredicate(type(0)) || type(2).getScalarSizeInBits() > 32 ||
      type(2).getScalarSizeInBits() < 8 ||
      llvm::cast<GICmp>(MI).getCond() != CmpInst::ICMP_ULT)
    return false;
  Register Limit = getSplatValue(reg(3), MRI);
  unsigned NumLanes = type(0).getNumElements();
  if (!Limit || any_of(seq(NumLanes), [&](unsigned I) {
        return constant(getReg(*Steps, 1 + I)) != I;
      }))
    return false;

  // VCTP needs no help to stop at the number of lanes.
  MachineInstr *Trunc = def(G_TRUNC, Limit);
  MachineInstr *Min = Trunc ? def(G_UMIN, getReg(*Trunc, 1)) : nullptr;
  if (Min && typeOf(getReg(*Min, 0)) == S32 &&
      constant(getReg(*Min, 2)) == NumLanes)
    Limit = getReg(*Min, 1);
  static constexpr Intrinsic::ID IDs[] = {
      Intrinsic::arm_mve_vctp64, Intrinsic::arm_mve_vctp32,
      Intrinsic::arm_mve_vctp16, Intrinsic::arm_mve_vctp8};
  Limit = B.buildZExtOrTrunc(S32, Limit).getReg(0);
  return replace(
      B.buildIntrinsic(IDs[Log2_32(NumLanes) - 1], {type(0)}).addUse(Limit));
}

/// The sum of one register's lanes, or of the products of two.
Register WideCombiner::sumOf(ArrayRef<Register> Vectors, Register Mask,
                             bool IsSigned) {
  LLT Ty = typeOf(Vectors[0]);
  bool IsProduct = Vectors.size() == 2;
  SmallVector<Register, 8> Srcs(Vectors);
  if (Mask)
    Srcs.push_back(Mask);

  // The sum of narrow lanes, or of products of bytes, fits in a word.
  if (type(0) != S64 || Ty == V16S8 || (Ty == V8S16 && !IsProduct)) {
    static constexpr unsigned Opcodes[2][2][2] = {
        {{ARM::G_VADDVU, ARM::G_VADDVS}, {ARM::G_VADDVPU, ARM::G_VADDVPS}},
        {{ARM::G_VMLAVU, ARM::G_VMLAVS}, {ARM::G_VMLAVPU, ARM::G_VMLAVPS}}};
    Register Sum = build(Opcodes[IsProduct][Mask.isValid()][IsSigned], S32,
                         SmallVector<SrcOp, 3>(Srcs.begin(), Srcs.end()));
    return type(0) == S64 ? build(IsSigned ? G_SEXT : G_ZEXT, S64, {Sum}) : Sum;
  }

  Register Zero = word(0);
  Srcs.insert(Srcs.begin(), 2, Zero);
  MachineInstrBuilder Sum;
  if (IsProduct) {
    Srcs.insert(Srcs.begin(),
                {word(!IsSigned), /*Subtract=*/Zero, /*Exchange=*/Zero});
    Sum = B.buildIntrinsic(Mask ? Intrinsic::arm_mve_vmlldava_predicated
                                : Intrinsic::arm_mve_vmlldava,
                           {S32, S32});
    for (Register Src : Srcs)
      Sum.addUse(Src);
  } else {
    Sum = B.buildInstr(IsSigned ? ARM::G_VADDLVS : ARM::G_VADDLVU, {S32, S32},
                       SmallVector<SrcOp, 4>(Srcs.begin(), Srcs.end()));
  }
  return B.buildMergeLikeInstr(S64, {Sum.getReg(0), Sum.getReg(1)}).getReg(0);
}

bool WideCombiner::reduceAdd() {
  Register Source = reg(1), Mask;
  unsigned NumLanes = getNumLanes(type(1));
  if (NumLanes < 4 || !isPowerOf2_32(NumLanes) ||
      !is_contained({S8, S16, S32, S64}, type(0)))
    return false;
  if (MachineInstr *Select = def(G_SELECT, Source);
      Select && typeOf(getReg(*Select, 1)).isVector() &&
      constant(getReg(*Select, 3)) == 0) {
    Mask = getReg(*Select, 1);
    Source = getReg(*Select, 2);
  }

  // An extension of a product that cannot overflow changes nothing.
  auto GetSize = [&](Extended Value) {
    return typeOf(Value.Reg).getScalarSizeInBits();
  };
  auto Factors = matchWidened(G_MUL, Source);
  if (MachineInstr *Outer = MRI.getVRegDef(Source); isa<GSext, GZext>(Outer)) {
    Register Product = getReg(*Outer, 1);
    auto Inner = matchWidened(G_MUL, Product);
    if (Inner &&
        GetSize(Inner->first) + GetSize(Inner->second) <=
            typeOf(Product).getScalarSizeInBits() &&
        (Inner->first.IsSigned == isa<GSext>(Outer) ||
         (Inner->first.IsSigned && Inner->first.Reg == Inner->second.Reg)))
      Factors = Inner;
  }
  Extended Term = matchExtension(Source);
  if (!Factors && !Term && type(0) != S64 && type(1).getSizeInBits() >= 128) {
    Term = {Source};
    if (MachineInstr *Mul = onlyDef(G_MUL, Source))
      Factors = {{getReg(*Mul, 1)}, {getReg(*Mul, 2)}};
  }
  if (!Factors && !Term)
    return false;

  auto [First, Second] = Factors.value_or(std::pair(Term, Term));
  NumLanes =
      std::min(NumLanes, 128 / std::max(GetSize(First), GetSize(Second)));
  SmallVector<Register, 8> Firsts = fill(First, NumLanes), Seconds,
                           Masks(Firsts.size());
  if (Factors)
    Seconds = fill(Second, NumLanes);
  if (Mask)
    Masks = buildParts(B, withLanes(S1, NumLanes), Mask);

  Register Total;
  for (auto [I, Part] : enumerate(Firsts)) {
    Register Sum = Factors ? sumOf({Part, Seconds[I]}, Masks[I], First.IsSigned)
                           : sumOf(Part, Masks[I], First.IsSigned);
    Total = Total ? build(G_ADD, typeOf(Sum), {Total, Sum}) : Sum;
  }
  return replace(B.buildAnyExtOrTrunc(type(0), Total));
}

bool WideCombiner::multiplyLong() {
  auto Factors = matchWidened(G_MUL, reg(0), type(0).changeElementType(S32));
  if (!Factors)
    return false;
  LLT PairTy = withLanes(S32, 2);
  SmallVector<Register, 8> Products = buildParts(B, PairTy, Factors->first.Reg);
  for (auto [Product, Other] :
       zip(Products, buildParts(B, PairTy, Factors->second.Reg))) {
    Register Srcs[] = {cast(V4S32, Product), cast(V4S32, Other),
                       word(!Factors->first.IsSigned), /*Top=*/word(0)};
    auto Multiply = B.buildIntrinsic(Intrinsic::arm_mve_vmull, {V2S64});
    for (Register Src : Srcs)
      Multiply.addUse(Src);
    Product = Multiply.getReg(0);
  }
  return replace(buildFromParts(B, type(0), Products));
}

/// Add to a 64-bit reduction by starting it from the addend.
bool WideCombiner::accumulateLong() {
  for (unsigned Idx : {1, 2}) {
    MachineInstr *Merge = onlyDef(G_MERGE_VALUES, reg(Idx));
    if (!Merge || Merge->getNumOperands() != 3)
      continue;
    MachineInstr &Sum = *MRI.getVRegDef(getReg(*Merge, 1));
    auto *Call = dyn_cast<GIntrinsic>(&Sum);
    bool IsDot = Call && (Call->is(Intrinsic::arm_mve_vmlldava) ||
                          Call->is(Intrinsic::arm_mve_vmlldava_predicated));
    if (!IsDot && Sum.getOpcode() != ARM::G_VADDLVS &&
        Sum.getOpcode() != ARM::G_VADDLVU)
      continue;
    unsigned Acc = IsDot ? 6 : 2;
    if (any_of(seq(2u), [&](unsigned I) {
          return getReg(Sum, I) != getReg(*Merge, 1 + I) ||
                 !MRI.hasOneNonDBGUse(getReg(Sum, I)) ||
                 constant(getReg(Sum, Acc + I)) != 0;
        }))
      continue;

    auto Addend = B.buildUnmerge(S32, reg(3 - Idx));
    auto Total = B.buildInstrNoInsert(Sum.getOpcode());
    for (auto [I, MO] : enumerate(Sum.operands())) {
      if (MO.isReg() && MO.isDef())
        Total.addDef(MRI.createGenericVirtualRegister(S32));
      else if (I == Acc || I == Acc + 1)
        Total.addUse(Addend.getReg(I - Acc));
      else
        Total.add(MO);
    }
    B.insertInstr(Total);
    return replace(
        B.buildMergeLikeInstr(S64, {Total.getReg(0), Total.getReg(1)}));
  }
  return false;
}

/// The high half of a product, or an average.
bool WideCombiner::truncateShift(const MachineInstr &Shift) {
  LLT Ty = type(0);
  Register Source = getReg(Shift, 1);
  std::optional<int64_t> Amount = constant(getReg(Shift, 2));
  unsigned Size = Ty.getScalarSizeInBits();
  if (auto Factors = matchWidened(G_MUL, Source, Ty);
      Factors && Amount == Size && Ty.getSizeInBits() >= 128 &&
      type(1).getScalarSizeInBits() >= 2 * Size)
    return replace(Factors->first.IsSigned ? G_SMULH : G_UMULH,
                   {Factors->first.Reg, Factors->second.Reg});

  SmallVector<Register, 3> Terms = {Source};
  for (unsigned I = 0; I < Terms.size() && Terms.size() < 3;) {
    MachineInstr *Add = def(G_ADD, Terms[I]);
    if (!Add) {
      ++I;
      continue;
    }
    Terms[I] = getReg(*Add, 1);
    Terms.push_back(getReg(*Add, 2));
  }
  auto *One =
      find_if(Terms, [&](Register Term) { return constant(Term) == 1; });
  bool RoundsUp = One != Terms.end();
  if (RoundsUp)
    Terms.erase(One);
  if (Amount != 1 || Terms.size() != 2)
    return false;
  Extended LHS = matchExtension(Terms[0]), RHS = matchExtension(Terms[1]);
  if (!LHS || !RHS || LHS.IsSigned != RHS.IsSigned || typeOf(LHS.Reg) != Ty ||
      typeOf(RHS.Reg) != Ty)
    return false;
  static constexpr unsigned Opcodes[2][2] = {{G_UAVGFLOOR, G_SAVGFLOOR},
                                             {G_UAVGCEIL, G_SAVGCEIL}};
  if (Ty.getSizeInBits() >= 128)
    return replace(Opcodes[RoundsUp][LHS.IsSigned], {LHS.Reg, RHS.Reg});
  if (Ty.getNumElements() == 2)
    return false;
  Register Left = fill(LHS, Ty.getNumElements())[0];
  return replace(
      cast(Ty, build(Opcodes[RoundsUp][LHS.IsSigned], getFullVector(Ty),
                     {Left, fill(RHS, Ty.getNumElements())[0]})));
}

/// smin(sext(a) * sext(b) >> (N - 1), 2^(N-1) - 1) is sext(vqdmulh(a, b)).
bool WideCombiner::doublingMultiply() {
  MachineInstr *Shift = def(G_ASHR, reg(1));
  auto Factors = Shift ? matchWidened(G_MUL, getReg(*Shift, 1)) : std::nullopt;
  if (!Factors || !Factors->first.IsSigned)
    return false;
  LLT Ty = typeOf(Factors->first.Reg),
      FullTy = getVectorOf(Ty.getScalarSizeInBits());
  unsigned Size = Ty.getScalarSizeInBits();
  if (typeOf(Factors->second.Reg) != Ty ||
      type(0).getScalarSizeInBits() < 2 * Size ||
      constant(getReg(*Shift, 2)) != Size - 1 ||
      constant(reg(2)) != maxIntN(Size))
    return false;
  LLT PartTy = Ty.getSizeInBits() > 128 ? FullTy : Ty;
  SmallVector<Register, 8> Parts = buildParts(B, PartTy, Factors->first.Reg);
  for (auto [Part, Other] :
       zip(Parts, buildParts(B, PartTy, Factors->second.Reg)))
    Part = cast(PartTy, build(ARM::G_VQDMULH, FullTy,
                              {cast(FullTy, Part), cast(FullTy, Other)}));
  return replace(B.buildSExt(type(0), buildFromParts(B, Ty, Parts)));
}

bool WideCombiner::truncate() {
  MachineInstr &Def = *MRI.getVRegDef(reg(1));
  switch (Def.getOpcode()) {
  case G_LSHR:
  case G_ASHR:
    return truncateShift(Def);
  case G_SHUFFLE_VECTOR: {
    // Narrow lanes are in place to be interleaved.
    LLT SrcTy = typeOf(getReg(Def, 1));
    if (!isRegisterVector(type(0)) || !isFullVector(SrcTy) ||
        isRegisterVector(type(1)))
      return false;
    SrcTy = SrcTy.changeElementType(type(0).getElementType());
    auto LHS = B.buildTrunc(SrcTy, getReg(Def, 1));
    return replace(B.buildShuffleVector(type(0), LHS,
                                        B.buildTrunc(SrcTy, getReg(Def, 2)),
                                        Def.getOperand(3).getShuffleMask()));
  }
  case G_ADD:
  case G_SUB:
  case G_MUL:
  case G_AND:
  case G_OR:
  case G_XOR: {
    // The low bits depend only on low bits, and narrow lanes need fewer
    // registers.
    if (!MRI.hasOneNonDBGUse(reg(1)) || type(1).getSizeInBits() <= 128 ||
        type(0).getScalarSizeInBits() < 8)
      return false;
    auto IsFree = [&](Register Reg) {
      return isa<GExtOp, GBuildVector>(MRI.getVRegDef(Reg));
    };
    if (!IsFree(getReg(Def, 1)) && !IsFree(getReg(Def, 2)))
      return false;
    auto LHS = B.buildTrunc(type(0), getReg(Def, 1));
    return replace(Def.getOpcode(),
                   {LHS, B.buildTrunc(type(0), getReg(Def, 2))});
  }
  case G_BUILD_VECTOR:
    if (Register Splat = getSplatValue(reg(1), MRI))
      return replace(B.buildSplatBuildVector(
          type(0), B.buildTrunc(type(0).getElementType(), Splat)));
    return false;
  default:
    return false;
  }
}

bool WideCombiner::run() {
  switch (MI.getOpcode()) {
  case G_SHUFFLE_VECTOR:
    return splatShuffle();
  case G_ICMP:
    return laneMask();
  case G_VECREDUCE_ADD:
    return reduceAdd();
  case G_ADD:
    return type(0) == S64 && accumulateLong();
  case G_TRUNC:
    return type(0).isFixedVector() && truncate();
  case G_SMIN:
    return type(0).isFixedVector() && doublingMultiply();
  case G_MUL: {
    // Other combines do better with a high half, or with a sum.
    auto IsShift = [](const MachineInstr &User) {
      return User.getOpcode() == G_LSHR || User.getOpcode() == G_ASHR ||
             isa<GVecReduce, GSelect>(User);
    };
    return type(0).isFixedVector() && type(0).getElementType() == S64 &&
           none_of(MRI.use_nodbg_instructions(reg(0)), IsShift) &&
           multiplyLong();
  }
  case G_ABS: {
    auto Terms = matchWidened(G_SUB, reg(1));
    if (!Terms || typeOf(Terms->first.Reg) != typeOf(Terms->second.Reg))
      return false;
    return replace(
        B.buildZExt(type(0), build(Terms->first.IsSigned ? G_ABDS : G_ABDU,
                                   typeOf(Terms->first.Reg),
                                   {Terms->first.Reg, Terms->second.Reg})));
  }
  default:
    return false;
  }
}

bool MVE::combineWideOps(MachineInstr &MI, MachineIRBuilder &B,
                         GISelValueTracking &Tracking) {
  return WideCombiner(MI, B, Tracking).run();
}

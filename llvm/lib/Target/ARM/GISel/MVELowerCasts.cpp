//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the extensions and truncations of vectors, and the lanes of
/// predicates.
///
/// Afterwards only G_ANYEXT and G_TRUNC within a Q register remain, as copies.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MVERewriter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
class CastLowering : Rewriter {
public:
  using Rewriter::Rewriter;
  bool run();

private:
  Register splat(LLT Ty, int64_t Value);
  Register extendLanes(const MachineInstr &Build, unsigned Opcode, LLT Ty);
  Register getBits(Register Predicate) {
    return build(ARM::G_PREDICATE_CAST, S32, {Predicate});
  }
  Register getLaneMask(LLT Ty, unsigned Lane, Register Bit);

  bool extend();
  bool truncateToPredicate();
  bool buildPredicateFromLanes();
  bool accessPredicateLane();
  bool widenLoad();
};
} // namespace

/// A vector that fills a register, of \p Value.
Register CastLowering::splat(LLT Ty, int64_t Value) {
  if (Ty != V2S64)
    return B.buildConstant(Ty, SignExtend64(Value, Ty.getScalarSizeInBits()))
        .getReg(0);
  Register Low = word(Value), High = word(Value >> 32);
  return cast(Ty, B.buildBuildVector(V4S32, {Low, High, Low, High}));
}

/// Build a vector of \p Ty from the lanes of \p Build, extended by \p Opcode.
Register CastLowering::extendLanes(const MachineInstr &Build, unsigned Opcode,
                                   LLT Ty) {
  SmallDenseMap<Register, Register, 16> Extended;
  SmallVector<Register, 16> Lanes;
  LLT EltTy = Ty.getElementType();
  for (const MachineOperand &MO : Build.uses()) {
    Register &Lane = Extended[MO.getReg()];
    std::optional<int64_t> Value = constant(MO.getReg());
    if (!Lane && Value && Opcode == G_ZEXT)
      Lane = B.buildConstant(
                  EltTy, *Value & maxUIntN(typeOf(MO.getReg()).getSizeInBits()))
                 .getReg(0);
    else if (!Lane && Value)
      Lane = B.buildConstant(EltTy, *Value).getReg(0);
    else if (!Lane)
      Lane = build(Opcode, EltTy, {MO.getReg()});
    Lanes.push_back(Lane);
  }
  return B.buildBuildVector(Ty, Lanes).getReg(0);
}

bool CastLowering::extend() {
  unsigned Opcode = MI.getOpcode();
  LLT Ty = type(0), FullTy = getFullVector(Ty);
  if (isPredicate(type(1)))
    return replace(
        cast(Ty, B.buildSelect(FullTy, reg(1),
                               splat(FullTy, Opcode == G_ZEXT ? 1 : -1),
                               splat(FullTy, 0))));

  if (MachineInstr *Build = def(G_BUILD_VECTOR, reg(1));
      Build && Ty != V2S64 &&
      (getSplatValue(reg(1), MRI) ||
       all_of(Build->uses(),
              [&](const MachineOperand &MO) { return constant(MO.getReg()); })))
    return replace(extendLanes(*Build, Opcode, Ty));

  if (Opcode == G_ANYEXT) {
    MachineInstr *Inner = MRI.getVRegDef(reg(1));
    return is_contained({G_TRUNC, G_ANYEXT}, Inner->getOpcode()) &&
           !isPredicate(typeOf(getReg(*Inner, 1))) && replace(cast(Ty, reg(1)));
  }

  unsigned Size = type(1).getScalarSizeInBits();
  Register Value = cast(FullTy, reg(1));
  if (Opcode == G_ZEXT)
    return replace(
        cast(Ty, B.buildAnd(FullTy, Value, splat(FullTy, maxUIntN(Size)))));
  if (FullTy != V2S64)
    return replace(cast(Ty, B.buildSExtInReg(FullTy, Value, Size)));

  Value = cast(V4S32, Value);
  if (Size < 32)
    Value = B.buildSExtInReg(V4S32, Value, Size).getReg(0);
  if (Ty == V2S64) {
    auto Signs = B.buildAShr(V4S32, Value, splat(V4S32, 31));
    Value = B.buildShuffleVector(V4S32, Value, Signs, {0, 4, 2, 6}).getReg(0);
  }
  return replace(cast(Ty, Value));
}

bool CastLowering::truncateToPredicate() {
  if (type(0).getNumElements() == 2) {
    Register Words = cast(V4S32, reg(1));
    auto Both = B.buildShuffleVector(V4S32, Words, Words, {0, 0, 2, 2});
    auto Predicate = B.buildTrunc(V4S32.changeElementSize(1), Both);
    return replace(buildPredicate(B, type(0), Predicate));
  }
  LLT FullTy = getFullVector(type(1));
  return replace(
      B.buildICmp(CmpInst::ICMP_NE, type(0),
                  B.buildAnd(FullTy, cast(FullTy, reg(1)), splat(FullTy, 1)),
                  splat(FullTy, 0)));
}

/// The bits of a predicate of \p Ty that has \p Bit in \p Lane, and no other.
Register CastLowering::getLaneMask(LLT Ty, unsigned Lane, Register Bit) {
  unsigned Width = 16 / Ty.getNumElements();
  return B.buildSelect(S32, Bit, word(maxUIntN(Width) << Lane * Width), word(0))
      .getReg(0);
}

bool CastLowering::buildPredicateFromLanes() {
  LLT Ty = type(0);
  if (Register Splat = getSplatValue(reg(0), MRI); Splat && !constant(Splat))
    return replace(buildPredicate(B, Ty, B.buildSExt(S32, Splat)));

  unsigned Width = 16 / Ty.getNumElements(), Known = 0;
  Register Bits;
  for (auto [Lane, MO] : enumerate(MI.uses())) {
    if (std::optional<int64_t> Value = constant(MO.getReg())) {
      Known |= (*Value ? maxUIntN(Width) : 0) << Lane * Width;
    } else if (!isUndef(MO.getReg(), MRI)) {
      Register Mask = getLaneMask(Ty, Lane, MO.getReg());
      Bits = Bits ? build(G_OR, S32, {Bits, Mask}) : Mask;
    }
  }
  if (Known || !Bits)
    Bits = Bits ? build(G_OR, S32, {Bits, word(Known)}) : word(Known);
  return replace(buildPredicate(B, Ty, Bits));
}

bool CastLowering::accessPredicateLane() {
  LLT Ty = type(1);
  unsigned Width = 16 / Ty.getNumElements();
  unsigned Lane = *constant(reg(MI.getNumOperands() - 1));
  Register Bits = getBits(reg(1));
  if (isa<GExtractVectorElement>(MI))
    return replace(
        B.buildTrunc(S1, B.buildLShr(S32, Bits, word(Lane * Width))));
  auto Others = B.buildAnd(S32, Bits, word(~(maxUIntN(Width) << Lane * Width)));
  return replace(buildPredicate(
      B, Ty, B.buildOr(S32, Others, getLaneMask(Ty, Lane, reg(2)))));
}

/// The instruction that loads narrow lanes extends them.
bool CastLowering::widenLoad() {
  auto Load = B.buildLoadInstr(G_ZEXTLOAD, getFullVector(type(0)), reg(1),
                               *MI.memoperands().front());
  return replace(B.buildTrunc(type(0), Load));
}

bool CastLowering::run() {
  switch (MI.getOpcode()) {
  case G_ZEXT:
  case G_SEXT:
  case G_ANYEXT:
    return type(0).isVector() && extend();
  case G_TRUNC:
    return isPredicate(type(0)) && truncateToPredicate();
  case G_BUILD_VECTOR:
    return isPredicate(type(0)) && buildPredicateFromLanes();
  case G_EXTRACT_VECTOR_ELT:
  case G_INSERT_VECTOR_ELT:
    return isPredicate(type(1)) && accessPredicateLane();
  case G_LOAD:
    return type(0).isVector() && !isFullVector(type(0)) && widenLoad();
  case ARM::G_PREDICATE_CAST:
    if (MachineInstr *Inner = def(ARM::G_PREDICATE_CAST, reg(1));
        Inner && type(0).isVector())
      return replace(type(0) == typeOf(getReg(*Inner, 1))
                         ? getReg(*Inner, 1)
                         : buildPredicate(B, type(0), getReg(*Inner, 1)));
    return false;
  case G_BITCAST:
    return def(G_BITCAST, reg(1)) && replace(cast(type(0), reg(1)));
  default:
    return false;
  }
}

bool MVE::lowerCasts(MachineInstr &MI, MachineIRBuilder &B,
                     GISelValueTracking &Tracking) {
  return CastLowering(MI, B, Tracking).run();
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The legalizer rules for MVE subtargets.
///
//===----------------------------------------------------------------------===//

#include "MVELegalizerInfo.h"
#include "ARMSubtarget.h"
#include "MVEGlobalISel.h"
#include "MVEUtils.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"

using namespace llvm;
using namespace LegalityPredicates;
using namespace LegalizeMutations;
using namespace MVE;
using namespace TargetOpcode;

static LegalityPredicate is(unsigned TypeIdx, bool (*Test)(LLT)) {
  return [=](const LegalityQuery &Q) { return Test(Q.Types[TypeIdx]); };
}

static bool isInRegister(LLT Ty) {
  return isRegisterVector(Ty) || isPredicate(Ty);
}

static bool isWord(LLT Ty) { return Ty == S32 || Ty.isPointer(); }

static bool fitsWord(LLT Ty) {
  return Ty.isScalar() && Ty.getSizeInBits() <= 32;
}

/// Whether the lanes of \p Ty are of a size that vector instructions have.
static bool hasNativeLanes(LLT Ty) {
  return Ty.isVector() && is_contained({S8, S16, S32}, Ty.getElementType());
}

/// The most lanes of \p Ty that a register holds.
static unsigned getMaxLanes(LLT Ty) {
  return std::clamp(128u / unsigned(PowerOf2Ceil(Ty.getScalarSizeInBits())), 1u,
                    16u);
}

/// Split a vector that exceeds a register, and pad one with an odd lane count.
static LegalizeRuleSet &fitLanes(LegalizeRuleSet &Rules, unsigned TypeIdx = 0) {
  return Rules
      .fewerElementsIf(
          [=](const LegalityQuery &Q) {
            LLT Ty = Q.Types[TypeIdx];
            return Ty.isFixedVector() && Ty.getNumElements() > getMaxLanes(Ty);
          },
          [=](const LegalityQuery &Q) {
            LLT Ty = Q.Types[TypeIdx];
            return std::pair(TypeIdx, withLanes(Ty, getMaxLanes(Ty)));
          })
      .moreElementsToNextPow2(TypeIdx);
}

/// Take an integer vector to one that fills a register, or else to scalars.
static LegalizeRuleSet &fillRegister(LegalizeRuleSet &Rules,
                                     unsigned TypeIdx = 0,
                                     unsigned MaxLaneSize = 32) {
  Rules.scalarizeIf(
      [=](const LegalityQuery &Q) {
        LLT Ty = Q.Types[TypeIdx];
        return Ty.isVector() && (Ty.getScalarSizeInBits() > MaxLaneSize ||
                                 Ty.getNumElements() * MaxLaneSize <= 64);
      },
      TypeIdx);
  return fitLanes(Rules, TypeIdx)
      .widenScalarIf(
          [=](const LegalityQuery &Q) {
            LLT Ty = Q.Types[TypeIdx];
            return hasRegisterLanes(Ty) && Ty.getSizeInBits() < 128;
          },
          [=](const LegalityQuery &Q) {
            return std::pair(TypeIdx, getFullVector(Q.Types[TypeIdx]));
          });
}

/// Take a vector that is only moved to one that fits a register.
static LegalizeRuleSet &fitRegister(LegalizeRuleSet &Rules,
                                    unsigned TypeIdx = 0) {
  return fitLanes(Rules, TypeIdx)
      .widenScalarIf(
          [=](const LegalityQuery &Q) {
            return hasRegisterLanes(Q.Types[TypeIdx]) &&
                   !isInRegister(Q.Types[TypeIdx]);
          },
          [=](const LegalityQuery &Q) {
            return std::pair(TypeIdx, getFullVector(Q.Types[TypeIdx]));
          });
}

MVELegalizerInfo::MVELegalizerInfo(const ARMSubtarget &ST) : ST(ST) {
  Shapes.ScalarSizes = {32};
  Shapes.Vectors = {V16S8, V8S16, V4S32, V2S64};
  Shapes.BFloat = &BFloat;

  addValueRules();
  addIntegerRules();
  addFloatRules();
  addConversionRules();
  addMemoryRules();
  addVectorRules();
  getLegacyLegalizerInfo().computeTables();
}

bool MVELegalizerInfo::isNativeFloat(LLT Ty) const {
  return (Ty == S16 && ST.hasFullFP16()) || (Ty == S32 && ST.hasVFP2Base()) ||
         (Ty == S64 && ST.hasFP64());
}

void MVELegalizerInfo::addValueRules() {
  fitRegister(getActionDefinitionsBuilder(
                  {G_IMPLICIT_DEF, G_FREEZE, G_CONSTANT_FOLD_BARRIER})
                  .legalIf(is(0, isWord))
                  .legalIf(is(0, isInRegister))
                  .legalFor({S1, S8, S16})
                  .customFor({S64}));

  // An s16 or an s64 stays as it is only if it holds floating point.
  fitRegister(getActionDefinitionsBuilder(G_PHI)
                  .legalIf(is(0, isWord))
                  .legalIf(is(0, isInRegister))
                  .customFor({S16, S64}));

  auto &Select = getActionDefinitionsBuilder(G_SELECT)
                     .legalIf(all(is(0, isWord), typeIs(1, S1)))
                     .legalIf(all(is(0, isFullVector), is(1, isPredicate)))
                     .customIf(all(typeInSet(0, {S16, S64}), typeIs(1, S1)))
                     .customIf(all(is(0, isFullVector), typeIs(1, S1)))
                     .customIf(is(0, isPredicate))
                     .maxScalar(0, S32);
  fillRegister(Select, 0, 64);

  getActionDefinitionsBuilder(G_CONSTANT)
      .legalIf(is(0, isWord))
      .legalFor({S1, S8, S16});
  getActionDefinitionsBuilder(G_FCONSTANT)
      .legalFor({S16, S32})
      .customIf(is(0, [](LLT Ty) { return Ty.isScalar(); }));
  getActionDefinitionsBuilder({G_FRAME_INDEX, G_GLOBAL_VALUE, G_BLOCK_ADDR,
                               G_JUMP_TABLE, G_CONSTANT_POOL, G_BRINDIRECT})
      .legalIf(isPointer(0));
  getActionDefinitionsBuilder({G_PTR_ADD, G_PTRMASK, G_INTTOPTR, G_BRJT})
      .legalIf(all(isPointer(0), typeIs(1, S32)))
      .widenScalarToNextPow2(1)
      .clampScalar(1, S32, S32);
  getActionDefinitionsBuilder(G_PTRTOINT)
      .legalIf(all(typeIs(0, S32), isPointer(1)))
      .widenScalarToNextPow2(0)
      .clampScalar(0, S32, S32);
  getActionDefinitionsBuilder(G_BRCOND).legalFor({S1});
  getActionDefinitionsBuilder({G_BR, G_FENCE, G_TRAP, G_DEBUGTRAP, G_PREFETCH,
                               G_INVOKE_REGION_START, G_ADDRSPACE_CAST})
      .alwaysLegal();
  getActionDefinitionsBuilder(G_VASTART).customFor({P0});
  getActionDefinitionsBuilder(
      {G_DYN_STACKALLOC, G_STACKSAVE, G_STACKRESTORE, G_VAARG})
      .lower();
  getActionDefinitionsBuilder(
      {G_READ_REGISTER, G_WRITE_REGISTER, G_GET_ROUNDING, G_SET_ROUNDING})
      .custom();
}

void MVELegalizerInfo::addIntegerRules() {
  const std::initializer_list<LLT> Native = {S32, V16S8, V8S16, V4S32};

  fillRegister(getActionDefinitionsBuilder({G_ADD, G_SUB})
                   .legalFor(Native)
                   .widenScalarToNextPow2(0)
                   .maxScalar(0, S32));
  fillRegister(getActionDefinitionsBuilder(G_MUL)
                   .legalFor(Native)
                   .customFor({S64})
                   .widenScalarToNextPow2(0)
                   .maxScalar(0, S32));
  fillRegister(getActionDefinitionsBuilder({G_AND, G_OR, G_XOR})
                   .legalFor(Native)
                   .legalFor({V2S64})
                   .legalIf(is(0, isPredicate)),
               0, 64);

  fillRegister(
      getActionDefinitionsBuilder({G_SHL, G_LSHR, G_ASHR})
          .legalFor(
              {{S32, S32}, {V16S8, V16S8}, {V8S16, V8S16}, {V4S32, V4S32}})
          .customFor({{S64, S32}})
          .customIf(all(is(0, isFullVector), is(0, hasNativeLanes))));
  getActionDefinitionsBuilder(G_ROTR).legalFor({{S32, S32}}).lower();
  getActionDefinitionsBuilder(G_ROTL).customFor({{S32, S32}}).lower();
  getActionDefinitionsBuilder({G_FSHL, G_FSHR}).custom();

  fillRegister(
      getActionDefinitionsBuilder({G_SMIN, G_SMAX, G_UMIN, G_UMAX, G_ABS})
          .legalFor(Native)
          .lowerIf(scalarWiderThan(0, 32)));
  fillRegister(
      getActionDefinitionsBuilder({G_SMULH, G_UMULH}).legalFor(Native));
  fillRegister(getActionDefinitionsBuilder({G_ABDS, G_ABDU})
                   .legalFor({V16S8, V8S16, V4S32})
                   .lowerIf(isScalar(0)));
  fillRegister(getActionDefinitionsBuilder(
                   {G_SAVGFLOOR, G_UAVGFLOOR, G_SAVGCEIL, G_UAVGCEIL})
                   .legalFor({V16S8, V8S16, V4S32}));
  fillRegister(getActionDefinitionsBuilder({G_UADDSAT, G_USUBSAT})
                   .legalFor({V16S8, V8S16, V4S32})
                   .lowerIf(scalarWiderThan(0, 31)));
  fillRegister(getActionDefinitionsBuilder({G_SADDSAT, G_SSUBSAT})
                   .legalFor({V16S8, V8S16, V4S32})
                   .legalFor(ST.hasDSP(), {S32})
                   .lowerIf(scalarWiderThan(0, 31)));

  getActionDefinitionsBuilder({G_SDIV, G_UDIV})
      .legalFor({S32})
      .libcallFor({S64});
  getActionDefinitionsBuilder({G_SREM, G_UREM})
      .lowerFor({S32})
      .customFor({S64});
  getActionDefinitionsBuilder({G_SDIVREM, G_UDIVREM, G_SCMP, G_UCMP}).lower();

  getActionDefinitionsBuilder(
      {G_UADDO, G_USUBO, G_SADDO, G_SSUBO, G_UADDE, G_USUBE, G_SADDE, G_SSUBE})
      .legalFor({{S32, S1}});
  getActionDefinitionsBuilder({G_UMULO, G_SMULO}).lowerFor({{S32, S1}});

  fillRegister(
      getActionDefinitionsBuilder(G_CTLZ).legalFor(
          {{S32, S32}, {V16S8, V16S8}, {V8S16, V8S16}, {V4S32, V4S32}}),
      1);
  fillRegister(getActionDefinitionsBuilder(G_CTTZ).customIf(
                   all(typeInSet(1, Native), sameSize(0, 1))),
               1);
  getActionDefinitionsBuilder({G_CTLZ_ZERO_UNDEF, G_CTTZ_ZERO_UNDEF}).lower();
  fillRegister(getActionDefinitionsBuilder(G_CTPOP).lowerIf(
                   all(typeInSet(1, Native), sameSize(0, 1))),
               1);
  fillRegister(getActionDefinitionsBuilder(G_BITREVERSE).legalFor(Native));
  fillRegister(
      getActionDefinitionsBuilder(G_BSWAP).legalFor({S32, V8S16, V4S32}));

  fillRegister(getActionDefinitionsBuilder(G_SEXT_INREG).legalFor(Native));

  fillRegister(
      getActionDefinitionsBuilder(G_ICMP)
          .legalIf(all(typeIs(0, S1), is(1, isWord)))
          .legalIf(all(is(0, isPredicate), typeInSet(1, {V16S8, V8S16, V4S32})))
          .customFor({{S1, S64}}),
      1);
}

void MVELegalizerInfo::addFloatRules() {
  const bool HasVectors = ST.hasMVEFloatOps();
  auto NativeScalar = [this](unsigned TypeIdx) -> LegalityPredicate {
    return
        [=](const LegalityQuery &Q) { return isNativeFloat(Q.Types[TypeIdx]); };
  };
  // Four halves are computed in the even lanes of eight.
  auto AddVectors = [&](LegalizeRuleSet &Rules, bool IsNative) {
    if (!IsNative)
      return;
    Rules.legalFor({V8S16, V4S32})
        .customFor({V4S16})
        .scalarizeIf(scalarOrEltWiderThan(0, 32), 0)
        .scalarizeIf(
            [](const LegalityQuery &Q) { return getNumLanes(Q.Types[0]) == 2; },
            0);
    fitLanes(Rules);
  };
  LegalityPredicate HasV8 = [this](const LegalityQuery &) {
    return ST.hasFPARMv8Base();
  };

  AddVectors(getActionDefinitionsBuilder({G_FADD, G_FSUB, G_FMUL})
                 .legalIf(NativeScalar(0)),
             HasVectors);
  AddVectors(
      getActionDefinitionsBuilder({G_FNEG, G_FABS}).legalIf(NativeScalar(0)),
      true);
  AddVectors(getActionDefinitionsBuilder(G_FMA).legalIf(
                 [this](const LegalityQuery &Q) {
                   return isNativeFloat(Q.Types[0]) && ST.hasVFP4Base();
                 }),
             HasVectors);
  AddVectors(getActionDefinitionsBuilder(
                 {G_FMINNUM, G_FMAXNUM, G_FCEIL, G_FFLOOR, G_FRINT,
                  G_INTRINSIC_TRUNC, G_INTRINSIC_ROUND, G_INTRINSIC_ROUNDEVEN})
                 .legalIf(all(NativeScalar(0), HasV8)),
             HasVectors);
  getActionDefinitionsBuilder(G_FNEARBYINT)
      .legalIf(all(NativeScalar(0), HasV8));
  getActionDefinitionsBuilder({G_FDIV, G_FSQRT}).legalIf(NativeScalar(0));
  getActionDefinitionsBuilder(G_FMAD).lower();

  auto &Compare = getActionDefinitionsBuilder(G_FCMP)
                      .legalIf(all(typeIs(0, S1), NativeScalar(1)))
                      .customIf(all(typeIs(0, S1), typeInSet(1, {S32, S64})));
  if (HasVectors)
    fitLanes(
        Compare.legalIf(all(is(0, isPredicate), typeInSet(1, {V8S16, V4S32})))
            .scalarizeIf(scalarOrEltWiderThan(1, 32), 1),
        1);
}

void MVELegalizerInfo::addConversionRules() {
  const bool HasVectors = ST.hasMVEFloatOps();

  // Within a register, these are copies or change only the spare bits.
  auto Resize = [&](LegalizeRuleSet &Rules, unsigned Wide) {
    Rules.legalIf(all(is(0, fitsWord), is(1, fitsWord)))
        .legalIf(all(is(0, isInRegister), is(1, isInRegister)))
        .fewerElementsIf(
            [=](const LegalityQuery &Q) {
              LLT Ty = Q.Types[Wide];
              return Ty.isFixedVector() &&
                     Ty.getNumElements() > getMaxLanes(Ty);
            },
            [=](const LegalityQuery &Q) {
              LLT Ty = Q.Types[Wide];
              return std::pair(Wide, withLanes(Ty, getMaxLanes(Ty)));
            });
  };
  Resize(getActionDefinitionsBuilder({G_ZEXT, G_SEXT, G_ANYEXT})
             .customIf(all(typeIs(0, V2S64), is(1, isRegisterVector)))
             .narrowScalarIf(
                 [](const LegalityQuery &Q) {
                   return Q.Types[0] == S64 && Q.Types[1] == S32;
                 },
                 changeTo(0, S32)),
         0);
  Resize(
      getActionDefinitionsBuilder(G_TRUNC)
          .customIf(all(typeIs(1, V2S64), is(0, isInRegister)))
          .narrowScalarIf(typePairInSet(0, 1, {{S32, S64}}), changeTo(1, S32)),
      1);

  getActionDefinitionsBuilder(G_BITCAST)
      .legalIf(all(is(0, isFullVector), is(1, isFullVector)))
      .customFor(
          {{S16, LLT::fixed_vector(16, 1)}, {LLT::fixed_vector(16, 1), S16}});

  auto &Extend = getActionDefinitionsBuilder(G_FPEXT)
                     .legalFor(ST.hasFP16(), {{S32, S16}})
                     .legalFor(ST.hasFP64(), {{S64, S32}})
                     .customFor({{S64, S16}, {S32, S16}});
  auto &Round = getActionDefinitionsBuilder(G_FPTRUNC)
                    .legalFor(ST.hasFP16(), {{S16, S32}})
                    .legalFor(ST.hasFP64(), {{S32, S64}})
                    .legalFor(ST.hasFP64() && ST.hasFPARMv8Base(), {{S16, S64}})
                    .customFor({{S16, S32}, {S16, S64}});
  if (HasVectors) {
    fitLanes(Extend.customFor({{V4S32, V4S16}})
                 .scalarizeIf(scalarOrEltWiderThan(0, 32), 0));
    fitLanes(Round.customFor({{V4S16, V4S32}})
                 .scalarizeIf(scalarOrEltWiderThan(1, 32), 1),
             1);
  }

  auto Convert = [&](LegalizeRuleSet &Rules, unsigned Int, unsigned Float) {
    Rules.legalIf([=](const LegalityQuery &Q) {
      return Q.Types[Int] == S32 && isNativeFloat(Q.Types[Float]);
    });
    if (!HasVectors)
      return;
    Rules.legalFor({{V8S16, V8S16}, {V4S32, V4S32}})
        .scalarizeIf(
            [=](const LegalityQuery &Q) {
              return Q.Types[0].isVector() &&
                     (Q.Types[0].getNumElements() == 2 ||
                      Q.Types[Int].getScalarSizeInBits() > 32 ||
                      Q.Types[Float].getScalarSizeInBits() > 32);
            },
            0)
        .widenScalarIf(
            [=](const LegalityQuery &Q) {
              return isFullVector(Q.Types[Float]) && smallerThan(Int, Float)(Q);
            },
            changeTo(Int, Float))
        .widenScalarIf(typeIs(Float, V4S16), changeTo(Float, V4S32));
    fitLanes(fitLanes(Rules, Int), Float);
  };
  Convert(getActionDefinitionsBuilder({G_FPTOSI, G_FPTOUI}), 0, 1);
  Convert(getActionDefinitionsBuilder({G_SITOFP, G_UITOFP}), 1, 0);

  // VCVT saturates, and takes a NaN to zero.
  auto &Saturate =
      getActionDefinitionsBuilder({G_FPTOSI_SAT, G_FPTOUI_SAT})
          .legalIf([this](const LegalityQuery &Q) {
            return Q.Types[0] == S32 && isNativeFloat(Q.Types[1]);
          })
          .legalFor(HasVectors, {{V8S16, V8S16}, {V4S32, V4S32}})
          .customIf([this, HasVectors](const LegalityQuery &Q) {
            LLT Int = Q.Types[0], Float = Q.Types[1];
            if (Int.isScalar())
              return Int.getSizeInBits() < 32 && isNativeFloat(Float);
            return HasVectors && (Float == V8S16 || Float == V4S32) &&
                   Int.getSizeInBits() < 128;
          })
          .lowerIf(isScalar(0));
  if (HasVectors)
    fitLanes(Saturate.scalarizeIf(scalarOrEltWiderThan(0, 32), 0), 1);
}

void MVELegalizerInfo::addMemoryRules() {
  auto IsWordAccess = [this](const LegalityQuery &Q) {
    LLT MemTy = Q.MMODescrs[0].MemoryTy;
    return isWord(Q.Types[0]) &&
           (isWord(MemTy) || MemTy == S8 || MemTy == S16) &&
           (ST.allowsUnalignedMem() ||
            Q.MMODescrs[0].AlignInBits >= MemTy.getSizeInBits());
  };
  // Any alignment will do for a whole register, as bytes.
  LegalityPredicate IsVectorAccess = [](const LegalityQuery &Q) {
    LLT Ty = Q.Types[0], MemTy = Q.MMODescrs[0].MemoryTy;
    if (!isRegisterVector(Ty) ||
        Q.MMODescrs[0].Ordering != AtomicOrdering::NotAtomic)
      return false;
    return MemTy.getSizeInBits() == 128 ||
           (hasNativeLanes(MemTy) && Ty.getNumElements() > 2 &&
            MemTy.getNumElements() == Ty.getNumElements() &&
            Q.MMODescrs[0].AlignInBits >= MemTy.getScalarSizeInBits());
  };
  auto MayBeFloatAccess = [](const LegalityQuery &Q) {
    LLT Ty = Q.Types[0];
    return (Ty == S16 || Ty == S64) && Ty == Q.MMODescrs[0].MemoryTy &&
           Q.MMODescrs[0].Ordering == AtomicOrdering::NotAtomic &&
           Q.MMODescrs[0].AlignInBits >= (Ty == S16 ? 16 : 32);
  };
  getActionDefinitionsBuilder({G_LOAD, G_STORE})
      .legalIf(IsWordAccess)
      .legalIf(IsVectorAccess)
      .customIf(MayBeFloatAccess)
      .widenScalarIf(
          [](const LegalityQuery &Q) {
            return Q.Types[0].isScalar() && Q.Types[0].getSizeInBits() < 32 &&
                   Q.MMODescrs[0].MemoryTy.isScalar() &&
                   Q.MMODescrs[0].MemoryTy.isByteSized();
          },
          changeTo(0, S32))
      .fewerElementsIf(
          [](const LegalityQuery &Q) {
            LLT Ty = Q.Types[0];
            return Ty == Q.MMODescrs[0].MemoryTy && hasNativeLanes(Ty) &&
                   getNumLanes(Ty) > 4 && !isPowerOf2_32(getNumLanes(Ty));
          },
          [](const LegalityQuery &Q) {
            LLT Ty = Q.Types[0];
            return std::pair(
                0, withLanes(Ty, std::min(getMaxLanes(Ty),
                                          bit_floor(getNumLanes(Ty)))));
          });

  getActionDefinitionsBuilder({G_ZEXTLOAD, G_SEXTLOAD})
      .legalIf(IsWordAccess)
      .legalIf(all(is(0, isFullVector), IsVectorAccess))
      .minScalar(0, S32);

  getActionDefinitionsBuilder(G_ATOMIC_CMPXCHG)
      .legalIf(is(0, isWord))
      .minScalar(0, S32);
  getActionDefinitionsBuilder(G_ATOMIC_CMPXCHG_WITH_SUCCESS).lower();
  getActionDefinitionsBuilder({G_MEMCPY, G_MEMMOVE, G_MEMSET}).custom();
  getActionDefinitionsBuilder(G_MEMCPY_INLINE).lower();
}

void MVELegalizerInfo::addVectorRules() {
  auto IsPartOf = [](unsigned Part, unsigned Whole) -> LegalityPredicate {
    return [=](const LegalityQuery &Q) {
      return isInRegister(Q.Types[Whole]) &&
             Q.Types[Part].getScalarType() == Q.Types[Whole].getElementType();
    };
  };
  getActionDefinitionsBuilder(G_MERGE_VALUES).legalFor({{S64, S32}});
  getActionDefinitionsBuilder(G_UNMERGE_VALUES)
      .legalFor({{S32, S64}})
      .legalIf(IsPartOf(0, 1));
  getActionDefinitionsBuilder({G_BUILD_VECTOR, G_CONCAT_VECTORS})
      .legalIf(IsPartOf(1, 0));

  // Only those with a constant index stay.
  getActionDefinitionsBuilder(G_EXTRACT_VECTOR_ELT).customIf(isVector(1));
  getActionDefinitionsBuilder(G_INSERT_VECTOR_ELT).customIf(isVector(0));
  getActionDefinitionsBuilder(G_SHUFFLE_VECTOR)
      .legalIf(all(is(0, isRegisterVector), is(1, isRegisterVector)))
      .customIf(all(isVector(0), isVector(1)));

  // What is left for the custom action fills a register, or is a predicate.
  auto Reduce = [&](std::initializer_list<unsigned> Opcodes, bool IsFloat) {
    auto &Rules = getActionDefinitionsBuilder(Opcodes)
                      .customIf([=](const LegalityQuery &Q) {
                        return isFullVector(Q.Types[1]) &&
                               hasNativeLanes(Q.Types[1]) &&
                               (!IsFloat || ST.hasMVEFloatOps());
                      })
                      .customIf(is(1, isPredicate))
                      .lowerIf([=](const LegalityQuery &Q) {
                        LLT Ty = Q.Types[1];
                        return getNumLanes(Ty) <= (IsFloat ? 4 : 2) ||
                               Ty.getScalarSizeInBits() > 32 ||
                               (IsFloat && !ST.hasMVEFloatOps());
                      });
    IsFloat ? fitLanes(Rules, 1) : fillRegister(Rules, 1);
  };
  Reduce({G_VECREDUCE_ADD, G_VECREDUCE_MUL, G_VECREDUCE_AND, G_VECREDUCE_OR,
          G_VECREDUCE_XOR, G_VECREDUCE_SMIN, G_VECREDUCE_SMAX, G_VECREDUCE_UMIN,
          G_VECREDUCE_UMAX},
         /*IsFloat=*/false);
  Reduce(
      {G_VECREDUCE_FADD, G_VECREDUCE_FMUL, G_VECREDUCE_FMIN, G_VECREDUCE_FMAX},
      /*IsFloat=*/true);
}

LegalizerInfo *llvm::createMVELegalizerInfo(const ARMSubtarget &ST) {
  return new MVELegalizerInfo(ST);
}

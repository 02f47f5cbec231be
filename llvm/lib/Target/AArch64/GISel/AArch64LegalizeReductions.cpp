//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The legalization rules for vector reductions.
///
/// A wide vector is folded into one register by a tree of vector operations.
/// Then comes one across-lanes instruction or, where there is none, more
/// folding.
///
//===----------------------------------------------------------------------===//

#include "AArch64LegalizerInfo.h"
#include "AArch64Subtarget.h"

using namespace llvm;
using namespace LegalityPredicates;
using namespace TargetOpcode;

static constexpr LLT S8 = LLT::scalar(8);
static constexpr LLT S16 = LLT::scalar(16);
static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT S64 = LLT::scalar(64);
static constexpr LLT V8S8 = LLT::fixed_vector(8, S8);
static constexpr LLT V16S8 = LLT::fixed_vector(16, S8);
static constexpr LLT V4S16 = LLT::fixed_vector(4, S16);
static constexpr LLT V8S16 = LLT::fixed_vector(8, S16);
static constexpr LLT V2S32 = LLT::fixed_vector(2, S32);
static constexpr LLT V4S32 = LLT::fixed_vector(4, S32);
static constexpr LLT V2S64 = LLT::fixed_vector(2, S64);

static LegalityPredicate hasAtMostLanes(unsigned NumLanes) {
  return [=](const LegalityQuery &Query) {
    return Query.Types[1].getNumElements() <= NumLanes;
  };
}

/// Leave only vectors of 8- to 64-bit lanes that fit one register.
static LegalizeRuleSet &foldToOneRegister(LegalizeRuleSet &Rules) {
  return Rules
      .unsupportedIf([](const LegalityQuery &Query) {
        return Query.Types[1].isScalableVector();
      })
      .lowerIf(isScalar(1))
      .scalarizeIf(scalarOrEltWiderThan(1, 64), 1)
      .widenScalarOrEltToNextPow2OrMinSize(1, 8)
      .maxScalarEltSameAsIf(isScalar(0), 0, 1)
      .clampMaxNumElements(1, S64, 2)
      .clampMaxNumElements(1, S32, 4)
      .clampMaxNumElements(1, S16, 8)
      .clampMaxNumElements(1, S8, 16);
}

static void fillOneRegister(LegalizeRuleSet &Rules) {
  foldToOneRegister(Rules)
      .scalarizeIf(any(all(hasAtMostLanes(2), scalarOrEltNarrowerThan(1, 32)),
                       all(hasAtMostLanes(3), scalarOrEltNarrowerThan(1, 16))),
                   1)
      .moreElementsToNextPow2(1)
      .widenVectorEltsToVectorMinSize(1, 64)
      .lower();
}

/// Without an across-lanes instruction, a half register is the better start.
static void foldWithinRegister(LegalizeRuleSet &Rules) {
  foldToOneRegister(Rules)
      .scalarizeIf(hasAtMostLanes(3), 1)
      .moreElementsToNextPow2(1)
      .clampMaxNumElements(1, S32, 2)
      .clampMaxNumElements(1, S16, 4)
      .clampMaxNumElements(1, S8, 8)
      .lower();
}

void AArch64LegalizerInfo::addReductionRules() {
  bool HasFP16 = ST->hasFullFP16();
  LLT MinFPScalar = HasFP16 ? S16 : S32;

  fillOneRegister(getActionDefinitionsBuilder(G_VECREDUCE_ADD)
                      .legalFor({{S8, V8S8},
                                 {S8, V16S8},
                                 {S16, V4S16},
                                 {S16, V8S16},
                                 {S32, V2S32},
                                 {S32, V4S32},
                                 {S64, V2S64}}));

  fillOneRegister(
      getActionDefinitionsBuilder({G_VECREDUCE_SMIN, G_VECREDUCE_SMAX,
                                   G_VECREDUCE_UMIN, G_VECREDUCE_UMAX})
          .legalFor({{S8, V8S8},
                     {S8, V16S8},
                     {S16, V4S16},
                     {S16, V8S16},
                     {S32, V2S32},
                     {S32, V4S32}}));

  fillOneRegister(getActionDefinitionsBuilder(
                      {G_VECREDUCE_FADD, G_VECREDUCE_FMIN, G_VECREDUCE_FMAX,
                       G_VECREDUCE_FMINIMUM, G_VECREDUCE_FMAXIMUM})
                      .legalFor({{S32, V2S32}, {S32, V4S32}, {S64, V2S64}})
                      .legalFor(HasFP16, {{S16, V4S16}, {S16, V8S16}})
                      .minScalarOrElt(0, MinFPScalar));

  foldWithinRegister(getActionDefinitionsBuilder(
      {G_VECREDUCE_AND, G_VECREDUCE_OR, G_VECREDUCE_XOR}));

  // There is no vector multiply of 64-bit integers.
  foldWithinRegister(getActionDefinitionsBuilder(G_VECREDUCE_MUL)
                         .scalarizeIf(elementTypeIs(1, S64), 1));
  foldWithinRegister(getActionDefinitionsBuilder(G_VECREDUCE_FMUL)
                         .minScalarOrElt(0, MinFPScalar));

  getActionDefinitionsBuilder({G_VECREDUCE_SEQ_FADD, G_VECREDUCE_SEQ_FMUL})
      .lower();
}

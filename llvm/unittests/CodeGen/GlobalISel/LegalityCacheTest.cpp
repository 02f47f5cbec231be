//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests that LegalizerInfo asks its rules once for each distinct query.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/RegisterShapes.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace TargetOpcode;

namespace {
struct OptedIn : LegalizerInfo {
  const RegisterShapes *getRegisterShapes() const override { return &Shapes; }
  RegisterShapes Shapes{};
};

class LegalityCacheTest : public testing::Test {
protected:
  LegalityCacheTest() {
    LI.getActionDefinitionsBuilder({G_LOAD, G_STORE})
        .legalIf([this](const LegalityQuery &) { return ++NumScans; });
  }

  bool isNew(unsigned Opcode, ArrayRef<LLT> Types,
             ArrayRef<LegalityQuery::MemDesc> Accesses = {}) {
    unsigned Before = NumScans;
    EXPECT_TRUE(LI.isLegal({Opcode, Types, Accesses}));
    return NumScans != Before;
  }

  const LLT S32 = LLT::scalar(32), S64 = LLT::scalar(64);
  OptedIn LI;
  unsigned NumScans = 0;
};

TEST_F(LegalityCacheTest, OpcodeAndTypes) {
  EXPECT_TRUE(isNew(G_LOAD, {S32, S64}));
  EXPECT_FALSE(isNew(G_LOAD, {S32, S64}));
  EXPECT_TRUE(isNew(G_STORE, {S32, S64}));
  EXPECT_TRUE(isNew(G_LOAD, {S64, S32}));
  EXPECT_TRUE(isNew(G_LOAD, {S32, LLT::pointer(0, 64)}));
  EXPECT_TRUE(isNew(G_LOAD, {S32, S64, S32}));
  EXPECT_TRUE(isNew(G_LOAD, {S32, S64, S64}));
}

TEST_F(LegalityCacheTest, Memory) {
  auto IsNewAccess = [this](LegalityQuery::MemDesc Access) {
    return isNew(G_LOAD, {S32, S64}, Access);
  };
  constexpr auto Plain = AtomicOrdering::NotAtomic;
  constexpr auto Acquire = AtomicOrdering::Acquire;
  EXPECT_TRUE(IsNewAccess({S32, 32, Plain, Plain}));
  EXPECT_FALSE(IsNewAccess({S32, 32, Plain, Plain}));
  EXPECT_TRUE(IsNewAccess({S64, 32, Plain, Plain}));
  EXPECT_TRUE(IsNewAccess({S32, 8, Plain, Plain}));
  EXPECT_TRUE(IsNewAccess({S32, 32, Acquire, Plain}));
  EXPECT_TRUE(IsNewAccess({S32, 32, Acquire, Acquire}));
}

TEST_F(LegalityCacheTest, WhatNoKeyHolds) {
  EXPECT_TRUE(isNew(G_LOAD, {S32, S32, S32, S32}));
  EXPECT_TRUE(isNew(G_LOAD, {S32, S32, S32, S64}));
}

TEST_F(LegalityCacheTest, ForgetsWhenRulesChange) {
  LI.getActionDefinitionsBuilder(G_ADD).legalFor({S32});
  EXPECT_FALSE(LI.isLegal({G_ADD, {S64}}));
  LI.getActionDefinitionsBuilder(G_ADD).legalFor({S64});
  EXPECT_TRUE(LI.isLegal({G_ADD, {S64}}));
}
} // namespace

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests that a key tells apart whatever a legalization rule can.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/LegalityCache.h"
#include "GISelMITest.h"
#include "llvm/CodeGen/MachineMemOperand.h"

using namespace llvm;

namespace {
class LegalityCacheTest : public AArch64GISelMITest {
protected:
  void SetUp() override {
    setUp();
    if (!TM)
      GTEST_SKIP();
  }

  std::optional<LegalityCache::Key> key(const MachineInstr *MI) const {
    return LegalityCache::getKey(*MI, *MRI);
  }

  MachineInstr *load(LLT MemTy, unsigned Alignment, unsigned AddrSpace = 0,
                     AtomicOrdering Ordering = AtomicOrdering::NotAtomic) {
    auto *MMO = MF->getMachineMemOperand(
        MachinePointerInfo(AddrSpace), MachineMemOperand::MOLoad, MemTy,
        Align(Alignment), AAMDNodes(), nullptr, SyncScope::System, Ordering);
    return B.buildLoad(S32, B.buildUndef(LLT::pointer(AddrSpace, 64)), *MMO);
  }

  const LLT S32 = LLT::scalar(32), S64 = LLT::scalar(64);
};

TEST_F(LegalityCacheTest, OpcodeAndTypes) {
  auto Narrow = B.buildTrunc(S32, Copies[1]);
  auto Shift = key(B.buildShl(S64, Copies[0], Copies[1]));
  ASSERT_TRUE(Shift);
  EXPECT_EQ(Shift, key(B.buildShl(S64, Copies[1], Copies[2])));
  EXPECT_NE(Shift, key(B.buildLShr(S64, Copies[0], Copies[1])));
  EXPECT_NE(Shift, key(B.buildShl(S64, Copies[0], Narrow)));
  EXPECT_NE(Shift, key(B.buildShl(S32, Narrow, Copies[1])));
}

TEST_F(LegalityCacheTest, Memory) {
  auto Word = key(load(S32, 4));
  ASSERT_TRUE(Word);
  EXPECT_EQ(Word, key(load(S32, 4)));
  EXPECT_NE(Word, key(load(S32, 1)));
  EXPECT_NE(Word, key(load(LLT::scalar(16), 4)));
  EXPECT_NE(Word, key(load(S32, 4, /*AddrSpace=*/1)));
}

TEST_F(LegalityCacheTest, WhatNoKeyHolds) {
  EXPECT_FALSE(key(load(S32, 4, 0, AtomicOrdering::Acquire)));
  EXPECT_FALSE(key(B.buildUnmerge(S32, Copies[0])));
  auto Vector = B.buildUndef(LLT::fixed_vector(2, 64));
  EXPECT_FALSE(key(B.buildExtractVectorElement(S64, Vector, Copies[0])));
  EXPECT_FALSE(key(B.buildIntrinsic(Intrinsic::trap, ArrayRef<Register>())));
}

TEST_F(LegalityCacheTest, ForgetsWithSubtarget) {
  LegalizerInfo First, Second;
  LegalityCache Cache;
  LegalityCache::Key Undef = *key(B.buildUndef(S32));
  Cache.setLegalizerInfo(First);
  Cache.setLegal(Undef);
  Cache.setLegalizerInfo(First);
  EXPECT_TRUE(Cache.isKnownLegal(Undef));
  Cache.setLegalizerInfo(Second);
  EXPECT_FALSE(Cache.isKnownLegal(Undef));
}
} // namespace

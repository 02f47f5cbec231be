//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests each of the legalizer's actions on vector reductions.
///
//===----------------------------------------------------------------------===//

#include "GISelMITest.h"

using namespace llvm;
using namespace TargetOpcode;

namespace {
class ReductionTest : public AArch64GISelMITest {
protected:
  void SetUp() override {
    setUp();
    if (!TM)
      GTEST_SKIP();
    Helper.emplace(*MF, Observer, B);
  }

  MachineInstr &buildReduction(unsigned Opcode, unsigned NumLanes,
                               unsigned Size, uint32_t Flags = 0) {
    SmallVector<SrcOp, 2> Srcs;
    if (Opcode == G_VECREDUCE_SEQ_FADD)
      Srcs.push_back(Copies[0]);
    Srcs.push_back(B.buildUndef(LLT::fixed_vector(NumLanes, Size)));
    MachineInstr &MI = *B.buildInstr(Opcode, {LLT::scalar(Size)}, Srcs, Flags);
    Result = MI.getOperand(0).getReg();
    B.setInstr(MI);
    return MI;
  }

  unsigned count(unsigned Opcode) const {
    return count_if(*EntryMBB, [&](const MachineInstr &MI) {
      return MI.getOpcode() == Opcode;
    });
  }
  const MachineInstr &getLastStep() const { return *MRI->getVRegDef(Result); }

  GISelObserverWrapper Observer;
  std::optional<LegalizerHelper> Helper;
  Register Result;
};
} // namespace

TEST_F(ReductionTest, SplitsUnevenlyAndReducesOnce) {
  MachineInstr &MI =
      buildReduction(G_VECREDUCE_FMUL, 11, 32, MachineInstr::FmReassoc);
  ASSERT_EQ(Helper->fewerElementsVector(MI, 1, LLT::fixed_vector(4, 32)),
            LegalizerHelper::Legalized);
  EXPECT_EQ(count(G_FMUL), 2u);
  EXPECT_EQ(count(G_VECREDUCE_FMUL), 1u);
  EXPECT_EQ(getLastStep().getOpcode(), G_VECREDUCE_FMUL);
  for (const MachineInstr &Step : *EntryMBB)
    if (Step.getOpcode() == G_FMUL || Step.getOpcode() == G_VECREDUCE_FMUL)
      EXPECT_TRUE(Step.getFlag(MachineInstr::FmReassoc));
}

TEST_F(ReductionTest, KeepsSequentialOrder) {
  MachineInstr &MI = buildReduction(G_VECREDUCE_SEQ_FADD, 5, 64);
  ASSERT_EQ(Helper->fewerElementsVector(MI, 2, LLT::fixed_vector(2, 64)),
            LegalizerHelper::Legalized);
  EXPECT_TRUE(CheckMachineFunction(*MF, R"(
    CHECK: [[FIRST:%[0-9]+]]:_(s64) = G_VECREDUCE_SEQ_FADD %0
    CHECK-NEXT: [[SECOND:%[0-9]+]]:_(s64) = G_VECREDUCE_SEQ_FADD [[FIRST]]
    CHECK-NEXT: G_FADD [[SECOND]]
  )"));
  EXPECT_EQ(getLastStep().getOpcode(), G_FADD);
}

TEST_F(ReductionTest, PadsWithIdentity) {
  MachineInstr &MI = buildReduction(G_VECREDUCE_MUL, 3, 16);
  ASSERT_EQ(Helper->moreElementsVector(MI, 1, LLT::fixed_vector(4, 16)),
            LegalizerHelper::Legalized);
  const MachineInstr &Padded = *MRI->getVRegDef(MI.getOperand(1).getReg());
  EXPECT_EQ(getIConstantVRegSExtVal(Padded.getOperand(4).getReg(), *MRI), 1);
}

TEST_F(ReductionTest, WidensByTheOperationsSign) {
  MachineInstr &MI = buildReduction(G_VECREDUCE_SMAX, 4, 7);
  ASSERT_EQ(Helper->widenScalar(MI, 1, LLT::fixed_vector(4, 16)),
            LegalizerHelper::Legalized);
  EXPECT_EQ(count(G_SEXT), 1u);
  EXPECT_EQ(getLastStep().getOpcode(), G_TRUNC);
}

TEST_F(ReductionTest, NarrowsBitwiseByColumns) {
  MachineInstr &MI = buildReduction(G_VECREDUCE_XOR, 4, 128);
  ASSERT_EQ(Helper->narrowScalar(MI, 0, LLT::scalar(64)),
            LegalizerHelper::Legalized);
  EXPECT_EQ(count(G_VECREDUCE_XOR), 2u);
  EXPECT_EQ(getLastStep().getOpcode(), G_MERGE_VALUES);
}

TEST_F(ReductionTest, LowersToOneStepFewerThanLanes) {
  MachineInstr &MI = buildReduction(G_VECREDUCE_UMIN, 7, 32);
  ASSERT_EQ(Helper->lower(MI, 1, LLT()), LegalizerHelper::Legalized);
  EXPECT_EQ(count(G_UMIN), 6u);
  EXPECT_EQ(getLastStep().getOpcode(), G_UMIN);
}

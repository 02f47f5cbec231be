//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Tests that CSE finds twins on both sides of the limits of its short
/// searches.
///
//===----------------------------------------------------------------------===//

#include "GISelMITest.h"
#include "llvm/CodeGen/GlobalISel/CSEInfo.h"
#include "llvm/CodeGen/GlobalISel/CSEMIRBuilder.h"

using namespace llvm;

namespace {
/// The parameter is the number of instructions that a search has to get past.
class CSESearchTest : public AArch64GISelMITest,
                      public testing::WithParamInterface<int> {
protected:
  void SetUp() override {
    setUp();
    if (!TM)
      GTEST_SKIP();
    CSEInfo.setCSEConfig(std::make_unique<CSEConfigFull>());
    CSEInfo.analyze(*MF);
    Observers.addObserver(&CSEInfo);
    Installer.emplace(*MF, Observers);
    CSE.emplace(B.getState());
    CSE->setCSEInfo(&CSEInfo);
    for (int I = 0; I != GetParam(); ++I)
      B.buildMul(S64, Copies[0], Copies[1]);
  }

  void TearDown() override {
    if (TM)
      EXPECT_FALSE(errorToBool(CSEInfo.verify()));
  }

  const LLT S64 = LLT::scalar(64);
  GISelCSEInfo CSEInfo;
  GISelObserverWrapper Observers;
  std::optional<RAIIMFObsDelInstaller> Installer;
  std::optional<CSEMIRBuilder> CSE;
};

TEST_P(CSESearchTest, FindsOperation) {
  Register Sum = CSE->buildAdd(S64, Copies[0], Copies[1]).getReg(0);
  EXPECT_NE(Sum, CSE->buildAdd(S64, Copies[1], Copies[0]).getReg(0));
  EXPECT_EQ(Sum, CSE->buildAdd(S64, Copies[0], Copies[1]).getReg(0));
}

TEST_P(CSESearchTest, FindsConstant) {
  Register One = CSE->buildConstant(S64, 1).getReg(0);
  Register Half = CSE->buildFConstant(S64, 0.5).getReg(0);
  Register Undef = CSE->buildUndef(S64).getReg(0);
  EXPECT_NE(One, CSE->buildConstant(S64, 2).getReg(0));
  EXPECT_EQ(One, CSE->buildConstant(S64, 1).getReg(0));
  EXPECT_EQ(Half, CSE->buildFConstant(S64, 0.5).getReg(0));
  EXPECT_EQ(Undef, CSE->buildUndef(S64).getReg(0));
}

TEST_P(CSESearchTest, FollowsChanges) {
  CSE->buildAdd(S64, Copies[0], Copies[1]);
  auto Sum = CSE->buildAdd(S64, Copies[0], Copies[1]);
  Observers.changingInstr(*Sum);
  Sum->getOperand(2).setReg(Copies[2]);
  Observers.changedInstr(*Sum);
  EXPECT_EQ(Sum.getReg(0), CSE->buildAdd(S64, Copies[0], Copies[2]).getReg(0));

  Register Erased = Sum.getReg(0);
  Sum->eraseFromParent();
  EXPECT_NE(Erased, CSE->buildAdd(S64, Copies[0], Copies[2]).getReg(0));
}

TEST_P(CSESearchTest, StaysInBlock) {
  Register Sum = CSE->buildAdd(S64, Copies[0], Copies[1]).getReg(0);
  MF->push_back(MF->CreateMachineBasicBlock());
  CSE->setMBB(MF->back());
  Register Other = CSE->buildAdd(S64, Copies[0], Copies[1]).getReg(0);
  EXPECT_NE(Sum, Other);
  EXPECT_EQ(Other, CSE->buildAdd(S64, Copies[0], Copies[1]).getReg(0));
}

INSTANTIATE_TEST_SUITE_P(Lengths, CSESearchTest, testing::Values(0, 7, 8, 100));
} // namespace

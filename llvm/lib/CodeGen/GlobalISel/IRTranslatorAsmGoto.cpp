//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates inline assembly that may jump. What follows such an asm in its
/// block runs only if it does not.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/CodeGen/GlobalISel/InlineAsmLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;

bool IRTranslator::translateAsmGoto(const CallBrInst &I, MachineIRBuilder &B) {
  const InlineAsmLowering *Lowering = MF->getSubtarget().getInlineAsmLowering();
  if (!Lowering)
    return false;
  MachineBasicBlock &From = B.getMBB();
  MachineBasicBlock &Next = getMBB(*I.getDefaultDest());
  addSuccessorWithProb(&From, &Next, BranchProbability::getOne());
  addMachineCFGPred({I.getParent(), I.getDefaultDest()}, &From);

  SmallVector<MachineBasicBlock *, 4> Labels;
  for (const BasicBlock *Dest : I.getIndirectDests()) {
    MachineBasicBlock *Label = &getMBB(*Dest);
    // Later passes prepare a phi's value at the end of the block it comes from,
    // so a jump to a phi gets a block of its own.
    if (isa<PHINode>(Dest->front())) {
      MachineBasicBlock *Edge = MF->CreateMachineBasicBlock(I.getParent());
      MF->insert(std::next(From.getIterator()), Edge);
      MachineIRBuilder EdgeBuilder(*Edge, Edge->end());
      EdgeBuilder.setDebugLoc(I.getDebugLoc());
      EdgeBuilder.buildBr(*Label);
      addSuccessorWithProb(Edge, Label, BranchProbability::getOne());
      addMachineCFGPred({I.getParent(), Dest}, Edge);
      Label = Edge;
    }
    Label->setIsInlineAsmBrIndirectTarget();
    Label->setLabelMustBeEmitted();
    if (!From.isSuccessor(Label))
      addSuccessorWithProb(&From, Label, BranchProbability::getZero());
    Labels.push_back(Label);
  }
  From.normalizeSuccProbs();

  if (!Lowering->lowerInlineAsm(
          B, I, [&](const Value &V) { return getOrCreateVRegs(V); }, Labels))
    return false;
  B.buildBr(Next);
  return true;
}

/// Repeat the copies and casts by which an asm's output reaches \p Reg.
static Register repeatOutput(Register Reg, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  if (Reg.isPhysical()) {
    B.getMBB().addLiveIn(Reg.asMCReg());
    return Reg;
  }
  const MachineInstr &Def = *MRI.getVRegDef(Reg);
  if (Def.isInlineAsm())
    return Reg;
  if (Def.getNumOperands() != 2)
    return Register();
  Register Src = repeatOutput(Def.getOperand(1).getReg(), B);
  if (!Src)
    return Register();
  return B.buildInstr(Def.getOpcode(), {MRI.cloneVirtualRegister(Reg)}, {Src})
      .getReg(0);
}

bool IRTranslator::translateAsmGotoOutputs(const CallInst &CI,
                                           MachineIRBuilder &B) {
  for (auto [Dst, Output] : zip_equal(getOrCreateVRegs(CI),
                                      getOrCreateVRegs(*CI.getArgOperand(0)))) {
    Register Value = repeatOutput(Output, B);
    if (!Value)
      return false;
    B.buildCopy(Dst, Value);
  }
  return true;
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Joins the values and instructions of a DirectSelector to the IRTranslator's.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/DirectSelector.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/MC/MCContext.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

char DirectSelector::ID = 0;

static constexpr LLT S32 = LLT::scalar(32);

bool DirectSelector::beginFunction(IRTranslator &NewTranslator) {
  Translator = &NewTranslator;
  MF = Translator->MF;
  MRI = Translator->MRI;
  DL = Translator->DL;
  TII = MF->getSubtarget().getInstrInfo();
  Values.clear();
  Aggregates.clear();
  HasDeclined = false;
  return canSelectFunction();
}

void DirectSelector::endFunction() {
  if (!HasDeclined && Translator->VMap.empty()) {
    MF->getProperties().setSelected();
    MF->getFrameInfo().setMaxCallFrameSize(0);
  }
  Loc = DebugLoc();
}

MachineInstrBuilder DirectSelector::build(unsigned Opcode) {
  MachineInstr *MI = MF->CreateMachineInstr(TII->get(Opcode), Loc);
  MBB->insert(InsertPt, MI);
  return {*MF, MI};
}

MachineInstrBuilder DirectSelector::build(unsigned Opcode,
                                          const TargetRegisterClass &RC) {
  return build(Opcode).addDef(MRI->createVirtualRegister(&RC));
}

std::optional<int> DirectSelector::getFrameIndex(const Value &V) const {
  const auto *Alloca = dyn_cast<AllocaInst>(&V);
  if (!Alloca || Alloca->getAddressSpace())
    return std::nullopt;
  auto It = Translator->FrameIndices.find(Alloca);
  if (It == Translator->FrameIndices.end())
    return std::nullopt;
  return It->second;
}

MachineBasicBlock &DirectSelector::getMBB(const BasicBlock &BB) const {
  return Translator->getMBB(BB);
}

bool DirectSelector::translateArguments(MachineBasicBlock &Entry) {
  MBB = &Entry;
  InsertPt = Entry.end();
  Loc = DebugLoc();
  HasDeclined = !Translator->FuncInfo.CanLowerReturn || !selectArguments();
  return !HasDeclined;
}

bool DirectSelector::hasMachineMetadata(const Instruction &I) {
  return I.hasMetadataOtherThanDebugLoc() &&
         (I.hasMetadata(LLVMContext::MD_pcsections) ||
          I.hasMetadata(LLVMContext::MD_mmra));
}

/// Deal with \p I if it takes no machine instruction.
bool DirectSelector::translateWithoutTarget(const Instruction &I) {
  if (const auto *Alloca = dyn_cast<AllocaInst>(&I)) {
    if (!Alloca->isStaticAlloca() || Alloca->isSwiftError() ||
        Alloca->getAddressSpace() || Alloca->getAllocatedType()->isScalableTy())
      return false;
    Translator->getOrCreateFrameIndex(*Alloca);
    return true;
  }
  if (const auto *Unreachable = dyn_cast<UnreachableInst>(&I)) {
    const TargetOptions &Options = MF->getTarget().Options;
    return !Unreachable->shouldLowerToTrap(Options.TrapUnreachable,
                                           Options.NoTrapAfterNoreturn);
  }
  return isa<LifetimeIntrinsic, VAEndInst, AssumeInst>(I);
}

bool DirectSelector::translate(const Instruction &I) {
  if (translateWithoutTarget(I))
    return true;

  MBB = &Translator->CurBuilder->getMBB();
  InsertPt = MBB->end();
  Loc = I.getDebugLoc();
  // The check of a stack protector takes its location from there.
  if (isa<ReturnInst>(I))
    Translator->CurBuilder->setDebugLoc(Loc);
  // A generic phi could not have a selected operand.
  if ((!hasMachineMetadata(I) || isa<PHINode>(I)) && select(I)) {
    if (const auto *Call = dyn_cast<CallInst>(&I)) {
      Translator->remarkOnMemoryOp(*Call);
      diagnoseDontCall(*Call);
    }
    return true;
  }
  HasDeclined = true;
  Exported.clear();
  BeforeDeclined = MBB->empty() ? nullptr : &MBB->back();
  return false;
}

/// \p V as a base and a constant offset, as far as that has been postponed.
std::pair<const Value *, int64_t>
DirectSelector::stripPostponedOffsets(const Value &V) const {
  const Value *Base = &V;
  uint64_t Total = 0;
  while (const auto *GEP = getPostponed<GetElementPtrInst>(*Base)) {
    APInt Offset(DL->getIndexTypeSizeInBits(GEP->getType()), 0);
    if (isa<Constant>(GEP->getPointerOperand()) ||
        !GEP->accumulateConstantOffset(*DL, Offset))
      break;
    Total += Offset.getSExtValue();
    Base = GEP->getPointerOperand();
  }
  return {Base, Total};
}

bool DirectSelector::translate(const DbgVariableRecord &Record) {
  const Value *V = Record.getVariableLocationOp(0);
  if (!V || Record.hasArgList())
    return false;

  // Describe a postponed address by its base, so as not to emit it.
  const DIExpression *Expr = Record.getExpression();
  int64_t Offset;
  std::tie(V, Offset) = stripPostponedOffsets(*V);
  bool IsAddress = Record.isDbgDeclare() || Expr->startsWithDeref();
  if (Offset)
    Expr = DIExpression::prepend(
        Expr, IsAddress ? DIExpression::ApplyOffset : DIExpression::StackValue,
        Offset);

  MachineOperand Location = MachineOperand::CreateReg(0, /*isDef=*/false);
  if (std::optional<int> FI = getFrameIndex(*V)) {
    if (V == Record.getVariableLocationOp(0) && IsAddress)
      return false;
    if (Record.isDbgDeclare()) {
      MF->setVariableDbgInfo(Record.getVariable(), Expr, *FI,
                             Record.getDebugLoc());
      return true;
    }
    Location = MachineOperand::CreateFI(*FI);
  } else if (const SelectedValue *Where = lookup(*V)) {
    Location.setReg(Where->Reg);
  } else if (V != Record.getVariableLocationOp(0)) {
    Location.setReg(Translator->getOrCreateVReg(*V));
  } else {
    return false;
  }
  MachineBasicBlock &Block = Translator->CurBuilder->getMBB();
  BuildMI(Block, Block.end(), Record.getDebugLoc(),
          TII->get(TargetOpcode::DBG_VALUE), Record.isDbgDeclare(), Location,
          Record.getVariable(), Expr);
  return true;
}

static Register exportReg(MachineIRBuilder &B, Register Src, LLT Ty) {
  bool IsNarrow = Ty.getSizeInBits() < 32;
  Register Copy = B.buildCopy(IsNarrow ? S32 : Ty, Src).getReg(0);
  // With the same class, the copy disappears after selection.
  B.getMRI()->setRegClass(Copy, B.getMRI()->getRegClass(Src));
  return IsNarrow ? B.buildTrunc(Ty, Copy).getReg(0) : Copy;
}

ArrayRef<Register> DirectSelector::exportValue(const Value &V) {
  std::optional<int> FI = getFrameIndex(V);
  if (!FI && !lookup(V))
    return {};
  MutableArrayRef<Register> Copies = Translator->allocateVRegs(V);
  if (!Exported.insert(&V).second)
    return Copies;

  // An offset stays generic, to be folded into its user's addressing mode.
  auto [Base, Offset] = stripPostponedOffsets(V);
  Register BaseCopy = Offset ? Translator->getOrCreateVReg(*Base) : Register();

  InsertPt = BeforeDeclined ? std::next(BeforeDeclined->getIterator())
                            : MBB->instr_begin();
  MachineIRBuilder B(*MBB, InsertPt);
  B.setDebugLoc(Loc);
  SmallVector<LLT, 4> Types;
  computeValueLLTs(*DL, *V.getType(), Types);
  if (FI) {
    Copies[0] = B.buildFrameIndex(Types[0], *FI).getReg(0);
  } else if (Offset) {
    auto Addend =
        B.buildConstant(LLT::scalar(Types[0].getSizeInBits()), Offset);
    Copies[0] = B.buildPtrAdd(Types[0], BaseCopy, Addend).getReg(0);
  } else if (V.getType()->isAggregateType()) {
    for (auto [Copy, Src, Ty] : zip_equal(Copies, lookupMembers(V), Types))
      Copy = exportReg(B, Src, Ty);
  } else {
    Copies[0] = exportReg(B, getReg(V), Types[0]);
  }
  BeforeDeclined = &*std::prev(InsertPt);
  return Copies;
}

Register DirectSelector::importValue(const Value &V,
                                     const TargetRegisterClass &RC,
                                     unsigned Member) {
  Translator->EntryBuilder->setDebugLoc(DebugLoc());
  Register Reg = Translator->getOrCreateVRegs(V)[Member];
  if (MRI->getType(Reg).getSizeInBits() < 32) {
    MachineIRBuilder B(*MBB, InsertPt);
    B.setDebugLoc(Loc);
    Reg = B.buildAnyExt(S32, Reg).getReg(0);
  }
  return build(TargetOpcode::COPY, RC).addUse(Reg).getReg(0);
}

bool DirectSelector::selectPhi(const PHINode &Phi,
                               const TargetRegisterClass &RC) {
  MachineInstrBuilder MI = build(TargetOpcode::PHI, RC);
  Translator->PendingPHIs.push_back({&Phi, {MI}});
  return define(Phi, {MI.getReg(0)});
}

bool DirectSelector::selectInvoke(const InvokeInst &I,
                                  function_ref<bool()> SelectCall) {
  // The operands of a phi need G_INVOKE_REGION_START to stay ahead of the call.
  if (!isa<LandingPadInst>(I.getUnwindDest()->front()))
    return false;
  MachineInstr *Previous = MBB->empty() ? nullptr : &MBB->back();
  if (!SelectCall())
    return false;

  MCSymbol *Begin = MF->getContext().createTempSymbol();
  MCSymbol *End = MF->getContext().createTempSymbol();
  InsertPt = Previous ? std::next(Previous->getIterator()) : MBB->instr_begin();
  build(TargetOpcode::EH_LABEL).addSym(Begin);
  InsertPt = MBB->end();
  build(TargetOpcode::EH_LABEL).addSym(End);

  MachineBasicBlock &Pad = getMBB(*I.getUnwindDest());
  Pad.setIsEHPad();
  MBB->addSuccessorWithoutProb(&getMBB(*I.getNormalDest()));
  MBB->addSuccessorWithoutProb(&Pad);
  MF->addInvoke(&Pad, Begin, End);
  return true;
}

Register DirectSelector::getIncomingReg(const MachineInstr &Phi, const Value &V,
                                        MachineBasicBlock &Pred) {
  MBB = &Pred;
  InsertPt = Pred.getFirstTerminator();
  // A generic operand could clobber the flags that a selected branch reads.
  if (InsertPt != Pred.end() && InsertPt->getDesc().NumImplicitUses)
    --InsertPt;
  Loc = Pred.getBasicBlock()->getTerminator()->getDebugLoc();

  // These edges leave from the middle of the block.
  const MachineBasicBlock &Target = *Phi.getParent();
  if (Target.isEHPad() || Target.isInlineAsmBrIndirectTarget()) {
    auto Exit = find_if(reverse(Pred), [](const MachineInstr &MI) {
      return MI.getOpcode() == TargetOpcode::G_INVOKE_REGION_START ||
             MI.getOpcode() == TargetOpcode::INLINEASM_BR;
    });
    if (Exit != Pred.rend())
      InsertPt = *Exit;
  }
  return getReg(V);
}

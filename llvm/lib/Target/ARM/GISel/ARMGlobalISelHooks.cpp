//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The members of ARMTargetLowering that only GlobalISel calls.
///
//===----------------------------------------------------------------------===//

#include "ARMISelLowering.h"
#include "ARMSubtarget.h"
#include "MVEGlobalISel.h"
#include "MVEUtils.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

LLT ARMTargetLowering::getOptimalMemOpLLT(
    const MemOp &Op, const AttributeList &FuncAttributes) const {
  if (!usesMVEGlobalISel(*Subtarget))
    return LLT();
  if (Op.size() >= 16 && !FuncAttributes.hasFnAttr(Attribute::NoImplicitFloat))
    return MVE::V16S8;
  // Else the widest access that the alignment allows.
  return Subtarget->allowsUnalignedMem() ? MVE::S32 : LLT();
}

bool ARMTargetLowering::shouldLocalize(const MachineInstr &MI,
                                       const TargetTransformInfo *TTI) const {
  const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
  switch (MI.getOpcode()) {
  // As with SelectionDAG, MachineCSE and MachineLICM share what is worth it.
  case TargetOpcode::G_GLOBAL_VALUE:
    return !MI.getOperand(1).getGlobal()->isThreadLocal();
  case TargetOpcode::G_IMPLICIT_DEF:
  case TargetOpcode::G_CONSTANT_POOL:
  case ARM::G_VMOVIMM:
  case ARM::G_VMVNIMM:
  case ARM::G_VMOVFPIMM:
    return true;
  case TargetOpcode::G_BITCAST:
  case TargetOpcode::G_TRUNC:
  case TargetOpcode::G_INTTOPTR:
  case TargetOpcode::G_LOAD:
  case ARM::G_VDUP:
  case ARM::G_PREDICATE_CAST: {
    // These are constants if their source is.
    const MachineInstr *Def = MRI.getVRegDef(MI.getOperand(1).getReg());
    if (MI.mayLoad())
      return Def->getOpcode() == TargetOpcode::G_CONSTANT_POOL;
    return shouldLocalize(*Def, TTI);
  }
  default:
    return TargetLowering::shouldLocalize(MI, TTI);
  }
}

/// Whether \p Ty has a vector whose lanes GlobalISel spreads over a Q register.
static bool hasNarrowVector(const Type *Ty) {
  if (Ty->isVectorTy())
    return Ty->getPrimitiveSizeInBits() != 128;
  return any_of(Ty->subtypes(), hasNarrowVector);
}

bool ARMTargetLowering::fallBackToDAGISel(const Instruction &Inst) const {
  if (usesMVEGlobalISel(*Subtarget)) {
    // Inline assembly expects those lanes side by side.
    const auto *Call = dyn_cast<CallBase>(&Inst);
    return Call && Call->isInlineAsm() &&
           hasNarrowVector(Call->getFunctionType());
  }

  // GlobalISel for subtargets without MVE would ignore these requirements.
  const Function &F = *Inst.getFunction();
  if (Subtarget->genExecuteOnly() &&
      (any_of(Inst.operand_values(), IsaPred<ConstantFP>) ||
       (!Subtarget->useMovt() &&
        any_of(Inst.operand_values(), IsaPred<Constant>))))
    return true;

  if (isa<ReturnInst>(Inst))
    return F.hasFnAttribute("cmse_nonsecure_entry") ||
           (F.hasFnAttribute("interrupt") && !Subtarget->isMClass());

  if (const auto *Call = dyn_cast<CallBase>(&Inst))
    return Call->isMustTailCall() ||
           Call->getAttributes().hasFnAttr("cmse_nonsecure_call") ||
           Call->getOperandBundle(LLVMContext::OB_kcfi) ||
           (Call->hasFnAttr(Attribute::ReturnsTwice) &&
            F.hasFnAttribute("branch-target-enforcement"));

  if (!isa<LoadInst, StoreInst>(Inst) || Subtarget->allowsUnalignedMem())
    return false;
  TypeSize Size = F.getDataLayout().getTypeStoreSize(getLoadStoreType(&Inst));
  return getLoadStoreAlignment(&Inst) <
         std::min<uint64_t>(Size.getKnownMinValue(), 4);
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Direct selection of structs and arrays of a few scalars, which is how clang
/// passes small objects and exceptions.
///
//===----------------------------------------------------------------------===//

#include "AArch64DirectSelector.h"

using namespace llvm;

/// Empty if the type of \p V is not supported.
AArch64DirectSelector::Parts
AArch64DirectSelector::getParts(const Value &V) const {
  Type *Ty = V.getType();
  if (Scalar Whole = getScalar(Ty))
    return {{Whole, 0}};
  if (!Ty->isAggregateType())
    return {};

  auto *Struct = dyn_cast<StructType>(Ty);
  uint64_t Size = Struct ? Struct->getNumElements() : Ty->getArrayNumElements();
  if (Size > 4)
    return {};
  Parts Members;
  for (unsigned I = 0; I != Size; ++I) {
    // An i1 would have to be extended in calls and stores.
    Scalar Member = getScalar(Ty->getContainedType(Struct ? I : 0));
    if (Member.Bits < 8)
      return {};
    Members.push_back({Member, I * Member.Bits / 8});
  }
  if (Struct)
    for (auto [I, Member] : enumerate(Members))
      Member.Offset = DL->getStructLayout(Struct)->getElementOffset(I);
  return Members;
}

AArch64DirectSelector::Registers
AArch64DirectSelector::getRegs(const Value &V) {
  if (!V.getType()->isAggregateType())
    return {getReg(V)};
  Registers Regs(lookupMembers(V));
  if (!Regs.empty())
    return Regs;
  const auto *C = dyn_cast<Constant>(&V);
  Parts Members = getParts(V);
  for (auto [I, Member] : enumerate(Members))
    Regs.push_back(C ? getReg(*C->getAggregateElement(I))
                     : importValue(V, Member.Ty.getClass(), I));
  return Regs;
}

/// Whether the users of \p V allow it to be selected.
bool AArch64DirectSelector::canDefine(const Value &V) const {
  return !V.getType()->isAggregateType() ||
         none_of(V.users(), IsaPred<PHINode>);
}

bool AArch64DirectSelector::defineParts(const Value &V,
                                        ArrayRef<Register> Regs) {
  return V.getType()->isAggregateType() ? defineMembers(V, Regs)
                                        : define(V, {Regs[0]});
}

bool AArch64DirectSelector::selectExtractValue(const ExtractValueInst &I) {
  ArrayRef<Register> Members = lookupMembers(*I.getAggregateOperand());
  return !Members.empty() && define(I, {Members[I.getIndices().front()]});
}

bool AArch64DirectSelector::selectInsertValue(const InsertValueInst &I) {
  if (getParts(I).empty() || !canDefine(I))
    return false;
  Registers Members = getRegs(*I.getAggregateOperand());
  Members[I.getIndices().front()] = getReg(*I.getInsertedValueOperand());
  return defineMembers(I, Members);
}

bool AArch64DirectSelector::selectLandingPad(const LandingPadInst &I) {
  Parts Members = getParts(I);
  if (Members.size() != 2 || !canDefine(I) ||
      any_of(Members, [](Part Member) { return Member.Ty.IsFloat; }))
    return false;
  MBB->setIsEHPad();
  build(AArch64::EH_LABEL).addSym(MF->addLandingPad(MBB));

  const TargetLowering &TLI = *ST->getTargetLowering();
  const Constant *Personality = MF->getFunction().getPersonalityFn();
  auto Receive = [this](MCRegister Src, Scalar Ty) {
    MBB->addLiveIn(Src);
    return build(AArch64::COPY, Ty.getClass())
        .addUse(Ty.is64() ? Src : getWRegFromXReg(Src))
        .getReg(0);
  };
  return defineMembers(
      I,
      {Receive(TLI.getExceptionPointerRegister(Personality), Members[0].Ty),
       Receive(TLI.getExceptionSelectorRegister(Personality), Members[1].Ty)});
}

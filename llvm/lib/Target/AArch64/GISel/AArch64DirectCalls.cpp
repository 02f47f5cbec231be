//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Direct selection of arguments, returns and calls, where the C calling
/// convention passes everything in registers.
///
//===----------------------------------------------------------------------===//

#include "AArch64DirectSelector.h"
#include "llvm/CodeGen/Analysis.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Hands out the registers for a list of arguments or results.
class AArch64DirectSelector::RegisterList {
  unsigned NumUsed[2] = {};

public:
  Assignments Assigned;

  /// \return false if a value with these parts is unsupported or on the stack.
  bool add(ArrayRef<Part> Value, bool IsStructReturn = false) {
    for (auto [Ty, Offset] : Value) {
      MCRegister Reg = AArch64::X8;
      if (!IsStructReturn) {
        unsigned Index = NumUsed[Ty.IsFloat]++;
        if (Index == 8)
          return false;
        Reg = Index + (Ty.IsFloat ? Ty.pick(AArch64::S0, AArch64::D0)
                                  : Ty.pick(AArch64::W0, AArch64::X0));
      }
      Assigned.emplace_back(Reg, Register());
    }
    return !Value.empty();
  }
};

static bool isPlainConvention(CallingConv::ID CC) {
  return CC == CallingConv::C || CC == CallingConv::Fast;
}

/// Whether nothing but extension and sret changes how a value is passed.
static bool hasPlainAttributes(AttributeList Attributes) {
  static constexpr Attribute::AttrKind Special[] = {
      Attribute::ByVal,          Attribute::ByRef,       Attribute::InAlloca,
      Attribute::Preallocated,   Attribute::InReg,       Attribute::Nest,
      Attribute::SwiftSelf,      Attribute::SwiftAsync,  Attribute::SwiftError,
      Attribute::StackAlignment, Attribute::ReturnsTwice};
  return none_of(Special, [Attributes](Attribute::AttrKind Kind) {
    return Attributes.hasAttrSomewhere(Kind);
  });
}

static bool isPlain(const Function &F) {
  return isPlainConvention(F.getCallingConv()) &&
         hasPlainAttributes(F.getAttributes());
}

/// Give the assignments from \p Next on the parts of \p V, which has the
/// attributes signext and zeroext as told.
void AArch64DirectSelector::pass(const Value &V, bool IsSigned, bool IsUnsigned,
                                 Assignments::iterator &Next) {
  // An i1 is always extended, to at least eight bits.
  if (IsSigned || IsUnsigned || V.getType()->isIntegerTy(1))
    Next++->second = getExtended(V, IsSigned);
  else
    for (Register Reg : getRegs(V))
      Next++->second = Reg;
}

/// Copy \p V from the registers of the assignments from \p Next on.
bool AArch64DirectSelector::receive(const Value &V,
                                    Assignments::iterator &Next) {
  Registers Regs;
  for (auto [Ty, Offset] : getParts(V))
    Regs.push_back(
        build(AArch64::COPY, Ty.getClass()).addUse(Next++->first).getReg(0));
  return defineParts(V, Regs);
}

bool AArch64DirectSelector::selectArguments() {
  const Function &F = MF->getFunction();
  RegisterList Arguments;
  if (F.isVarArg() || !isPlain(F) ||
      !all_of(F.args(), [&](const Argument &Arg) {
        return canDefine(Arg) &&
               Arguments.add(getParts(Arg), Arg.hasStructRetAttr());
      }))
    return false;

  for (MCRegister Reg : make_first_range(Arguments.Assigned)) {
    MRI->addLiveIn(Reg);
    MBB->addLiveIn(Reg);
  }
  auto *Next = Arguments.Assigned.begin();
  for (const Argument &Arg : F.args())
    receive(Arg, Next);
  return true;
}

bool AArch64DirectSelector::selectReturn(const ReturnInst &I) {
  const Function &F = MF->getFunction();
  const Value *Result = I.getReturnValue();
  RegisterList Results;
  if (!isPlain(F) || (Result && !Results.add(getParts(*Result))))
    return false;

  if (auto *Next = Results.Assigned.begin(); Result)
    pass(*Result, F.hasRetAttribute(Attribute::SExt),
         F.hasRetAttribute(Attribute::ZExt), Next);
  for (auto [Dst, Src] : Results.Assigned)
    build(AArch64::COPY).addDef(Dst).addUse(Src);
  auto Return = build(AArch64::RET_ReallyLR);
  for (MCRegister Reg : make_first_range(Results.Assigned))
    Return.addUse(Reg, RegState::Implicit);
  return true;
}

void AArch64DirectSelector::emitCall(const MachineOperand &Callee,
                                     const Assignments &Arguments,
                                     const Assignments &Results) {
  build(AArch64::ADJCALLSTACKDOWN).addImm(0).addImm(0);
  for (auto [Dst, Src] : Arguments)
    build(AArch64::COPY).addDef(Dst).addUse(Src);
  auto Call = build(Callee.isReg() ? AArch64::BLR : AArch64::BL).add(Callee);
  Call.addRegMask(
      ST->getRegisterInfo()->getCallPreservedMask(*MF, CallingConv::C));
  for (MCRegister Reg : make_first_range(Arguments))
    Call.addUse(Reg, RegState::Implicit);
  for (MCRegister Reg : make_first_range(Results))
    Call.addDef(Reg, RegState::Implicit);
  build(AArch64::ADJCALLSTACKUP).addImm(0).addImm(0);
  MF->getFrameInfo().setHasCalls(true);
}

bool AArch64DirectSelector::selectCall(const CallBase &I) {
  if (I.hasOperandBundles() || I.isMustTailCall() ||
      (I.isTailCall() && isInTailCallPosition(I, MF->getTarget())))
    return false;
  const Value &Callee = *I.getCalledOperand();
  const auto *F = dyn_cast<Function>(&Callee);
  if (F && F->isIntrinsic())
    return isa<IntrinsicInst>(I) && selectIntrinsic(cast<IntrinsicInst>(I));

  // Darwin passes variable arguments on the stack.
  if (!isPlainConvention(I.getCallingConv()) ||
      !hasPlainAttributes(I.getAttributes()) ||
      (I.getFunctionType()->isVarArg() && ST->isTargetDarwin()) ||
      I.hasFnAttr("aarch64_pstate_sm_enabled"))
    return false;
  if (F ? !hasPlainAttributes(F->getAttributes()) ||
              F->hasFnAttribute(Attribute::NonLazyBind)
        : isa<Constant, InlineAsm>(Callee) || !getScalar(Callee))
    return false;

  RegisterList Arguments, Results;
  bool HasResult = !I.getType()->isVoidTy();
  if (HasResult && !(canDefine(I) && Results.add(getParts(I))))
    return false;
  // Only one of the first two arguments can be sret.
  for (auto [Index, Arg] : enumerate(I.args()))
    if (!Arguments.add(getParts(*Arg),
                       Index < 2 &&
                           I.paramHasAttr(Index, Attribute::StructRet)))
      return false;

  auto *Next = Arguments.Assigned.begin();
  for (auto [Index, Arg] : enumerate(I.args())) {
    bool IsNarrow = Arg->getType()->isIntegerTy() && getScalar(*Arg).Bits < 32;
    pass(*Arg, IsNarrow && I.paramHasAttr(Index, Attribute::SExt),
         IsNarrow && I.paramHasAttr(Index, Attribute::ZExt), Next);
  }
  emitCall(F ? MachineOperand::CreateGA(F, 0)
             : MachineOperand::CreateReg(getReg(Callee), /*isDef=*/false),
           Arguments.Assigned, Results.Assigned);
  Next = Results.Assigned.begin();
  return !HasResult || (I.use_empty() ? postpone(I) : receive(I, Next));
}

bool AArch64DirectSelector::selectIntrinsic(const IntrinsicInst &I) {
  switch (I.getIntrinsicID()) {
  case Intrinsic::memcpy:
    return selectMemoryCall(cast<MemIntrinsic>(I), RTLIB::MEMCPY);
  case Intrinsic::memmove:
    return selectMemoryCall(cast<MemIntrinsic>(I), RTLIB::MEMMOVE);
  case Intrinsic::memset:
    return selectMemoryCall(cast<MemIntrinsic>(I), RTLIB::MEMSET);
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return selectMultiplyAdd(I);
  default:
    return false;
  }
}

bool AArch64DirectSelector::selectMemoryCall(const MemIntrinsic &I,
                                             RTLIB::Libcall Libcall) {
  const Value &Dst = *I.getRawDest(), &Src = *I.getArgOperand(1);
  if (!getScalar(Dst) || !getScalar(Src) || !getScalar(*I.getLength()) ||
      isa<UndefValue>(Src))
    return false;
  // The limit is that of expand_memcpy_family.
  if (const auto *Length = dyn_cast<ConstantInt>(I.getLength());
      Length && Length->getZExtValue() <= 32)
    return expandMemoryIntrinsic(I, Length->getZExtValue());

  const TargetLowering &TLI = *ST->getTargetLowering();
  const char *Name = TLI.getLibcallName(Libcall);
  if (!Name || ST->hasMOPS() || I.getModule()->getRtLibUseGOT() ||
      (Libcall == RTLIB::MEMSET && TLI.getLibcallName(RTLIB::BZERO)))
    return false;
  emitCall(
      MachineOperand::CreateES(Name),
      {{AArch64::X0, getReg(Dst)},
       {getScalar(Src).pick(AArch64::W1, AArch64::X1), getReg(Src)},
       {AArch64::X2, getExtended(*I.getLength(), /*IsSigned=*/false, I64).Reg}},
      /*Results=*/{});
  return true;
}

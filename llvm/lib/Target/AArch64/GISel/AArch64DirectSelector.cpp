//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Decides what is selected directly, and puts constants in registers.
///
//===----------------------------------------------------------------------===//

#include "AArch64DirectSelector.h"
#include "AArch64MachineFunctionInfo.h"
#include "MCTargetDesc/AArch64AddressingModes.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace PatternMatch;

static cl::opt<cl::boolOrDefault> EnableDirectSelection(
    "aarch64-enable-gisel-direct", cl::Hidden,
    cl::desc("At -O0, select simple instructions without generic MIR "
             "(default: in optnone functions)"));

bool AArch64DirectSelector::canSelectFunction() {
  // Optimized IR has more for the generic passes to fold.
  if (EnableDirectSelection == cl::BOU_UNSET
          ? !MF->getFunction().hasOptNone()
          : EnableDirectSelection == cl::BOU_FALSE)
    return false;
  ST = &MF->getSubtarget<AArch64Subtarget>();
  // Each of these changes every call, branch or address.
  return (ST->isTargetELF() || ST->isTargetMachO()) &&
         !ST->hasCustomCallingConv() && !ST->hardenSlsBlr() &&
         !ST->hasCMPBR() && !ST->hasCPA() &&
         !MF->getTarget().Options.GuaranteedTailCallOpt &&
         none_of(seq_inclusive(0, 8),
                 [this](int X) { return ST->isXRegisterReserved(X); }) &&
         !MF->getInfo<AArch64FunctionInfo>()
              ->getSMEFnAttrs()
              .hasAgnosticZAInterface() &&
         !MF->getFunction().hasFnAttribute(Attribute::SpeculativeLoadHardening);
}

AArch64DirectSelector::Scalar
AArch64DirectSelector::getScalar(const Type *Ty) const {
  switch (Ty->getTypeID()) {
  case Type::PointerTyID:
    return cast<PointerType>(Ty)->getAddressSpace() ? Scalar() : I64;
  case Type::IntegerTyID: {
    unsigned Bits = cast<IntegerType>(Ty)->getBitWidth();
    return {is_contained({32u, 64u, 8u, 1u, 16u}, Bits) ? Bits : 0};
  }
  case Type::FloatTyID:
    return {ST->hasFPARMv8() ? 32u : 0, /*IsFloat=*/true};
  case Type::DoubleTyID:
    return {ST->hasFPARMv8() ? 64u : 0, /*IsFloat=*/true};
  default:
    return {};
  }
}

static bool isAddressOfAccess(const Use &U) {
  return isa<LoadInst>(U.getUser()) ||
         (isa<StoreInst>(U.getUser()) &&
          U.getOperandNo() == StoreInst::getPointerOperandIndex());
}

/// The one user of \p I, if it follows so closely that the operands of \p I can
/// stay in their registers until then.
static const Instruction *getCloseUser(const Instruction &I) {
  // Clang leaves an unused extension of the condition beside each select.
  const User *Only = I.user_back();
  if (!I.hasOneUse()) {
    if (!I.hasNUses(2))
      return nullptr;
    const User *Other = *std::next(I.user_begin());
    if (!isa<ZExtInst>(Other) || !Other->use_empty())
      return nullptr;
  }

  constexpr unsigned MaxDistance = 4;
  const Instruction *Next = I.getNextNode();
  for (unsigned Distance = 1; Next != Only; Next = Next->getNextNode())
    if (++Distance > MaxDistance || Next->isTerminator() || isa<CallInst>(Next))
      return nullptr;
  return Next;
}

/// But for constant offsets, these make short chains. That bounds the recursion
/// of emit().
bool AArch64DirectSelector::isFoldedIntoUsers(const Instruction &I) const {
  // A constant offset can go far, as it keeps no more registers alive.
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I);
      GEP && GEP->hasAllConstantIndices()) {
    if (I.hasOneUse())
      return true;
    // Each user walks a chain of them again.
    for (unsigned Length = 0; GEP && Length != 4; ++Length)
      GEP = getPostponed<GetElementPtrInst>(*GEP->getPointerOperand());
    return !GEP && all_of(I.uses(), isAddressOfAccess);
  }

  const Instruction *User = getCloseUser(I);
  if (!User)
    return false;
  bool IsAddSub = User->getOpcode() == Instruction::Add ||
                  User->getOpcode() == Instruction::Sub;
  switch (I.getOpcode()) {
  case Instruction::GetElementPtr:
    return isAddressOfAccess(*I.use_begin());
  case Instruction::ICmp:
  case Instruction::FCmp:
    return User->getOperand(0) == &I &&
           (isa<BranchInst, SelectInst>(User) ||
            match(User, m_Xor(m_Value(), m_One())));
  case Instruction::And:
    return isa<ICmpInst>(User) && cast<ICmpInst>(User)->isEquality() &&
           match(User->getOperand(1), m_Zero());
  case Instruction::Mul:
    return IsAddSub;
  case Instruction::LShr:
  case Instruction::AShr:
    if (getScalar(I).Bits < 32)
      return false;
    [[fallthrough]];
  case Instruction::Shl:
    return (IsAddSub || User->isBitwiseLogicOp()) &&
           isa<ConstantInt>(I.getOperand(1));
  case Instruction::SExt:
  case Instruction::ZExt:
    return isa<GetElementPtrInst>(User) &&
           I.getOperand(0)->getType()->isIntegerTy(32);
  default:
    return false;
  }
}

bool AArch64DirectSelector::select(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::Load:
    return selectLoad(cast<LoadInst>(I));
  case Instruction::Store:
    return selectStore(cast<StoreInst>(I));
  case Instruction::Br:
    return selectBranch(cast<BranchInst>(I));
  case Instruction::Call:
    return selectCall(cast<CallInst>(I));
  case Instruction::Invoke: {
    const auto &Invoke = cast<InvokeInst>(I);
    if (!selectInvoke(Invoke, [&] { return selectCall(Invoke); }))
      return false;
    emitJump(getMBB(*Invoke.getNormalDest()), I);
    return true;
  }
  case Instruction::LandingPad:
    return selectLandingPad(cast<LandingPadInst>(I));
  case Instruction::ExtractValue:
    return selectExtractValue(cast<ExtractValueInst>(I));
  case Instruction::InsertValue:
    return selectInsertValue(cast<InsertValueInst>(I));
  case Instruction::Ret:
    return selectReturn(cast<ReturnInst>(I));
  default:
    break;
  }

  // The rest only compute a value.
  Scalar Ty = getScalar(I);
  if (!Ty)
    return false;
  switch (I.getOpcode()) {
  case Instruction::PHI:
    return selectPhi(cast<PHINode>(I), Ty.getClass());
  case Instruction::GetElementPtr:
    if (!all_of(drop_begin(I.operand_values()),
                [this](const Value *V) { return bool(getScalar(*V)); }) ||
        cast<GetElementPtrInst>(I).getSourceElementType()->isScalableTy())
      return false;
    break;
  case Instruction::ICmp:
  case Instruction::FCmp:
    if (!canSelectCompare(cast<CmpInst>(I)))
      return false;
    break;
  case Instruction::SExt:
    // A load may have done it.
    if (lookup(I))
      return true;
    [[fallthrough]];
  case Instruction::ZExt:
  case Instruction::Trunc:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::BitCast:
  case Instruction::FPExt:
  case Instruction::FPTrunc:
  case Instruction::SIToFP:
  case Instruction::UIToFP:
  case Instruction::FPToSI:
  case Instruction::FPToUI:
    if (!getScalar(*I.getOperand(0)) || isDeclined(*I.getOperand(0)))
      return false;
    break;
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor:
  case Instruction::FNeg:
  case Instruction::Select:
    break;
  default:
    if (!I.isBinaryOp() || I.getOpcode() == Instruction::FRem || Ty.Bits == 1)
      return false;
  }
  return I.use_empty() || isFoldedIntoUsers(I) ? postpone(I)
                                               : define(I, emit(I));
}

DirectSelector::SelectedValue
AArch64DirectSelector::emit(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::GetElementPtr:
    return {emitAddress(getAddress(I, &I))};
  case Instruction::ICmp:
  case Instruction::FCmp:
    return emitSet(cast<CmpInst>(I), /*Invert=*/false);
  case Instruction::Select:
    return {emitSelect(cast<SelectInst>(I))};
  case Instruction::FNeg: {
    Scalar Ty = getScalar(I);
    Register Src = getReg(*I.getOperand(0));
    return {build(Ty.pick(AArch64::FNEGSr, AArch64::FNEGDr), Ty.getClass())
                .addUse(Src)
                .getReg(0)};
  }
  default:
    return I.isCast() ? emitCast(cast<CastInst>(I)) : emitBinary(I);
  }
}

DirectSelector::SelectedValue AArch64DirectSelector::getValue(const Value &V) {
  if (!isa<Constant, AllocaInst>(V))
    if (const SelectedValue *Where = lookup(V))
      return Where->Reg ? *Where : emit(cast<Instruction>(V));

  // Constants and stack addresses are made anew for each use, as the register
  // allocator would spill them.
  Scalar Ty = getScalar(V);
  if (const auto *Integer = dyn_cast<ConstantInt>(&V)) {
    uint64_t Value = Integer->getZExtValue();
    return {emitInteger(Value, Ty), unsigned(bit_width(Value))};
  }
  Register Reg;
  if (isa<ConstantPointerNull>(V))
    Reg = emitInteger(0, Ty);
  else if (const auto *GV = dyn_cast<GlobalValue>(&V))
    Reg = emitGlobal(*GV);
  else if (const auto *Float = dyn_cast<ConstantFP>(&V))
    Reg = emitFloat(*Float);
  else if (isa<UndefValue>(V))
    Reg = build(AArch64::IMPLICIT_DEF, Ty.getClass()).getReg(0);
  else if (uint64_t Address; match(&V, m_IntToPtr(m_ConstantInt(Address))))
    Reg = emitInteger(Address, Ty);
  else if (getFrameIndex(V) || isConstantOffset(V))
    Reg = emitAddress(getAddress(V));
  return {Reg ? Reg : importValue(V, Ty.getClass())};
}

/// For an operand that can be the zero register.
Register AArch64DirectSelector::getRegOrZero(const Value &V) {
  const auto *C = dyn_cast<ConstantData>(&V);
  if (C && !isa<ConstantFP>(C) && C->isNullValue())
    return getScalar(V).getZeroReg();
  return getReg(V);
}

Register AArch64DirectSelector::emitInteger(uint64_t Value, Scalar Ty) {
  if (!Value)
    return build(AArch64::COPY, Ty.getClass())
        .addUse(Ty.getZeroReg())
        .getReg(0);
  return build(Ty.pick(AArch64::MOVi32imm, AArch64::MOVi64imm), Ty.getClass())
      .addImm(SignExtend64(Value, Ty.getRegBits()))
      .getReg(0);
}

/// No register if \p C is loaded from memory under an unusual code model.
Register AArch64DirectSelector::emitFloat(const ConstantFP &C) {
  Scalar Ty = getScalar(C);
  const APFloat &Value = C.getValue();
  if (Value.isPosZero())
    return build(Ty.pick(AArch64::FMOVS0, AArch64::FMOVD0), Ty.getClass())
        .getReg(0);
  int Encoded =
      Ty.is64() ? AArch64_AM::getFP64Imm(Value) : AArch64_AM::getFP32Imm(Value);
  if (Encoded != -1)
    return build(Ty.pick(AArch64::FMOVSi, AArch64::FMOVDi), Ty.getClass())
        .addImm(Encoded)
        .getReg(0);
  if (ST->getTargetLowering()->isFPImmLegal(
          Value, EVT::getFloatingPointVT(Ty.Bits), /*ForCodeSize=*/false)) {
    Register Bits =
        emitInteger(Value.bitcastToAPInt().getZExtValue(), {Ty.Bits});
    return build(AArch64::COPY, Ty.getClass()).addUse(Bits).getReg(0);
  }
  if (MF->getTarget().getCodeModel() != CodeModel::Small)
    return Register();

  Align Alignment(Ty.Bits / 8);
  unsigned Index = MF->getConstantPool()->getConstantPoolIndex(&C, Alignment);
  Register Page = build(AArch64::ADRP, I64.getClass())
                      .addConstantPoolIndex(Index, 0, AArch64II::MO_PAGE)
                      .getReg(0);
  return build(Ty.pick(AArch64::LDRSui, AArch64::LDRDui), Ty.getClass())
      .addUse(Page)
      .addConstantPoolIndex(Index, 0, AArch64II::MO_PAGEOFF | AArch64II::MO_NC)
      .addMemOperand(MF->getMachineMemOperand(
          MachinePointerInfo::getConstantPool(*MF), MachineMemOperand::MOLoad,
          LLT::scalar(Ty.Bits), Alignment))
      .getReg(0);
}

/// Whether an ADRP can name the place \p Offset bytes into \p GV.
bool AArch64DirectSelector::isNear(const GlobalValue &GV,
                                   uint64_t Offset) const {
  // The code model covers the object alone, and not every object format has
  // room for a larger addend.
  if (Offset && (!isUInt<20>(Offset) || !GV.getValueType()->isSized() ||
                 Offset >= DL->getTypeAllocSize(GV.getValueType())))
    return false;
  const TargetMachine &TM = MF->getTarget();
  return !GV.isThreadLocal() && TM.getCodeModel() == CodeModel::Small &&
         ST->ClassifyGlobalReference(&GV, TM) == AArch64II::MO_NO_FLAG;
}

Register AArch64DirectSelector::emitNear(const GlobalValue &GV,
                                         uint64_t Offset) {
  return build(AArch64::MOVaddr, I64.getClass())
      .addGlobalAddress(&GV, Offset, AArch64II::MO_PAGE)
      .addGlobalAddress(&GV, Offset, AArch64II::MO_PAGEOFF | AArch64II::MO_NC)
      .getReg(0);
}

/// No register if \p GV is reached in neither of the two usual ways.
Register AArch64DirectSelector::emitGlobal(const GlobalValue &GV) {
  if (isNear(GV, 0))
    return emitNear(GV, 0);
  if (GV.isThreadLocal() ||
      ST->ClassifyGlobalReference(&GV, MF->getTarget()) != AArch64II::MO_GOT ||
      MF->getInfo<AArch64FunctionInfo>()->hasELFSignedGOT())
    return Register();
  return build(AArch64::LOADgot, I64.getClass())
      .addGlobalAddress(&GV, 0, AArch64II::MO_GOT)
      .getReg(0);
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers access to the frame and to system registers, and lone intrinsics.
///
//===----------------------------------------------------------------------===//

#include "AArch64SpecialOps.h"
#include "AArch64MachineFunctionInfo.h"
#include "AArch64Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace llvm;
using namespace AArch64GISel;

static constexpr LLT S32 = LLT::scalar(32);
static constexpr LLT S64 = LLT::scalar(64);

MachineInstrBuilder
AArch64GISel::buildOnClasses(MachineIRBuilder &B, unsigned Opcode,
                             ArrayRef<Register> Dsts,
                             ArrayRef<MachineOperand> Srcs) {
  MachineRegisterInfo &MRI = *B.getMRI();
  const MCInstrDesc &Desc = B.getTII().get(Opcode);
  auto CreateFor = [&](unsigned Idx) {
    return MRI.createVirtualRegister(B.getTII().getRegClass(Desc, Idx));
  };

  auto New = B.buildInstrNoInsert(Opcode);
  for (unsigned Idx : seq(Desc.getNumDefs()))
    New.addDef(CreateFor(Idx));
  for (auto [Idx, Src] : enumerate(Srcs)) {
    if (!Src.isReg())
      New.add(Src);
    else if (Src.getReg().isPhysical())
      New.addUse(Src.getReg());
    else
      New.addUse(B.buildCopy(CreateFor(Desc.getNumDefs() + Idx), Src.getReg())
                     .getReg(0));
  }
  B.insertInstr(New);
  for (auto [Idx, Dst] : enumerate(Dsts))
    B.buildCopy(Dst, New.getReg(Idx));
  return New;
}

static void buildSignalingCompare(MachineIRBuilder &B, Register X, Register Y) {
  unsigned Size = B.getMRI()->getType(X).getSizeInBits();
  if (Size == 16 && !B.getMF().getSubtarget<AArch64Subtarget>().hasFullFP16()) {
    X = B.buildFPExt(S32, X).getReg(0);
    return buildSignalingCompare(B, X, B.buildFPExt(S32, Y).getReg(0));
  }
  buildOnClasses(B,
                 Size == 16   ? AArch64::FCMPEHrr
                 : Size == 32 ? AArch64::FCMPESrr
                              : AArch64::FCMPEDrr,
                 {}, {reg(X), reg(Y)});
}

/// Multiply by one lane of a vector, which selects as the indexed form.
static bool buildMultiplyByLane(MachineInstr &MI, MachineIRBuilder &B,
                                Intrinsic::ID Multiply) {
  MachineRegisterInfo &MRI = *B.getMRI();
  std::optional<APInt> Lane =
      getIConstantVRegVal(MI.getOperand(4).getReg(), MRI);
  if (!Lane)
    return false;
  Register Dst = MI.getOperand(0).getReg(), Lanes = MI.getOperand(3).getReg();
  LLT LanesTy = MRI.getType(Lanes);
  if (LanesTy.getSizeInBits() == 64)
    Lanes = B.buildConcatVectors(LanesTy.multiplyElements(2),
                                 {Lanes, B.buildUndef(LanesTy).getReg(0)})
                .getReg(0);
  auto Splat = B.buildInstr(
      LanesTy.getScalarSizeInBits() == 16 ? AArch64::G_DUPLANE16
                                          : AArch64::G_DUPLANE32,
      {MRI.getType(Dst)}, {Lanes, B.buildConstant(S64, Lane->getZExtValue())});
  B.buildIntrinsic(Multiply, Dst).add(MI.getOperand(2)).addUse(Splat.getReg(0));
  return true;
}

/// Read a random number, and whether there was none to be had.
static void buildRandom(MachineInstr &MI, MachineIRBuilder &B,
                        unsigned SystemRegister) {
  buildOnClasses(B, AArch64::MRS, MI.getOperand(0).getReg(),
                 imm(SystemRegister));
  Register Failed = B.getMRI()->createGenericVirtualRegister(S32);
  buildOnClasses(B, AArch64::CSINCWr, Failed,
                 {reg(AArch64::WZR), reg(AArch64::WZR), imm(AArch64CC::NE)});
  B.buildTrunc(MI.getOperand(1), Failed);
}

static bool buildSpecialIntrinsic(MachineInstr &MI, MachineIRBuilder &B) {
  MachineFunction &MF = B.getMF();
  MachineRegisterInfo &MRI = MF.getRegInfo();
  auto Reg = [&](unsigned Idx) { return MI.getOperand(Idx).getReg(); };

  switch (cast<GIntrinsic>(MI).getIntrinsicID()) {
  case Intrinsic::thread_pointer:
    buildOnClasses(B, AArch64::MOVbaseTLS, Reg(0), {});
    return true;
  case Intrinsic::sponentry:
    B.buildFrameIndex(Reg(0), MF.getFrameInfo().CreateFixedObject(
                                  /*Size=*/4, /*SPOffset=*/0, false));
    return true;
  case Intrinsic::stackaddress:
    B.buildCopy(Reg(0), Register(AArch64::SP));
    return true;
  case Intrinsic::addressofreturnaddress:
    // The frame record is the caller's frame pointer, then the link register.
    MF.getFrameInfo().setFrameAddressIsTaken(true);
    buildOnClasses(B, AArch64::ADDXri, Reg(0),
                   {reg(AArch64::FP), imm(8), imm(0)});
    return true;
  case Intrinsic::adjust_trampoline:
  case Intrinsic::eh_recoverfp:
    B.buildCopy(Reg(0), MI.getOperand(MI.getNumOperands() - 1));
    return true;
  case Intrinsic::xray_customevent:
    B.buildInstr(TargetOpcode::PATCHABLE_EVENT_CALL, {},
                 {B.buildCopy(&AArch64::GPR64RegClass, Reg(1)),
                  B.buildCopy(&AArch64::GPR64RegClass, Reg(2))});
    return true;
  case Intrinsic::xray_typedevent:
    B.buildInstr(TargetOpcode::PATCHABLE_TYPED_EVENT_CALL, {},
                 {B.buildCopy(&AArch64::GPR64RegClass, Reg(1)),
                  B.buildCopy(&AArch64::GPR64RegClass, Reg(2)),
                  B.buildCopy(&AArch64::GPR64RegClass, Reg(3))});
    return true;
  case Intrinsic::experimental_constrained_fcmps:
    buildSignalingCompare(B, Reg(1), Reg(2));
    return true;
  case Intrinsic::aarch64_rndr:
    buildRandom(MI, B, AArch64SysReg::RNDR);
    return true;
  case Intrinsic::aarch64_rndrrs:
    buildRandom(MI, B, AArch64SysReg::RNDRRS);
    return true;
  case Intrinsic::aarch64_chkfeat:
    B.buildCopy(Register(AArch64::X16), Reg(2));
    B.buildInstr(AArch64::CHKFEAT);
    B.buildCopy(Reg(0), Register(AArch64::X16));
    return true;
  case Intrinsic::aarch64_fjcvtzs:
    buildOnClasses(B, AArch64::FJCVTZS, Reg(0), MI.getOperand(2));
    return true;
  case Intrinsic::aarch64_neon_sqdmulls_scalar:
    buildOnClasses(B, AArch64::SQDMULLi32, Reg(0),
                   {MI.getOperand(2), MI.getOperand(3)});
    return true;
  case Intrinsic::aarch64_cls:
    buildOnClasses(B, AArch64::CLSWr, Reg(0), MI.getOperand(2));
    return true;
  case Intrinsic::aarch64_cls64: {
    Register Count = MRI.createGenericVirtualRegister(S64);
    buildOnClasses(B, AArch64::CLSXr, Count, MI.getOperand(2));
    B.buildTrunc(Reg(0), Count);
    return true;
  }
  case Intrinsic::aarch64_neon_sqdmulh_lane:
  case Intrinsic::aarch64_neon_sqdmulh_laneq:
    return buildMultiplyByLane(MI, B, Intrinsic::aarch64_neon_sqdmulh);
  case Intrinsic::aarch64_neon_sqrdmulh_lane:
  case Intrinsic::aarch64_neon_sqrdmulh_laneq:
    return buildMultiplyByLane(MI, B, Intrinsic::aarch64_neon_sqrdmulh);
  default:
    return false;
  }
}

bool AArch64GISel::lowerSpecialIntrinsic(MachineInstr &MI,
                                         MachineIRBuilder &B) {
  if (!buildSpecialIntrinsic(MI, B))
    return false;
  MI.eraseFromParent();
  return true;
}

/// The encoding of the system register \p Name, or -1 if there is none.
static int getSystemRegister(StringRef Name, bool IsRead,
                             const AArch64Subtarget &ST) {
  const auto *Named = AArch64SysReg::lookupSysRegByName(Name);
  if (Named && (IsRead ? Named->Readable : Named->Writeable) &&
      Named->haveFeatures(ST.getFeatureBits()))
    return Named->Encoding;

  // ACLE spells the five fields "op0:op1:CRn:CRm:op2".
  SmallVector<StringRef, 5> Fields;
  Name.split(Fields, ':');
  if (Fields.size() != 5)
    return AArch64SysReg::parseGenericRegister(Name);
  return AArch64SysReg::parseGenericRegister(
      ("s" + Fields[0] + "_" + Fields[1] + "_c" + Fields[2] + "_c" + Fields[3] +
       "_" + Fields[4])
          .str());
}

static bool buildPStateWrite(MachineIRBuilder &B, StringRef Name,
                             Register Value) {
  std::optional<APInt> Bits = getIConstantVRegVal(Value, *B.getMRI());
  auto Build = [&](const auto *Field, unsigned Opcode) {
    if (!Field || !Bits)
      return false;
    B.buildInstr(Opcode).addImm(Field->Encoding).addImm(Bits->getZExtValue());
    return true;
  };
  return Build(AArch64PState::lookupPStateImm0_15ByName(Name),
               AArch64::MSRpstateImm4) ||
         Build(AArch64PState::lookupPStateImm0_1ByName(Name),
               AArch64::MSRpstateImm1);
}

static void buildPairAccess(MachineIRBuilder &B, bool IsRead, int Encoding,
                            Register Value) {
  const TargetRegisterClass *PairClass = &AArch64::XSeqPairsClassRegClass;
  const TargetRegisterClass *HalfClass = &AArch64::GPR64RegClass;
  if (IsRead) {
    Register Pair =
        B.buildInstr(AArch64::MRRS, {PairClass}, {}).addImm(Encoding).getReg(0);
    SmallVector<Register, 2> Halves;
    for (unsigned Half : {AArch64::sube64, AArch64::subo64}) {
      auto Copy = B.buildInstr(TargetOpcode::COPY, {HalfClass}, {});
      Halves.push_back(B.buildCopy(S64, Copy.addUse(Pair, 0, Half)).getReg(0));
    }
    B.buildMergeValues(Value, Halves);
    return;
  }
  auto Halves = B.buildUnmerge(S64, Value);
  Register Low = B.buildCopy(HalfClass, Halves.getReg(0)).getReg(0);
  Register High = B.buildCopy(HalfClass, Halves.getReg(1)).getReg(0);
  auto Pair = B.buildInstr(TargetOpcode::REG_SEQUENCE, {PairClass}, {})
                  .addUse(Low)
                  .addImm(AArch64::sube64)
                  .addUse(High)
                  .addImm(AArch64::subo64);
  B.buildInstr(AArch64::MSRR).addImm(Encoding).addUse(Pair.getReg(0));
}

bool AArch64GISel::lowerSystemRegisterAccess(MachineInstr &MI,
                                             MachineIRBuilder &B) {
  bool IsRead = MI.getOpcode() == TargetOpcode::G_READ_REGISTER;
  Register Value = MI.getOperand(!IsRead).getReg();
  StringRef Name =
      cast<MDString>(MI.getOperand(IsRead).getMetadata()->getOperand(0))
          ->getString();
  int Encoding = getSystemRegister(Name, IsRead,
                                   B.getMF().getSubtarget<AArch64Subtarget>());
  unsigned Size = B.getMRI()->getType(Value).getSizeInBits();

  if (Size == 128 && Encoding >= 0)
    buildPairAccess(B, IsRead, Encoding, Value);
  else if (Size != 64)
    return false;
  else if (IsRead && Name == "pc")
    buildOnClasses(B, AArch64::ADR, Value, imm(0));
  else if (IsRead && Encoding >= 0)
    buildOnClasses(B, AArch64::MRS, Value, imm(Encoding));
  else if (IsRead)
    return false;
  else if (!buildPStateWrite(B, Name, Value)) {
    if (Encoding < 0)
      return false;
    buildOnClasses(B, AArch64::MSR, {}, {imm(Encoding), reg(Value)});
  }
  MI.eraseFromParent();
  return true;
}

bool AArch64GISel::lowerWideCompare(MachineInstr &MI, MachineIRBuilder &B) {
  const auto &Cmp = cast<GICmp>(MI);
  CmpInst::Predicate Pred = Cmp.getCond();
  Register Left = Cmp.getLHSReg(), Right = Cmp.getRHSReg();
  if (CmpInst::isEquality(Pred)) {
    // Against zero, one ORR is shorter than a conditional compare.
    if (getIConstantVRegVal(Right, *B.getMRI()) == 0)
      return false;
    auto X = B.buildUnmerge(S64, Left), Y = B.buildUnmerge(S64, Right);
    auto Low = B.buildICmp(Pred, S32, X.getReg(0), Y.getReg(0));
    auto High = B.buildICmp(Pred, S32, X.getReg(1), Y.getReg(1));
    B.buildZExtOrTrunc(Cmp.getReg(0), Pred == CmpInst::ICMP_EQ
                                          ? B.buildAnd(S32, Low, High)
                                          : B.buildOr(S32, Low, High));
    MI.eraseFromParent();
    return true;
  }
  // The zero flag tells only of the upper halves.
  if (ICmpInst::isGT(Pred) || ICmpInst::isLE(Pred)) {
    std::swap(Left, Right);
    Pred = CmpInst::getSwappedPredicate(Pred);
  }
  AArch64CC::CondCode NotLess =
      CmpInst::isSigned(Pred) ? AArch64CC::GE : AArch64CC::HS;

  // All four halves are in place first, as nothing may come between the flags'
  // producers and their consumers.
  SmallVector<Register, 4> Halves;
  for (Register Whole : {Left, Right})
    for (const MachineOperand &Half : B.buildUnmerge(S64, Whole)->defs())
      Halves.push_back(B.buildCopy(&AArch64::GPR64RegClass, Half).getReg(0));
  B.buildInstr(AArch64::SUBSXrr, {&AArch64::GPR64RegClass},
               {Halves[0], Halves[2]});
  B.buildInstr(AArch64::SBCSXr, {&AArch64::GPR64RegClass},
               {Halves[1], Halves[3]});
  Register Holds = B.getMRI()->createGenericVirtualRegister(S32);
  buildOnClasses(
      B, AArch64::CSINCWr, Holds,
      {reg(AArch64::WZR), reg(AArch64::WZR),
       imm(ICmpInst::isLT(Pred) ? NotLess
                                : AArch64CC::getInvertedCondCode(NotLess))});
  B.buildZExtOrTrunc(Cmp.getReg(0), Holds);
  MI.eraseFromParent();
  return true;
}

bool AArch64GISel::lowerRoundingMode(MachineInstr &MI, MachineIRBuilder &B) {
  // FPCR numbers the modes as C's FLT_ROUNDS does, less one and modulo four.
  Register Mode = MI.getOperand(0).getReg();
  auto Control = B.buildIntrinsic(Intrinsic::aarch64_get_fpcr, {S64});
  auto Position = B.buildConstant(S64, AArch64::RoundingBitsPos);
  auto One = B.buildConstant(S64, 1 << AArch64::RoundingBitsPos);
  int64_t Field = AArch64::Rounding::rmMask << AArch64::RoundingBitsPos;
  auto Keep = [&](const SrcOp &Value, int64_t Mask) {
    return B.buildAnd(S64, Value, B.buildConstant(S64, Mask));
  };
  if (MI.getOpcode() == TargetOpcode::G_GET_ROUNDING) {
    auto Next = B.buildLShr(S64, B.buildAdd(S64, Control, One), Position);
    B.buildZExtOrTrunc(Mode, Keep(Next, AArch64::Rounding::rmMask));
  } else {
    auto Moved = B.buildShl(S64, B.buildZExtOrTrunc(S64, Mode), Position);
    auto Previous = Keep(B.buildSub(S64, Moved, One), Field);
    auto Updated = B.buildOr(S64, Keep(Control, ~Field), Previous);
    B.buildIntrinsic(Intrinsic::aarch64_set_fpcr, ArrayRef<Register>())
        .addUse(Updated.getReg(0));
  }
  MI.eraseFromParent();
  return true;
}

void AArch64GISel::buildWindowsStackProbe(MachineIRBuilder &B, Register Size) {
  MachineFunction &MF = B.getMF();
  const auto &ST = MF.getSubtarget<AArch64Subtarget>();
  const uint32_t *Preserved =
      ST.getRegisterInfo()->getWindowsStackProbePreservedMask();
  if (ST.hasCustomCallingConv())
    ST.getRegisterInfo()->UpdateCustomCallPreservedMask(MF, &Preserved);

  // The routine takes a count of 16-byte units in X15.
  auto Units = B.buildLShr(S64, Size, B.buildConstant(S64, 4));
  B.buildInstr(AArch64::ADJCALLSTACKDOWN).addImm(0).addImm(0);
  B.buildCopy(Register(AArch64::X15), Units);
  B.buildInstr(AArch64::BL)
      .addExternalSymbol(
          ST.getTargetLowering()->getLibcallName(RTLIB::STACK_PROBE))
      .addRegMask(Preserved)
      .addUse(AArch64::X15, RegState::Implicit);
  B.buildInstr(AArch64::ADJCALLSTACKUP).addImm(0).addImm(0);
}

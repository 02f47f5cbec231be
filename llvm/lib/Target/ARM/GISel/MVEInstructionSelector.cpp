//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The driver of the selector for MVE subtargets, constants and scalar
/// arithmetic.
///
//===----------------------------------------------------------------------===//

#include "MVEInstructionSelector.h"
#include "ARMBaseInstrInfo.h"
#include "ARMConstantPoolValue.h"
#include "ARMMachineFunctionInfo.h"
#include "MVEUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

MachineInstr &MVEInstructionSelector::emit(unsigned Opcode,
                                           ArrayRef<Register> Defs,
                                           ArrayRef<Src> Srcs) {
  const MCInstrDesc &Desc = TII.get(Opcode);
  MachineInstrBuilder MIB = BuildMI(*MF, MIMetadata(*Current), Desc);
  SmallVector<std::pair<Register, Register>, 2> Results;

  // A value is copied to and from a class of few registers, so that it is not
  // confined to them for all its life.
  auto Isolate = [&](Register Reg, unsigned Idx) {
    const TargetRegisterClass *RC = TII.getRegClass(Desc, Idx);
    bool IsScarce = RC && RC->getNumRegs() <= 8 && RC != &ARM::MQPRRegClass &&
                    RC != &ARM::VCCRRegClass && RC != &ARM::tGPRRegClass;
    return Reg.isVirtual() && IsScarce && MRI->getRegClassOrNull(Reg) != RC
               ? MRI->createVirtualRegister(RC)
               : Reg;
  };
  unsigned Idx = 0;
  for (Register Dst : Defs) {
    Register Reg = Dst ? Isolate(Dst, Idx)
                       : MRI->createVirtualRegister(TII.getRegClass(Desc, Idx));
    if (Dst && Reg != Dst)
      Results.emplace_back(Dst, Reg);
    MIB.addDef(Reg);
    ++Idx;
  }
  for (const Src &MO : Srcs) {
    if (MO.isReg() && MO.isUse()) {
      Register Reg = Isolate(MO.getReg(), Idx);
      if (Reg != MO.getReg())
        emitCopy(Reg, MO.getReg());
      MIB.addUse(Reg);
    } else {
      MIB.add(MO);
    }
    ++Idx;
  }

  int VectorPredicate = -1;
  for (auto [I, Info] : enumerate(Desc.operands())) {
    if (VectorPredicate < 0 && ARM::isVpred(Info.OperandType))
      VectorPredicate = I;
    if (I < Idx)
      continue;
    if (VectorPredicate >= 0 && int(I) == VectorPredicate + 3)
      MIB.addUse(emitUndef(ARM::MQPRRegClass));
    else if (int(I) == VectorPredicate)
      MIB.addImm(ARMVCC::None);
    else if (Info.isPredicate() &&
             (!I || !Desc.operands()[I - 1].isPredicate()))
      MIB.addImm(ARMCC::AL);
    else
      MIB.addReg(Register());
  }

  if (Desc.mayRaiseFPException() &&
      (Current->getFlag(MachineInstr::NoFPExcept) ||
       !MF->getFunction().hasFnAttribute(Attribute::StrictFP)))
    MIB.setMIFlag(MachineInstr::NoFPExcept);
  if (Desc.mayLoad() || Desc.mayStore())
    MIB.cloneMemRefs(*Current);
  Current->getParent()->insert(Current, MIB);
  constrainSelectedInstRegOperands(*MIB, TII, TRI, RBI);
  for (auto [Dst, Reg] : Results)
    emitCopy(Dst, Reg);
  // Constraining may have put a copy after the instruction.
  for (Register Dst : Defs)
    setDefaultClass(Dst);
  return *MIB;
}

Register MVEInstructionSelector::emitValue(unsigned Opcode,
                                           ArrayRef<Src> Srcs) {
  return getReg(emit(Opcode, Register(), Srcs), 0);
}

Register MVEInstructionSelector::emitUndef(const TargetRegisterClass &RC) {
  Register Reg = MRI->createVirtualRegister(&RC);
  BuildMI(*Current->getParent(), Current, MIMetadata(*Current),
          TII.get(IMPLICIT_DEF), Reg);
  return Reg;
}

void MVEInstructionSelector::emitCopy(Register Dst, Register Source,
                                      unsigned SubReg) {
  setDefaultClass(Dst);
  if (SubReg)
    setDefaultClass(Source);
  BuildMI(*Current->getParent(), Current, MIMetadata(*Current), TII.get(COPY),
          Dst)
      .addReg(Source, {}, SubReg);
}

bool MVEInstructionSelector::finish() {
  Current->eraseFromParent();
  return true;
}

bool MVEInstructionSelector::replace(unsigned Opcode, ArrayRef<Src> Srcs) {
  SmallVector<Register, 2> Defs;
  for (const MachineOperand &MO : Current->defs())
    Defs.push_back(MO.getReg());
  emit(Opcode, Defs, Srcs);
  return finish();
}

bool MVEInstructionSelector::replaceWithCopy(Register Source, unsigned SubReg) {
  emitCopy(reg(0), Source, SubReg);
  return finish();
}

bool MVEInstructionSelector::isInFloatBank(Register Reg) const {
  return RBI.getRegBank(Reg, *MRI, TRI)->covers(ARM::SPRRegClass);
}

void MVEInstructionSelector::setDefaultClass(Register Reg) {
  if (!Reg.isVirtual())
    return;
  if (const TargetRegisterClass *RC = MRI->getRegClassOrNull(Reg)) {
    // A user may accept the zero register, but a value cannot be spilled from
    // it.
    if (RC->contains(ARM::ZR))
      MRI->constrainRegClass(Reg, &ARM::GPRRegClass);
    return;
  }
  LLT Ty = MRI->getType(Reg);
  MRI->setRegClass(Reg, isPredicate(Ty)       ? &ARM::VCCRRegClass
                        : Ty.isVector()       ? &ARM::MQPRRegClass
                        : !isInFloatBank(Reg) ? &ARM::GPRRegClass
                        : Ty == S64           ? &ARM::DPRRegClass
                                              : &ARM::SPRRegClass);
}

MachineInstr *MVEInstructionSelector::getFoldable(unsigned Opcode,
                                                  Register Reg) const {
  MachineInstr *Def = getOneUseDef(Opcode, Reg, *MRI);
  return Def && Def->getParent() == Current->getParent() ? Def : nullptr;
}

std::optional<std::pair<Register, unsigned>>
MVEInstructionSelector::matchShift(Register Reg) const {
  const MachineInstr *Def = MRI->getVRegDef(Reg);
  if (!Def || Def->getParent() != Current->getParent())
    return std::nullopt;
  unsigned Opcode = Def->getOpcode();
  ARM_AM::ShiftOpc Kind = Opcode == G_SHL    ? ARM_AM::lsl
                          : Opcode == G_LSHR ? ARM_AM::lsr
                          : Opcode == G_ASHR ? ARM_AM::asr
                          : Opcode == G_ROTR ? ARM_AM::ror
                                             : ARM_AM::no_shift;
  if (Kind == ARM_AM::no_shift)
    return std::nullopt;
  std::optional<int64_t> Amount = getConstant(getReg(*Def, 2), *MRI);
  if (!Amount || *Amount < 1 || *Amount > 31)
    return std::nullopt;
  return std::pair(getReg(*Def, 1), ARM_AM::getSORegOpc(Kind, *Amount));
}

static bool isModifiedImmediate(uint32_t Value) {
  return ARM_AM::getT2SOImmVal(Value) != -1;
}

static MachineOperand getPoolEntry(MachineFunction &MF, const Constant *C) {
  Align Alignment = MF.getDataLayout().getPrefTypeAlign(C->getType());
  return MachineOperand::CreateCPI(
      MF.getConstantPool()->getConstantPoolIndex(C, Alignment), 0);
}

static MachineMemOperand *getInvariantLoad(MachineFunction &MF,
                                           MachinePointerInfo Info, LLT Ty) {
  return MF.getMachineMemOperand(Info,
                                 MachineMemOperand::MOLoad |
                                     MachineMemOperand::MOInvariant |
                                     MachineMemOperand::MODereferenceable,
                                 Ty, Align(4));
}

void MVEInstructionSelector::emitPoolLoad(unsigned Opcode, Register Dst,
                                          const MachineOperand &Entry) {
  SrcList Srcs = {Entry};
  if (Opcode != ARM::t2LDRpci)
    Srcs.push_back(0);
  emit(Opcode, Dst, Srcs)
      .setMemRefs(
          *MF, getInvariantLoad(*MF, MachinePointerInfo::getConstantPool(*MF),
                                Opcode == ARM::VLDRD ? S64 : S32));
}

void MVEInstructionSelector::emitConstant(Register Dst, uint32_t Value) {
  Type *Ty = Type::getInt32Ty(MF->getFunction().getContext());
  if (isModifiedImmediate(Value))
    emit(ARM::t2MOVi, Dst, {int32_t(Value)});
  else if (isModifiedImmediate(~Value))
    emit(ARM::t2MVNi, Dst, {int32_t(~Value)});
  else if (isUInt<16>(Value))
    emit(ARM::t2MOVi16, Dst, {Value});
  else if (STI.useMovt())
    emit(ARM::t2MOVi32imm, Dst, {int32_t(Value)});
  else
    emitPoolLoad(ARM::t2LDRpci, Dst,
                 getPoolEntry(*MF, ConstantInt::get(Ty, Value)));
}

bool MVEInstructionSelector::selectConstant() {
  const MachineOperand &MO = Current->getOperand(1);
  APInt Bits = MO.isCImm() ? MO.getCImm()->getValue()
                           : MO.getFPImm()->getValueAPF().bitcastToAPInt();
  if (!isInFloatBank(reg(0))) {
    emitConstant(reg(0), Bits.getZExtValue());
    return finish();
  }

  unsigned Size = Bits.getBitWidth();
  if (Size == 16 && STI.hasFullFP16() && ARM_AM::getFP16Imm(Bits) != -1)
    return replace(ARM::FCONSTH, {ARM_AM::getFP16Imm(Bits)});
  if (Size == 32 && STI.hasVFP3Base() && ARM_AM::getFP32Imm(Bits) != -1)
    return replace(ARM::FCONSTS, {ARM_AM::getFP32Imm(Bits)});
  if (Size == 64 && STI.hasFP64() && ARM_AM::getFP64Imm(Bits) != -1)
    return replace(ARM::FCONSTD, {ARM_AM::getFP64Imm(Bits)});

  if (!STI.genExecuteOnly()) {
    const Constant *C = ConstantInt::get(MF->getFunction().getContext(),
                                         Bits.zext(std::max(Size, 32u)));
    emitPoolLoad(Size == 64 ? ARM::VLDRD : ARM::VLDRS, reg(0),
                 getPoolEntry(*MF, C));
    return finish();
  }
  auto EmitWord = [&](uint32_t Value) {
    Register Word = MRI->createVirtualRegister(&ARM::rGPRRegClass);
    emitConstant(Word, Value);
    return Word;
  };
  Register Low = EmitWord(Bits.getZExtValue());
  return Size == 64
             ? replace(ARM::VMOVDRR, {Low, EmitWord(Bits.getZExtValue() >> 32)})
             : replace(ARM::VMOVSR, {Low});
}

Register MVEInstructionSelector::emitThreadPointer() {
  Register Base = MRI->createVirtualRegister(&ARM::rGPRRegClass);
  emit(ARM::tTPsoft, {}, {}).setPhysRegsDeadExcept(Register(ARM::R0), TRI);
  emitCopy(Base, ARM::R0);
  return Base;
}

bool MVEInstructionSelector::selectThreadLocal() {
  const GlobalValue *GV = Current->getOperand(1).getGlobal();
  const TargetMachine &TM = MF->getTarget();
  TLSModel::Model Model = TM.getTLSModel(GV);
  if (TM.useEmulatedTLS() || STI.genExecuteOnly() ||
      (Model != TLSModel::LocalExec && Model != TLSModel::InitialExec))
    return false;

  unsigned Label = MF->getInfo<ARMFunctionInfo>()->createPICLabelUId();
  ARMConstantPoolValue *Entry =
      Model == TLSModel::LocalExec
          ? ARMConstantPoolConstant::Create(GV, ARMCP::TPOFF)
          : ARMConstantPoolConstant::Create(GV, Label, ARMCP::CPValue,
                                            /*PCAdj=*/4, ARMCP::GOTTPOFF,
                                            /*AddCurrentAddress=*/true);
  Register Offset = MRI->createVirtualRegister(&ARM::rGPRRegClass);
  auto Index = MachineOperand::CreateCPI(
      MF->getConstantPool()->getConstantPoolIndex(Entry, Align(4)), 0);
  if (Model == TLSModel::LocalExec) {
    emitPoolLoad(ARM::t2LDRpci, Offset, Index);
  } else {
    Register Slot = emitValue(ARM::t2LDRpci_pic, {Index, Label});
    emit(ARM::t2LDRi12, Offset, {Slot, 0})
        .setMemRefs(
            *MF, getInvariantLoad(*MF, MachinePointerInfo::getGOT(*MF), S32));
  }

  return replace(ARM::t2ADDrr, {emitThreadPointer(), Offset});
}

bool MVEInstructionSelector::selectGlobal() {
  const GlobalValue *GV = Current->getOperand(1).getGlobal();
  if (GV->isThreadLocal())
    return selectThreadLocal();
  auto Symbol = [&](unsigned Flags = 0) {
    return MachineOperand::CreateGA(GV, 0, Flags);
  };
  bool IsReadOnly = STI.getTargetLowering()->isReadOnly(GV);
  bool IsPIC = MF->getTarget().isPositionIndependent();

  if (IsPIC || (STI.isROPI() && IsReadOnly)) {
    unsigned Opcode = STI.useMovt() && STI.allowPositionIndependentMovt()
                          ? ARM::t2MOV_ga_pcrel
                          : ARM::t2LDRLIT_ga_pcrel;
    if (!IsPIC || GV->isDSOLocal())
      return replace(Opcode, {Symbol()});
    Register Slot = emitValue(Opcode, {Symbol(ARMII::MO_GOT)});
    emit(ARM::t2LDRi12, reg(0), {Slot, 0})
        .setMemRefs(
            *MF, getInvariantLoad(*MF, MachinePointerInfo::getGOT(*MF), S32));
    return finish();
  }

  if (STI.isRWPI() && !IsReadOnly) {
    Register Offset = MRI->createVirtualRegister(&ARM::rGPRRegClass);
    if (STI.useMovt())
      emit(ARM::t2MOVi32imm, Offset, {Symbol(ARMII::MO_SBREL)});
    else
      emitPoolLoad(
          ARM::t2LDRpci, Offset,
          MachineOperand::CreateCPI(
              MF->getConstantPool()->getConstantPoolIndex(
                  ARMConstantPoolConstant::Create(GV, ARMCP::SBREL), Align(4)),
              0));
    return replace(ARM::t2ADDrr, {Register(ARM::R9), Offset});
  }

  if (STI.useMovt())
    return replace(ARM::t2MOVi32imm, {Symbol()});
  emitPoolLoad(ARM::t2LDRpci, reg(0), getPoolEntry(*MF, GV));
  return finish();
}

/// G_ADD, G_SUB and G_PTR_ADD.
bool MVEInstructionSelector::selectAdd() {
  bool IsSub = Current->getOpcode() == G_SUB;
  if (std::optional<int64_t> Constant = getConstant(reg(2), *MRI)) {
    uint32_t Value = IsSub ? -*Constant : *Constant;
    Src Base = reg(1);
    if (MachineInstr *Frame = getDef(G_FRAME_INDEX, reg(1), *MRI);
        Frame && isModifiedImmediate(Value) && isUInt<12>(Value))
      Base = Frame->getOperand(1);
    if (isModifiedImmediate(Value) &&
        (int32_t(Value) >= 0 || !isModifiedImmediate(-Value)))
      return replace(ARM::t2ADDri, {Base, int32_t(Value)});
    if (isModifiedImmediate(-Value))
      return replace(ARM::t2SUBri, {Base, int32_t(-Value)});
    if (isUInt<12>(Value))
      return replace(ARM::t2ADDri12, {Base, Value});
    if (isUInt<12>(-Value))
      return replace(ARM::t2SUBri12, {Base, -Value});
    if (isUInt<16>(-Value) && !IsSub)
      return replace(ARM::t2SUBrr, {Base, emitValue(ARM::t2MOVi16, {-Value})});
  }

  // The patterns would repeat a multiplication that has to be done anyway.
  for (unsigned Idx : {1, 2}) {
    if (!getDef(G_MUL, reg(Idx), *MRI) || getFoldable(G_MUL, reg(1)) ||
        getFoldable(G_MUL, reg(2)))
      continue;
    emitAddSub(!IsSub, /*TakesCarry=*/false, reg(0), reg(1), reg(2),
               /*SetsFlags=*/false);
    return finish();
  }
  if (Current->getOpcode() != G_PTR_ADD)
    return false;

  // The patterns are for integers.
  Register Base = reg(1);
  LLT PtrTy = type(1);
  Current->setDesc(TII.get(G_ADD));
  MRI->setType(reg(0), S32);
  MRI->setType(Base, S32);
  bool Selected = selectImported(*Current);
  MRI->setType(Base, PtrTy);
  return Selected;
}

bool MVEInstructionSelector::selectLogicImmediate() {
  std::optional<int64_t> Constant = getConstant(reg(2), *MRI);
  if (!Constant)
    return false;
  uint32_t Value = *Constant;
  if (Current->getOpcode() == G_OR)
    return !isModifiedImmediate(Value) && isModifiedImmediate(~Value) &&
           replace(ARM::t2ORNri, {reg(1), int32_t(~Value)});

  if (isMask_32(Value) && ~Value)
    return selectExtend(/*IsSigned=*/false, popcount(Value));
  if (isModifiedImmediate(Value))
    return false;
  if (isModifiedImmediate(~Value))
    return replace(ARM::t2BICri, {reg(1), int32_t(~Value)});
  return isShiftedMask_32(~Value) &&
         replace(ARM::t2BFC, {reg(1), int32_t(Value)});
}

bool MVEInstructionSelector::selectShift() {
  unsigned Opcode = Current->getOpcode();
  std::optional<int64_t> Constant = getConstant(reg(2), *MRI);
  if (!Constant)
    return false;
  unsigned Amount = *Constant & 31;
  if (!Amount)
    return replaceWithCopy(reg(1));

  if (MachineInstr *Left = getFoldable(G_SHL, reg(1));
      Left && (Opcode == G_LSHR || Opcode == G_ASHR)) {
    std::optional<int64_t> Up = getConstant(getReg(*Left, 2), *MRI);
    if (Up && *Up >= 0 && *Up <= Amount)
      return replace(Opcode == G_LSHR ? ARM::t2UBFX : ARM::t2SBFX,
                     {getReg(*Left, 1), Amount - *Up, 31 - Amount});
  }
  return replace(Opcode == G_SHL    ? ARM::t2LSLri
                 : Opcode == G_LSHR ? ARM::t2LSRri
                 : Opcode == G_ASHR ? ARM::t2ASRri
                                    : ARM::t2RORri,
                 {reg(1), Amount});
}

/// Extend the low \p Size bits of the first source.
bool MVEInstructionSelector::selectExtend(bool IsSigned, unsigned Size) {
  Register Source = reg(1);
  if (MachineInstr *Cast = getDef(G_ANYEXT, Source, *MRI);
      Cast && MRI->getType(getReg(*Cast, 1)).getSizeInBits() == Size)
    Source = getReg(*Cast, 1);
  MachineInstr *Def = MRI->getVRegDef(Source);

  if (MRI->getType(Source) == S1 && Def->getOpcode() != G_TRUNC) {
    bool IsCompare = isa<GAnyCmp>(Def) || Def->getOpcode() == ARM::G_ICMP64;
    if (MRI->hasOneNonDBGUse(Source) && MRI->hasOneNonDBGUse(reg(1)) &&
        (IsCompare || isa<GAddSubCarryOut>(Def))) {
      emitBoolean(reg(0), emitCondition(Source), IsSigned);
      return finish();
    }
    // These give 0 or 1.
    if (IsCompare)
      return IsSigned ? replace(ARM::t2RSBri, {Source, 0})
                      : replaceWithCopy(Source);
  }

  if (isa<GExtractVectorElement>(Def) &&
      MRI->getType(Source).getSizeInBits() == Size &&
      isFullVector(MRI->getType(getReg(*Def, 1))) &&
      MRI->hasOneNonDBGUse(Source))
    return selectExtract(*Def, IsSigned);

  // A load that may extend either way is selected to clear the upper bits.
  if (auto *Load = dyn_cast<GLoad>(Def); Load && !IsSigned &&
                                         Load->getMemSizeInBits() == Size &&
                                         !isInFloatBank(Source))
    return replaceWithCopy(Source);

  unsigned First = 0;
  if (auto Shift = matchShift(Source);
      Shift && is_contained({G_LSHR, G_ASHR}, Def->getOpcode()) &&
      ARM_AM::getSORegOffset(Shift->second) + Size <= 32) {
    Source = Shift->first;
    First = ARM_AM::getSORegOffset(Shift->second);
  }
  if (First + Size == 32)
    return replace(IsSigned ? ARM::t2ASRri : ARM::t2LSRri, {Source, First});
  if (!First && Size == 8)
    return replace(IsSigned ? ARM::t2SXTB : ARM::t2UXTB, {Source, 0});
  if (!First && Size == 16)
    return replace(IsSigned ? ARM::t2SXTH : ARM::t2UXTH, {Source, 0});
  if (!First && !IsSigned && Size < 8)
    return replace(ARM::t2ANDri, {Source, maskTrailingOnes<uint32_t>(Size)});
  return replace(IsSigned ? ARM::t2SBFX : ARM::t2UBFX,
                 {Source, First, Size - 1});
}

bool MVEInstructionSelector::selectConversion() {
  auto Pick = [&](unsigned Idx, unsigned Half, unsigned Single,
                  unsigned Double) {
    return replace(type(Idx) == S16   ? Half
                   : type(Idx) == S32 ? Single
                                      : Double,
                   {reg(1)});
  };
  switch (Current->getOpcode()) {
  case G_FPTOSI:
  case G_FPTOSI_SAT:
    return Pick(1, ARM::VTOSIZH, ARM::VTOSIZS, ARM::VTOSIZD);
  case G_FPTOUI:
  case G_FPTOUI_SAT:
    return Pick(1, ARM::VTOUIZH, ARM::VTOUIZS, ARM::VTOUIZD);
  case G_SITOFP:
    return Pick(0, ARM::VSITOH, ARM::VSITOS, ARM::VSITOD);
  case G_UITOFP:
    return Pick(0, ARM::VUITOH, ARM::VUITOS, ARM::VUITOD);
  case G_FPEXT:
    return replace(type(1) == S16 ? ARM::VCVTBHS : ARM::VCVTDS, {reg(1)});
  default:
    if (type(0) == S32)
      return replace(ARM::VCVTSD, {reg(1)});
    return replace(type(1) == S32 ? ARM::VCVTBSH : ARM::VCVTBDH,
                   {emitUndef(ARM::SPRRegClass), reg(1)});
  }
}

/// What the patterns would miss, or do less well.
bool MVEInstructionSelector::selectEarly() {
  unsigned Opcode = Current->getOpcode();
  if (isa<GLoadStore>(Current))
    return selectAccess();
  if (isa<GIntrinsic>(Current))
    return selectIntrinsic();
  if (isa<GAddSubCarryOut>(Current))
    return selectCarryOp();

  switch (Opcode) {
  case G_TRUNC:
  case G_ANYEXT:
    if (type(1) == S1 && isa<GAddSubCarryOut>(MRI->getVRegDef(reg(1))))
      return selectExtend(/*IsSigned=*/false, 1);
    [[fallthrough]];
  case G_BITCAST:
  case G_FREEZE:
  case G_PTRTOINT:
  case G_INTTOPTR:
  case G_ADDRSPACE_CAST:
  case ARM::G_PREDICATE_CAST:
    return replaceWithCopy(reg(1));
  case G_BUILD_VECTOR:
    return selectBuildVector();
  case G_INSERT_VECTOR_ELT:
    return selectInsert();
  case G_EXTRACT_VECTOR_ELT:
    return selectExtract(*Current, /*IsSigned=*/false);
  case ARM::G_MASKED_ZEXTLOAD:
  case ARM::G_MASKED_SEXTLOAD:
  case ARM::G_MASKED_STORE:
    return selectVectorAccess();
  case G_BRCOND:
    return selectBranch();
  case G_BR:
    return replace(ARM::t2B, {Current->getOperand(0)});
  default:
    if (!Current->getNumExplicitDefs() || type(0).isVector())
      return false;
  }

  switch (Opcode) {
  case G_CONSTANT:
  case G_FCONSTANT:
    return selectConstant();
  case G_ADD:
  case G_SUB:
  case G_PTR_ADD:
    return selectAdd();
  case G_AND:
  case G_OR:
    return selectLogicImmediate();
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
  case G_ROTR:
    return selectShift();
  case G_ZEXT:
  case G_SEXT:
    return selectExtend(Opcode == G_SEXT, type(1).getSizeInBits());
  case G_SEXT_INREG:
    return selectExtend(/*IsSigned=*/true, Current->getOperand(2).getImm());
  case G_ICMP:
  case G_FCMP:
  case ARM::G_ICMP64:
    emitBoolean(reg(0), emitFlags(*Current));
    return finish();
  case G_SELECT:
    return selectSelect();
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
  case G_UMAX:
  case G_ABS:
    return selectMinMax();
  case G_FPTOSI:
  case G_FPTOUI:
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
  case G_SITOFP:
  case G_UITOFP:
  case G_FPEXT:
  case G_FPTRUNC:
    return selectConversion();
  case G_MERGE_VALUES:
    return replace(ARM::VMOVDRR, {reg(1), reg(2)});
  case G_UNMERGE_VALUES:
    return type(2) == S64 && replace(ARM::VMOVRRD, {reg(2)});
  case G_FRAME_INDEX:
    return replace(ARM::t2ADDri, {Current->getOperand(1), 0});
  default:
    return false;
  }
}

/// What has no pattern.
bool MVEInstructionSelector::selectLate() {
  auto Direct = [&](unsigned Opcode) {
    return replace(Opcode, SrcList(Current->explicit_uses()));
  };
  auto LongShift = [&](unsigned ByImmediate, unsigned ByRegister) {
    std::optional<int64_t> Amount = getConstant(reg(4), *MRI);
    if (Amount && *Amount >= 1 && *Amount <= 32)
      return replace(ByImmediate, {reg(2), reg(3), *Amount});
    return ByRegister && Direct(ByRegister);
  };

  switch (unsigned Opcode = Current->getOpcode()) {
  case G_GLOBAL_VALUE:
    return selectGlobal();
  case G_BLOCK_ADDR:
    if (MF->getTarget().isPositionIndependent() || STI.isROPI() ||
        STI.genExecuteOnly())
      return false;
    emitPoolLoad(ARM::t2LDRpci, reg(0),
                 getPoolEntry(*MF, Current->getOperand(1).getBlockAddress()));
    return finish();
  case G_CONSTANT_POOL:
    return Direct(ARM::t2LEApcrel);
  case G_JUMP_TABLE:
    return Direct(ARM::t2LEApcrelJT);
  case G_BRJT:
    return replace(
        ARM::t2BR_JT,
        {emitValue(ARM::t2ADDrs,
                   {reg(0), reg(2), ARM_AM::getSORegOpc(ARM_AM::lsl, 2)}),
         reg(2), Current->getOperand(1)});
  case G_BRINDIRECT:
    return Direct(ARM::tBRIND);
  case G_PTRMASK:
    return Direct(ARM::t2ANDrr);
  case G_SMULH:
  case G_UMULH:
    if (type(0).isVector())
      return false;
    emit(Opcode == G_SMULH ? ARM::t2SMULL : ARM::t2UMULL, {Register(), reg(0)},
         {reg(1), reg(2)});
    return finish();
  case ARM::G_SMULL:
    return Direct(ARM::t2SMULL);
  case ARM::G_UMULL:
    return Direct(ARM::t2UMULL);
  case ARM::G_SMLAL:
    return Direct(ARM::t2SMLAL);
  case ARM::G_UMLAL:
    return Direct(ARM::t2UMLAL);
  case ARM::G_LSLL:
    return LongShift(ARM::MVE_LSLLi, ARM::MVE_LSLLr);
  case ARM::G_ASRL:
    return LongShift(ARM::MVE_ASRLi, ARM::MVE_ASRLr);
  case ARM::G_LSRL:
    return LongShift(ARM::MVE_LSRL, 0);
  case ARM::G_VADDLVS:
  case ARM::G_VADDLVU: {
    static constexpr unsigned Opcodes[][2] = {
        {ARM::MVE_VADDLVs32no_acc, ARM::MVE_VADDLVs32acc},
        {ARM::MVE_VADDLVu32no_acc, ARM::MVE_VADDLVu32acc}};
    bool Accumulates =
        getConstant(reg(2), *MRI) != 0 || getConstant(reg(3), *MRI) != 0;
    SrcList Srcs;
    if (Accumulates)
      Srcs = {reg(2), reg(3)};
    Srcs.push_back(reg(4));
    addMask(Srcs, 5);
    return replace(Opcodes[Opcode == ARM::G_VADDLVU][Accumulates], Srcs);
  }
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
    Current->setDesc(TII.get(Opcode == G_FPTOSI_SAT ? G_FPTOSI : G_FPTOUI));
    return selectImported(*Current);
  case G_FENCE:
    if (Current->getOperand(1).getImm() == SyncScope::SingleThread)
      return replace(MEMBARRIER, {});
    return replace(ARM::t2DMB, {ARM_MB::SY});
  case G_ATOMIC_CMPXCHG: {
    uint64_t Size = cast<GMemOperation>(Current)->getMemSize().getValue();
    emit(Size == 1   ? ARM::tCMP_SWAP_8
         : Size == 2 ? ARM::tCMP_SWAP_16
                     : ARM::tCMP_SWAP_32,
         {reg(0), Register()}, {reg(1), reg(2), reg(3)});
    return finish();
  }
  case G_PREFETCH:
    // There is only a hint for reading data.
    if (Current->getOperand(1).getImm() || !Current->getOperand(3).getImm())
      return finish();
    return replace(ARM::t2PLDi12, {reg(0), 0});
  case G_READ_REGISTER:
  case G_WRITE_REGISTER: {
    bool IsWrite = Opcode == G_WRITE_REGISTER;
    const ARMSysReg::MClassSysReg *Special =
        ARMSysReg::lookupMClassSysRegByName(getRegisterName(*Current));
    if (!Special || !Special->hasRequiredFeatures(STI.getFeatureBits()))
      return false;
    int Encoding = Special->Encoding & 0xfff;
    return IsWrite ? replace(ARM::t2MSR_M, {Encoding, reg(1)})
                   : replace(ARM::t2MRS_M, {Encoding});
  }
  case G_TRAP:
    return replace(ARM::tTRAP, {});
  case G_DEBUGTRAP:
    return replace(ARM::tBKPT, {0});
  default:
    return false;
  }
}

bool MVEInstructionSelector::select(MachineInstr &MI) {
  Current = &MI;
  MRI = &MF->getRegInfo();
  if (MI.getOpcode() == G_PHI || MI.getOpcode() == G_IMPLICIT_DEF)
    MI.setDesc(TII.get(MI.isPHI() ? PHI : IMPLICIT_DEF));
  if (MI.isPreISelOpcode())
    return selectEarly() || selectImported(MI) || selectLate();

  if (MI.getOpcode() == LOAD_STACK_GUARD)
    return RBI.constrainGenericRegister(reg(0), ARM::rGPRRegClass, *MRI);
  // A debug value may outlive the definition that would give it a class.
  for (const MachineOperand &MO :
       MI.isDebugValue() ? MI.debug_operands() : MI.defs())
    if (MO.isReg())
      setDefaultClass(MO.getReg());
  return true;
}

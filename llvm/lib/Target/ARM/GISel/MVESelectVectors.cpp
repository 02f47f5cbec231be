//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects lane moves, and the intrinsics that have no patterns.
///
//===----------------------------------------------------------------------===//

#include "ARMBaseInstrInfo.h"
#include "MVEInstructionSelector.h"
#include "MVEUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

static_assert(ARM::ssub_3 == ARM::ssub_0 + 3 &&
                  ARM::dsub_1 == ARM::dsub_0 + 1 &&
                  ARM::qsub_3 == ARM::qsub_0 + 3,
              "sub-register indices are not consecutive");

/// The size of the move that reaches a lane of \p Ty, and how many places of
/// that size there are from one lane to the next.
static std::pair<unsigned, unsigned> getLaneLayout(LLT Ty) {
  unsigned Spacing = 128 / Ty.getNumElements();
  unsigned Size = Ty == V2S64 ? 64 : std::min(Spacing, 32u);
  return {Size, Spacing / Size};
}

int64_t MVEInstructionSelector::constant(unsigned Idx) const {
  const MachineOperand &MO = Current->getOperand(Idx);
  if (MO.isImm())
    return MO.getImm();
  std::optional<int64_t> Value = getConstant(MO.getReg(), *MRI);
  if (!Value)
    reportFatalUsageError("operand of an MVE intrinsic must be a constant");
  return *Value;
}

void MVEInstructionSelector::addMask(SrcList &Srcs, unsigned Idx) const {
  if (Idx < Current->getNumOperands())
    Srcs.append({ARMVCC::Then, reg(Idx), Register()});
}

Register
MVEInstructionSelector::emitInsertSubreg(Register Whole, Register Part,
                                         unsigned SubReg,
                                         const TargetRegisterClass &RC) {
  setDefaultClass(Whole);
  setDefaultClass(Part);
  Register Result = MRI->createVirtualRegister(&RC);
  BuildMI(*Current->getParent(), Current, MIMetadata(*Current),
          TII.get(INSERT_SUBREG), Result)
      .addUse(Whole)
      .addUse(Part)
      .addImm(SubReg);
  return Result;
}

Register MVEInstructionSelector::emitInsert(Register Vector, Register Value,
                                            unsigned LaneSize, unsigned Lane) {
  if (LaneSize >= 32 && isInFloatBank(Value))
    return emitInsertSubreg(Vector, Value,
                            (LaneSize == 64 ? ARM::dsub_0 : ARM::ssub_0) + Lane,
                            ARM::MQPRRegClass);
  return emitValue(LaneSize == 8    ? ARM::MVE_VMOV_to_lane_8
                   : LaneSize == 16 ? ARM::MVE_VMOV_to_lane_16
                                    : ARM::MVE_VMOV_to_lane_32,
                   {Vector, Value, Lane});
}

bool MVEInstructionSelector::selectInsert() {
  auto [Size, Stride] = getLaneLayout(type(0));
  return replaceWithCopy(
      emitInsert(reg(1), reg(2), Size, constant(3) * Stride));
}

bool MVEInstructionSelector::selectBuildVector() {
  auto [Size, Stride] = getLaneLayout(type(0));
  SmallVector<Register, 16> Lanes(128 / Size);
  for (auto [I, MO] : enumerate(Current->uses()))
    if (!isUndef(MO.getReg(), *MRI))
      Lanes[I * Stride] = MO.getReg();

  Register Vector = emitUndef(ARM::MQPRRegClass);
  auto IsIn = [&](bool FloatBank, Register Reg) {
    return Reg && isInFloatBank(Reg) == FloatBank;
  };
  for (auto [I, Lane] : enumerate(Lanes)) {
    if (!Lane)
      continue;
    if (Size == 32 && I < 2 && IsIn(false, Lane) && IsIn(false, Lanes[I + 2])) {
      Vector = emitValue(
          ARM::MVE_VMOV_q_rr,
          {Vector, Lane, std::exchange(Lanes[I + 2], Register()), I + 2, I});
    } else if (Size == 16 && I % 2 == 0 && IsIn(true, Lane) && !Lanes[I + 1]) {
      Vector = emitInsert(Vector, Lane, 32, I / 2);
    } else if (Size == 16 && I % 2 == 0 && IsIn(true, Lane) &&
               IsIn(true, Lanes[I + 1]) && STI.hasFullFP16()) {
      Register Pair = emitValue(
          ARM::VINSH, {Lane, std::exchange(Lanes[I + 1], Register())});
      Vector = emitInsert(Vector, Pair, 32, I / 2);
    } else {
      Vector = emitInsert(Vector, Lane, Size, I);
    }
  }
  return replaceWithCopy(Vector);
}

bool MVEInstructionSelector::selectExtract(const MachineInstr &Extract,
                                           bool IsSigned) {
  Register Vector = getReg(Extract, 1);
  auto [Size, Stride] = getLaneLayout(MRI->getType(Vector));
  unsigned Lane = *getConstant(getReg(Extract, 2), *MRI) * Stride;
  if (Size == 64)
    return replaceWithCopy(Vector, ARM::dsub_0 + Lane);

  if (isInFloatBank(reg(0)) && &Extract == Current) {
    unsigned SubReg = ARM::ssub_0 + Lane * Size / 32;
    if (Lane * Size % 32 == 0)
      return replaceWithCopy(Vector, SubReg);
    Register Pair = MRI->createVirtualRegister(&ARM::SPRRegClass);
    emitCopy(Pair, Vector, SubReg);
    return replace(ARM::VMOVH, {Pair});
  }

  static constexpr unsigned Opcodes[][2] = {
      {ARM::MVE_VMOV_from_lane_u8, ARM::MVE_VMOV_from_lane_s8},
      {ARM::MVE_VMOV_from_lane_u16, ARM::MVE_VMOV_from_lane_s16},
      {ARM::MVE_VMOV_from_lane_32, ARM::MVE_VMOV_from_lane_32}};
  return replace(Opcodes[Log2_32(Size / 8)][IsSigned], {Vector, Lane});
}

bool MVEInstructionSelector::selectInterleavedAccess(unsigned NumVectors) {
  // By the number of vectors, the stage and the size of a lane.
  static constexpr unsigned Loads[][3] = {
      {ARM::MVE_VLD20_8, ARM::MVE_VLD20_16, ARM::MVE_VLD20_32},
      {ARM::MVE_VLD21_8, ARM::MVE_VLD21_16, ARM::MVE_VLD21_32},
      {ARM::MVE_VLD40_8, ARM::MVE_VLD40_16, ARM::MVE_VLD40_32},
      {ARM::MVE_VLD41_8, ARM::MVE_VLD41_16, ARM::MVE_VLD41_32},
      {ARM::MVE_VLD42_8, ARM::MVE_VLD42_16, ARM::MVE_VLD42_32},
      {ARM::MVE_VLD43_8, ARM::MVE_VLD43_16, ARM::MVE_VLD43_32}};
  static constexpr unsigned Stores[][3] = {
      {ARM::MVE_VST20_8, ARM::MVE_VST20_16, ARM::MVE_VST20_32},
      {ARM::MVE_VST21_8, ARM::MVE_VST21_16, ARM::MVE_VST21_32},
      {ARM::MVE_VST40_8, ARM::MVE_VST40_16, ARM::MVE_VST40_32},
      {ARM::MVE_VST41_8, ARM::MVE_VST41_16, ARM::MVE_VST41_32},
      {ARM::MVE_VST42_8, ARM::MVE_VST42_16, ARM::MVE_VST42_32},
      {ARM::MVE_VST43_8, ARM::MVE_VST43_16, ARM::MVE_VST43_32}};
  const TargetRegisterClass &RC =
      NumVectors == 2 ? ARM::MQQPRRegClass : ARM::MQQQQPRRegClass;
  bool IsLoad = Current->getNumExplicitDefs();
  unsigned Size = Log2_32(type(IsLoad ? 0 : 2).getScalarSizeInBits() / 8);
  unsigned First = NumVectors - 2;

  if (!IsLoad) {
    // The stages share their tuple once MachineCSE has run.
    Register Tuple = MRI->createVirtualRegister(&RC);
    auto Sequence = BuildMI(*Current->getParent(), Current,
                            MIMetadata(*Current), TII.get(REG_SEQUENCE), Tuple);
    for (unsigned I : seq(NumVectors)) {
      setDefaultClass(reg(2 + I));
      Sequence.addUse(reg(2 + I)).addImm(ARM::qsub_0 + I);
    }
    return replace(Stores[First + constant(2 + NumVectors)][Size],
                   {Tuple, reg(1)});
  }

  Register Tuple = emitUndef(RC);
  for (unsigned Stage : seq(NumVectors))
    Tuple = emitValue(Loads[First + Stage][Size], {Tuple, reg(NumVectors + 1)});
  for (unsigned I : seq(NumVectors))
    emitCopy(reg(I), Tuple, ARM::qsub_0 + I);
  return finish();
}

/// Operands: unsigned, subtract, exchange, accumulator, vectors and mask.
bool MVEInstructionSelector::selectLongDotProduct(bool IsRounding) {
  // By the variant, the accumulator, and 16-bit, 32-bit or rounding.
  static constexpr unsigned Opcodes[][2][3] = {
      {{ARM::MVE_VMLALDAVs16, ARM::MVE_VMLALDAVs32, ARM::MVE_VRMLALDAVHs32},
       {ARM::MVE_VMLALDAVas16, ARM::MVE_VMLALDAVas32, ARM::MVE_VRMLALDAVHas32}},
      {{ARM::MVE_VMLALDAVxs16, ARM::MVE_VMLALDAVxs32, ARM::MVE_VRMLALDAVHxs32},
       {ARM::MVE_VMLALDAVaxs16, ARM::MVE_VMLALDAVaxs32,
        ARM::MVE_VRMLALDAVHaxs32}},
      {{ARM::MVE_VMLSLDAVs16, ARM::MVE_VMLSLDAVs32, ARM::MVE_VRMLSLDAVHs32},
       {ARM::MVE_VMLSLDAVas16, ARM::MVE_VMLSLDAVas32, ARM::MVE_VRMLSLDAVHas32}},
      {{ARM::MVE_VMLSLDAVxs16, ARM::MVE_VMLSLDAVxs32, ARM::MVE_VRMLSLDAVHxs32},
       {ARM::MVE_VMLSLDAVaxs16, ARM::MVE_VMLSLDAVaxs32,
        ARM::MVE_VRMLSLDAVHaxs32}},
      {{ARM::MVE_VMLALDAVu16, ARM::MVE_VMLALDAVu32, ARM::MVE_VRMLALDAVHu32},
       {ARM::MVE_VMLALDAVau16, ARM::MVE_VMLALDAVau32,
        ARM::MVE_VRMLALDAVHau32}}};
  unsigned Variant =
      constant(3) ? 4 : 2 * bool(constant(4)) + bool(constant(5));
  bool Accumulates =
      getConstant(reg(6), *MRI) != 0 || getConstant(reg(7), *MRI) != 0;
  SrcList Srcs;
  if (Accumulates)
    Srcs = {reg(6), reg(7)};
  Srcs.append({reg(8), reg(9)});
  addMask(Srcs, 10);
  return replace(
      Opcodes[Variant][Accumulates][IsRounding ? 2 : type(8) == V4S32], Srcs);
}

bool MVEInstructionSelector::selectIncrementingDup(ArrayRef<unsigned> Opcodes,
                                                   bool Wraps) {
  bool IsMasked = type(3).isVector();
  unsigned Idx = 3 + IsMasked;
  SrcList Srcs = {reg(Idx++)};
  if (Wraps)
    Srcs.push_back(reg(Idx++));
  Srcs.push_back(constant(Idx++));
  addMask(Srcs, Idx);
  if (IsMasked)
    Srcs.push_back(reg(3));
  return replace(Opcodes[Log2_32(type(0).getScalarSizeInBits() / 8)], Srcs);
}

/// The carry is bit 29 of a word that stands for FPSCR.
bool MVEInstructionSelector::selectVectorCarryOp(bool IsAdd) {
  bool IsMasked = Current->getNumOperands() > 6;
  unsigned Idx = 3 + IsMasked;
  std::optional<int64_t> Carry = getConstant(reg(Idx + 2), *MRI);
  bool IsInitial = Carry && bool(*Carry & (1 << 29)) != IsAdd;
  SrcList Srcs = {reg(Idx), reg(Idx + 1)};
  if (!IsInitial)
    Srcs.push_back(reg(Idx + 2));
  addMask(Srcs, Idx + 3);
  if (IsMasked)
    Srcs.push_back(reg(3));
  return replace(IsAdd       ? IsInitial ? ARM::MVE_VADCI : ARM::MVE_VADC
                 : IsInitial ? ARM::MVE_VSBCI
                             : ARM::MVE_VSBC,
                 Srcs);
}

bool MVEInstructionSelector::selectExclusiveAccess(ArrayRef<unsigned> Opcodes) {
  unsigned Opcode =
      Opcodes[Log2_64(Current->memoperands().front()->getSize().getValue())];
  SrcList Srcs(drop_begin(Current->operands(), 2));
  if (Opcode == ARM::t2LDREX || Opcode == ARM::t2STREX)
    Srcs.push_back(0);
  return replace(Opcode, Srcs);
}

bool MVEInstructionSelector::selectIntrinsic() {
  auto Direct = [&](unsigned Opcode) {
    return replace(Opcode, SrcList(drop_begin(Current->explicit_uses())));
  };
  auto ShiftByImmediate = [&](unsigned Opcode) {
    return replace(Opcode, {reg(3), reg(4), constant(5)});
  };
  auto ShiftByRegister = [&](unsigned Opcode) {
    return replace(Opcode, {reg(3), reg(4), reg(5), constant(6) != 64});
  };

  switch (cast<GIntrinsic>(Current)->getIntrinsicID()) {
  case Intrinsic::start_loop_iterations:
    return Direct(ARM::t2DoLoopStart);
  case Intrinsic::test_start_loop_iterations:
    if (!MRI->use_nodbg_empty(reg(1))) {
      emit(ARM::t2CMPri, {}, {reg(3), 0});
      emitBoolean(reg(1), ARMCC::NE);
    }
    emit(ARM::t2WhileLoopSetup, reg(0), {reg(3)});
    return finish();
  case Intrinsic::loop_decrement_reg:
    return replace(ARM::t2LoopDec, {reg(2), constant(3)});

  case Intrinsic::arm_ldrex:
    return selectExclusiveAccess({ARM::t2LDREXB, ARM::t2LDREXH, ARM::t2LDREX});
  case Intrinsic::arm_ldaex:
    return selectExclusiveAccess({ARM::t2LDAEXB, ARM::t2LDAEXH, ARM::t2LDAEX});
  case Intrinsic::arm_strex:
    return selectExclusiveAccess({ARM::t2STREXB, ARM::t2STREXH, ARM::t2STREX});
  case Intrinsic::arm_stlex:
    return selectExclusiveAccess({ARM::t2STLEXB, ARM::t2STLEXH, ARM::t2STLEX});
  case Intrinsic::arm_ssat:
  case Intrinsic::arm_usat: {
    bool IsSigned = cast<GIntrinsic>(Current)->is(Intrinsic::arm_ssat);
    int64_t Position = constant(3) - IsSigned;
    return isUInt<5>(Position) &&
           replace(IsSigned ? ARM::t2SSAT : ARM::t2USAT, {Position, reg(2), 0});
  }
  case Intrinsic::thread_pointer:
    return replaceWithCopy(emitThreadPointer());
  case Intrinsic::arm_smlald:
    return Direct(ARM::t2SMLALD);
  case Intrinsic::arm_smlaldx:
    return Direct(ARM::t2SMLALDX);
  case Intrinsic::arm_smlsld:
    return Direct(ARM::t2SMLSLD);
  case Intrinsic::arm_smlsldx:
    return Direct(ARM::t2SMLSLDX);

  case Intrinsic::arm_mve_urshrl:
    return ShiftByImmediate(ARM::MVE_URSHRL);
  case Intrinsic::arm_mve_uqshll:
    return ShiftByImmediate(ARM::MVE_UQSHLL);
  case Intrinsic::arm_mve_srshrl:
    return ShiftByImmediate(ARM::MVE_SRSHRL);
  case Intrinsic::arm_mve_sqshll:
    return ShiftByImmediate(ARM::MVE_SQSHLL);
  case Intrinsic::arm_mve_uqrshll:
    return ShiftByRegister(ARM::MVE_UQRSHLL);
  case Intrinsic::arm_mve_sqrshrl:
    return ShiftByRegister(ARM::MVE_SQRSHRL);

  case Intrinsic::arm_mve_vld2q:
  case Intrinsic::arm_mve_vst2q:
    return selectInterleavedAccess(2);
  case Intrinsic::arm_mve_vld4q:
  case Intrinsic::arm_mve_vst4q:
    return selectInterleavedAccess(4);
  case Intrinsic::arm_mve_vldr_gather_base_wb:
  case Intrinsic::arm_mve_vldr_gather_base_wb_predicated: {
    SrcList Srcs = {reg(3), constant(4)};
    addMask(Srcs, 5);
    emit(type(1) == V2S64 ? ARM::MVE_VLDRDU64_qi_pre : ARM::MVE_VLDRWU32_qi_pre,
         {reg(1), reg(0)}, Srcs);
    return finish();
  }
  case Intrinsic::arm_mve_vshlc:
  case Intrinsic::arm_mve_vshlc_predicated: {
    SrcList Srcs = {reg(3), reg(4), constant(5)};
    addMask(Srcs, 6);
    return replace(ARM::MVE_VSHLC, Srcs);
  }
  case Intrinsic::arm_mve_vadc:
  case Intrinsic::arm_mve_vadc_predicated:
    return selectVectorCarryOp(/*IsAdd=*/true);
  case Intrinsic::arm_mve_vsbc:
  case Intrinsic::arm_mve_vsbc_predicated:
    return selectVectorCarryOp(/*IsAdd=*/false);
  case Intrinsic::arm_mve_vmlldava:
  case Intrinsic::arm_mve_vmlldava_predicated:
    return selectLongDotProduct(/*IsRounding=*/false);
  case Intrinsic::arm_mve_vrmlldavha:
  case Intrinsic::arm_mve_vrmlldavha_predicated:
    return selectLongDotProduct(/*IsRounding=*/true);
  case Intrinsic::arm_mve_vidup:
  case Intrinsic::arm_mve_vidup_predicated:
    return selectIncrementingDup(
        {ARM::MVE_VIDUPu8, ARM::MVE_VIDUPu16, ARM::MVE_VIDUPu32},
        /*Wraps=*/false);
  case Intrinsic::arm_mve_vddup:
  case Intrinsic::arm_mve_vddup_predicated:
    return selectIncrementingDup(
        {ARM::MVE_VDDUPu8, ARM::MVE_VDDUPu16, ARM::MVE_VDDUPu32},
        /*Wraps=*/false);
  case Intrinsic::arm_mve_viwdup:
  case Intrinsic::arm_mve_viwdup_predicated:
    return selectIncrementingDup(
        {ARM::MVE_VIWDUPu8, ARM::MVE_VIWDUPu16, ARM::MVE_VIWDUPu32},
        /*Wraps=*/true);
  case Intrinsic::arm_mve_vdwdup:
  case Intrinsic::arm_mve_vdwdup_predicated:
    return selectIncrementingDup(
        {ARM::MVE_VDWDUPu8, ARM::MVE_VDWDUPu16, ARM::MVE_VDWDUPu32},
        /*Wraps=*/true);
  default:
    return false;
  }
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes on pairs of bfloats, where the subtarget has instructions for that.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUBFloatLowering.h"
#include "AMDGPUBFloatCanonicalize.h"
#include "GCNSubtarget.h"
#include "MCTargetDesc/AMDGPUMCTargetDesc.h"
#include "llvm/CodeGen/GlobalISel/BFloatLowering.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;
using namespace MIPatternMatch;

static constexpr LLT V2S16 = LLT::fixed_vector(2, 16);

namespace {
class AMDGPUBFloatLowering : public BFloatLowering {
public:
  bool translate(MachineIRBuilder &B, const Instruction &Inst,
                 function_ref<Register(const Value &)> GetVReg) const override;

protected:
  bool buildNative(MachineIRBuilder &B,
                   const FloatOperation &Op) const override;
  bool buildNativeRound(MachineIRBuilder &B, const DstOp &Dst, Register Src,
                        uint32_t Flags) const override;
};
} // namespace

static unsigned getPackedOpcode(unsigned Opcode) {
  switch (Opcode) {
  case AMDGPU::G_FADD:
  case AMDGPU::G_FSUB:
    return AMDGPU::G_AMDGPU_PK_ADD_BF16;
  case AMDGPU::G_FMUL:
  case AMDGPU::G_FCANONICALIZE:
    return AMDGPU::G_AMDGPU_PK_MUL_BF16;
  case AMDGPU::G_FMA:
  case AMDGPU::G_FMAD:
    return AMDGPU::G_AMDGPU_PK_FMA_BF16;
  case AMDGPU::G_FMINNUM:
  case AMDGPU::G_FMINIMUMNUM:
    return AMDGPU::G_AMDGPU_PK_MIN_NUM_BF16;
  case AMDGPU::G_FMAXNUM:
  case AMDGPU::G_FMAXIMUMNUM:
    return AMDGPU::G_AMDGPU_PK_MAX_NUM_BF16;
  default:
    return 0;
  }
}

/// If \p Reg is the negation of a value, make it that value.
static bool stripNegation(Register &Reg, const MachineRegisterInfo &MRI) {
  Register Src;
  APInt Mask;
  if (!mi_match(Reg, MRI, m_GXor(m_Reg(Src), m_ICstOrSplat(Mask))) ||
      !Mask.isSignMask())
    return false;
  Reg = Src;
  return true;
}

/// The instruction for an intrinsic that is overloaded on bfloat, or 0.
static unsigned getUnaryOpcode(Intrinsic::ID ID, bool IsTrue16) {
#define UNARY(NAME, INSTRUCTION)                                               \
  case Intrinsic::amdgcn_##NAME:                                               \
    return IsTrue16 ? AMDGPU::INSTRUCTION##_t16_e64                            \
                    : AMDGPU::INSTRUCTION##_fake16_e64;
  switch (ID) {
    UNARY(rcp, V_RCP_BF16)
    UNARY(rsq, V_RSQ_BF16)
    UNARY(sqrt, V_SQRT_BF16)
    UNARY(log, V_LOG_BF16)
    UNARY(exp2, V_EXP_BF16)
    UNARY(sin, V_SIN_BF16)
    UNARY(cos, V_COS_BF16)
    UNARY(tanh, V_TANH_BF16)
  default:
    return 0;
  }
#undef UNARY
}

/// No generic opcode can say bfloat, so these are selected on the spot.
static void buildUnary(MachineIRBuilder &B, unsigned Opcode, Register Dst,
                       Register Src, bool IsTrue16) {
  MachineRegisterInfo::VRegAttrs Vector = {IsTrue16 ? &AMDGPU::VGPR_16RegClass
                                                    : &AMDGPU::VGPR_32RegClass,
                                           LLT::scalar(IsTrue16 ? 16 : 32)};
  auto In = B.buildCopy(Vector, B.buildAnyExtOrTrunc(Vector.Ty, Src));
  auto Out = B.buildInstr(Opcode, {Vector}, {}, MachineInstr::NoFPExcept)
                 .addImm(SISrcMods::NONE)
                 .addUse(In.getReg(0));
  // No clamp, output modifier or lane selection.
  for (unsigned I = 3; I < Out->getDesc().NumOperands; ++I)
    Out.addImm(0);
  B.buildAnyExtOrTrunc(Dst, B.buildCopy(Vector.Ty, Out));
}

static void buildAtomicFAdd(MachineIRBuilder &B, const AtomicRMWInst &Atomic,
                            Register Old, Register Ptr, Register Addend) {
  MachineFunction &MF = B.getMF();
  MachineMemOperand::Flags Flags =
      MF.getSubtarget().getTargetLowering()->getAtomicMemOperandFlags(
          Atomic, MF.getDataLayout());
  B.buildAtomicRMWFAdd(
      Old, Ptr, Addend,
      *MF.getMachineMemOperand(MachinePointerInfo(Atomic.getPointerOperand()),
                               Flags | MOBFloat, V2S16, Atomic.getAlign(),
                               Atomic.getAAMetadata(), /*Ranges=*/nullptr,
                               Atomic.getSyncScopeID(), Atomic.getOrdering()));
}

bool AMDGPUBFloatLowering::translate(
    MachineIRBuilder &B, const Instruction &Inst,
    function_ref<Register(const Value &)> GetVReg) const {
  const auto &ST = B.getMF().getSubtarget<GCNSubtarget>();
  auto Source = [&](unsigned I) { return GetVReg(*Inst.getOperand(I)); };

  // AtomicExpand leaves only the additions that the hardware has.
  if (const auto *Atomic = dyn_cast<AtomicRMWInst>(&Inst)) {
    if (Atomic->getOperation() != AtomicRMWInst::FAdd)
      return false;
    Register Ptr = Source(0), Addend = Source(1);
    buildAtomicFAdd(B, *Atomic, GetVReg(Inst), Ptr, Addend);
    return true;
  }

  const auto *Call = dyn_cast<IntrinsicInst>(&Inst);
  if (!Call)
    return false;
  if (Call->getIntrinsicID() == Intrinsic::canonicalize)
    return AMDGPU::translateBFloatCanonicalize(B, *Call, GetVReg);

  // Rounding twice is far cheaper than an exact fma made out of doubles.
  if (Call->getIntrinsicID() == Intrinsic::fmuladd &&
      !ST.hasBF16PackedInsts()) {
    build(B, {AMDGPU::G_FMAD,
              {GetVReg(Inst)},
              {Source(0), Source(1), Source(2)},
              MachineInstr::copyFlagsFromInstruction(Inst),
              /*BFloatDsts=*/0b1,
              /*BFloatSrcs=*/0b111});
    return true;
  }

  bool IsTrue16 = ST.useRealTrue16Insts();
  unsigned Opcode = getUnaryOpcode(Call->getIntrinsicID(), IsTrue16);
  if (!Opcode)
    return false;
  if (ST.hasBF16TransInsts() && !Inst.getType()->isVectorTy()) {
    Register Src = Source(0);
    buildUnary(B, Opcode, GetVReg(Inst), Src, IsTrue16);
  } else {
    Inst.getContext().diagnose(DiagnosticInfoUnsupported(
        *Inst.getFunction(), "intrinsic not supported on subtarget",
        Inst.getDebugLoc()));
    B.buildUndef(GetVReg(Inst));
  }
  return true;
}

unsigned llvm::getBFloatAtomicOpcode(unsigned HalfOpcode) {
#define ATOMIC(PREFIX, SUFFIX)                                                 \
  case AMDGPU::PREFIX##_F16##SUFFIX:                                           \
    return AMDGPU::PREFIX##_BF16##SUFFIX;
#define ATOMICS(PREFIX, SUFFIX)                                                \
  ATOMIC(PREFIX, SUFFIX) ATOMIC(PREFIX, SUFFIX##_RTN)
#define BUFFER_ATOMICS(ADDRESSING)                                             \
  ATOMICS(BUFFER_ATOMIC_PK_ADD, _##ADDRESSING)                                 \
  ATOMICS(BUFFER_ATOMIC_PK_ADD, _VBUFFER_##ADDRESSING)
  switch (HalfOpcode) {
    ATOMIC(DS_PK_ADD, )
    ATOMIC(DS_PK_ADD_RTN, )
    ATOMICS(FLAT_ATOMIC_PK_ADD, )
    ATOMICS(FLAT_ATOMIC_PK_ADD, _SADDR)
    ATOMICS(GLOBAL_ATOMIC_PK_ADD, )
    ATOMICS(GLOBAL_ATOMIC_PK_ADD, _SADDR)
    BUFFER_ATOMICS(OFFSET)
    BUFFER_ATOMICS(OFFEN)
    BUFFER_ATOMICS(IDXEN)
    BUFFER_ATOMICS(BOTHEN)
  default:
    return HalfOpcode;
  }
#undef BUFFER_ATOMICS
#undef ATOMICS
#undef ATOMIC
}

bool AMDGPUBFloatLowering::buildNative(MachineIRBuilder &B,
                                       const FloatOperation &Op) const {
  const MachineFunction &MF = B.getMF();
  unsigned Opcode = getPackedOpcode(Op.Opcode);
  if (!Opcode || !MF.getSubtarget<GCNSubtarget>().hasBF16PackedInsts())
    return false;
  // The packed instructions keep denormals in every mode.
  bool Canonicalizes = Op.Opcode == AMDGPU::G_FCANONICALIZE;
  if (Canonicalizes &&
      MF.getDenormalMode(APFloat::BFloat()) != DenormalMode::getIEEE())
    return false;

  SmallVector<Register, 3> Srcs;
  SmallVector<bool, 3> IsNegated;
  for (const SrcOp &Src : Op.Srcs)
    IsNegated.push_back(
        stripNegation(Srcs.emplace_back(Src.getReg()), *B.getMRI()));
  IsNegated.back() ^= Op.Opcode == AMDGPU::G_FSUB;

  buildInParts(
      B, Op.Dsts[0], Srcs, /*NumLanes=*/2, [&](ArrayRef<Register> Pairs) {
        // G_FNEG only flips sign bits, and is selected as a source modifier.
        SmallVector<SrcOp, 3> Operands;
        for (auto [Pair, Negate] : zip_equal(Pairs, IsNegated))
          Operands.push_back(Negate ? B.buildFNeg(V2S16, Pair).getReg(0)
                                    : Pair);
        if (Canonicalizes)
          Operands.push_back(B.buildConstant(
              V2S16, APFloat::getOne(APFloat::BFloat()).bitcastToAPInt()));
        return B.buildInstr(Opcode, {V2S16}, Operands, Op.Flags).getReg(0);
      });
  return true;
}

bool AMDGPUBFloatLowering::buildNativeRound(MachineIRBuilder &B,
                                            const DstOp &Dst, Register Src,
                                            uint32_t Flags) const {
  if (!B.getMF().getSubtarget<GCNSubtarget>().hasBF16ConversionInsts())
    return false;
  buildInParts(B, Dst, {Src}, /*NumLanes=*/2, [&](ArrayRef<Register> Pairs) {
    SmallVector<Register, 8> Lanes = buildLanes(B, Pairs[0]);
    return B
        .buildInstr(AMDGPU::G_AMDGPU_CVT_PK_BF16_F32, {V2S16},
                    {Lanes[0], Lanes[1]}, Flags)
        .getReg(0);
  });
  return true;
}

const BFloatLowering &llvm::getAMDGPUBFloatLowering() {
  static const AMDGPUBFloatLowering Lowering;
  return Lowering;
}

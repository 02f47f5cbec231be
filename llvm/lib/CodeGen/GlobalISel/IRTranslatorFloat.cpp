//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates the floating-point operations that no generic opcode expresses as
/// they are: constrained ones, and those on bfloat.
///
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/GlobalISel/BFloatLowering.h"
#include "llvm/CodeGen/GlobalISel/Expansions.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/RegisterShapes.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace TargetOpcode;

static unsigned getOpcodeForInstruction(unsigned IROpcode) {
  switch (IROpcode) {
  case Instruction::FNeg:
    return G_FNEG;
  case Instruction::FAdd:
    return G_FADD;
  case Instruction::FSub:
    return G_FSUB;
  case Instruction::FMul:
    return G_FMUL;
  case Instruction::FDiv:
    return G_FDIV;
  case Instruction::FRem:
    return G_FREM;
  case Instruction::FCmp:
    return G_FCMP;
  case Instruction::FPExt:
    return G_FPEXT;
  case Instruction::FPTrunc:
    return G_FPTRUNC;
  case Instruction::FPToSI:
    return G_FPTOSI;
  case Instruction::FPToUI:
    return G_FPTOUI;
  case Instruction::SIToFP:
    return G_SITOFP;
  case Instruction::UIToFP:
    return G_UITOFP;
  default:
    return 0;
  }
}

unsigned IRTranslator::getFloatOpcode(const Instruction &Inst) {
  const auto *Call = dyn_cast<IntrinsicInst>(&Inst);
  if (!Call) {
    // These two never look at their operands.
    const auto *Cmp = dyn_cast<FCmpInst>(&Inst);
    if (Cmp && (Cmp->getPredicate() == CmpInst::FCMP_FALSE ||
                Cmp->getPredicate() == CmpInst::FCMP_TRUE))
      return 0;
    return getOpcodeForInstruction(Inst.getOpcode());
  }

  Intrinsic::ID ID = Call->getIntrinsicID();
  switch (ID) {
#define INSTRUCTION(NAME, NARG, ROUND_MODE, INTRINSIC)                         \
  case Intrinsic::INTRINSIC:                                                   \
    return getOpcodeForInstruction(Instruction::NAME);
#define FUNCTION(NAME, NARG, ROUND_MODE, INTRINSIC)                            \
  case Intrinsic::INTRINSIC:                                                   \
    ID = Intrinsic::NAME;                                                      \
    break;
#include "llvm/IR/ConstrainedOps.def"
  default:
    break;
  }

  switch (ID) {
  case Intrinsic::fmuladd:
    return MF->getTarget().Options.AllowFPOpFusion != FPOpFusion::Strict &&
                   TLI->isFMAFasterThanFMulAndFAdd(
                       *MF, TLI->getValueType(*DL, Inst.getType()))
               ? G_FMA
               : G_FMAD;
  case Intrinsic::frexp:
    return G_FFREXP;
  case Intrinsic::modf:
    return G_FMODF;
  case Intrinsic::sincos:
    return G_FSINCOS;
  case Intrinsic::fptosi_sat:
    return G_FPTOSI_SAT;
  case Intrinsic::fptoui_sat:
    return G_FPTOUI_SAT;
  case Intrinsic::is_fpclass:
    return G_IS_FPCLASS;
  case Intrinsic::vector_reduce_fadd:
    return G_VECREDUCE_SEQ_FADD;
  case Intrinsic::vector_reduce_fmul:
    return G_VECREDUCE_SEQ_FMUL;
  case Intrinsic::experimental_vector_compress:
    return 0;
  default:
    return getSimpleIntrinsicOpcode(ID);
  }
}

bool IRTranslator::translateMathCall(const CallInst &CI, MachineIRBuilder &B) {
  // A call that may set errno has to stay one.
  if (!EnableOpts ||
      !MF->getSubtarget().getLegalizerInfo()->getRegisterShapes() ||
      !CI.getType()->isFloatingPointTy() || CI.isStrictFP() ||
      CI.isMustTailCall())
    return false;
  Intrinsic::ID ID = getIntrinsicForCallSite(CI, LibInfo);
  unsigned Opcode = ID ? getSimpleIntrinsicOpcode(ID) : 0;
  LLT Ty = getLLTForType(*CI.getType(), *DL);
  if (!Opcode ||
      !MF->getSubtarget().getLegalizerInfo()->isLegal({Opcode, {Ty, Ty}}))
    return false;
  return translateSimpleIntrinsic(CI, ID, B);
}

static bool holdsBFloat(const Type *Ty) {
  return Ty->getScalarType()->isBFloatTy();
}

/// Compare lane by lane, as a vector compare may signal on a quiet NaN.
static void
buildQuietCompare(FloatOperation Op, MachineIRBuilder &B,
                  function_ref<void(const FloatOperation &)> Build) {
  DstOp Dst = Op.Dsts[0];
  SmallVector<Register, 8> LHS = buildLanes(B, Op.Srcs[1].getReg());
  SmallVector<Register, 8> RHS = buildLanes(B, Op.Srcs[2].getReg());
  SmallVector<Register, 8> Results;
  for (auto [Left, Right] : zip_equal(LHS, RHS)) {
    Results.push_back(B.getMRI()->createGenericVirtualRegister(LLT::scalar(1)));
    Op.Dsts[0] = Results.back();
    Op.Srcs[1] = Left;
    Op.Srcs[2] = Right;
    Build(Op);
  }
  buildFromParts(B, Dst, Results);
}

static void buildSignalingCompare(const FloatOperation &Op,
                                  MachineIRBuilder &B) {
  SmallVector<Register, 8> LHS = buildLanes(B, Op.Srcs[1].getReg());
  SmallVector<Register, 8> RHS = buildLanes(B, Op.Srcs[2].getReg());
  for (auto [Left, Right] : zip_equal(LHS, RHS))
    B.buildIntrinsic(Intrinsic::experimental_constrained_fcmps,
                     ArrayRef<Register>())
        .addUse(Left)
        .addUse(Right);
}

/// Raise the invalid exception if any lane of \p IsInvalid is set.
static void buildRaiseInvalid(MachineIRBuilder &B, Register IsInvalid) {
  LLT Ty = B.getMRI()->getType(IsInvalid).changeElementSize(32);
  auto Zero = B.buildFConstant(Ty, 0.0);
  auto Infinity = B.buildFConstant(Ty, APFloat::getInf(APFloat::IEEEsingle()));
  auto Value = B.buildSelect(Ty, IsInvalid, Infinity, Zero);
  auto Product = B.buildFMul(Ty, Value, buildFence(B, Zero.getReg(0)));
  buildResultFence(B, B.getMRI()->createGenericVirtualRegister(Ty),
                   Product.getReg(0), /*Flags=*/0);
}

void IRTranslator::translateFloatOp(const Instruction &Inst, unsigned Opcode,
                                    MachineIRBuilder &B) {
  const auto *Constrained = dyn_cast<ConstrainedFPIntrinsic>(&Inst);
  FloatOperation Op{
      Opcode, {}, {}, MachineInstr::copyFlagsFromInstruction(Inst)};
  if (Constrained && Constrained->getExceptionBehavior() == fp::ebIgnore)
    Op.Flags |= MachineInstr::NoFPExcept;

  if (const auto *Cmp = dyn_cast<FCmpInst>(&Inst))
    Op.Srcs.push_back(Cmp->getPredicate());
  else if (const auto *Cmp = dyn_cast<ConstrainedFPCmpIntrinsic>(&Inst))
    Op.Srcs.push_back(Cmp->getPredicate());
  const auto *Call = dyn_cast<CallInst>(&Inst);
  for (const Use &Operand : Call ? Call->args() : Inst.operands()) {
    if (Operand->getType()->isMetadataTy())
      continue;
    Op.BFloatSrcs |= holdsBFloat(Operand->getType()) << Op.Srcs.size();
    if (Opcode == G_IS_FPCLASS && Operand.getOperandNo() == 1)
      Op.Srcs.push_back(cast<ConstantInt>(Operand)->getSExtValue());
    else if (Constrained)
      Op.Srcs.push_back(buildFence(B, getOrCreateVReg(*Operand)));
    else
      Op.Srcs.push_back(getOrCreateVReg(*Operand));
  }

  Type *Ty = Inst.getType();
  for (auto [I, Dst] : enumerate(getOrCreateVRegs(Inst))) {
    Op.BFloatDsts |=
        holdsBFloat(Ty->isStructTy() ? Ty->getContainedType(I) : Ty) << I;
    Op.Dsts.push_back(Constrained ? MRI->cloneVirtualRegister(Dst) : Dst);
  }

  auto Build = [&](const FloatOperation &Op) {
    if (Op.BFloatDsts || Op.BFloatSrcs)
      MF->getSubtarget().getLegalizerInfo()->getRegisterShapes()->BFloat->build(
          B, Op);
    else
      B.buildInstr(Op.Opcode, Op.Dsts, Op.Srcs, Op.Flags);
  };
  if (!Constrained)
    return Build(Op);

  bool MayRaise = !(Op.Flags & MachineInstr::NoFPExcept);
  if (Opcode == G_FCMP && MayRaise)
    buildQuietCompare(Op, B, Build);
  else
    Build(Op);
  Register Dst = getOrCreateVReg(Inst);
  // A comparison has no rounding for a fence to protect.
  if (Opcode == G_FCMP)
    buildKeepAlive(B, B.buildCopy(Dst, Op.Dsts[0].getReg()).getReg(0),
                   Op.Flags);
  else
    buildResultFence(B, Dst, Op.Dsts[0].getReg(), Op.Flags);

  if (MayRaise && Constrained->getIntrinsicID() ==
                      Intrinsic::experimental_constrained_fcmps) {
    const Type *LaneTy = Inst.getOperand(0)->getType()->getScalarType();
    const RegisterShapes &Shapes =
        *MF->getSubtarget().getLegalizerInfo()->getRegisterShapes();
    if (Shapes.HasSignalingCompare &&
        (LaneTy->isHalfTy() || LaneTy->isFloatTy() || LaneTy->isDoubleTy()))
      return buildSignalingCompare(Op, B);
    // The library's ordering comparisons signal by themselves.
    if (LaneTy->isFP128Ty() &&
        !FCmpInst::isCommutative(Op.Srcs[0].getPredicate()))
      return;
    Op.Dsts[0] = MRI->cloneVirtualRegister(Dst);
    Op.Srcs[0] = CmpInst::FCMP_UNO;
    Build(Op);
    buildRaiseInvalid(B, Op.Dsts[0].getReg());
  }
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The remainder of the magnitudes x and y is computed in the next wider type,
/// where none of the values below is denormal and none overflows:
///
///   r = x, c = 1 / y
///   for k = ..., 2 * Stride, Stride, 0:
///     r = fma(-roundeven(r * c * 2^-k), y * 2^k, r)
///   if r < 0: r += y
///
/// Each quotient has about Stride bits, so few that an error of some ulps in c
/// moves it by much less than a half. A step therefore leaves |r| < y * 2^k, a
/// multiple of half the last place of y * 2^k, or else changes nothing. The
/// wider type holds that, so the fma is exact. A zero divisor or an infinite
/// dividend gives a NaN by itself; only an infinite divisor needs a select.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUFRemLowering.h"
#include "AMDGPUISelLowering.h"
#include "AMDGPUSelectionDAGInfo.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/SelectionDAG.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include <cmath>

using namespace llvm;

// The quotient of two halves is below 2^40, and that of two floats below 2^277.
static constexpr int HalfSteps[] = {20, 0};
static constexpr int FloatSteps[] = {240, 192, 144, 96, 48, 0};

SDValue AMDGPU::lowerHalfFRem(SDValue Op, SelectionDAG &DAG) {
  SDLoc DL(Op);
  SDValue Dividend = Op.getOperand(0);
  SDValue Divisor = Op.getOperand(1);
  if (Op->getFlags().hasApproximateFuncs()) {
    auto Node = [&](unsigned Opcode, auto... Srcs) {
      return DAG.getNode(Opcode, DL, MVT::f16, Srcs...);
    };
    SDValue Quotient = Node(ISD::FTRUNC, Node(ISD::FDIV, Dividend, Divisor));
    return Node(ISD::FMA, Node(ISD::FNEG, Quotient), Divisor, Dividend);
  }

  auto Node = [&](unsigned Opcode, auto... Srcs) {
    return DAG.getNode(Opcode, DL, MVT::f32, Srcs...);
  };
  auto Scale = [&](SDValue V, int Power) {
    SDValue Factor = DAG.getConstantFP(std::ldexp(1.0, Power), DL, MVT::f32);
    return Power ? Node(ISD::FMUL, V, Factor) : V;
  };
  auto IfLess = [&](SDValue LHS, SDValue RHS, SDValue Then, SDValue Else) {
    return Node(ISD::SELECT, DAG.getSetCC(DL, MVT::i1, LHS, RHS, ISD::SETOLT),
                Then, Else);
  };
  SDValue X = Node(ISD::FABS, Node(ISD::FP_EXTEND, Dividend));
  SDValue Y = Node(ISD::FABS, Node(ISD::FP_EXTEND, Divisor));
  SDValue Reciprocal = Node(AMDGPUISD::RCP, Y);
  SDValue R = X;
  for (int Power : HalfSteps) {
    SDValue Quotient =
        Node(ISD::FROUNDEVEN, Scale(Node(ISD::FMUL, R, Reciprocal), -Power));
    R = Node(ISD::FMA, Node(ISD::FNEG, Quotient), Scale(Y, Power), R);
  }
  R = IfLess(R, DAG.getConstantFP(0.0, DL, MVT::f32), Node(ISD::FADD, R, Y), R);
  R = DAG.getFPExtendOrRound(IfLess(X, Y, X, R), DL, MVT::f16);
  return DAG.getNode(ISD::FCOPYSIGN, DL, MVT::f16, R, Dividend);
}

static void buildExactFRem(MachineIRBuilder &B, Register Dst, Register Dividend,
                           Register Divisor) {
  LLT Ty = B.getMRI()->getType(Dst);
  LLT WideTy = LLT::scalar(2 * Ty.getSizeInBits());
  bool IsHalf = Ty == LLT::scalar(16);
  auto Scale = [&](MachineInstrBuilder V, int Power) {
    if (!Power)
      return V;
    return B.buildFMul(WideTy, V,
                       B.buildFConstant(WideTy, std::ldexp(1.0, Power)));
  };
  auto IfLess = [&](SrcOp LHS, SrcOp RHS, SrcOp Then, SrcOp Else) {
    return B.buildSelect(
        WideTy, B.buildFCmp(CmpInst::FCMP_OLT, LLT::scalar(1), LHS, RHS), Then,
        Else);
  };

  auto X = B.buildFPExt(WideTy, B.buildFAbs(Ty, Dividend));
  auto Y = B.buildFPExt(WideTy, B.buildFAbs(Ty, Divisor));
  auto Reciprocal =
      B.buildIntrinsic(Intrinsic::amdgcn_rcp, {WideTy}).addUse(Y.getReg(0));
  // v_rcp_f64 is only as precise as a float. Newton's method doubles that.
  for (unsigned I = 0; I != (IsHalf ? 0 : 2); ++I) {
    auto One = B.buildFConstant(WideTy, 1.0);
    auto Error = B.buildFMA(WideTy, B.buildFNeg(WideTy, Y), Reciprocal, One);
    Reciprocal = B.buildFMA(WideTy, Error, Reciprocal, Reciprocal);
  }
  auto R = X;
  for (int Power : IsHalf ? ArrayRef(HalfSteps) : ArrayRef(FloatSteps)) {
    auto Quotient = B.buildIntrinsicRoundeven(
        WideTy, Scale(B.buildFMul(WideTy, R, Reciprocal), -Power));
    auto Negated = B.buildFNeg(WideTy, Quotient);
    R = B.buildFMA(WideTy, Negated, Scale(Y, Power), R);
  }
  auto Zero = B.buildFConstant(WideTy, 0.0);
  R = IfLess(R, Zero, B.buildFAdd(WideTy, R, Y), R);
  B.buildFCopysign(Dst, B.buildFPTrunc(Ty, IfLess(X, Y, X, R)), Dividend);
}

/// No fast-math flags are passed on: an approximate quotient is too far off.
static Register buildApproximateFRem(MachineIRBuilder &B, const DstOp &Dst,
                                     Register Dividend, Register Divisor) {
  LLT Ty = Dst.getLLTTy(*B.getMRI());
  if (Ty == LLT::scalar(16) &&
      !B.getMF().getSubtarget<GCNSubtarget>().has16BitInsts()) {
    const LLT S32 = LLT::scalar(32);
    Dividend = B.buildFPExt(S32, Dividend).getReg(0);
    Divisor = B.buildFPExt(S32, Divisor).getReg(0);
    return B.buildFPTrunc(Dst, buildApproximateFRem(B, S32, Dividend, Divisor))
        .getReg(0);
  }
  auto Quotient = B.buildIntrinsicTrunc(Ty, B.buildFDiv(Ty, Dividend, Divisor));
  return B.buildFMA(Dst, B.buildFNeg(Ty, Quotient), Divisor, Dividend)
      .getReg(0);
}

void AMDGPU::lowerFRem(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, Dividend, Divisor] = MI.getFirst3Regs();
  LLT Ty = B.getMRI()->getType(Dst);
  if (MI.getFlag(MachineInstr::FmAfn)) {
    buildApproximateFRem(B, Dst, Dividend, Divisor);
  } else if (Ty.getSizeInBits() < 64) {
    buildExactFRem(B, Dst, Dividend, Divisor);
  } else {
    const Function &F = B.getMF().getFunction();
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F, "G_FREM on double needs afn: the exact form is expanded in IR",
        MI.getDebugLoc()));
    B.buildUndef(Dst);
  }
  MI.eraseFromParent();
}

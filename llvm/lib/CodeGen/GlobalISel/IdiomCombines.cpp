//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each rule returns the value that replaces the instruction, or builds nothing
/// and returns no register.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/IdiomCombines.h"
#include "IdiomCombiner.h"
#include "llvm/CodeGen/RuntimeLibcallUtil.h"
#include "llvm/CodeGen/TargetLowering.h"

using namespace llvm;
using namespace MIPatternMatch;
using namespace TargetOpcode;

/// Whether \p VecTy is a whole number of registers that have \p Opcode.
bool IdiomCombiner::hasVectorOperation(unsigned Opcode, LLT VecTy) const {
  return VecTy.isFixedVector() && isPowerOf2_32(VecTy.getNumElements()) &&
         any_of(LI.getRegisterShapes()->Vectors, [&](LLT Shape) {
           return Shape.getElementType() == VecTy.getElementType() &&
                  Shape.getNumElements() <= VecTy.getNumElements() &&
                  LI.isLegal({Opcode, {Shape}});
         });
}

std::optional<APInt> IdiomCombiner::constant(Register Reg) const {
  Lanes Values = getLanes(Reg);
  if (Values.empty() || !all_equal(Values))
    return std::nullopt;
  return Values[0];
}

Register IdiomCombiner::buildLanes(LLT ResTy, ArrayRef<APInt> Values) {
  return (ResTy.isVector() ? B.buildBuildVectorConstant(ResTy, Values)
                           : B.buildConstant(ResTy, Values[0]))
      .getReg(0);
}

// One call of the library gives both.
Register IdiomCombiner::sineAndCosine() {
  if (Ty != LLT::scalar(32) && Ty != LLT::scalar(64))
    return Register();
  bool IsSine = MI.getOpcode() == G_FSIN;
  auto Users = MRI.use_nodbg_instructions(op(MI, 1));
  auto Other = find_if(Users, [&](const MachineInstr &User) {
    return User.getOpcode() == (IsSine ? G_FCOS : G_FSIN) &&
           User.getParent() == MI.getParent();
  });
  if (Other == Users.end() || !Helper.dominates(MI, *Other) ||
      !Helper.getTargetLowering().getLibcallName(
          RTLIB::getSINCOS(MVT::getFloatingPointVT(Ty.getSizeInBits()))))
    return Register();
  auto Both = B.buildInstr(G_FSINCOS, {Ty, Ty}, {op(MI, 1)},
                           MI.getFlags() & Other->getFlags());
  Helper.replaceSingleDefInstWithReg(*Other, Both.getReg(IsSine));
  return Both.getReg(!IsSine);
}

Register IdiomCombiner::run() {
  using Rewrite = Register (IdiomCombiner::*)();
  using C = IdiomCombiner;
  auto FirstOf = [&](std::initializer_list<Rewrite> Rewrites) {
    for (Rewrite Try : Rewrites)
      if (Register Result = (this->*Try)())
        return Result;
    return Register();
  };
  bool IsVector = Ty.isVector();
  if (Ty.isScalableVector())
    return Register();

  switch (MI.getOpcode()) {
  case G_ABS:
    return FirstOf({&C::foldConstants, &C::absoluteDifference});
  case G_ABDS:
  case G_ABDU:
    return FirstOf({&C::foldConstants, &C::simplifyDifference});
  case G_SAVGFLOOR:
  case G_UAVGFLOOR:
  case G_SAVGCEIL:
  case G_UAVGCEIL:
    return FirstOf({&C::foldConstants, &C::simplifyAverage});
  case G_SSHLSAT:
  case G_USHLSAT:
    return FirstOf({&C::foldConstants, &C::saturatingShift});
  case G_ADD:
    return IsVector
               ? FirstOf({&C::foldConstants, &C::constantDifferences,
                          &C::averageOfBits})
               : FirstOf({&C::constantDifferences, &C::operationOfReductions});
  case G_SUB:
    return FirstOf({&C::foldConstants, &C::constantDifferences,
                    &C::differenceOfExtremes, &C::averageOfBits});
  case G_MUL:
    return IsVector ? FirstOf({&C::foldConstants, &C::multiplyAsShift})
                    : operationOfReductions();
  case G_AND:
  case G_OR:
  case G_XOR:
    return FirstOf({IsVector ? &C::foldConstants : &C::operationOfReductions,
                    &C::logicOfShifts});
  case G_SREM:
    return FirstOf({&C::divisibilityTest, &C::remainderOfPowerOfTwo});
  case G_UREM:
    return divisibilityTest();
  case G_FADD:
  case G_FSUB:
  case G_FMUL:
  case G_FDIV:
  case G_FREM:
    return FirstOf({&C::poisonOperand, &C::operationOfReductions});
  case G_FMINNUM:
  case G_FMAXNUM:
  case G_FMINIMUM:
  case G_FMAXIMUM:
    return operationOfReductions();
  case G_FSIN:
  case G_FCOS:
    return sineAndCosine();
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
    return FirstOf(
        {&C::foldConstants, &C::clampedConversion, &C::operationOfReductions});
  case G_UMAX:
    return FirstOf({&C::foldConstants, &C::operationOfReductions});
  case G_LSHR:
  case G_ASHR:
    if (Register Average = averageOfSum(MI))
      return Average;
    return FirstOf({&C::foldConstants, &C::signOfShift, &C::shiftOfMask});
  case G_SHL:
    return FirstOf({&C::foldConstants, &C::shiftOfMask});
  case G_TRUNC:
    for (unsigned Opcode : {G_LSHR, G_ASHR})
      if (const MachineInstr *Shift = only(Opcode, op(MI, 1)))
        return averageOfSum(*Shift);
    [[fallthrough]];
  case G_ZEXT:
  case G_SEXT:
    return IsVector ? foldConstants() : Register();
  case G_CTPOP:
    return populationOfMask();
  case G_SELECT:
    return IsVector ? FirstOf({&C::selectOfDifferences, &C::selectOfSign,
                               &C::saturatingAdd, &C::selectAsLogic})
                    : FirstOf({&C::selectOfDifferences, &C::selectOfSign});
  case G_ICMP:
    return FirstOf({&C::compareOfMask, &C::compareOfSum});
  case G_FCMP:
    return IsVector ? orderedCompare() : Register();
  case G_BITCAST:
    return scalarOfFirstLane();
  case G_VECTOR_COMPRESS:
    return compressByConstant();
  case G_VECREDUCE_AND:
  case G_VECREDUCE_OR:
  case G_VECREDUCE_XOR:
    return FirstOf({&C::reductionOfMask, &C::reductionOfExtension});
  case G_VECREDUCE_SMIN:
  case G_VECREDUCE_SMAX:
  case G_VECREDUCE_UMIN:
  case G_VECREDUCE_UMAX:
    return reductionOfExtension();
  default:
    return Register();
  }
}

bool llvm::combineIdiom(MachineInstr &MI, const CombinerHelper &Helper,
                        const LegalizerInfo &LI) {
  if (!LI.getRegisterShapes())
    return false;
  MachineIRBuilder &B = Helper.getBuilder();
  B.setInstrAndDebugLoc(MI);
  Register Result = IdiomCombiner(MI, Helper, LI).run();
  if (Result)
    Helper.replaceSingleDefInstWithReg(MI, Result);
  return Result.isValid();
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Combines legal scalar code into the instructions of Thumb-2.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MVERewriter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
class ScalarCombiner : Rewriter {
public:
  using Rewriter::Rewriter;
  bool run();

private:
  bool chooseExtension();
  bool multiplyByConstant();
  bool saturate();
  bool multiplyAccumulate();
  bool multiplyWordByHalf();
};
} // namespace

/// A narrow load extends one way or the other, so say which.
bool ScalarCombiner::chooseExtension() {
  auto &Load = llvm::cast<GAnyLoad>(MI);
  int64_t Size = Load.getMemSizeInBits().getValue();
  if (type(0) != S32 || Size >= 32)
    return false;
  unsigned NumSigned = 0, NumUnsigned = 0;
  for (const MachineInstr &User : MRI.use_nodbg_instructions(reg(0))) {
    NumSigned +=
        User.getOpcode() == G_SEXT_INREG && User.getOperand(2).getImm() == Size;
    NumUnsigned += User.getOpcode() == G_AND;
  }
  return replace(
      B.buildLoadInstr(NumSigned > NumUnsigned ? G_SEXTLOAD : G_ZEXTLOAD, S32,
                       reg(1), Load.getMMO()));
}

bool ScalarCombiner::multiplyByConstant() {
  std::optional<int64_t> Factor = constant(reg(2));
  if (!Factor || *Factor == 0)
    return false;
  unsigned Zeros = countr_zero(uint32_t(*Factor));
  int64_t Odd = *Factor >> Zeros;
  auto Shifted = [&](Register Value, unsigned Amount) {
    return Amount ? build(G_SHL, S32, {Value, word(Amount)}) : Value;
  };
  Register X = reg(1), Result;
  if (Odd == 1)
    Result = X;
  else if (Odd == -1)
    return replace(B.buildNeg(S32, Shifted(X, Zeros)));
  else if (Odd > 0 && isPowerOf2_64(Odd - 1))
    Result = build(G_ADD, S32, {X, Shifted(X, Log2_64(Odd - 1))});
  else if (Odd > 0 && isPowerOf2_64(Odd + 1))
    Result = build(G_SUB, S32, {Shifted(X, Log2_64(Odd + 1)), X});
  else if (Odd < 0 && isPowerOf2_64(1 - Odd))
    Result = build(G_SUB, S32, {X, Shifted(X, Log2_64(1 - Odd))});
  return Result && replace(Shifted(Result, Zeros));
}

bool ScalarCombiner::saturate() {
  bool IsMin = MI.getOpcode() != G_SMAX;
  MachineInstr *Inner = def(IsMin ? G_SMAX : G_SMIN, reg(1));
  if (!Inner)
    return false;
  std::optional<int64_t> High = constant(reg(2)),
                         Low = constant(getReg(*Inner, 2));
  if (!IsMin)
    std::swap(High, Low);
  if (!High || !Low || *High <= 0 || !isMask_32(*High))
    return false;
  bool IsSigned = *Low == ~*High && MI.getOpcode() != G_UMIN;
  return (IsSigned || *Low == 0) &&
         replace(IsSigned ? ARM::G_SSAT : ARM::G_USAT,
                 {getReg(*Inner, 1), word(popcount(uint32_t(*High)))});
}

/// A 64-bit addition of a long product.
bool ScalarCombiner::multiplyAccumulate() {
  MachineInstr *LowAdd = onlyDef(G_UADDO, reg(4));
  if (!LowAdd || !MRI.use_nodbg_empty(reg(1)) ||
      LowAdd->getParent() != MI.getParent())
    return false;
  // The low word will be defined here.
  for (const MachineInstr &Between : make_range(
           std::next(LowAdd->getIterator()), std::next(MI.getIterator())))
    if (Between.readsVirtualRegister(getReg(*LowAdd, 0)) &&
        !Between.isDebugInstr())
      return false;

  for (unsigned Low : {2, 3}) {
    for (unsigned High : {2, 3}) {
      MachineInstr &Mul = *MRI.getVRegDef(reg(High));
      bool IsSigned = Mul.getOpcode() == ARM::G_SMULL;
      if ((!IsSigned && Mul.getOpcode() != ARM::G_UMULL) ||
          getReg(Mul, 0) != getReg(*LowAdd, Low) ||
          getReg(Mul, 1) != reg(High) || !MRI.hasOneNonDBGUse(getReg(Mul, 0)) ||
          !MRI.hasOneNonDBGUse(reg(High)))
        continue;
      B.buildInstr(IsSigned ? ARM::G_SMLAL : ARM::G_UMLAL,
                   {getReg(*LowAdd, 0), reg(0)},
                   {getReg(Mul, 2), getReg(Mul, 3), getReg(*LowAdd, 5 - Low),
                    reg(5 - High)});
      erase();
      LowAdd->eraseFromParent();
      return true;
    }
  }
  return false;
}

/// The low word of a long shift right, when the high word is not needed.
bool ScalarCombiner::multiplyWordByHalf() {
  std::optional<int64_t> Amount = constant(reg(4));
  MachineInstr *Mul = def(ARM::G_SMULL, reg(2));
  if (Amount != 16 || !Mul || !ST.hasDSP() || !MRI.use_nodbg_empty(reg(1)) ||
      getReg(*Mul, 0) != reg(2) || getReg(*Mul, 1) != reg(3))
    return false;
  for (unsigned Idx : {2, 3}) {
    Register Half = getReg(*Mul, Idx), Word = getReg(*Mul, 5 - Idx);
    if (Tracking.computeNumSignBits(Half) <= 16)
      continue;
    MachineInstr *Top = def(G_ASHR, Half), *Bottom = def(G_SEXT_INREG, Half);
    if (Top && constant(getReg(*Top, 2)) == 16)
      return replace(ARM::G_SMULWT, {Word, getReg(*Top, 1)});
    if (Bottom && Bottom->getOperand(2).getImm() == 16)
      Half = getReg(*Bottom, 1);
    return replace(ARM::G_SMULWB, {Word, Half});
  }
  return false;
}

bool ScalarCombiner::run() {
  if (!MI.getNumExplicitDefs() || type(0) != S32)
    return false;
  switch (MI.getOpcode()) {
  case G_LOAD:
    return chooseExtension();
  case G_MUL:
    return multiplyByConstant();
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
    return saturate();
  case G_UADDE:
    return multiplyAccumulate();
  case ARM::G_LSRL:
  case ARM::G_ASRL:
    return multiplyWordByHalf();
  case G_UADDO:
  case G_USUBO:
    return MRI.use_nodbg_empty(reg(1)) &&
           replace(MI.getOpcode() == G_UADDO ? G_ADD : G_SUB, {reg(2), reg(3)});
  case ARM::G_SMULL:
  case ARM::G_UMULL:
    if (MRI.use_nodbg_empty(reg(1)))
      return replace(G_MUL, {reg(2), reg(3)});
    if (!MRI.use_nodbg_empty(reg(0)) || MI.getOpcode() != ARM::G_SMULL)
      return false;
    B.buildSMulH(reg(1), reg(2), reg(3));
    return erase();
  default:
    return false;
  }
}

bool MVE::combineScalars(MachineInstr &MI, MachineIRBuilder &B,
                         GISelValueTracking &Tracking) {
  return ScalarCombiner(MI, B, Tracking).run();
}

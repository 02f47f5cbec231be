//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects what sets or reads the flags: compares, carries, selects and
/// branches.
///
/// The flags never live from one generic instruction to another. Each reader
/// has them set right before it.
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

static const Register Zero = ARM::ZR;

static bool isModifiedImmediate(uint32_t Value) {
  return ARM_AM::getT2SOImmVal(Value) != -1;
}

static ARMCC::CondCodes getConditionCode(CmpInst::Predicate Pred) {
  switch (Pred) {
  case CmpInst::ICMP_EQ:
  case CmpInst::FCMP_OEQ:
    return ARMCC::EQ;
  case CmpInst::ICMP_NE:
  case CmpInst::FCMP_UNE:
    return ARMCC::NE;
  case CmpInst::ICMP_SGT:
  case CmpInst::FCMP_OGT:
    return ARMCC::GT;
  case CmpInst::ICMP_SGE:
  case CmpInst::FCMP_OGE:
    return ARMCC::GE;
  case CmpInst::ICMP_SLT:
  case CmpInst::FCMP_ULT:
    return ARMCC::LT;
  case CmpInst::ICMP_SLE:
  case CmpInst::FCMP_ULE:
    return ARMCC::LE;
  case CmpInst::ICMP_UGT:
  case CmpInst::FCMP_UGT:
    return ARMCC::HI;
  case CmpInst::ICMP_ULE:
  case CmpInst::FCMP_OLE:
    return ARMCC::LS;
  case CmpInst::ICMP_UGE:
    return ARMCC::HS;
  case CmpInst::ICMP_ULT:
    return ARMCC::LO;
  case CmpInst::FCMP_OLT:
    return ARMCC::MI;
  case CmpInst::FCMP_UGE:
    return ARMCC::PL;
  case CmpInst::FCMP_ORD:
    return ARMCC::VC;
  case CmpInst::FCMP_UNO:
    return ARMCC::VS;
  default:
    llvm_unreachable("no single condition code");
  }
}

Register MVEInstructionSelector::emitBoolean(Register Dst, ARMCC::CondCodes CC,
                                             bool AllOnes) {
  return getReg(emit(AllOnes ? ARM::t2CSINV : ARM::t2CSINC, Dst,
                     {Zero, Zero, ARMCC::getOppositeCondition(CC)}),
                0);
}

ARMCC::CondCodes MVEInstructionSelector::emitCompare(CmpInst::Predicate Pred,
                                                     Register LHS,
                                                     Register RHS) {
  if (!getConstant(RHS, *MRI) &&
      (getConstant(LHS, *MRI) || (matchShift(LHS) && !matchShift(RHS)))) {
    std::swap(LHS, RHS);
    Pred = CmpInst::getSwappedPredicate(Pred);
  }

  if (std::optional<int64_t> Constant = getConstant(RHS, *MRI)) {
    uint32_t Value = *Constant;
    auto Fits = [](uint32_t Value) {
      return isModifiedImmediate(Value) || isModifiedImmediate(-Value);
    };
    // x < C is x <= C - 1, and so on, unless that wraps.
    if (CmpInst::isRelational(Pred)) {
      bool GoesDown = ICmpInst::isLT(Pred) || ICmpInst::isGE(Pred);
      uint32_t Next = GoesDown ? Value - 1 : Value + 1;
      uint32_t Lowest = CmpInst::isSigned(Pred) ? 1u << 31 : 0;
      if ((GoesDown ? Value : Next) != Lowest && Fits(Next) &&
          (!Fits(Value) || (Value == ~0u && !Next))) {
        Value = Next;
        Pred = CmpInst::getFlippedStrictnessPredicate(Pred);
      }
    }

    if (MachineInstr *And = getFoldable(G_AND, LHS);
        And && !Value && CmpInst::isEquality(Pred)) {
      std::optional<int64_t> Mask = getConstant(getReg(*And, 2), *MRI);
      if (Mask && isModifiedImmediate(*Mask))
        emit(ARM::t2TSTri, {}, {getReg(*And, 1), *Mask});
      else if (Mask && isMask_32(*Mask))
        emit(ARM::t2LSLri, Register(),
             {getReg(*And, 1), countl_zero(uint32_t(*Mask)), ARMCC::AL,
              Register(),
              MachineOperand::CreateReg(ARM::CPSR, /*isDef=*/true)});
      else
        emit(ARM::t2TSTrr, {}, {getReg(*And, 1), getReg(*And, 2)});
      return getConditionCode(Pred);
    }
    if (Fits(Value)) {
      if (isModifiedImmediate(Value))
        emit(ARM::t2CMPri, {}, {LHS, int32_t(Value)});
      else
        emit(ARM::t2CMNri, {}, {LHS, int32_t(-Value)});
      // Without V, the instruction that gave the value can set the flags.
      if (!Value && (Pred == CmpInst::ICMP_SLT || Pred == CmpInst::ICMP_SGE))
        return Pred == CmpInst::ICMP_SLT ? ARMCC::MI : ARMCC::PL;
      return getConditionCode(Pred);
    }
  }

  if (auto Shift = matchShift(RHS); Shift && MRI->hasOneNonDBGUse(RHS))
    emit(ARM::t2CMPrs, {}, {LHS, Shift->first, Shift->second});
  else
    emit(ARM::t2CMPrr, {}, {LHS, RHS});
  return getConditionCode(Pred);
}

ARMCC::CondCodes
MVEInstructionSelector::emitFloatCompare(const MachineInstr &MI) {
  CmpInst::Predicate Pred = cast<GFCmp>(MI).getCond();
  Register LHS = getReg(MI, 2), RHS = getReg(MI, 3);
  if (Pred == CmpInst::FCMP_TRUE || Pred == CmpInst::FCMP_FALSE) {
    emit(ARM::t2CMPri, {}, {emitValue(ARM::t2MOVi, {0}), 0});
    return Pred == CmpInst::FCMP_TRUE ? ARMCC::EQ : ARMCC::NE;
  }

  unsigned Size = Log2_32(MRI->getType(LHS).getSizeInBits() / 16);
  if (getConstant(RHS, *MRI) == 0) {
    emit(std::array{ARM::VCMPZH, ARM::VCMPZS, ARM::VCMPZD}[Size], {}, {LHS});
  } else {
    // VSEL has only the conditions of the swapped forms.
    if (is_contained({CmpInst::FCMP_OLT, CmpInst::FCMP_OLE, CmpInst::FCMP_UGT,
                      CmpInst::FCMP_UGE},
                     Pred)) {
      std::swap(LHS, RHS);
      Pred = CmpInst::getSwappedPredicate(Pred);
    }
    emit(std::array{ARM::VCMPH, ARM::VCMPS, ARM::VCMPD}[Size], {}, {LHS, RHS});
  }
  emit(ARM::FMSTAT, {}, {});
  if (Pred != CmpInst::FCMP_UEQ && Pred != CmpInst::FCMP_ONE)
    return getConditionCode(Pred);

  Register Equal = emitBoolean(Register(), ARMCC::EQ);
  emit(ARM::t2CMPri, {},
       {emitValue(ARM::t2CSINC, {Equal, Zero, ARMCC::VC}), 0});
  return Pred == CmpInst::FCMP_UEQ ? ARMCC::NE : ARMCC::EQ;
}

MachineInstr &MVEInstructionSelector::emitAddSub(bool IsAdd, bool TakesCarry,
                                                 Register Dst, Register LHS,
                                                 Register RHS, bool SetsFlags) {
  enum Form { Immediate, Plain, Shifted };
  static constexpr unsigned Opcodes[2][2][3] = {
      {{ARM::t2SUBri, ARM::t2SUBrr, ARM::t2SUBrs},
       {ARM::t2SBCri, ARM::t2SBCrr, ARM::t2SBCrs}},
      {{ARM::t2ADDri, ARM::t2ADDrr, ARM::t2ADDrs},
       {ARM::t2ADCri, ARM::t2ADCrr, ARM::t2ADCrs}}};
  if (IsAdd && !getConstant(RHS, *MRI) &&
      (getConstant(LHS, *MRI) || matchShift(LHS)))
    std::swap(LHS, RHS);

  // Adding ~C with the carry is subtracting C with it, flags and all. Without
  // the carry the same holds for -C, which is not zero here.
  std::optional<int64_t> Constant = getConstant(RHS, *MRI);
  std::optional<int64_t> Minuend = getConstant(LHS, *MRI);
  int32_t Opposite = Constant ? ~uint32_t(*Constant) + !TakesCarry : 0;
  unsigned Opcode = Opcodes[IsAdd][TakesCarry][Plain];
  SrcList Srcs = {LHS, RHS};
  if (Constant && isModifiedImmediate(*Constant)) {
    Opcode = Opcodes[IsAdd][TakesCarry][Immediate];
    Srcs[1] = *Constant;
  } else if (Constant && isModifiedImmediate(Opposite)) {
    Opcode = Opcodes[!IsAdd][TakesCarry][Immediate];
    Srcs[1] = Opposite;
  } else if (Minuend && !IsAdd && !TakesCarry &&
             isModifiedImmediate(*Minuend)) {
    Opcode = ARM::t2RSBri;
    Srcs = {RHS, *Minuend};
  } else if (auto Shift = matchShift(RHS)) {
    Opcode = Opcodes[IsAdd][TakesCarry][Shifted];
    Srcs = {LHS, Shift->first, Shift->second};
  }
  if (SetsFlags)
    Srcs.append({ARMCC::AL, Register(),
                 MachineOperand::CreateReg(ARM::CPSR, /*isDef=*/true)});

  // ADC and SBC are described as always setting the flags.
  MachineInstr &MI = emit(Opcode, Dst, Srcs);
  if (TakesCarry)
    MI.removeOperand(MI.getDesc().getNumOperands());
  return MI;
}

ARMCC::CondCodes MVEInstructionSelector::emitCarryOp(const MachineInstr &MI,
                                                     Register Dst,
                                                     bool SetsFlags) {
  const auto &Op = cast<GAddSubCarryOut>(MI);
  // C is the carry of an addition, and the inverse of a subtraction's borrow.
  ARMCC::CondCodes Carry = Op.isAdd() ? ARMCC::HS : ARMCC::LO;
  bool TakesCarry = isa<GAddSubCarryInOut>(Op);
  if (TakesCarry) {
    // Sinking the carry's definition is sound only if this use goes away.
    ARMCC::CondCodes CC = emitCondition(getReg(MI, 4), Dst.isValid());
    if (CC != Carry) {
      Register Bit = emitBoolean(
          Register(), Op.isAdd() ? CC : ARMCC::getOppositeCondition(CC));
      emit(ARM::t2CMPri, {}, {Bit, 1});
    }
  }
  emitAddSub(Op.isAdd(), TakesCarry, Dst, Op.getLHSReg(), Op.getRHSReg(),
             SetsFlags);
  return Op.isSigned() ? ARMCC::VS : Carry;
}

ARMCC::CondCodes MVEInstructionSelector::emitFlags(MachineInstr &MI) {
  if (isa<GFCmp>(MI))
    return emitFloatCompare(MI);
  auto Pred = CmpInst::Predicate(MI.getOperand(1).getPredicate());
  if (isa<GICmp>(MI))
    return emitCompare(Pred, getReg(MI, 2), getReg(MI, 3));
  for (unsigned Word : {0, 1})
    emitAddSub(/*IsAdd=*/false, /*TakesCarry=*/Word, Register(),
               getReg(MI, 2 + Word), getReg(MI, 4 + Word), /*SetsFlags=*/true);
  return getConditionCode(Pred);
}

/// Whether \p MI can move down to just before \p To.
static bool canSink(const MachineInstr &MI, const MachineInstr &To) {
  if (MI.getParent() != To.getParent())
    return false;
  unsigned Budget = 64;
  return all_of(
      instructionsWithoutDebug(std::next(MI.getIterator()), To.getIterator()),
      [&](const MachineInstr &Between) {
        return Budget-- && !Between.readsVirtualRegister(getReg(MI, 0));
      });
}

ARMCC::CondCodes MVEInstructionSelector::emitCondition(Register Reg,
                                                       bool IsOnlyUse) {
  MachineInstr &Def = *MRI->getVRegDef(Reg);
  IsOnlyUse &= MRI->hasOneNonDBGUse(Reg);
  switch (Def.getOpcode()) {
  case G_ICMP:
  case G_FCMP:
  case ARM::G_ICMP64:
    return emitFlags(Def);
  case COPY:
    if (!getReg(Def, 1).isVirtual() ||
        !MRI->getType(getReg(Def, 1)).isValid() ||
        isInFloatBank(getReg(Def, 1)))
      break;
    [[fallthrough]];
  case G_TRUNC:
  case G_ANYEXT:
  case G_ZEXT:
  case G_SEXT:
    return emitCondition(getReg(Def, 1), IsOnlyUse);
  case G_XOR:
  case G_AND:
    if (getConstant(getReg(Def, 2), *MRI).value_or(0) & 1) {
      ARMCC::CondCodes CC = emitCondition(getReg(Def, 1), IsOnlyUse);
      return Def.getOpcode() == G_XOR ? ARMCC::getOppositeCondition(CC) : CC;
    }
    break;
  default:
    if (!isa<GAddSubCarryOut>(Def) || Reg != getReg(Def, 1))
      break;
    if (IsOnlyUse && canSink(Def, *Current)) {
      ARMCC::CondCodes CC =
          emitCarryOp(Def, getReg(Def, 0), /*SetsFlags=*/true);
      Def.eraseFromParent();
      return CC;
    }
    if (!isa<GAddSubCarryInOut>(Def))
      return emitCarryOp(Def, Register(), /*SetsFlags=*/true);
  }
  emit(ARM::t2TSTri, {}, {Reg, 1});
  return ARMCC::NE;
}

bool MVEInstructionSelector::selectCarryOp() {
  bool NeedsCarry = !MRI->use_nodbg_empty(reg(1));
  ARMCC::CondCodes CC = emitCarryOp(*Current, reg(0), NeedsCarry);
  if (NeedsCarry)
    emitBoolean(reg(1), CC);
  return finish();
}

/// Select between core registers. The flags are set.
bool MVEInstructionSelector::emitChoice(ARMCC::CondCodes CC, Register True,
                                        Register False) {
  auto OrZero = [&](Register Reg) {
    return getConstant(Reg, *MRI) == 0 ? Zero : Reg;
  };

  // The instruction that gives Other from a register that is free, if any.
  auto Match = [&](Register Kept,
                   Register Other) -> std::pair<unsigned, Register> {
    std::optional<int64_t> Value = getConstant(Other, *MRI);
    if (Value == 1 || Value == -1)
      return {Value == 1 ? ARM::t2CSINC : ARM::t2CSINV, Zero};
    if (std::optional<int64_t> Known = getConstant(Kept, *MRI);
        Known && Value && *Value) {
      if (*Value == *Known + 1)
        return {ARM::t2CSINC, Kept};
      if (*Value == ~*Known || *Value == -*Known)
        return {*Value == ~*Known ? ARM::t2CSINV : ARM::t2CSNEG, Kept};
    }
    if (MachineInstr *Add = getFoldable(G_ADD, Other);
        Add && getConstant(getReg(*Add, 2), *MRI) == 1)
      return {ARM::t2CSINC, getReg(*Add, 1)};
    if (MachineInstr *Not = getFoldable(G_XOR, Other);
        Not && getConstant(getReg(*Not, 2), *MRI) == -1)
      return {ARM::t2CSINV, getReg(*Not, 1)};
    if (MachineInstr *Neg = getFoldable(G_SUB, Other);
        Neg && getConstant(getReg(*Neg, 1), *MRI) == 0)
      return {ARM::t2CSNEG, getReg(*Neg, 2)};
    return {};
  };
  if (auto [Opcode, Reg] = Match(True, False); Opcode)
    return replace(Opcode, {OrZero(True), Reg, CC});
  if (auto [Opcode, Reg] = Match(False, True); Opcode)
    return replace(Opcode,
                   {OrZero(False), Reg, ARMCC::getOppositeCondition(CC)});
  return replace(ARM::t2CSEL, {OrZero(True), OrZero(False), CC});
}

bool MVEInstructionSelector::selectSelect() {
  ARMCC::CondCodes CC = emitCondition(reg(1));
  Register True = reg(2), False = reg(3);
  if (!isInFloatBank(reg(0)))
    return emitChoice(CC, True, False);

  static constexpr struct {
    ARMCC::CondCodes CC;
    unsigned Opcodes[3];
  } Selects[] = {{ARMCC::EQ, {ARM::VSELEQH, ARM::VSELEQS, ARM::VSELEQD}},
                 {ARMCC::GE, {ARM::VSELGEH, ARM::VSELGES, ARM::VSELGED}},
                 {ARMCC::GT, {ARM::VSELGTH, ARM::VSELGTS, ARM::VSELGTD}},
                 {ARMCC::VS, {ARM::VSELVSH, ARM::VSELVSS, ARM::VSELVSD}}};
  unsigned Size = Log2_32(type(0).getSizeInBits() / 16);
  if (STI.hasFPARMv8Base() && (type(0) != S64 || STI.hasFP64())) {
    for (const auto &Select : Selects) {
      if (Select.CC == CC)
        return replace(Select.Opcodes[Size], {True, False});
      if (Select.CC == ARMCC::getOppositeCondition(CC))
        return replace(Select.Opcodes[Size], {False, True});
    }
  }
  return replace(type(0) == S64 ? ARM::VMOVDcc : ARM::VMOVScc,
                 {False, True, CC, Register(ARM::CPSR)});
}

bool MVEInstructionSelector::selectMinMax() {
  unsigned Opcode = Current->getOpcode();
  if (Opcode == G_ABS) {
    emit(ARM::t2CMPri, {}, {reg(1), 0});
    return replace(ARM::t2CSNEG, {reg(1), reg(1), ARMCC::PL});
  }

  // Mask with the sign.
  std::optional<int64_t> Constant = getConstant(reg(2), *MRI);
  unsigned Sign = ARM_AM::getSORegOpc(ARM_AM::asr, 31);
  if (Constant == 0 && (Opcode == G_SMIN || Opcode == G_SMAX))
    return replace(Opcode == G_SMIN ? ARM::t2ANDrs : ARM::t2BICrs,
                   {reg(1), reg(1), Sign});
  if (Constant == -1 && Opcode == G_SMAX)
    return replace(ARM::t2ORRrs, {reg(1), reg(1), Sign});

  CmpInst::Predicate Pred = Opcode == G_SMIN   ? CmpInst::ICMP_SLT
                            : Opcode == G_SMAX ? CmpInst::ICMP_SGT
                            : Opcode == G_UMIN ? CmpInst::ICMP_ULT
                                               : CmpInst::ICMP_UGT;
  return emitChoice(emitCompare(Pred, reg(1), reg(2)), reg(1), reg(2));
}

/// The branches that the hardware-loop pass has put around a loop.
bool MVEInstructionSelector::selectLoopBranch() {
  Register Reg = reg(0);
  bool BranchesIfZero = false;
  MachineInstr *Def;
  for (;; Reg = getReg(*Def, isa<GICmp>(Def) ? 2 : 1)) {
    Def = MRI->getVRegDef(Reg);
    if (!Def)
      return false;
    auto *Compare = dyn_cast<GICmp>(Def);
    if (Compare && CmpInst::isEquality(Compare->getCond()) &&
        getConstant(Compare->getRHSReg(), *MRI) == 0 &&
        isa<GIntrinsic>(getDefIgnoringCopies(Compare->getLHSReg(), *MRI)))
      BranchesIfZero ^= Compare->getCond() == CmpInst::ICMP_EQ;
    else if (Def->getOpcode() == G_XOR &&
             getConstant(getReg(*Def, 2), *MRI).value_or(0) & 1)
      BranchesIfZero ^= true;
    else if (!is_contained({G_TRUNC, G_ANYEXT, COPY}, Def->getOpcode()) ||
             getReg(*Def, 1).isPhysical())
      break;
  }

  auto *Call = dyn_cast<GIntrinsic>(Def);
  MachineBasicBlock &MBB = *Current->getParent();
  if (!Call || MBB.succ_size() != 2)
    return false;
  bool IsStart = Call->is(Intrinsic::test_start_loop_iterations);
  if (IsStart ? Reg != Call->getReg(1)
              : !Call->is(Intrinsic::loop_decrement_reg))
    return false;
  // Bit 0 of the count says nothing.
  if (!IsStart && none_of(MRI->use_nodbg_instructions(Reg), IsaPred<GICmp>))
    return false;

  // WLS branches if the count is zero, and LE if it is not.
  MachineBasicBlock *Taken = Current->getOperand(1).getMBB();
  MachineBasicBlock *Other = *(MBB.succ_begin() + (*MBB.succ_begin() == Taken));
  if (BranchesIfZero != IsStart)
    std::swap(Taken, Other);
  if (&MBB.back() != Current)
    MBB.back().eraseFromParent();
  // Later passes look for the branch among the direct users of the count.
  RBI.constrainGenericRegister(Call->getReg(0), ARM::GPRlrRegClass, *MRI);
  emit(IsStart ? ARM::t2WhileLoopStart : ARM::t2LoopEnd, {},
       {Call->getReg(0), MachineOperand::CreateMBB(Taken)})
      .addRegisterDead(ARM::CPSR, &TRI);
  return replace(ARM::t2B, {MachineOperand::CreateMBB(Other)});
}

bool MVEInstructionSelector::selectBranch() {
  return selectLoopBranch() ||
         replace(ARM::t2Bcc, {Current->getOperand(1), emitCondition(reg(0)),
                              Register(ARM::CPSR)});
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Executes control flow, and reads and writes registers.
///
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace TargetOpcode;

static cl::opt<unsigned>
    MaxSteps("max-steps", cl::init(10'000'000),
             cl::desc("Give up on a run after this many instructions"));

static std::string toString(const MachineInstr &MI) {
  std::string Text;
  raw_string_ostream OS(Text);
  MI.print(OS, /*IsStandalone=*/true, /*SkipOpers=*/false,
           /*SkipDebugLoc=*/false, /*AddNewLine=*/false);
  return Text;
}

namespace llvm::gmir {

Value LaneOp::step(unsigned StepOpcode, ArrayRef<Value> StepSrcs,
                   unsigned StepSize) const {
  LaneOp Step{Machine, MI, StepOpcode, to_vector<3>(StepSrcs),
              StepSize ? StepSize : StepSrcs[0].size()};
  LaneResults Results = evaluateInteger(Step);
  return Results.empty() ? evaluateFloat(Step)[0] : Results[0];
}

Value LaneOp::result(const APInt &Bits) const {
  Value V(Bits);
  for (const Value &Src : Srcs)
    V.dependOn(Src);
  return V;
}

Value LaneOp::boolean(bool Truth, unsigned DefIdx) const {
  LLT Ty = Machine.getType(MI, DefIdx);
  Value Bit = result(APInt(1, Truth));
  switch (Machine.MF.getSubtarget().getTargetLowering()->getBooleanContents(
      Ty.isVector(), Opcode == G_FCMP)) {
  case TargetLowering::ZeroOrOneBooleanContent:
    return step(G_ZEXT, Bit, Ty.getScalarSizeInBits());
  case TargetLowering::ZeroOrNegativeOneBooleanContent:
    return step(G_SEXT, Bit, Ty.getScalarSizeInBits());
  case TargetLowering::UndefinedBooleanContent:
    return Machine.anyResize(Bit, Ty.getScalarSizeInBits());
  }
  llvm_unreachable("unknown boolean contents");
}

Value Interpreter::undef(unsigned Size) {
  Value V(In.getRandomBits(Size));
  V.Undef.setAllBits();
  return V;
}

Value Interpreter::poison(unsigned Size) {
  Value V = undef(Size);
  V.Poison.setAllBits();
  return V;
}

Value Interpreter::anyResize(const Value &V, unsigned Size) {
  if (Size <= V.size())
    return V.extract(Size, 0);
  Value Wide = undef(Size);
  Wide.insert(V, 0);
  return Wide;
}

void Interpreter::reportUndefinedBehavior(const MachineInstr &MI) {
  if (Result.UndefinedBehavior.empty())
    Result.UndefinedBehavior = ::toString(MI);
}

LLT Interpreter::getType(const MachineInstr &MI, unsigned OpIdx) const {
  Register Reg = MI.getOperand(OpIdx).getReg();
  if (LLT Ty = MRI.getType(Reg); Ty.isValid())
    return Ty;
  if (MI.isCopy())
    if (LLT Ty = MRI.getType(MI.getOperand(1 - OpIdx).getReg()); Ty.isValid())
      return Ty;
  return LLT::scalar(MRI.getTargetRegisterInfo()->getRegSizeInBits(Reg, MRI));
}

Value Interpreter::get(const MachineInstr &MI, unsigned OpIdx) {
  Register Reg = MI.getOperand(OpIdx).getReg();
  LLT Ty = getType(MI, OpIdx);
  if (auto Found = Registers.find(Reg); Found != Registers.end())
    return anyResize(Found->second, Ty.getSizeInBits());
  if (Reg.isVirtual())
    return undef(Ty.getSizeInBits());

  for (MCRegAliasIterator Alias(Reg, MRI.getTargetRegisterInfo(), false);
       Alias.isValid(); ++Alias)
    if (Registers.contains(*Alias))
      Obstacle = "it reads a register of which an alias was written";
  return In.getRegister(Reg, Ty).zextOrTrunc(Ty.getSizeInBits());
}

SmallVector<Value, 4> Interpreter::getLanes(const MachineInstr &MI,
                                            unsigned OpIdx) {
  return get(MI, OpIdx).split(getType(MI, OpIdx).getScalarSizeInBits());
}

/// The value of an operand on which it depends what the program does next.
uint64_t Interpreter::getDefined(const MachineInstr &MI, unsigned OpIdx) {
  Value V = get(MI, OpIdx);
  if (MI.getOpcode() == G_BRCOND)
    V = V.extract(1, 0);
  if (!V.isDefined())
    reportUndefinedBehavior(MI);
  return V.Bits.getLimitedValue();
}

void Interpreter::set(const MachineInstr &MI, unsigned OpIdx, const Value &V) {
  Register Reg = MI.getOperand(OpIdx).getReg();
  Registers[Reg] = V;
  if (Reg.isPhysical())
    Result.Results["$" + StringRef(MRI.getTargetRegisterInfo()->getName(Reg))
                             .lower()] = V;
}

LaneResults
Interpreter::mapLanes(const MachineInstr &MI,
                      function_ref<LaneResults(const LaneOp &)> Evaluate) {
  SmallVector<SmallVector<Value, 4>, 3> Srcs;
  for (const MachineOperand &MO : MI.explicit_uses())
    if (MO.isReg())
      Srcs.push_back(getLanes(MI, MO.getOperandNo()));

  LLT Ty = getType(MI, 0);
  SmallVector<SmallVector<Value, 4>, 2> Dsts(MI.getNumExplicitDefs());
  for (unsigned Lane : seq(getNumLanes(Ty))) {
    LaneOp Op{*this, MI, MI.getOpcode(), {}, Ty.getScalarSizeInBits()};
    for (ArrayRef<Value> Src : Srcs)
      Op.Srcs.push_back(Src[Lane % Src.size()]);
    LaneResults Results = Evaluate(Op);
    if (Results.empty())
      return {};
    for (auto [Dst, V] : zip(Dsts, Results))
      Dst.push_back(V);
  }
  return LaneResults(map_range(Dsts, Value::join));
}

LaneResults Interpreter::evaluateTarget(const MachineInstr &MI) {
  StringRef Name = MF.getSubtarget().getInstrInfo()->getName(MI.getOpcode());
  if (const auto *Call = dyn_cast<GIntrinsic>(&MI))
    Name = Intrinsic::getBaseName(Call->getIntrinsicID());
  if (Name == "G_AMDGPU_MAD_U64_U32" || Name == "G_AMDGPU_MAD_I64_I32")
    return mapLanes(MI, [&](const LaneOp &Op) -> LaneResults {
      unsigned Extend = Name.ends_with("U32") ? G_ZEXT : G_SEXT;
      auto Wide = [&](unsigned I) { return Op.step(Extend, Op.Srcs[I], 65); };
      Value Sum = Op.step(G_ADD, {Op.step(G_MUL, {Wide(0), Wide(1)}), Wide(2)});
      return {Sum.extract(64, 0), Sum.extract(1, 64)};
    });

  const Triple &TT = MF.getTarget().getTargetTriple();
  std::optional<Value> V = TT.isAMDGCN()    ? evaluateAMDGPU(*this, MI, Name)
                           : TT.isAArch64() ? evaluateAArch64(*this, MI, Name)
                                            : std::nullopt;
  return V ? LaneResults{*V} : LaneResults{};
}

bool Interpreter::execute(const MachineInstr &MI) {
  if (any_of(MI.explicit_operands(), [&](const MachineOperand &MO) {
        return MO.isReg() &&
               (MO.getSubReg() || MRI.getType(MO.getReg()).isScalableVector());
      }))
    return false;
  if (MI.isDebugInstr() || MI.isPHI() || MI.isLifetimeMarker() ||
      MI.isFakeUse())
    return true;
  if (executeMemory(MI))
    return true;
  if (!MI.getNumExplicitDefs())
    return false;

  LaneResults Results = evaluateMovement(MI);
  if (Results.empty() &&
      (isa<GIntrinsic>(MI) || !isPreISelGenericOpcode(MI.getOpcode())))
    Results = evaluateTarget(MI);
  if (Results.empty())
    Results = evaluateReduction(MI);
  if (Results.empty())
    Results = mapLanes(MI, [](const LaneOp &Op) {
      LaneResults Results = evaluateInteger(Op);
      return Results.empty() ? evaluateFloat(Op) : Results;
    });
  for (auto [I, V] : enumerate(Results))
    set(MI, I, V);
  return !Results.empty();
}

/// Where \p MI goes, if it is a branch that is taken.
const MachineBasicBlock *Interpreter::getBranchTarget(const MachineInstr &MI) {
  if (MI.getOpcode() == G_BR)
    return MI.getOperand(0).getMBB();
  if (MI.getOpcode() == G_BRCOND)
    return getDefined(MI, 0) ? MI.getOperand(1).getMBB() : nullptr;
  ArrayRef<MachineBasicBlock *> Table =
      MF.getJumpTableInfo()->getJumpTables()[MI.getOperand(1).getIndex()].MBBs;
  uint64_t Index = getDefined(MI, 2);
  if (Index < Table.size())
    return Table[Index];
  reportUndefinedBehavior(MI);
  return nullptr;
}

/// Evaluate the phis of \p MBB, all at once.
void Interpreter::enter(const MachineBasicBlock &MBB,
                        const MachineBasicBlock *From) {
  SmallVector<std::pair<const MachineInstr *, Value>> Incoming;
  for (const MachineInstr &Phi : MBB.phis())
    for (unsigned I = 1; I < Phi.getNumOperands(); I += 2)
      if (Phi.getOperand(I + 1).getMBB() == From)
        Incoming.emplace_back(&Phi, get(Phi, I));
  for (const auto &[Phi, V] : Incoming)
    set(*Phi, 0, V);
}

Expected<Outcome> Interpreter::run() {
  unsigned Steps = 0;
  for (const MachineBasicBlock *MBB = MF.empty() ? nullptr : &MF.front();
       MBB;) {
    const MachineBasicBlock *Next =
        MBB->succ_empty() ? nullptr : MBB->getNextNode();
    for (const MachineInstr &MI : *MBB) {
      bool LeavesBlock = false;
      if (is_contained({G_BR, G_BRCOND, G_BRJT}, MI.getOpcode())) {
        const MachineBasicBlock *Target = getBranchTarget(MI);
        LeavesBlock = Target;
        Next = Target ? Target : Next;
      } else if (MI.isReturn() && !MI.isCall()) {
        for (const MachineOperand &MO : MI.all_uses())
          if (MO.getReg().isVirtual())
            Result.Results["operand " + utostr(MO.getOperandNo())] =
                get(MI, MO.getOperandNo());
        LeavesBlock = true;
        Next = nullptr;
      } else if (!execute(MI) || !Obstacle.empty()) {
        return createStringError("cannot execute '" + ::toString(MI) + "'" +
                                 (Obstacle.empty() ? "" : ": " + Obstacle));
      }
      if (!Result.UndefinedBehavior.empty())
        return Result;
      if (LeavesBlock)
        break;
    }
    Steps += MBB->size() + 1;
    if (Steps > MaxSteps)
      return createStringError("no end after " + Twine(MaxSteps) +
                               " instructions");
    if (Next)
      enter(*Next, MBB);
    MBB = Next;
  }
  for (const auto &[Address, Byte] : Memory)
    if (!isOnStack(Address))
      Result.Memory[Address] = Byte;
  return Result;
}

} // namespace llvm::gmir

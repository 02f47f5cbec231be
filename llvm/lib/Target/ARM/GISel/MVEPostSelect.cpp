//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Merges instructions that were selected one at a time: an access with the
/// update of its base, and two moves out of a vector. Then shortens live
/// ranges.
///
//===----------------------------------------------------------------------===//

#include "ARMBaseInstrInfo.h"
#include "ARMSubtarget.h"
#include "MVEGlobalISel.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

#define DEBUG_TYPE "mve-post-select"

using namespace llvm;

namespace {
/// The forms of an access that write its base back.
struct IndexedForms {
  unsigned Positive, Negative, Pre, Post;
  /// The unit of a vector access's offset, or 0.
  int Scale = 0;

  bool allows(int64_t Offset) const {
    return Scale ? Offset % Scale == 0 && std::abs(Offset / Scale) < 128
                 : std::abs(Offset) < 256;
  }
};

class MVEPostSelect : public MachineFunctionPass {
public:
  static char ID;
  MVEPostSelect() : MachineFunctionPass(ID) {}

protected:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesCFG();
    getSelectionDAGFallbackAnalysisUsage(AU);
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override;

private:
  bool foldCopy(MachineInstr &MI);
  bool foldUpdate(MachineInstr &Add);
  bool isUsedBefore(Register Reg, const MachineInstr &MI) const;
  void makeIndexed(MachineInstr &Access, unsigned Opcode, Register Updated,
                   Register Base, int Offset);
  bool pairLaneMoves(MachineInstr &MI);
  bool shouldSink(const MachineInstr &MI) const;
  bool sinkToUsers(MachineBasicBlock &MBB);

  const ARMBaseInstrInfo *TII = nullptr;
  MachineRegisterInfo *MRI = nullptr;
  /// The places of the instructions in the current block.
  DenseMap<const MachineInstr *, unsigned> Position;
};
} // namespace

#define SCALAR(Name)                                                           \
  {ARM::t2##Name##i12, ARM::t2##Name##i8, ARM::t2##Name##_PRE,                 \
   ARM::t2##Name##_POST}
#define VECTOR(Name, Scale)                                                    \
  {ARM::MVE_##Name, ARM::MVE_##Name, ARM::MVE_##Name##_pre,                    \
   ARM::MVE_##Name##_post, Scale}
static constexpr IndexedForms Accesses[] = {
    SCALAR(LDR),         SCALAR(LDRH),        SCALAR(LDRSH),
    SCALAR(LDRB),        SCALAR(LDRSB),       SCALAR(STR),
    SCALAR(STRH),        SCALAR(STRB),        VECTOR(VLDRBU8, 1),
    VECTOR(VLDRBU16, 1), VECTOR(VLDRBS16, 1), VECTOR(VLDRBU32, 1),
    VECTOR(VLDRBS32, 1), VECTOR(VLDRHU16, 2), VECTOR(VLDRHU32, 2),
    VECTOR(VLDRHS32, 2), VECTOR(VLDRWU32, 4), VECTOR(VSTRBU8, 1),
    VECTOR(VSTRB16, 1),  VECTOR(VSTRB32, 1),  VECTOR(VSTRHU16, 2),
    VECTOR(VSTRH32, 2),  VECTOR(VSTRWU32, 4)};
#undef SCALAR
#undef VECTOR

static const IndexedForms *getIndexedForms(const MachineInstr &MI) {
  const IndexedForms *Forms = find_if(Accesses, [&](const IndexedForms &Forms) {
    return Forms.Positive == MI.getOpcode() || Forms.Negative == MI.getOpcode();
  });
  return Forms == std::end(Accesses) ? nullptr : Forms;
}

static bool isAddImmediate(const MachineInstr &MI) {
  return is_contained(
      {ARM::t2ADDri, ARM::t2ADDri12, ARM::t2SUBri, ARM::t2SUBri12},
      MI.getOpcode());
}

/// Casts leave copies behind that would hide one instruction from another.
bool MVEPostSelect::foldCopy(MachineInstr &MI) {
  Register Dst = MI.getOperand(0).getReg(), Src = MI.getOperand(1).getReg();
  if (!MI.isFullCopy() || !Dst.isVirtual() || !Src.isVirtual() ||
      !ARM::GPRRegClass.hasSubClassEq(MRI->getRegClass(Dst)) ||
      MRI->getRegClass(Src)->getNumRegs() < 12 ||
      MRI->getRegClass(Dst)->getNumRegs() < 12 ||
      !MRI->constrainRegClass(Src, MRI->getRegClass(Dst), 12))
    return false;
  MI.eraseFromParent();
  MRI->replaceRegWith(Dst, Src);
  return true;
}

bool MVEPostSelect::isUsedBefore(Register Reg, const MachineInstr &MI) const {
  return any_of(MRI->use_nodbg_instructions(Reg),
                [&](const MachineInstr &User) {
                  return User.getParent() == MI.getParent() && !User.isPHI() &&
                         Position.lookup(&User) < Position.lookup(&MI);
                });
}

void MVEPostSelect::makeIndexed(MachineInstr &Access, unsigned Opcode,
                                Register Updated, Register Base, int Offset) {
  const MCInstrDesc &Desc = TII->get(Opcode);
  MachineBasicBlock &MBB = *Access.getParent();
  // Only a scalar load has its value before the new base.
  unsigned BaseIdx = !Access.mayStore() && !getIndexedForms(Access)->Scale;
  Register NewBase =
      MRI->createVirtualRegister(TII->getRegClass(Desc, BaseIdx));
  Register OldBase =
      MRI->createVirtualRegister(TII->getRegClass(Desc, BaseIdx));
  MRI->constrainRegClass(NewBase, &ARM::rGPRRegClass);
  MRI->constrainRegClass(OldBase, &ARM::rGPRRegClass);
  MRI->constrainRegClass(Access.getOperand(0).getReg(),
                         TII->getRegClass(Desc, !BaseIdx));

  auto Copy = [&](Register Dst, Register Src) {
    MachineInstr *MI = BuildMI(MBB, Access, MIMetadata(Access),
                               TII->get(TargetOpcode::COPY), Dst)
                           .addUse(Src);
    Position[MI] = Position.lookup(&Access);
    return MI;
  };
  MachineInstr *In = Copy(OldBase, Base);
  auto MIB = BuildMI(MBB, Access, MIMetadata(Access), Desc);
  if (BaseIdx)
    MIB.add(Access.getOperand(0)).addDef(NewBase);
  else
    MIB.addDef(NewBase).add(Access.getOperand(0));
  MIB.addUse(OldBase).addImm(Offset).cloneMemRefs(Access);
  for (const MachineOperand &MO : drop_begin(Access.operands(), 3))
    MIB.add(MO);
  Position[MIB] = Position.lookup(&Access);
  MachineInstr *Out = Copy(Updated, NewBase);
  Access.eraseFromParent();
  foldCopy(*In);
  foldCopy(*Out);
}

bool MVEPostSelect::foldUpdate(MachineInstr &Add) {
  bool IsSub =
      Add.getOpcode() == ARM::t2SUBri || Add.getOpcode() == ARM::t2SUBri12;
  if (!Add.getOperand(1).isReg() || !Add.getOperand(1).getReg().isVirtual() ||
      Add.definesRegister(ARM::CPSR, /*TRI=*/nullptr))
    return false;
  Register Updated = Add.getOperand(0).getReg(),
           Base = Add.getOperand(1).getReg();
  int64_t Offset =
      IsSub ? -Add.getOperand(2).getImm() : Add.getOperand(2).getImm();

  // Each offset from one base would search all of the others.
  constexpr unsigned MaxUsers = 128;
  if (!MRI->hasAtMostUserInstrs(Base, MaxUsers))
    return false;

  // The update pays only at the last use of the old base, or it needs a copy.
  MachineInstr *Last = nullptr;
  for (MachineInstr &User : MRI->use_nodbg_instructions(Base)) {
    if (&User == &Add)
      continue;
    if (User.getParent() != Add.getParent() || User.isPHI())
      return false;
    if (!Last || Position.lookup(Last) < Position.lookup(&User))
      Last = &User;
  }
  const IndexedForms *Forms = Last ? getIndexedForms(*Last) : nullptr;
  if (!Forms || !Forms->allows(Offset) ||
      Last->getOperand(0).getReg() == Base ||
      Last->getOperand(0).getReg() == Updated || isUsedBefore(Updated, *Last))
    return false;
  int64_t Accessed = Last->getOperand(2).getImm();
  if (Accessed != 0 && Accessed != Offset)
    return false;
  Add.eraseFromParent();
  makeIndexed(*Last, Accessed ? Forms->Pre : Forms->Post, Updated, Base,
              Offset);
  return true;
}

bool MVEPostSelect::pairLaneMoves(MachineInstr &MI) {
  Register Vector = MI.getOperand(1).getReg();
  unsigned Lane = MI.getOperand(2).getImm();
  for (MachineInstr &Other : MRI->use_nodbg_instructions(Vector)) {
    if (Other.getOpcode() != MI.getOpcode() ||
        Other.getParent() != MI.getParent() ||
        Other.getOperand(2).getImm() != (Lane ^ 1))
      continue;
    MachineInstr &First =
        Position.lookup(&MI) < Position.lookup(&Other) ? MI : Other;
    MachineInstr *Pair = BuildMI(*MI.getParent(), First, MIMetadata(First),
                                 TII->get(ARM::VMOVRRD))
                             .add((Lane % 2 ? Other : MI).getOperand(0))
                             .add((Lane % 2 ? MI : Other).getOperand(0))
                             .addReg(Vector, {}, ARM::dsub_0 + Lane / 2)
                             .add(predOps(ARMCC::AL));
    Position[Pair] = Position.lookup(&First);
    Other.eraseFromParent();
    MI.eraseFromParent();
    return true;
  }
  return false;
}

bool MVEPostSelect::shouldSink(const MachineInstr &MI) const {
  bool SawStore = false;
  if (MI.getNumDefs() != 1 || !MI.getOperand(0).isReg() ||
      !MI.getOperand(0).getReg().isVirtual() || !MI.isSafeToMove(SawStore) ||
      any_of(MI.all_uses(), [](const MachineOperand &MO) {
        return MO.getReg().isPhysical() && MO.getReg() != ARM::ZR &&
               MO.getReg() != ARM::FPSCR_RM;
      }))
    return false;
  const TargetRegisterClass *RC = MRI->getRegClass(MI.getOperand(0).getReg());
  return RC == &ARM::VCCRRegClass || ARM::QPRRegClass.hasSubClassEq(RC) ||
         (isAddImmediate(MI) && !MI.getOperand(1).isFI() &&
          !MI.definesRegister(ARM::CPSR, /*TRI=*/nullptr));
}

/// The legalizer splits one operation after the other, which keeps every part
/// alive at once. So compute each vector and predicate just before its first
/// use, and step a pointer after the last use of its old value.
bool MVEPostSelect::sinkToUsers(MachineBasicBlock &MBB) {
  constexpr unsigned MaxDistance = 128;
  bool Changed = false;
  for (MachineInstr *MI : to_vector(make_pointer_range(reverse(MBB)))) {
    if (!shouldSink(*MI))
      continue;
    Register Dst = MI->getOperand(0).getReg();
    // Sinking keeps the last uses' values alive, unless they can follow.
    bool StopsAtStores =
        MI->mayLoad() ||
        count_if(MI->all_uses(), [&](const MachineOperand &MO) {
          return MO.getReg().isVirtual() && MRI->hasOneNonDBGUse(MO.getReg()) &&
                 !MRI->getVRegDef(MO.getReg())->isImplicitDef();
        }) > 1;

    SmallVector<MachineInstr *, 2> Moved = {MI};
    unsigned Distance = 0;
    auto To = std::next(MI->getIterator());
    for (; To != MBB.end(); ++To) {
      if (To->isDebugValue() && To->hasDebugOperandForReg(Dst))
        Moved.push_back(&*To);
      if (To->isDebugInstr())
        continue;
      if (To->readsVirtualRegister(Dst) || To->isTerminator() || To->isCall() ||
          To->isPosition() || To->hasUnmodeledSideEffects() ||
          TII->isFrameInstr(*To) || (To->mayStore() && StopsAtStores) ||
          (MI->mayLoad() && To->hasOrderedMemoryRef()) ||
          Distance == MaxDistance)
        break;
      ++Distance;
    }
    if (!Distance || To == MBB.end() ||
        !(isAddImmediate(*MI) || To->readsVirtualRegister(Dst)))
      continue;
    for (MachineInstr *Each : Moved)
      MBB.splice(To, &MBB, Each);
    Changed = true;
  }
  return Changed;
}

bool MVEPostSelect::runOnMachineFunction(MachineFunction &MF) {
  const auto &ST = MF.getSubtarget<ARMSubtarget>();
  if (MF.getProperties().hasFailedISel() || !usesMVEGlobalISel(ST) ||
      skipFunction(MF.getFunction()))
    return false;
  TII = ST.getInstrInfo();
  MRI = &MF.getRegInfo();

  bool Changed = false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      Changed |= MI.isCopy() && foldCopy(MI);

  for (MachineBasicBlock &MBB : MF) {
    // Instructions come and go, but these registers keep a definition.
    SmallVector<Register> Candidates;
    Position.clear();
    for (auto [Index, MI] : enumerate(MBB)) {
      Position[&MI] = Index;
      if (isAddImmediate(MI) || MI.getOpcode() == ARM::MVE_VMOV_from_lane_32)
        Candidates.push_back(MI.getOperand(0).getReg());
    }
    for (Register Reg : Candidates) {
      MachineInstr *MI = MRI->getVRegDef(Reg);
      if (MI && MI->getOpcode() != ARM::VMOVRRD)
        Changed |= MI->getOpcode() == ARM::MVE_VMOV_from_lane_32
                       ? pairLaneMoves(*MI)
                       : foldUpdate(*MI);
    }
    Changed |= sinkToUsers(MBB);
  }
  return Changed;
}

char MVEPostSelect::ID = 0;
INITIALIZE_PASS(MVEPostSelect, DEBUG_TYPE, "Merge selected MVE instructions",
                false, false)

FunctionPass *llvm::createMVEPostSelectPass() { return new MVEPostSelect(); }

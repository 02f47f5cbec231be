//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the intrinsics of the Memory Tagging Extension.
///
//===----------------------------------------------------------------------===//

#include "AArch64SpecialOps.h"
#include "AArch64Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MIPatternMatch.h"
#include "llvm/IR/IntrinsicsAArch64.h"

using namespace llvm;
using namespace AArch64GISel;
using namespace MIPatternMatch;

/// The bytes that one tag covers. Offsets in instructions count these.
static constexpr int64_t GranuleSize = 16;
/// From this many bytes on, a loop is shorter than a row of stores.
static constexpr int64_t LoopThreshold = 176;

namespace {
struct TagAddress {
  MachineOperand Base;
  int64_t Granules;
};
} // namespace

/// Split \p Address into a base and between \p Min and \p Max granules.
static TagAddress splitAddress(Register Address, int64_t Min, int64_t Max,
                               const MachineRegisterInfo &MRI) {
  Register Base;
  int64_t Offset;
  if (mi_match(Address, MRI, m_GPtrAdd(m_Reg(Base), m_ICst(Offset))) &&
      Offset % GranuleSize == 0 && Offset / GranuleSize >= Min &&
      Offset / GranuleSize <= Max)
    return {reg(Base), Offset / GranuleSize};
  return {reg(Address), 0};
}

/// Name the stack slot if \p Base is one, so that frame lowering can merge.
static MachineOperand asFrameIndex(const MachineOperand &Base,
                                   const MachineRegisterInfo &MRI) {
  const MachineInstr *Slot =
      getOpcodeDef(TargetOpcode::G_FRAME_INDEX, Base.getReg(), MRI);
  return Slot ? MachineOperand::CreateFI(Slot->getOperand(1).getIndex()) : Base;
}

static bool buildSetTags(MachineInstr &MI, MachineIRBuilder &B, bool Zeroes) {
  MachineFunction &MF = B.getMF();
  Register Address = MI.getOperand(1).getReg();
  int64_t Size;
  if (!mi_match(MI.getOperand(2).getReg(), MF.getRegInfo(), m_ICst(Size)))
    return false;
  MachineOperand Base = asFrameIndex(reg(Address), MF.getRegInfo());
  MachineMemOperand *Whole =
      MF.getMachineMemOperand(MachinePointerInfo(), MachineMemOperand::MOStore,
                              Size, Align(GranuleSize));

  if (Size >= LoopThreshold) {
    unsigned Opcode =
        Base.isFI()
            ? (Zeroes ? AArch64::STZGloop : AArch64::STGloop)
            : (Zeroes ? AArch64::STZGloop_wback : AArch64::STGloop_wback);
    buildOnClasses(B, Opcode, {}, {imm(Size), Base}).addMemOperand(Whole);
    return true;
  }

  // A stack slot's address has the tag of the stack pointer.
  MachineOperand Tag = reg(Base.isFI() ? Register(AArch64::SP) : Address);
  for (int64_t Done = 0; Done < Size; Done += 2 * GranuleSize) {
    bool IsPair = Size - Done > GranuleSize;
    unsigned Opcode = IsPair ? (Zeroes ? AArch64::STZ2Gi : AArch64::ST2Gi)
                             : (Zeroes ? AArch64::STZGi : AArch64::STGi);
    buildOnClasses(B, Opcode, {}, {Tag, Base, imm(Done / GranuleSize)})
        .addMemOperand(
            MF.getMachineMemOperand(Whole, Done, GranuleSize << IsPair));
  }
  return true;
}

/// Give a pointer the tag of another, advanced by a constant.
static void buildRetag(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  const MachineOperand &Tagged = MI.getOperand(3), &Step = MI.getOperand(4);
  MachineOperand Pointer = asFrameIndex(MI.getOperand(2), MRI);

  // The stack's tagged base is lowered first only if it comes later.
  const MachineInstr *Source = getDefIgnoringCopies(Tagged.getReg(), MRI);
  if (Source->isCopy() && Source->getOperand(1).getReg().isVirtual())
    Source = MRI.getVRegDef(Source->getOperand(1).getReg());
  const auto *Call = dyn_cast<GIntrinsic>(Source);
  if (Pointer.isFI() && (Source->getOpcode() == AArch64::IRGstack ||
                         (Call && Call->is(Intrinsic::aarch64_irg_sp)))) {
    buildOnClasses(B, AArch64::TAGPstack, Dst, {Pointer, imm(0), Tagged, Step});
    return;
  }
  Register Distance = MRI.createGenericVirtualRegister(LLT::scalar(64));
  buildOnClasses(B, AArch64::SUBP, Distance, {MI.getOperand(2), Tagged});
  auto Moved = B.buildPtrAdd(MRI.getType(Dst), Tagged.getReg(), Distance);
  buildOnClasses(B, AArch64::ADDG, Dst, {reg(Moved.getReg(0)), imm(0), Step});
}

static bool buildMemoryTagging(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  auto Op = [&](unsigned Idx) { return MI.getOperand(Idx); };
  auto InMemory = [&](unsigned Idx, unsigned OffsetBits) {
    TagAddress Address = splitAddress(Op(Idx).getReg(), minIntN(OffsetBits),
                                      maxIntN(OffsetBits), MRI);
    return TagAddress{asFrameIndex(Address.Base, MRI), Address.Granules};
  };

  switch (cast<GIntrinsic>(MI).getIntrinsicID()) {
  case Intrinsic::aarch64_irg:
    buildOnClasses(B, AArch64::IRG, Op(0).getReg(), {Op(2), Op(3)});
    return true;
  case Intrinsic::aarch64_irg_sp:
    buildOnClasses(B, AArch64::IRGstack, Op(0).getReg(),
                   {reg(AArch64::SP), Op(2)});
    return true;
  case Intrinsic::aarch64_addg: {
    int64_t Step;
    if (!mi_match(Op(3).getReg(), MRI, m_ICst(Step)) || !isUInt<4>(Step))
      return false;
    auto [Base, Granules] = splitAddress(Op(2).getReg(), 0, maxUIntN(6), MRI);
    buildOnClasses(B, AArch64::ADDG, Op(0).getReg(),
                   {Base, imm(Granules), imm(Step)});
    return true;
  }
  case Intrinsic::aarch64_ldg: {
    auto [Base, Granules] = InMemory(3, 9);
    buildOnClasses(B, AArch64::LDG, Op(0).getReg(),
                   {Op(2), Base, imm(Granules)});
    return true;
  }
  case Intrinsic::aarch64_stg: {
    auto [Base, Granules] = InMemory(2, 9);
    buildOnClasses(B, AArch64::STGi, {}, {Op(1), Base, imm(Granules)});
    return true;
  }
  case Intrinsic::aarch64_stgp: {
    auto [Base, Granules] = InMemory(1, 7);
    buildOnClasses(B, AArch64::STGPi, {}, {Op(2), Op(3), Base, imm(Granules)});
    return true;
  }
  case Intrinsic::aarch64_settag:
    return buildSetTags(MI, B, /*Zeroes=*/false);
  case Intrinsic::aarch64_settag_zero:
    return buildSetTags(MI, B, /*Zeroes=*/true);
  case Intrinsic::aarch64_tagp:
    buildRetag(MI, B);
    return true;
  default:
    return false;
  }
}

bool AArch64GISel::lowerMemoryTagging(MachineInstr &MI, MachineIRBuilder &B) {
  if (!B.getMF().getSubtarget<AArch64Subtarget>().hasMTE() ||
      !buildMemoryTagging(MI, B))
    return false;
  MI.eraseFromParent();
  return true;
}

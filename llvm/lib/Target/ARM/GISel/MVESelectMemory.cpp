//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects loads and stores, and their addressing modes.
///
//===----------------------------------------------------------------------===//

#include "ARMBaseInstrInfo.h"
#include "MVEInstructionSelector.h"
#include "MVEUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

std::pair<MVEInstructionSelector::Src, int64_t>
MVEInstructionSelector::matchOffset(Register Address,
                                    function_ref<bool(int64_t)> Fits,
                                    bool AllowsFrameIndex) const {
  int64_t Offset = 0;
  if (MachineInstr *Add = getDef(G_PTR_ADD, Address, *MRI)) {
    std::optional<int64_t> Constant = getConstant(getReg(*Add, 2), *MRI);
    if (Constant && Fits(*Constant)) {
      Address = getReg(*Add, 1);
      Offset = *Constant;
    }
  }
  if (MachineInstr *Frame = getDef(G_FRAME_INDEX, Address, *MRI);
      Frame && AllowsFrameIndex)
    return {Frame->getOperand(1), Offset};
  return {Address, Offset};
}

bool MVEInstructionSelector::replaceAccess(unsigned Opcode, SrcList Address) {
  if (Current->mayStore())
    Address.insert(Address.begin(), reg(0));
  return replace(Opcode, Address);
}

bool MVEInstructionSelector::selectWordAccess() {
  enum Form { Positive, Negative, Indexed, Ordered };
  static constexpr unsigned Stores[][4] = {
      {ARM::t2STRBi12, ARM::t2STRBi8, ARM::t2STRBs, ARM::t2STLB},
      {ARM::t2STRHi12, ARM::t2STRHi8, ARM::t2STRHs, ARM::t2STLH},
      {ARM::t2STRi12, ARM::t2STRi8, ARM::t2STRs, ARM::t2STL}};
  static constexpr unsigned Loads[][4] = {
      {ARM::t2LDRBi12, ARM::t2LDRBi8, ARM::t2LDRBs, ARM::t2LDAB},
      {ARM::t2LDRHi12, ARM::t2LDRHi8, ARM::t2LDRHs, ARM::t2LDAH},
      {ARM::t2LDRi12, ARM::t2LDRi8, ARM::t2LDRs, ARM::t2LDA}};
  static constexpr unsigned SignedLoads[][4] = {
      {ARM::t2LDRSBi12, ARM::t2LDRSBi8, ARM::t2LDRSBs, ARM::t2LDAB},
      {ARM::t2LDRSHi12, ARM::t2LDRSHi8, ARM::t2LDRSHs, ARM::t2LDAH}};

  const auto &Access = cast<GLoadStore>(*Current);
  unsigned Size = Log2_64(Access.getMemSize().getValue());
  const unsigned *Opcodes = isa<GStore>(Access)      ? Stores[Size]
                            : isa<GSExtLoad>(Access) ? SignedLoads[Size]
                                                     : Loads[Size];
  if (isStrongerThanMonotonic(Access.getMMO().getSuccessOrdering())) {
    if (isa<GSExtLoad>(Access))
      return replace(Size ? ARM::t2SXTH : ARM::t2SXTB,
                     {emitValue(Opcodes[Ordered], {reg(1)}), 0});
    return replaceAccess(Opcodes[Ordered], {reg(1)});
  }

  auto [Base, Offset] = matchOffset(
      reg(1), [](int64_t Offset) { return Offset > -256 && Offset < 4096; });
  MachineInstr *Add = getDef(G_PTR_ADD, reg(1), *MRI);
  if (!Add || !Base.isReg() || Base.getReg() != reg(1) ||
      Add->getParent() != Current->getParent())
    return replaceAccess(Opcodes[Offset < 0 ? Negative : Positive],
                         {Base, Offset});

  Register Index = getReg(*Add, 2);
  unsigned Scale = 0;
  if (MachineInstr *Shift = getDef(G_SHL, Index, *MRI)) {
    uint64_t Amount = getConstant(getReg(*Shift, 2), *MRI).value_or(-1);
    if (Amount <= 3) {
      Index = getReg(*Shift, 1);
      Scale = Amount;
    }
  }
  return replaceAccess(Opcodes[Indexed], {getReg(*Add, 1), Index, Scale});
}

bool MVEInstructionSelector::selectFloatAccess() {
  int Scale = type(0) == S16 ? 2 : 4;
  auto [Base, Offset] = matchOffset(reg(1), [=](int64_t Offset) {
    return Offset % Scale == 0 && std::abs(Offset / Scale) < 256;
  });
  unsigned Size = Log2_32(type(0).getSizeInBits() / 16);
  unsigned Opcode = Current->mayStore()
                        ? std::array{ARM::VSTRH, ARM::VSTRS, ARM::VSTRD}[Size]
                        : std::array{ARM::VLDRH, ARM::VLDRS, ARM::VLDRD}[Size];
  return replaceAccess(
      Opcode, {Base, ARM_AM::getAM5Opc(Offset < 0 ? ARM_AM::sub : ARM_AM::add,
                                       std::abs(Offset / Scale))});
}

bool MVEInstructionSelector::selectVectorAccess() {
  // By the size of a lane in memory and in the register.
  static constexpr unsigned Stores[3][3] = {
      {ARM::MVE_VSTRBU8, ARM::MVE_VSTRB16, ARM::MVE_VSTRB32},
      {0, ARM::MVE_VSTRHU16, ARM::MVE_VSTRH32},
      {0, 0, ARM::MVE_VSTRWU32}};
  static constexpr unsigned Loads[3][3] = {
      {ARM::MVE_VLDRBU8, ARM::MVE_VLDRBU16, ARM::MVE_VLDRBU32},
      {0, ARM::MVE_VLDRHU16, ARM::MVE_VLDRHU32},
      {0, 0, ARM::MVE_VLDRWU32}};
  static constexpr unsigned SignedLoads[3][3] = {
      {ARM::MVE_VLDRBU8, ARM::MVE_VLDRBS16, ARM::MVE_VLDRBS32},
      {0, ARM::MVE_VLDRHU16, ARM::MVE_VLDRHS32},
      {0, 0, ARM::MVE_VLDRWU32}};

  const MachineMemOperand &MMO = *Current->memoperands().front();
  bool IsMasked = !isa<GLoadStore>(Current);
  unsigned InRegister = Log2_32(16 / type(0).getNumElements());
  unsigned InMemory = Log2_32(MMO.getMemoryType().getScalarSizeInBits() / 8);
  // Without a mask, the lanes only have to suit the alignment.
  if (!IsMasked && MMO.getMemoryType().getSizeInBits() == 128)
    InMemory = InRegister = std::min(Log2(MMO.getAlign()), 2u);

  bool IsSigned =
      isa<GSExtLoad>(Current) || Current->getOpcode() == ARM::G_MASKED_SEXTLOAD;
  const auto &Opcodes = Current->mayStore() ? Stores
                        : IsSigned          ? SignedLoads
                                            : Loads;
  int Scale = 1 << InMemory;
  // The forms that resize lanes cannot have SP as their base.
  auto [Base, Offset] = matchOffset(
      reg(1),
      [=](int64_t Offset) {
        return Offset % Scale == 0 && std::abs(Offset / Scale) < 128;
      },
      /*AllowsFrameIndex=*/InMemory == InRegister);
  SrcList Srcs = {Base, Offset};
  addMask(Srcs, 2);
  return replaceAccess(Opcodes[InMemory][InRegister], Srcs);
}

bool MVEInstructionSelector::selectAccess() {
  if (type(0).isVector())
    return selectVectorAccess();
  if (isInFloatBank(reg(0)))
    return selectFloatAccess();
  return selectWordAccess();
}

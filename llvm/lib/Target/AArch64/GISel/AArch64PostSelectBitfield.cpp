//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Merges selected shifts, masks and ORs into bitfield moves.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64PostSelect.h"
#include "AArch64Subtarget.h"
#include "MCTargetDesc/AArch64AddressingModes.h"

using namespace llvm;
using namespace AArch64GISel;

namespace {
/// The value rotr(Src, Rotation) & Mask, which takes Cost instructions now.
struct Field {
  Register Src;
  unsigned Rotation;
  APInt Mask;
  unsigned Cost;

  void rotateAndMask(unsigned Amount, const APInt &Keep) {
    Rotation = (Rotation + Amount) % Mask.getBitWidth();
    Mask = Mask.rotr(Amount) & Keep;
  }

  /// The last operand of a bitfield move by Rotation that writes just Mask.
  std::optional<unsigned> getLastBit() const {
    unsigned First, Width, Size = Mask.getBitWidth();
    if (!Mask.isShiftedMask(First, Width))
      return std::nullopt;
    if (First == 0 && Rotation + Width <= Size)
      return Rotation + Width - 1;
    if (First + Rotation == Size)
      return Width - 1;
    return std::nullopt;
  }
};

class BitfieldFolder {
public:
  BitfieldFolder(MachineInstr &MI, unsigned Size)
      : MI(MI), Size(Size),
        RC(Size == 64 ? AArch64::GPR64RegClass : AArch64::GPR32RegClass) {}

  bool extract();
  bool insert();

private:
  unsigned pick(unsigned Narrow, unsigned Wide) const {
    return Size == 64 ? Wide : Narrow;
  }
  std::optional<Field> describe(const MachineInstr &Def, unsigned Depth) const;
  Field getField(const MachineOperand &Use, unsigned Depth) const;
  Register buildExtract(Register Src, unsigned Rotation, unsigned LastBit);
  bool insertInto(const Field &Base, Field Part);

  MachineInstr &MI;
  const unsigned Size;
  const TargetRegisterClass &RC;
};
} // namespace

std::optional<Field> BitfieldFolder::describe(const MachineInstr &Def,
                                              unsigned Depth) const {
  unsigned Opcode = Def.getOpcode(), Rotation = 0;
  APInt Mask;
  if (Opcode == pick(AArch64::ANDWri, AArch64::ANDXri)) {
    Mask = APInt(Size, AArch64_AM::decodeLogicalImmediate(
                           Def.getOperand(2).getImm(), Size));
  } else if (Opcode == pick(AArch64::UBFMWri, AArch64::UBFMXri)) {
    Rotation = Def.getOperand(2).getImm();
    unsigned Last = Def.getOperand(3).getImm();
    Mask = APInt::getBitsSet(Size, Last >= Rotation ? Rotation : 0, Last + 1)
               .rotr(Rotation);
  } else {
    return std::nullopt;
  }
  if (!Def.getOperand(1).getReg().isVirtual() || Def.getOperand(1).getSubReg())
    return std::nullopt;
  Field Result = getField(Def.getOperand(1), Depth + 1);
  Result.rotateAndMask(Rotation, Mask);
  ++Result.Cost;
  return Result;
}

Field BitfieldFolder::getField(const MachineOperand &Use,
                               unsigned Depth) const {
  const MachineInstr *Def = getProducer(Use, /*NeedsOneUse=*/true);
  if (Def && Def->getParent() == MI.getParent() && Depth < 3)
    if (std::optional<Field> Result = describe(*Def, Depth))
      return *Result;
  return {Use.getReg(), 0, APInt::getAllOnes(Size), 0};
}

Register BitfieldFolder::buildExtract(Register Src, unsigned Rotation,
                                      unsigned LastBit) {
  Src = copyToClass(MI, Src, RC);
  return buildBefore(MI, pick(AArch64::UBFMWri, AArch64::UBFMXri), RC)
      .addReg(Src)
      .addImm(Rotation)
      .addImm(LastBit)
      .getReg(0);
}

bool BitfieldFolder::extract() {
  std::optional<Field> Whole = describe(MI, 0);
  if (!Whole || Whole->Cost < 2)
    return false;
  std::optional<unsigned> Last = Whole->getLastBit();
  return Last &&
         becomeCopyOf(MI, buildExtract(Whole->Src, Whole->Rotation, *Last));
}

bool BitfieldFolder::insertInto(const Field &Base, Field Part) {
  unsigned First, Width;
  if (Base.Rotation || !Base.Cost || Base.Mask != ~Part.Mask ||
      !Part.Mask.isShiftedMask(First, Width))
    return false;
  if (!Part.getLastBit()) {
    // A bitfield move takes bits from the bottom, or puts them there.
    unsigned From = (First + Part.Rotation) % Size;
    if (!Part.Cost || From + Width > Size)
      return false;
    Part.Src = buildExtract(Part.Src, From, Size - 1);
    Part.Rotation = Size - First;
  }
  Register Into = copyToClass(MI, Base.Src, RC),
           From = copyToClass(MI, Part.Src, RC);
  return becomeCopyOf(
      MI, buildBefore(MI, pick(AArch64::BFMWri, AArch64::BFMXri), RC)
              .addReg(Into)
              .addReg(From)
              .addImm(Part.Rotation)
              .addImm(*Part.getLastBit())
              .getReg(0));
}

bool BitfieldFolder::insert() {
  Field X = getField(MI.getOperand(1), 0), Y = getField(MI.getOperand(2), 0);
  if (MI.getNumExplicitOperands() == 4) {
    unsigned Shift = MI.getOperand(3).getImm(),
             Amount = AArch64_AM::getShiftValue(Shift);
    if (AArch64_AM::getShiftType(Shift) == AArch64_AM::LSL)
      Y.rotateAndMask(Size - Amount, APInt::getBitsSetFrom(Size, Amount));
    else if (AArch64_AM::getShiftType(Shift) == AArch64_AM::LSR)
      Y.rotateAndMask(Amount, APInt::getLowBitsSet(Size, Size - Amount));
    else
      return false;
  }
  return insertInto(X, Y) || insertInto(Y, X);
}

bool AArch64GISel::foldSelectedBitfield(MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case AArch64::ANDWri:
  case AArch64::UBFMWri:
    return BitfieldFolder(MI, 32).extract();
  case AArch64::ANDXri:
  case AArch64::UBFMXri:
    return BitfieldFolder(MI, 64).extract();
  case AArch64::ORRWrr:
  case AArch64::ORRWrs:
    return BitfieldFolder(MI, 32).insert();
  case AArch64::ORRXrr:
  case AArch64::ORRXrs:
    return BitfieldFolder(MI, 64).insert();
  default:
    return false;
  }
}

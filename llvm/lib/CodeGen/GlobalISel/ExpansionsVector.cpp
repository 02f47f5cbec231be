//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowerings of the operations that move lanes.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/Expansions.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;
using namespace TargetOpcode;

ExpandResult llvm::expandLaneMovement(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  if (any_of(MI.explicit_operands(), [&](const MachineOperand &MO) {
        return MO.isReg() && MRI.getType(MO.getReg()).isScalableVector();
      }))
    return LegalizerHelper::UnableToLegalize;

  Register Dst = MI.getOperand(0).getReg();
  LLT Ty = MRI.getType(Dst);
  LLT EltTy = Ty.getScalarType();
  auto GetReg = [&](unsigned Idx) { return MI.getOperand(Idx).getReg(); };

  SmallVector<Register, 8> Parts;
  if (auto *Shuffle = dyn_cast<GShuffleVector>(&MI)) {
    SmallVector<Register, 8> Lanes = buildLanes(B, GetReg(1));
    Lanes.append(buildLanes(B, GetReg(2)));
    Register Undef = B.buildUndef(EltTy).getReg(0);
    for (int Lane : Shuffle->getMask())
      Parts.push_back(Lane < 0 ? Undef : Lanes[Lane]);
  } else {
    // One or more lanes are read or replaced, from some first one on.
    bool Inserts = MI.getNumExplicitOperands() == 4;
    const MachineOperand &Index = MI.getOperand(Inserts ? 3 : 2);
    std::optional<APInt> First;
    if (Index.isImm())
      First = APInt(64, Index.getImm());
    else if (auto Known =
                 getIConstantVRegValWithLookThrough(Index.getReg(), MRI))
      First = Known->Value;
    else
      return LegalizerHelper::UnableToLegalize;

    unsigned NumLanes = MRI.getType(GetReg(1)).getNumElements();
    if (First->uge(NumLanes)) {
      B.buildUndef(Dst);
      return finishExpansion(MI);
    }
    LLT SubTy = Inserts ? MRI.getType(GetReg(2)) : Ty;
    LLT PartTy = NumLanes % getNumLanes(SubTy) ? EltTy : SubTy;
    unsigned FirstPart = First->getZExtValue() / getNumLanes(PartTy);
    Parts = buildParts(B, PartTy, GetReg(1));
    if (Inserts) {
      copy(buildParts(B, PartTy, GetReg(2)), Parts.begin() + FirstPart);
    } else {
      Parts.erase(Parts.begin(), Parts.begin() + FirstPart);
      Parts.truncate(getNumLanes(Ty) / getNumLanes(PartTy));
    }
  }
  buildFromParts(B, Dst, Parts);
  return finishExpansion(MI);
}

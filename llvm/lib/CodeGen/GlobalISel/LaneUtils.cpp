//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Helpers that take a generic vector apart and put one together.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;

SmallVector<APInt, 4> llvm::getConstantLanes(Register Reg,
                                             const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = getDefIgnoringCopies(Reg, MRI);
  if (Def->getOpcode() == TargetOpcode::G_CONSTANT)
    return {Def->getOperand(1).getCImm()->getValue()};
  if (!isa<GBuildVector>(Def))
    return {};
  auto IsDefined = [&](const MachineOperand &MO) {
    return !getOpcodeDef<GImplicitDef>(MO.getReg(), MRI);
  };
  const MachineOperand *First = find_if(Def->uses(), IsDefined);
  if (First == Def->operands_end())
    return {};
  SmallVector<APInt, 4> Lanes;
  for (const MachineOperand &Lane : Def->uses()) {
    auto Value = getIConstantVRegValWithLookThrough(
        (IsDefined(Lane) ? Lane : *First).getReg(), MRI);
    if (!Value)
      return {};
    Lanes.push_back(Value->Value);
  }
  return Lanes;
}

SmallVector<Register, 8> llvm::buildParts(MachineIRBuilder &B, LLT PartTy,
                                          Register Reg) {
  if (B.getMRI()->getType(Reg) == PartTy)
    return {Reg};
  SmallVector<Register, 8> Parts;
  for (const MachineOperand &Def : B.buildUnmerge(PartTy, Reg)->defs())
    Parts.push_back(Def.getReg());
  return Parts;
}

SmallVector<Register, 8> llvm::buildLanes(MachineIRBuilder &B, Register Reg) {
  return buildParts(B, B.getMRI()->getType(Reg).getScalarType(), Reg);
}

Register llvm::buildFromParts(MachineIRBuilder &B, const DstOp &Res,
                              ArrayRef<Register> Parts) {
  if (Parts.size() > 1)
    return B.buildMergeLikeInstr(Res, Parts).getReg(0);
  if (Res.getDstOpKind() == DstOp::DstType::Ty_LLT)
    return Parts[0];
  return B.buildCopy(Res, Parts[0]).getReg(0);
}

SmallVector<Register, 8>
llvm::buildRaggedParts(MachineIRBuilder &B, Register Reg, unsigned NumLanes) {
  if (getNumLanes(B.getMRI()->getType(Reg)) <= NumLanes)
    return {Reg};
  SmallVector<Register, 8> Parts;
  extractVectorParts(Reg, NumLanes, Parts, B, *B.getMRI());
  return Parts;
}

void llvm::buildInParts(MachineIRBuilder &B, const DstOp &Res,
                        ArrayRef<Register> Srcs, unsigned NumLanes,
                        function_ref<Register(ArrayRef<Register>)> BuildPart) {
  MachineRegisterInfo &MRI = *B.getMRI();
  LLT Ty = Res.getLLTTy(MRI);
  unsigned NumPadded = alignTo(getNumLanes(Ty), NumLanes);
  bool IsPadded = NumPadded != getNumLanes(Ty);

  SmallVector<SmallVector<Register, 3>> Operands(NumPadded / NumLanes);
  for (Register Src : Srcs) {
    LLT SrcTy = MRI.getType(Src);
    if (IsPadded)
      Src = B.buildPadVectorWithUndefElements(withLanes(SrcTy, NumPadded), Src)
                .getReg(0);
    for (auto [I, Part] :
         enumerate(buildParts(B, withLanes(SrcTy, NumLanes), Src)))
      Operands[I].push_back(Part);
  }
  SmallVector<Register> Results(map_range(Operands, BuildPart));
  if (IsPadded)
    B.buildDeleteTrailingVectorElements(
        Res, buildFromParts(B, withLanes(Ty, NumPadded), Results));
  else
    buildFromParts(B, Res, Results);
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites shuffles that would otherwise need a table lookup.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

using namespace llvm;

bool AArch64GISel::widenShuffleLanes(MachineInstr &MI, MachineIRBuilder &B) {
  auto [Dst, Ty, First, SrcTy] = MI.getFirst2RegLLTs();
  SmallVector<int, 8> Mask;
  if (Ty != SrcTy || Ty.getNumElements() < 4 ||
      !widenShuffleMaskElts(cast<GShuffleVector>(MI).getMask(), Mask))
    return false;
  B.setInstrAndDebugLoc(MI);
  LLT WideTy = LLT::fixed_vector(Mask.size(), 2 * Ty.getScalarSizeInBits());
  auto Widen = [&](Register Src) {
    return getOpcodeDef<GImplicitDef>(Src, *B.getMRI())
               ? B.buildUndef(WideTy)
               : B.buildBitcast(WideTy, Src);
  };
  auto Left = Widen(First), Right = Widen(MI.getOperand(2).getReg());
  B.buildBitcast(Dst, B.buildShuffleVector(WideTy, Left, Right, Mask));
  MI.eraseFromParent();
  return true;
}

// Lanes that are in place or zero take one AND.
static bool clearLanes(GShuffleVector &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  LLT Ty = MRI.getType(MI.getReg(0));
  int NumLanes = Ty.getNumElements();
  int Zeros = isBuildVectorAllZeros(*MRI.getVRegDef(MI.getSrc2Reg()), MRI,
                                    /*AllowUndef=*/true);
  if (Ty.isPointerVector() ||
      !isBuildVectorAllZeros(*MRI.getVRegDef(MI.getReg(1 + Zeros)), MRI,
                             /*AllowUndef=*/true))
    return false;
  SmallVector<APInt, 16> Keep;
  for (auto [Lane, Source] : enumerate(MI.getMask())) {
    bool IsZero = Source < 0 || Source / NumLanes == Zeros;
    if (!IsZero && Source % NumLanes != int(Lane))
      return false;
    Keep.push_back(APInt::getLowBitsSet(Ty.getScalarSizeInBits(),
                                        IsZero ? 0 : Ty.getScalarSizeInBits()));
  }
  B.buildAnd(MI.getReg(0), MI.getReg(2 - Zeros),
             B.buildBuildVectorConstant(Ty, Keep));
  return true;
}

// Moving two lanes is cheaper than loading the indices for a TBL.
static bool moveLanes(GShuffleVector &MI, MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(MI.getReg(0));
  int NumLanes = Ty.getNumElements();
  ArrayRef<int> Mask = MI.getMask();
  for (int Base : {0, 1}) {
    auto Misplaced =
        to_vector<4>(make_filter_range(seq(NumLanes), [&](int Lane) {
          return Mask[Lane] >= 0 && Mask[Lane] != Base * NumLanes + Lane;
        }));
    if (Misplaced.size() > 2)
      continue;
    Register Value = MI.getReg(1 + Base);
    for (int Lane : Misplaced) {
      auto Moved = B.buildExtractVectorElementConstant(
          Ty.getElementType(), MI.getReg(1 + Mask[Lane] / NumLanes),
          Mask[Lane] % NumLanes);
      Value = B.buildInsertVectorElement(Ty, Value, Moved,
                                         B.buildConstant(LLT::scalar(64), Lane))
                  .getReg(0);
    }
    B.buildCopy(MI.getReg(0), Value);
    return true;
  }
  return false;
}

bool AArch64GISel::blendShuffle(MachineInstr &MI, MachineIRBuilder &B) {
  auto &Shuffle = cast<GShuffleVector>(MI);
  auto [Dst, Ty, First, SrcTy] = MI.getFirst2RegLLTs();
  B.setInstrAndDebugLoc(MI);
  if (Ty != SrcTy || !Ty.isFixedVector() ||
      (!clearLanes(Shuffle, B) && !moveLanes(Shuffle, B)))
    return false;
  MI.eraseFromParent();
  return true;
}

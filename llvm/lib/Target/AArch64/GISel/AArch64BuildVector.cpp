//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers G_BUILD_VECTOR to lane insertions.
///
//===----------------------------------------------------------------------===//

#include "AArch64BuildVector.h"
#include "MCTargetDesc/AArch64MCTargetDesc.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"

using namespace llvm;

namespace {
/// Lane \c Index of \c Vector.
struct LaneOrigin {
  Register Vector;
  unsigned Index = 0;
};

/// A vector to start from.
struct Base {
  enum { Undef, Window, Splat, Constant } Kind = Undef;
  /// The vector of a window, or the scalar of a splat.
  Register Reg;
  /// Where in its vector a window starts, which may be before the first lane.
  int Offset = 0;
  /// The lanes that need no insertion.
  SmallBitVector Covered;
  /// The instructions that it takes to get this vector.
  int Cost = 0;

  int getGain() const { return int(Covered.count()) - Cost; }
};
} // namespace

static LaneOrigin getOrigin(Register Lane, const MachineRegisterInfo &MRI) {
  auto [Def, Reg] = *getDefSrcRegIgnoringCopies(Lane, MRI);
  LaneOrigin Origin;
  if (auto *Unmerge = dyn_cast<GUnmerge>(Def)) {
    Origin = {Unmerge->getSourceReg(), MRI.getOneDef(Reg)->getOperandNo()};
  } else if (auto *Extract = dyn_cast<GExtractVectorElement>(Def)) {
    if (auto Index =
            getIConstantVRegValWithLookThrough(Extract->getIndexReg(), MRI))
      Origin = {Extract->getVectorReg(),
                unsigned(Index->Value.getLimitedValue(16))};
  }
  LLT Ty = MRI.getType(Origin.Vector);
  if (!Ty.isFixedVector() || Ty.getElementType() != MRI.getType(Lane) ||
      (Ty.getSizeInBits() != 64 && Ty.getSizeInBits() != 128))
    return {};
  return Origin;
}

static Base chooseBase(const GBuildVector &MI, const MachineRegisterInfo &MRI) {
  LLT Ty = MRI.getType(MI.getReg(0));
  int NumLanes = MI.getNumSources();
  SmallVector<LaneOrigin, 16> Origins;
  for (int I : seq(NumLanes))
    Origins.push_back(getOrigin(MI.getSourceReg(I), MRI));

  Base Best;
  Best.Covered.resize(NumLanes);
  auto Consider = [&](Base Candidate, function_ref<bool(int)> Covers) {
    for (int I : seq(NumLanes))
      Candidate.Covered.push_back(Covers(I));
    if (Candidate.getGain() > Best.getGain())
      Best = Candidate;
  };

  int HalfRegister = 64 / Ty.getScalarSizeInBits();
  for (int First : seq(NumLanes)) {
    Register Vector = Origins[First].Vector;
    int Offset = int(Origins[First].Index) - First;
    bool IsSameType = MRI.getType(Vector) == Ty;
    if (Vector && Offset % HalfRegister == 0 && (!Offset || !IsSameType))
      Consider({Base::Window, Vector, Offset, {}, Offset != 0}, [&](int I) {
        return Origins[I].Vector == Vector &&
               int(Origins[I].Index) == I + Offset;
      });

    Register Scalar = MI.getSourceReg(First);
    if (!getOpcodeDef<GImplicitDef>(Scalar, MRI))
      Consider({Base::Splat, Scalar, 0, {}, 1},
               [&](int I) { return MI.getSourceReg(I) == Scalar; });
  }
  Consider({Base::Constant, Register(), 0, {}, 2}, [&](int I) {
    return getAnyConstantVRegValWithLookThrough(MI.getSourceReg(I), MRI)
        .has_value();
  });
  return Best;
}

static Register buildBase(const GBuildVector &MI, const Base &From,
                          MachineIRBuilder &B) {
  LLT Ty = B.getMRI()->getType(MI.getReg(0));
  switch (From.Kind) {
  case Base::Undef:
    return B.buildUndef(Ty).getReg(0);
  case Base::Splat:
    return B.buildInstr(AArch64::G_DUP, {Ty}, {From.Reg}).getReg(0);
  case Base::Constant: {
    SmallVector<Register, 16> Lanes;
    for (unsigned I : seq(MI.getNumSources()))
      Lanes.push_back(
          MI.getSourceReg(From.Covered[I] ? I : From.Covered.find_first()));
    return B.buildBuildVector(Ty, Lanes).getReg(0);
  }
  case Base::Window:
    break;
  }

  LLT FromTy = B.getMRI()->getType(From.Reg);
  if (FromTy == Ty)
    return From.Reg;
  if (FromTy.getSizeInBits() > Ty.getSizeInBits())
    return B.buildUnmerge(Ty, From.Reg).getReg(From.Offset != 0);
  Register Other = From.Offset ? From.Reg : B.buildUndef(FromTy).getReg(0);
  return B.buildConcatVectors(Ty, {From.Reg, Other}).getReg(0);
}

void llvm::lowerBuildVectorToInserts(GBuildVector &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  LLT Ty = MRI.getType(MI.getReg(0));
  Base From = chooseBase(MI, MRI);
  Register Vector = buildBase(MI, From, B);
  for (unsigned I : seq(MI.getNumSources())) {
    Register Lane = MI.getSourceReg(I);
    if (!From.Covered[I] && !isa<GImplicitDef>(MRI.getVRegDef(Lane)))
      Vector = B.buildInsertVectorElement(Ty, Vector, Lane,
                                          B.buildConstant(LLT::scalar(64), I))
                   .getReg(0);
  }
  B.buildCopy(MI.getReg(0), Vector);
  MI.eraseFromParent();
}

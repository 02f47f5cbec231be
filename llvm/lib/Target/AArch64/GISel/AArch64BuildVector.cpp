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
#include "llvm/ADT/SetVector.h"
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

namespace {
/// A lane as \c Size bits of \c Vector from \c Offset on, extended.
struct Field {
  Register Vector;
  unsigned Offset = 0;
  unsigned Size = 0;
  bool IsZeroExtended = false;
};
} // namespace

static Field getField(Register Lane, const MachineRegisterInfo &MRI) {
  auto [Def, Reg] = *getDefSrcRegIgnoringCopies(Lane, MRI);
  unsigned Size = MRI.getType(Lane).getSizeInBits();
  if (isa<GTrunc, GZext, GAnyExt>(Def)) {
    Field Inner = getField(Def->getOperand(1).getReg(), MRI);
    // Undefined bits below the new zeros may be zeros too.
    Inner.IsZeroExtended |= isa<GZext>(Def);
    Inner.Size = std::min(Inner.Size, Size);
    return Inner;
  }
  if (LaneOrigin Origin = getOrigin(Lane, MRI); Origin.Vector)
    return {Origin.Vector, Origin.Index * Size, Size};
  // A vector of 32 bits is the low end of a register.
  const auto *Unmerge = dyn_cast<GUnmerge>(Def);
  if (Unmerge && Size * Unmerge->getNumDefs() == 32)
    return {Unmerge->getSourceReg(), MRI.getOneDef(Reg)->getOperandNo() * Size,
            Size};
  return {};
}

/// Put \p Vector in the low end of a register of type \p Ty.
static Register widen(MachineIRBuilder &B, LLT Ty, Register Vector) {
  auto TypeOf = [&](Register Reg) { return B.getMRI()->getType(Reg); };
  if (TypeOf(Vector).getSizeInBits() == 32) {
    LLT PairTy = LLT::fixed_vector(2, 32);
    const MachineInstr *Cast =
        getOpcodeDef(TargetOpcode::G_BITCAST, Vector, *B.getMRI());
    Register Word = Cast ? Cast->getOperand(1).getReg() : Vector;
    if (TypeOf(Word) != LLT::scalar(32))
      Word = B.buildBitcast(LLT::scalar(32), Word).getReg(0);
    Vector = B.buildInsertVectorElement(PairTy, B.buildUndef(PairTy), Word,
                                        B.buildConstant(LLT::scalar(64), 0))
                 .getReg(0);
  }
  if (TypeOf(Vector).getSizeInBits() < Ty.getSizeInBits()) {
    Vector = B.buildCast(Ty.divide(2), Vector).getReg(0);
    return B
        .buildConcatVectors(Ty, {Vector, B.buildUndef(Ty.divide(2)).getReg(0)})
        .getReg(0);
  }
  return B.buildCast(Ty, Vector).getReg(0);
}

/// Build \p MI as a shuffle, if its lanes are fields of at most two vectors.
static bool buildAsShuffle(GBuildVector &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  LLT Ty = MRI.getType(MI.getReg(0));
  unsigned LaneSize = Ty.getScalarSizeInBits(), Unit = LaneSize;
  unsigned Width = Ty.getSizeInBits();
  SmallVector<Field, 16> Fields;
  SmallSetVector<Register, 2> Sources;
  bool NeedsZeros = false;
  for (const MachineOperand &Lane : MI.uses()) {
    if (getOpcodeDef<GImplicitDef>(Lane.getReg(), MRI)) {
      Fields.emplace_back();
      continue;
    }
    const Field &F = Fields.emplace_back(getField(Lane.getReg(), MRI));
    LLT SrcTy = MRI.getType(F.Vector);
    if (!F.Vector || F.Size < 8 || SrcTy.isPointerVector() ||
        F.Offset >= SrcTy.getSizeInBits())
      return false;
    Sources.insert(F.Vector);
    Unit = std::min(Unit, F.Size);
    Width = std::max<unsigned>(Width, SrcTy.getSizeInBits());
    NeedsZeros |= F.IsZeroExtended && F.Size < LaneSize;
  }
  if (Sources.empty() || Sources.size() + NeedsZeros > 2 ||
      Ty.isPointerVector())
    return false;

  // Zeros are taken in the order in which a ZIP1 would.
  int NumUnits = Width / Unit;
  SmallVector<int, 16> Mask;
  for (auto [Lane, F] : enumerate(Fields))
    for (unsigned Bit = 0; Bit < LaneSize; Bit += Unit)
      Mask.push_back(Bit < F.Size       ? (F.Vector != Sources[0]) * NumUnits +
                                              (F.Offset + Bit) / Unit
                     : F.IsZeroExtended ? NumUnits + Lane
                                        : -1);
  Mask.resize(NumUnits, -1);

  LLT UnitsTy = LLT::fixed_vector(NumUnits, Unit);
  Register First = widen(B, UnitsTy, Sources[0]);
  Register Second = NeedsZeros ? B.buildConstant(UnitsTy, 0).getReg(0)
                    : Sources.size() == 2 ? widen(B, UnitsTy, Sources[1])
                                          : B.buildUndef(UnitsTy).getReg(0);
  Register Result =
      B.buildShuffleVector(UnitsTy, First, Second, Mask).getReg(0);
  if (Width > Ty.getSizeInBits())
    Result = B.buildUnmerge(UnitsTy.divide(2), Result).getReg(0);
  B.buildCast(MI.getReg(0), Result);
  return true;
}

void llvm::lowerBuildVectorToInserts(GBuildVector &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  LLT Ty = MRI.getType(MI.getReg(0));
  Base From = chooseBase(MI, MRI);
  auto NeedsInsert = [&](unsigned I) {
    return !From.Covered[I] &&
           !isa<GImplicitDef>(MRI.getVRegDef(MI.getSourceReg(I)));
  };
  // At worst, a shuffle is a table lookup and the two loads of its table.
  if (count_if(seq(MI.getNumSources()), NeedsInsert) + From.Cost >= 3 &&
      buildAsShuffle(MI, B)) {
    MI.eraseFromParent();
    return;
  }

  Register Vector = buildBase(MI, From, B);
  for (unsigned I : seq(MI.getNumSources())) {
    if (NeedsInsert(I))
      Vector = B.buildInsertVectorElement(Ty, Vector, MI.getSourceReg(I),
                                          B.buildConstant(LLT::scalar(64), I))
                   .getReg(0);
  }
  B.buildCopy(MI.getReg(0), Vector);
  MI.eraseFromParent();
}

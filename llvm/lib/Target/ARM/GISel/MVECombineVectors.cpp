//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Combines legal vector code, mostly to let loads widen and stores narrow.
///
//===----------------------------------------------------------------------===//

#include "ARMSubtarget.h"
#include "MVERewriter.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
class VectorCombiner : Rewriter {
public:
  using Rewriter::Rewriter;
  bool run();

private:
  Register getAddress(Register Base, unsigned Offset) {
    Register Address;
    B.materializeObjectPtrOffset(Address, Base, S32, Offset);
    return Address;
  }
  MachineInstr *getWideningLoad(Register Reg) const;

  bool foldExtension();
  bool splitSource();
  bool splitStore();
  bool shuffleOfConcat();
  bool extractFromSource();
  Register getNotSource(Register Reg) const;
  bool orPredicates();
};
} // namespace

/// Whether a widening load or a narrowing store can do \p Access in parts of
/// \p PartTy.
static bool canSplit(const GLoadStore &Access, LLT PartTy) {
  return Access.isSimple() && isRegisterVector(PartTy) &&
         PartTy.getNumElements() > 2 &&
         Access.getAlign() >= PartTy.getScalarSizeInBits() / 8;
}

MachineInstr *VectorCombiner::getWideningLoad(Register Reg) const {
  MachineInstr *Load = def(G_ZEXTLOAD, Reg);
  return Load ? Load : def(ARM::G_MASKED_ZEXTLOAD, Reg);
}

bool VectorCombiner::foldExtension() {
  MachineInstr *Load = getWideningLoad(reg(1));
  if (!Load)
    return false;
  unsigned Size =
      Load->memoperands().front()->getMemoryType().getScalarSizeInBits();
  if (MI.getOpcode() == G_AND)
    return constant(reg(2)) == maxUIntN(Size) && replace(reg(1));
  if (MI.getOperand(2).getImm() != Size || !MRI.hasOneNonDBGUse(reg(1)))
    return false;
  B.getObserver()->changingInstr(*Load);
  Load->setDesc(B.getTII().get(isa<GZExtLoad>(Load)
                                   ? unsigned(G_SEXTLOAD)
                                   : unsigned(ARM::G_MASKED_SEXTLOAD)));
  B.getObserver()->changedInstr(*Load);
  return replace(reg(1));
}

/// Make the parts of a vector directly, from what makes the whole.
bool VectorCombiner::splitSource() {
  unsigned NumParts = MI.getNumDefs();
  LLT PartTy = type(0);
  unsigned NumLanes = getNumLanes(PartTy);
  Register Source = reg(NumParts);
  MachineInstr *Def = MRI.getVRegDef(Source);
  if (isa<GTrunc>(Def) && MRI.hasOneNonDBGUse(Source))
    if (MachineInstr *Load = onlyDef(G_ZEXTLOAD, getReg(*Def, 1));
        Load && Load->memoperands().front()->getMemoryType() == typeOf(Source))
      Def = Load;

  if (auto *Build = dyn_cast<GBuildVector>(Def)) {
    SmallVector<Register, 16> Lanes;
    for (const MachineOperand &MO : Build->uses())
      Lanes.push_back(MO.getReg());
    for (unsigned I : seq(NumParts))
      buildFromParts(B, reg(I), ArrayRef(Lanes).slice(I * NumLanes, NumLanes));
    return erase();
  }

  // The even or the odd lanes are in place already, or one reversal away.
  if (auto *Shuffle = dyn_cast<GShuffleVector>(Def);
      Shuffle && NumLanes > 1 && MRI.hasOneNonDBGUse(Source)) {
    ArrayRef<int> Mask = Shuffle->getMask();
    if (NumLanes > 2 && any_of(seq<unsigned>(Mask.size()), [&](unsigned I) {
          return I % NumLanes && Mask[I] != Mask[I - 1] + int(NumParts);
        }))
      return false;
    for (unsigned I : seq(NumParts))
      B.buildShuffleVector(reg(I), Shuffle->getSrc1Reg(), Shuffle->getSrc2Reg(),
                           Mask.slice(I * NumLanes, NumLanes));
    return erase();
  }

  auto *Load = dyn_cast<GAnyLoad>(Def);
  if (!Load || Load->getMMO().getMemoryType() != typeOf(Source) ||
      !MRI.hasOneNonDBGUse(Source) || !canSplit(*Load, PartTy))
    return false;
  B.setInstrAndDebugLoc(*Load);
  for (unsigned I : seq(NumParts)) {
    unsigned Offset = I * PartTy.getSizeInBytes();
    B.buildLoad(
        reg(I), getAddress(Load->getPointerReg(), Offset),
        *B.getMF().getMachineMemOperand(&Load->getMMO(), Offset, PartTy));
  }
  return erase();
}

bool VectorCombiner::splitStore() {
  auto &Store = llvm::cast<GStore>(MI);
  MachineInstr *Concat = onlyDef(G_CONCAT_VECTORS, reg(0));
  if (!Concat || Store.getMMO().getMemoryType() != type(0))
    return false;
  LLT PartTy = typeOf(getReg(*Concat, 1));
  if (!canSplit(Store, PartTy))
    return false;
  for (auto [I, MO] : enumerate(Concat->uses())) {
    unsigned Offset = I * PartTy.getSizeInBytes();
    B.buildStore(
        MO.getReg(), getAddress(reg(1), Offset),
        *B.getMF().getMachineMemOperand(&Store.getMMO(), Offset, PartTy));
  }
  return erase();
}

bool VectorCombiner::shuffleOfConcat() {
  ArrayRef<int> Mask = MI.getOperand(3).getShuffleMask();
  MachineInstr *Concat = def(G_CONCAT_VECTORS, reg(1));
  int NumLanes = type(1).getNumElements();
  if (!Concat || Concat->getNumOperands() != 3 ||
      (reg(1) != reg(2) && *max_element(Mask) >= NumLanes))
    return false;
  SmallVector<int, 16> Reduced;
  for (int Lane : Mask)
    Reduced.push_back(Lane < 0 ? Lane : Lane % NumLanes);
  return replace(B.buildShuffleVector(type(0), getReg(*Concat, 1),
                                      getReg(*Concat, 2), Reduced));
}

bool VectorCombiner::extractFromSource() {
  int64_t Lane = *constant(reg(2));
  MachineInstr &Def = *MRI.getVRegDef(reg(1));
  if (isa<GBuildVector>(Def))
    return replace(getReg(Def, 1 + Lane));
  if (isa<GInsertVectorElement>(Def))
    return constant(getReg(Def, 3)) == Lane
               ? replace(getReg(Def, 2))
               : replace(G_EXTRACT_VECTOR_ELT, {getReg(Def, 1), reg(2)});
  return false;
}

Register VectorCombiner::getNotSource(Register Reg) const {
  MachineInstr *Xor = def(G_XOR, Reg);
  if (!Xor || !isPredicate(typeOf(Reg)))
    return Register();
  MachineInstr *Cast = def(ARM::G_PREDICATE_CAST, getReg(*Xor, 2));
  bool IsAllOnes = Cast ? constant(getReg(*Cast, 1)) == 0xffff
                        : constant(getReg(*Xor, 2)) == -1;
  return IsAllOnes ? getReg(*Xor, 1) : Register();
}

/// A predicated compare gives a conjunction, so a | b is better as ~(~a & ~b).
bool VectorCombiner::orPredicates() {
  if (!isPredicate(type(0)) || type(0).getNumElements() == 2)
    return false;
  auto IsFree = [&](Register Reg) {
    return getNotSource(Reg) || onlyDef(G_ICMP, Reg) || onlyDef(G_FCMP, Reg);
  };
  if (!IsFree(reg(1)) && !IsFree(reg(2)))
    return false;
  auto Invert = [&](Register Reg) {
    if (auto *Compare = dyn_cast<GAnyCmp>(MRI.getVRegDef(Reg));
        Compare && IsFree(Reg))
      return B
          .buildInstr(Compare->getOpcode(), {type(0)},
                      {CmpInst::getInversePredicate(Compare->getCond()),
                       Compare->getLHSReg(), Compare->getRHSReg()},
                      Compare->getFlags())
          .getReg(0);
    Register Source = getNotSource(Reg);
    return Source ? Source : B.buildNot(type(0), Reg).getReg(0);
  };
  Register LHS = Invert(reg(1));
  auto Both = B.buildAnd(type(0), LHS, Invert(reg(2)));
  return replace(B.buildNot(type(0), Both));
}

bool VectorCombiner::run() {
  switch (MI.getOpcode()) {
  case G_AND:
  case G_SEXT_INREG:
    return type(0).isVector() && foldExtension();
  case G_UNMERGE_VALUES:
    return type(MI.getNumDefs()).isVector() && splitSource();
  case G_OR:
    return orPredicates();
  case G_SELECT:
    return getNotSource(reg(1)) &&
           replace(G_SELECT, {getNotSource(reg(1)), reg(3), reg(2)});
  case G_STORE:
    return splitStore();
  case G_SHUFFLE_VECTOR:
    return shuffleOfConcat();
  case G_EXTRACT_VECTOR_ELT:
    return extractFromSource();
  default:
    return false;
  }
}

bool MVE::combineVectors(MachineInstr &MI, MachineIRBuilder &B,
                         GISelValueTracking &Tracking) {
  return VectorCombiner(MI, B, Tracking).run();
}

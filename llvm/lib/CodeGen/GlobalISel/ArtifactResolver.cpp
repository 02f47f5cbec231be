//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes the legalization artifacts that neither combine nor legalize.
///
//===----------------------------------------------------------------------===//

#include "ArtifactResolver.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/GlobalISel/CSEInfo.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/RegisterShapes.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

using namespace llvm;
using namespace TargetOpcode;

namespace {
/// Where a run of \c Size adjacent bits comes from.
struct BitRun {
  enum Origin {
    /// The bits of \c Reg from \c Offset on.
    Copied,
    /// Bit \c Offset of \c Reg, over and over.
    Repeated,
    Zero,
    Undef
  };
  Origin Kind;
  Register Reg;
  unsigned Offset;
  unsigned Size;
};

class ArtifactResolver {
public:
  ArtifactResolver(MachineIRBuilder &B, const LegalizerInfo &LI)
      : B(B), MRI(*B.getMRI()), LI(LI), Shapes(*LI.getRegisterShapes()) {}

  bool run(ArrayRef<MachineInstr *> Stuck);

private:
  LLT getWordOf(unsigned Opcode, LLT Ty) const;
  LLT getCarrier(LLT Ty) const;
  bool canBuildDirectly(LLT Ty) const;
  bool canBuild(LLT Ty) const {
    return canBuildDirectly(Ty) || getCarrier(Ty).isValid();
  }

  BitRun stepBack(const MachineOperand &Def, unsigned Offset) const;
  BitRun trace(Register Reg, unsigned Offset, unsigned MaxSize) const;
  std::optional<BitRun> readChunk(BitRun Run);
  Register buildInteger(LLT Ty, Register Reg, unsigned Offset);
  Register build(LLT Ty, Register Reg, unsigned Offset);

  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;
  const LegalizerInfo &LI;
  const RegisterShapes &Shapes;
  SmallSetVector<MachineInstr *, 16> Doomed;
  /// The unmerge or cast that each register was last read through.
  SmallDenseMap<Register, MachineInstr *> Opened;
};
} // namespace

bool llvm::onlyRearrangesBits(const MachineInstr &MI) {
  switch (MI.getOpcode()) {
  case G_TRUNC:
  case G_ZEXT:
  case G_SEXT:
  case G_ANYEXT:
  case G_BITCAST:
  case G_MERGE_VALUES:
  case G_UNMERGE_VALUES:
  case G_CONCAT_VECTORS:
  case G_BUILD_VECTOR:
  case G_BUILD_VECTOR_TRUNC:
  case G_EXTRACT:
  case G_INSERT:
  case G_ASSERT_SEXT:
  case G_ASSERT_ZEXT:
    return true;
  case COPY: {
    const MachineRegisterInfo &MRI = MI.getMF()->getRegInfo();
    auto [Dst, Src] = MI.getFirst2Regs();
    return MRI.getType(Dst).isValid() && MRI.getType(Dst) == MRI.getType(Src);
  }
  default:
    return false;
  }
}

/// The word that \p Opcode can legally merge the scalar \p Ty from or unmerge
/// it into.
LLT ArtifactResolver::getWordOf(unsigned Opcode, LLT Ty) const {
  for (unsigned Size : reverse(Shapes.ScalarSizes)) {
    LLT Word = LLT::scalar(Size);
    if (Ty.getSizeInBits() % Size == 0 &&
        (Opcode == G_MERGE_VALUES ? LI.isLegal({Opcode, {Ty, Word}})
                                  : LI.isLegal({Opcode, {Word, Ty}})))
      return Word;
  }
  return LLT();
}

/// One or more words that a legal bitcast turns into \p Ty.
LLT ArtifactResolver::getCarrier(LLT Ty) const {
  for (unsigned Size : Shapes.ScalarSizes) {
    if (Ty.getSizeInBits() % Size || Ty.isPointerOrPointerVector())
      continue;
    LLT Carrier = withLanes(LLT::scalar(Size), Ty.getSizeInBits() / Size);
    if (Carrier != Ty && LI.isLegal({G_BITCAST, {Ty, Carrier}}) &&
        canBuildDirectly(Carrier))
      return Carrier;
  }
  return LLT();
}

bool ArtifactResolver::canBuildDirectly(LLT Ty) const {
  if (Ty.isVector())
    return Ty.isFixedVector() && canBuildDirectly(Ty.getElementType()) &&
           LI.isLegalOrCustom({G_BUILD_VECTOR, {Ty, Ty.getElementType()}});
  return Ty.getSizeInBits() <= Shapes.getWordSize() ||
         getWordOf(G_MERGE_VALUES, LLT::scalar(Ty.getSizeInBits())).isValid();
}

/// The longest run from bit \p Offset of \p Def that one operand supplies.
BitRun ArtifactResolver::stepBack(const MachineOperand &Def,
                                  unsigned Offset) const {
  const MachineInstr &MI = *Def.getParent();
  LLT Ty = MRI.getType(Def.getReg());
  unsigned Size = Ty.getSizeInBits();
  Register Src = MI.getOperand(MI.getNumExplicitDefs()).getReg();

  switch (MI.getOpcode()) {
  case G_UNMERGE_VALUES:
    return {BitRun::Copied, Src, Def.getOperandNo() * Size + Offset,
            Size - Offset};
  case G_EXTRACT:
    return {BitRun::Copied, Src, unsigned(MI.getOperand(2).getImm()) + Offset,
            Size - Offset};
  case G_INSERT: {
    Register Field = MI.getOperand(2).getReg();
    unsigned Start = MI.getOperand(3).getImm();
    unsigned End = Start + MRI.getType(Field).getSizeInBits();
    if (Offset >= Start && Offset < End)
      return {BitRun::Copied, Field, Offset - Start, End - Offset};
    return {BitRun::Copied, Src, Offset,
            (Offset < Start ? Start : Size) - Offset};
  }
  case G_MERGE_VALUES:
  case G_CONCAT_VECTORS:
  case G_BUILD_VECTOR:
  case G_BUILD_VECTOR_TRUNC: {
    unsigned PartSize = Size / (MI.getNumOperands() - 1);
    return {BitRun::Copied, MI.getOperand(1 + Offset / PartSize).getReg(),
            Offset % PartSize, PartSize - Offset % PartSize};
  }
  case G_TRUNC:
  case G_ZEXT:
  case G_SEXT:
  case G_ANYEXT: {
    unsigned LaneSize = Ty.getScalarSizeInBits();
    unsigned SrcLaneSize = MRI.getType(Src).getScalarSizeInBits();
    unsigned SrcLane = Offset / LaneSize * SrcLaneSize;
    unsigned Bit = Offset % LaneSize;
    if (Bit < SrcLaneSize)
      return {BitRun::Copied, Src, SrcLane + Bit,
              std::min(LaneSize, SrcLaneSize) - Bit};
    BitRun::Origin Kind = MI.getOpcode() == G_SEXT   ? BitRun::Repeated
                          : MI.getOpcode() == G_ZEXT ? BitRun::Zero
                                                     : BitRun::Undef;
    return {Kind, Src, SrcLane + SrcLaneSize - 1, LaneSize - Bit};
  }
  default:
    return {BitRun::Copied, Src, Offset, Size - Offset};
  }
}

/// The first run, of up to \p MaxSize bits, from bit \p Offset of \p Reg.
BitRun ArtifactResolver::trace(Register Reg, unsigned Offset,
                               unsigned MaxSize) const {
  BitRun Run{BitRun::Copied, Reg, Offset, MaxSize};
  while (Run.Kind == BitRun::Copied || Run.Kind == BitRun::Repeated) {
    const MachineOperand &Def = *MRI.def_begin(Run.Reg);
    MachineInstr *MI = const_cast<MachineInstr *>(Def.getParent());
    BitRun Next{BitRun::Undef, Register(), 0, Run.Size};
    if (MI->getOpcode() != G_IMPLICIT_DEF) {
      LLT Ty = MRI.getType(Run.Reg);
      bool IsReadable = Ty.isByteSized() && canBuild(Ty) &&
                        (Ty.isVector() || isPowerOf2_64(Ty.getSizeInBits()) ||
                         Ty.getSizeInBits() > Shapes.getWordSize());
      if (!Doomed.contains(MI) && (IsReadable || !onlyRearrangesBits(*MI)))
        break;
      Next = stepBack(Def, Run.Offset);
    }
    if (Run.Kind == BitRun::Repeated) {
      // The copies of an undefined bit still have to be equal.
      Next.Kind = Next.Kind == BitRun::Undef    ? BitRun::Zero
                  : Next.Kind == BitRun::Copied ? BitRun::Repeated
                                                : Next.Kind;
      Next.Size = Run.Size;
    }
    Next.Size = std::min(Next.Size, Run.Size);
    Run = Next;
  }
  return Run;
}

/// Restate the start of \p Run in terms of an integer no wider than a word.
std::optional<BitRun> ArtifactResolver::readChunk(BitRun Run) {
  LLT Ty = MRI.getType(Run.Reg);
  if (Ty.isScalar() && Ty.getSizeInBits() <= Shapes.getWordSize()) {
    if (Run.Kind == BitRun::Copied)
      Run.Size = std::min<unsigned>(Run.Size, Ty.getSizeInBits() - Run.Offset);
    return Run;
  }

  LLT IndexTy = B.getMF().getSubtarget().getTargetLowering()->getVectorIdxLLT(
      B.getDataLayout());
  LLT EltTy = Ty.getScalarType();
  if (Ty.isPointer()) {
    Run.Reg =
        B.buildPtrToInt(LLT::scalar(Ty.getSizeInBits()), Run.Reg).getReg(0);
  } else if (Ty.isVector() &&
             LI.isLegalOrCustom({G_EXTRACT_VECTOR_ELT, {EltTy, Ty, IndexTy}})) {
    unsigned Lane = Run.Offset / EltTy.getSizeInBits();
    Run.Reg =
        B.buildExtractVectorElementConstant(EltTy, Run.Reg, Lane).getReg(0);
    Run.Offset %= EltTy.getSizeInBits();
  } else if (LLT Word = Ty.isScalar() ? getWordOf(G_UNMERGE_VALUES, Ty) : LLT();
             Word.isValid()) {
    MachineInstr *&Unmerge = Opened[Run.Reg];
    if (!Unmerge)
      Unmerge = B.buildUnmerge(Word, Run.Reg);
    Run.Reg = Unmerge->getOperand(Run.Offset / Word.getSizeInBits()).getReg();
    Run.Offset %= Word.getSizeInBits();
  } else if (LLT Carrier = getCarrier(Ty); Carrier.isValid()) {
    MachineInstr *&Cast = Opened[Run.Reg];
    if (!Cast)
      Cast = B.buildBitcast(Carrier, Run.Reg);
    Run.Reg = Cast->getOperand(0).getReg();
  } else {
    return std::nullopt;
  }
  return readChunk(Run);
}

Register ArtifactResolver::buildInteger(LLT Ty, Register Reg, unsigned Offset) {
  unsigned Size = Ty.getSizeInBits();
  SmallVector<BitRun, 4> Runs;
  for (unsigned Done = 0; Done < Size; Done += Runs.back().Size) {
    std::optional<BitRun> Run = trace(Reg, Offset + Done, Size - Done);
    if (Run->Kind == BitRun::Copied || Run->Kind == BitRun::Repeated)
      Run = readChunk(*Run);
    if (!Run)
      return Register();
    Runs.push_back(*Run);
  }
  while (!Runs.empty() && Runs.back().Kind == BitRun::Undef)
    Runs.pop_back();
  if (Runs.empty())
    return B.buildUndef(Ty).getReg(0);

  auto Resize = [&](LLT NewTy, Register Value) {
    return MRI.getType(Value) == NewTy
               ? Value
               : B.buildAnyExtOrTrunc(NewTy, Value).getReg(0);
  };
  if (Runs.size() == 1 && Runs[0].Kind == BitRun::Copied && !Runs[0].Offset &&
      MRI.getType(Runs[0].Reg).getSizeInBits() >= Size)
    return Resize(Ty, Runs[0].Reg);

  auto Shift = [&](unsigned Opcode, Register Value, unsigned Amount) {
    LLT ValueTy = MRI.getType(Value);
    if (!Amount)
      return Value;
    auto AmountReg = B.buildConstant(ValueTy, Amount);
    return B.buildInstr(Opcode, {ValueTy}, {Value, AmountReg}).getReg(0);
  };
  LLT WorkTy = Shapes.getContainer(Size);
  unsigned WorkSize = WorkTy.getSizeInBits();
  Register Result;
  unsigned Position = 0;
  for (const BitRun &Run : Runs) {
    unsigned Start = std::exchange(Position, Position + Run.Size);
    if (Run.Kind == BitRun::Zero || Run.Kind == BitRun::Undef)
      continue;
    LLT ChunkTy = Shapes.getContainer(MRI.getType(Run.Reg).getSizeInBits());
    Register Field =
        Resize(WorkTy, Shift(G_LSHR, Resize(ChunkTy, Run.Reg), Run.Offset));
    if (Run.Kind == BitRun::Repeated)
      Field = Shift(G_ASHR, Shift(G_SHL, Field, WorkSize - 1), WorkSize - 1);
    if (&Run != &Runs.back())
      Field = B.buildZExtInReg(WorkTy, Field, Run.Size).getReg(0);
    Field = Shift(G_SHL, Field, Start);
    Result = Result ? B.buildOr(WorkTy, Result, Field).getReg(0) : Field;
  }
  return Result ? Resize(Ty, Result) : B.buildConstant(Ty, 0).getReg(0);
}

/// Build a \p Ty out of the bits of \p Reg from \p Offset on.
Register ArtifactResolver::build(LLT Ty, Register Reg, unsigned Offset) {
  unsigned Size = Ty.getSizeInBits();
  BitRun First = trace(Reg, Offset, Size);
  if (First.Kind == BitRun::Copied && First.Size == Size && !First.Offset &&
      MRI.getType(First.Reg) == Ty)
    return First.Reg;

  if (Ty.isPointer() || !canBuildDirectly(Ty)) {
    Register Bits =
        build(Ty.isPointer() ? LLT::scalar(Size) : getCarrier(Ty), Reg, Offset);
    return Bits ? B.buildCast(Ty, Bits).getReg(0) : Register();
  }
  if (Ty.isScalar() && Size <= Shapes.getWordSize())
    return buildInteger(Ty, Reg, Offset);

  LLT PartTy =
      Ty.isVector() ? Ty.getElementType() : getWordOf(G_MERGE_VALUES, Ty);
  SmallVector<Register, 16> Parts;
  for (unsigned Done = 0; Done < Size; Done += PartTy.getSizeInBits())
    if (!Parts.emplace_back(build(PartTy, Reg, Offset + Done)))
      return Register();
  return buildFromParts(B, Ty, Parts);
}

bool ArtifactResolver::run(ArrayRef<MachineInstr *> Stuck) {
  // A value that fits no register can only go away together with its users.
  Doomed.insert_range(Stuck);
  for (unsigned I = 0; I < Doomed.size(); ++I) {
    for (const MachineOperand &MO : Doomed[I]->explicit_operands())
      if (MO.isReg() && MRI.getType(MO.getReg()).isScalableVector())
        return false;
    if (canBuild(MRI.getType(Doomed[I]->getOperand(0).getReg())))
      continue;
    for (const MachineOperand &Def : Doomed[I]->defs()) {
      for (MachineInstr &User : MRI.use_nodbg_instructions(Def.getReg())) {
        if (!onlyRearrangesBits(User))
          return false;
        Doomed.insert(&User);
      }
    }
  }

  // CSE must not answer with an instruction that is about to go.
  if (GISelCSEInfo *CSEInfo = B.getCSEInfo())
    for (MachineInstr *MI : Doomed)
      CSEInfo->erasingInstr(*MI);

  SmallVector<std::pair<MachineOperand *, Register>> Rebuilt;
  for (MachineInstr *MI : Doomed) {
    B.setInstrAndDebugLoc(*MI);
    Opened.clear();
    for (MachineOperand &Def : MI->defs()) {
      if (all_of(MRI.use_nodbg_instructions(Def.getReg()),
                 [&](MachineInstr &User) { return Doomed.contains(&User); }))
        continue;
      Register Value = build(MRI.getType(Def.getReg()), Def.getReg(), 0);
      if (!Value)
        return false;
      Rebuilt.emplace_back(&Def, Value);
    }
  }

  for (auto [Def, Value] : Rebuilt) {
    B.setInstrAndDebugLoc(*Def->getParent());
    B.buildCopy(Def->getReg(), Value);
  }
  SmallVector<Register> Defs, Sources;
  for (MachineInstr *MI : Doomed) {
    for (const MachineOperand &MO : MI->operands())
      if (MO.isReg())
        (MO.isDef() ? Defs : Sources).push_back(MO.getReg());
    MI->eraseFromParent();
  }
  for (Register Def : Defs)
    if (MRI.def_empty(Def))
      MRI.markUsesInDebugValueAsUndef(Def);
  for (Register Source : Sources)
    if (MachineInstr *Def = MRI.getVRegDef(Source);
        Def && isTriviallyDead(*Def, MRI))
      eraseInstr(*Def, MRI);
  return true;
}

bool llvm::resolveArtifacts(ArrayRef<MachineInstr *> Stuck, MachineIRBuilder &B,
                            const LegalizerInfo &LI) {
  return ArtifactResolver(B, LI).run(Stuck);
}

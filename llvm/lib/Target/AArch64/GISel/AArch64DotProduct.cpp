//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Sums bytes, and products of bytes, with UDOT, SDOT and USDOT.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64Subtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"

using namespace llvm;
using namespace TargetOpcode;

namespace {
/// A vector before its extension.
struct Narrow {
  Register Reg;
  bool IsSigned;
};
} // namespace

static std::optional<Narrow> getNarrow(Register Reg, unsigned Size,
                                       const MachineRegisterInfo &MRI) {
  const MachineInstr *Def = getDefIgnoringCopies(Reg, MRI);
  if (!isa<GZext, GSext>(Def))
    return std::nullopt;
  Register Src = Def->getOperand(1).getReg();
  if (MRI.getType(Src).getScalarSizeInBits() != Size)
    return std::nullopt;
  return Narrow{Src, isa<GSext>(Def)};
}

/// The one or two vectors of bytes whose product \p Reg is, or none.
static SmallVector<Narrow, 2> getFactors(Register Reg,
                                         const MachineRegisterInfo &MRI) {
  if (std::optional<Narrow> Bytes = getNarrow(Reg, 8, MRI))
    return {*Bytes};
  std::optional<Narrow> Halves = getNarrow(Reg, 16, MRI);
  const MachineInstr *Mul =
      getOpcodeDef(G_MUL, Halves ? Halves->Reg : Reg, MRI);
  if (!Mul || !MRI.hasOneNonDBGUse(Reg))
    return {};
  std::optional<Narrow> X = getNarrow(Mul->getOperand(1).getReg(), 8, MRI);
  std::optional<Narrow> Y = getNarrow(Mul->getOperand(2).getReg(), 8, MRI);
  // A product of bytes fits in a halfword, which is signed if either one is.
  if (!X || !Y || (Halves && Halves->IsSigned != (X->IsSigned || Y->IsSigned)))
    return {};
  // USDOT takes the unsigned one first.
  if (X->IsSigned && !Y->IsSigned)
    std::swap(X, Y);
  return {*X, *Y};
}

/// A vector of \p Ty with \p Value in the first \p NumLanes, and then zeros.
static Register buildPrefix(MachineIRBuilder &B, LLT Ty, unsigned NumLanes,
                            uint8_t Value) {
  SmallVector<APInt, 16> Lanes(NumLanes, APInt(8, Value));
  Lanes.resize(Ty.getNumElements(), APInt::getZero(8));
  return B.buildBuildVectorConstant(Ty, Lanes).getReg(0);
}

bool AArch64GISel::formDotProduct(MachineInstr &MI, MachineIRBuilder &B) {
  const auto &ST = B.getMF().getSubtarget<AArch64Subtarget>();
  const MachineRegisterInfo &MRI = *B.getMRI();
  auto [Dst, Ty, Src, SrcTy] = MI.getFirst2RegLLTs();
  if (!ST.hasDotProd() || !ST.isNeonAvailable() || Ty != LLT::scalar(32) ||
      !SrcTy.isFixedVector() || SrcTy.getElementType() != Ty ||
      SrcTy.getNumElements() <= 4)
    return false;
  SmallVector<Narrow, 2> Factors = getFactors(Src, MRI);
  if (Factors.empty())
    return false;
  unsigned Opcode = Factors.front().IsSigned  ? AArch64::G_SDOT
                    : Factors.back().IsSigned ? AArch64::G_USDOT
                                              : AArch64::G_UDOT;
  if (Opcode == AArch64::G_USDOT && !ST.hasMatMulInt8())
    return false;

  B.setInstrAndDebugLoc(MI);
  LLT PartTy = LLT::fixed_vector(SrcTy.getNumElements() <= 8 ? 8 : 16, 8);
  unsigned PartLanes = PartTy.getNumElements();
  LLT SumTy = LLT::fixed_vector(PartLanes / 4, Ty);
  auto Pad = [&](Register Part, bool WithZeros) -> Register {
    LLT RaggedTy = MRI.getType(Part);
    unsigned NumLanes = getNumLanes(RaggedTy);
    if (NumLanes == PartLanes)
      return Part;
    if (NumLanes == 8)
      return B
          .buildConcatVectors(PartTy,
                              {Part, B.buildConstant(RaggedTy, 0).getReg(0)})
          .getReg(0);
    auto Padded = B.buildPadVectorWithUndefElements(PartTy, Part);
    if (WithZeros)
      Padded =
          B.buildAnd(PartTy, Padded, buildPrefix(B, PartTy, NumLanes, 0xff));
    return Padded.getReg(0);
  };
  auto Firsts = buildRaggedParts(B, Factors.front().Reg, PartLanes);
  SmallVector<Register, 8> Seconds;
  if (Factors.size() == 2)
    Seconds = buildRaggedParts(B, Factors.back().Reg, PartLanes);
  auto Sum = B.buildConstant(SumTy, 0);
  for (auto [Idx, First] : enumerate(Firsts)) {
    // The second factor is zero where the first is padded.
    Register Second =
        Seconds.empty()
            ? buildPrefix(B, PartTy, getNumLanes(MRI.getType(First)), 1)
            : Pad(Seconds[Idx], /*WithZeros=*/true);
    Sum = B.buildInstr(Opcode, {SumTy},
                       {Sum, Pad(First, /*WithZeros=*/false), Second});
  }
  B.buildVecReduceAdd(Dst, Sum);
  MI.eraseFromParent();
  return true;
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Each byte of a word is traced back to a byte of some register, or to zero.
/// If at most two registers turn up, one permute picks all four.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUPermuteCombine.h"
#include "AMDGPURegisterBankInfo.h"
#include "GCNSubtarget.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"

using namespace llvm;

namespace {
/// Byte Index of Reg or, with no register, zero.
struct Byte {
  Register Reg;
  unsigned Index = 0;
  bool IsUndefined = false;
};

class ByteTracer {
  const MachineRegisterInfo &MRI;

  std::optional<Byte> traceThrough(const MachineInstr &MI, unsigned Index,
                                   unsigned Depth);

public:
  /// The instructions passed on the way that a permute would make dead.
  SmallPtrSet<const MachineInstr *, 8> Bypassed;

  explicit ByteTracer(const MachineRegisterInfo &MRI) : MRI(MRI) {}

  Byte trace(Register Reg, unsigned Index, unsigned Depth = 0);
};
} // namespace

std::optional<Byte> ByteTracer::traceThrough(const MachineInstr &MI,
                                             unsigned Index, unsigned Depth) {
  auto Source = [&](unsigned I) { return MI.getOperand(I).getReg(); };
  auto NumBytes = [&](unsigned I) {
    return MRI.getType(Source(I)).getSizeInBits() / 8;
  };
  // A constant operand that counts whole bytes.
  auto Count = [&](unsigned I) -> std::optional<unsigned> {
    auto Bits = getIConstantVRegValWithLookThrough(Source(I), MRI);
    if (!Bits || Bits->Value.ugt(64) || Bits->Value.urem(8))
      return std::nullopt;
    return Bits->Value.getZExtValue() / 8;
  };
  auto Trace = [&](unsigned I, unsigned From) {
    return From < NumBytes(I) ? trace(Source(I), From, Depth + 1) : Byte();
  };

  unsigned Opcode = MI.getOpcode();
  if (Opcode == AMDGPU::G_IMPLICIT_DEF)
    return Byte{Register(), 0, /*IsUndefined=*/true};
  if (Opcode == AMDGPU::G_BUILD_VECTOR && NumBytes(0) == 4 && NumBytes(1) == 2)
    return Trace(1 + Index / 2, Index % 2);
  if (is_contained({AMDGPU::COPY, AMDGPU::G_BITCAST}, Opcode) &&
      Source(1).isVirtual() && !MI.getNumImplicitOperands() &&
      NumBytes(1) == NumBytes(0) && NumBytes(0) <= 4)
    return Trace(1, Index);
  if (MRI.getType(Source(0)).isVector())
    return std::nullopt;

  switch (Opcode) {
  case AMDGPU::G_TRUNC:
  case AMDGPU::G_ZEXT:
  case AMDGPU::G_ANYEXT:
    if (NumBytes(1) >= 2 && NumBytes(1) <= 8)
      return Trace(1, Index);
    break;
  case AMDGPU::G_SHL:
    if (std::optional<unsigned> Shift = Count(2))
      return Index < *Shift ? Byte() : Trace(1, Index - *Shift);
    break;
  case AMDGPU::G_LSHR:
    if (std::optional<unsigned> Shift = Count(2))
      return Trace(1, Index + *Shift);
    break;
  case AMDGPU::G_UBFX:
    if (std::optional<unsigned> Shift = Count(2), Width = Count(3);
        Shift && Width)
      return Index < *Width ? Trace(1, Index + *Shift) : Byte();
    break;
  case AMDGPU::G_AND:
    if (auto Mask = getIConstantVRegValWithLookThrough(Source(2), MRI)) {
      APInt Bits = Mask->Value.extractBits(8, 8 * Index);
      if (Bits.isZero() || Bits.isAllOnes())
        return Bits.isZero() ? Byte() : Trace(1, Index);
    }
    break;
  case AMDGPU::G_OR: {
    Byte Left = Trace(1, Index), Right = Trace(2, Index);
    if (!Left.Reg && !Right.Reg)
      return Byte();
    if (!Left.Reg || !Right.Reg)
      return Left.Reg ? Left : Right;
    break;
  }
  case AMDGPU::G_ZEXTLOAD:
    if (Index >= (*MI.memoperands_begin())->getSize().getValue())
      return Byte();
    break;
  }
  return std::nullopt;
}

Byte ByteTracer::trace(Register Reg, unsigned Index, unsigned Depth) {
  constexpr unsigned MaxDepth = 10;
  const MachineInstr &MI = *MRI.getVRegDef(Reg);
  std::optional<Byte> Found =
      Depth < MaxDepth ? traceThrough(MI, Index, Depth) : std::nullopt;
  // Only the low word of a wider register is at hand.
  if (!Found || Found->Index >= 4)
    return {Reg, Index};
  if ((!Depth || MRI.hasOneNonDBGUse(Reg)) &&
      !is_contained({AMDGPU::COPY, AMDGPU::G_BITCAST, AMDGPU::G_TRUNC,
                     AMDGPU::G_ANYEXT, AMDGPU::G_IMPLICIT_DEF,
                     AMDGPU::G_ZEXTLOAD},
                    MI.getOpcode()))
    Bypassed.insert(&MI);
  return *Found;
}

/// A word whose defined bytes are all in their place in another is that one.
static bool combineIdentity(MachineInstr &MI, MachineIRBuilder &B) {
  const MachineRegisterInfo &MRI = *B.getMRI();
  Register Dst = MI.getOperand(0).getReg();
  ByteTracer Tracer(MRI);
  Register Src;
  for (unsigned I : seq(4)) {
    Byte From = Tracer.trace(Dst, I);
    if (From.IsUndefined)
      continue;
    if (!From.Reg || From.Index != I || (Src && Src != From.Reg))
      return false;
    Src = From.Reg;
  }
  if (!Src || Src == Dst)
    return false;
  LLT SrcTy = MRI.getType(Src);
  bool IsWider = SrcTy == LLT::scalar(64) && MRI.getType(Dst).isScalar();
  if ((SrcTy.getSizeInBits() != 32 && !IsWider) || SrcTy.isPointer() ||
      MRI.getRegBankOrNull(Src) != MRI.getRegBankOrNull(Dst))
    return false;
  B.setInstrAndDebugLoc(MI);
  if (IsWider)
    B.buildTrunc(Dst, Src);
  else
    B.buildCast(Dst, Src);
  MI.eraseFromParent();
  return true;
}

bool AMDGPU::combinePermute(MachineInstr &MI, MachineIRBuilder &B) {
  MachineRegisterInfo &MRI = *B.getMRI();
  const auto &ST = B.getMF().getSubtarget<GCNSubtarget>();
  Register Dst = MI.getOperand(0).getReg();
  const RegisterBank *Bank = MRI.getRegBankOrNull(Dst);
  if (!Bank || MRI.getType(Dst).getSizeInBits() != 32)
    return false;
  if (combineIdentity(MI, B))
    return true;
  // A pair of halves has patterns that do better, so selection sees to it.
  if (ST.getGeneration() < AMDGPUSubtarget::VOLCANIC_ISLANDS ||
      Bank->getID() != VGPRRegBankID || MI.getOpcode() != G_OR)
    return false;

  constexpr unsigned SelectZero = 0x0c;
  ByteTracer Tracer(MRI);
  SmallVector<Register, 2> Sources;
  uint32_t Selector = 0;
  for (unsigned I : seq(4)) {
    Byte From = Tracer.trace(Dst, I);
    if (From.Reg && !is_contained(Sources, From.Reg))
      Sources.push_back(From.Reg);
    if (From.Reg == Dst || Sources.size() > 2)
      return false;
    unsigned Pick =
        From.Reg ? 4 * (From.Reg != Sources[0]) + From.Index : SelectZero;
    Selector |= Pick << 8 * I;
  }
  // Two operations make one instruction already. Where the selector takes a
  // move of its own, SDWA makes byte selection free as well.
  if (Tracer.Bypassed.size() < (ST.hasVOP3Literal() ? 3 : 5) ||
      Sources.empty() || any_of(Sources, [&](Register Reg) {
        return MRI.getType(Reg).isPointer() ||
               getAnyConstantVRegValWithLookThrough(Reg, MRI);
      }))
    return false;
  // A load can write half of a register.
  if (ST.d16PreservesUnusedBits() &&
      any_of(Sources,
             [&](Register Reg) { return getOpcodeDef<GAnyLoad>(Reg, MRI); }) &&
      any_of(MRI.use_nodbg_instructions(Dst), [](const MachineInstr &Use) {
        return Use.getOpcode() == G_BITCAST;
      }))
    return false;

  B.setInstrAndDebugLoc(MI);
  MachineRegisterInfo::VRegAttrs Word = {Bank, LLT::scalar(32)};
  for (Register &Src : Sources) {
    LLT Ty = MRI.getType(Src);
    if (MRI.getRegBankOrNull(Src) != Bank)
      Src = B.buildCopy({Bank, Ty}, Src).getReg(0);
    if (Ty != Word.Ty)
      Src = (Ty.isVector() ? B.buildBitcast(Word, Src)
                           : B.buildAnyExtOrTrunc(Word, Src))
                .getReg(0);
  }
  const RegisterBank &Scalar = ST.getRegBankInfo()->getRegBank(SGPRRegBankID);
  auto Picks = B.buildConstant({&Scalar, Word.Ty}, APInt(32, Selector));
  auto Permute = B.buildIntrinsic(Intrinsic::amdgcn_perm, {DstOp(Word)})
                     .addUse(Sources.back())
                     .addUse(Sources.front())
                     .addUse(Picks.getReg(0));
  B.buildCast(Dst, Permute);
  MI.eraseFromParent();
  return true;
}

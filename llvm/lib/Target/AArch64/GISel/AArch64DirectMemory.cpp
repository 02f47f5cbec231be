//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Direct selection of addresses, loads, stores and short copies of memory.
///
//===----------------------------------------------------------------------===//

#include "AArch64DirectSelector.h"
#include "MCTargetDesc/AArch64AddressingModes.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace AArch64;

/// One access in each addressing mode.
struct AArch64DirectSelector::MemoryOpcodes {
  unsigned Scaled, Unscaled, IndexX, IndexW;
  /// Of the result of a load.
  const TargetRegisterClass *RC;

  static const MemoryOpcodes &getLoad(uint64_t Size, bool IsFloat);
  static const MemoryOpcodes &getSignedLoad(uint64_t Size, bool Is64);
  static const MemoryOpcodes &getStore(uint64_t Size, bool IsFloat);
};

using MemoryOpcodes = AArch64DirectSelector::MemoryOpcodes;

const MemoryOpcodes &MemoryOpcodes::getLoad(uint64_t Size, bool IsFloat) {
  static constexpr MemoryOpcodes Integer[] = {
      {LDRBBui, LDURBBi, LDRBBroX, LDRBBroW, &GPR32commonRegClass},
      {LDRHHui, LDURHHi, LDRHHroX, LDRHHroW, &GPR32commonRegClass},
      {LDRWui, LDURWi, LDRWroX, LDRWroW, &GPR32commonRegClass},
      {LDRXui, LDURXi, LDRXroX, LDRXroW, &GPR64commonRegClass}};
  static constexpr MemoryOpcodes Float[] = {
      {LDRSui, LDURSi, LDRSroX, LDRSroW, &FPR32RegClass},
      {LDRDui, LDURDi, LDRDroX, LDRDroW, &FPR64RegClass},
      {LDRQui, LDURQi, LDRQroX, LDRQroW, &FPR128RegClass}};
  return IsFloat ? Float[Log2_64(Size / 4)] : Integer[Log2_64(Size)];
}

const MemoryOpcodes &MemoryOpcodes::getSignedLoad(uint64_t Size, bool Is64) {
  static constexpr MemoryOpcodes To32[] = {
      {LDRSBWui, LDURSBWi, LDRSBWroX, LDRSBWroW, &GPR32commonRegClass},
      {LDRSHWui, LDURSHWi, LDRSHWroX, LDRSHWroW, &GPR32commonRegClass}};
  static constexpr MemoryOpcodes To64[] = {
      {LDRSBXui, LDURSBXi, LDRSBXroX, LDRSBXroW, &GPR64commonRegClass},
      {LDRSHXui, LDURSHXi, LDRSHXroX, LDRSHXroW, &GPR64commonRegClass},
      {LDRSWui, LDURSWi, LDRSWroX, LDRSWroW, &GPR64commonRegClass}};
  return Is64 ? To64[Log2_64(Size)] : To32[Log2_64(Size)];
}

const MemoryOpcodes &MemoryOpcodes::getStore(uint64_t Size, bool IsFloat) {
  static constexpr MemoryOpcodes Integer[] = {
      {STRBBui, STURBBi, STRBBroX, STRBBroW, nullptr},
      {STRHHui, STURHHi, STRHHroX, STRHHroW, nullptr},
      {STRWui, STURWi, STRWroX, STRWroW, nullptr},
      {STRXui, STURXi, STRXroX, STRXroW, nullptr}};
  static constexpr MemoryOpcodes Float[] = {
      {STRSui, STURSi, STRSroX, STRSroW, nullptr},
      {STRDui, STURDi, STRDroX, STRDroW, nullptr},
      {STRQui, STURQi, STRQroX, STRQroW, nullptr}};
  return IsFloat ? Float[Log2_64(Size / 4)] : Integer[Log2_64(Size)];
}

/// Whether \p V is a constant expression that getAddress() takes apart.
bool AArch64DirectSelector::isConstantOffset(const Value &V) const {
  const auto *GEP = isa<ConstantExpr>(V) ? dyn_cast<GEPOperator>(&V) : nullptr;
  return GEP && !GEP->getSourceElementType()->isScalableTy() &&
         all_of(GEP->indices(), [this](const Value *Index) {
           return isa<ConstantInt>(Index) && getScalar(*Index);
         });
}

/// The parts of \p Pointer, or of \p GEP if that is being selected.
AArch64DirectSelector::Address
AArch64DirectSelector::getAddress(const Value &Pointer, const User *GEP) {
  Address A;
  SmallVector<std::pair<const Value *, uint64_t>, 2> Terms;
  for (const Value *V = &Pointer;;
       V = std::exchange(GEP, nullptr)->getOperand(0)) {
    if (!GEP) {
      if ((A.FrameIndex = getFrameIndex(*V)))
        break;
      if ((A.Global = dyn_cast<GlobalValue>(V)))
        break;
      if (!getPostponed<GetElementPtrInst>(*V) && !isConstantOffset(*V)) {
        A.Base = getReg(*V);
        break;
      }
      GEP = cast<User>(V);
    }
    for (auto It = gep_type_begin(GEP), End = gep_type_end(GEP); It != End;
         ++It) {
      const auto *C = dyn_cast<ConstantInt>(It.getOperand());
      if (C && C->isZero())
        continue;
      if (StructType *Struct = It.getStructTypeOrNull())
        A.Offset +=
            DL->getStructLayout(Struct)->getElementOffset(C->getZExtValue());
      else if (uint64_t Stride = It.getSequentialElementStride(*DL); C)
        A.Offset += C->getSExtValue() * Stride;
      else if (Stride)
        Terms.emplace_back(It.getOperand(), Stride);
    }
  }

  // An addressing mode has room for one index.
  for (auto [Index, Scale] : Terms) {
    if (A.Index)
      A = {emitAddress(A), std::nullopt};
    A.Index = Index;
    A.Scale = Scale;
  }
  return A;
}

Register AArch64DirectSelector::emitAddress(Address A) {
  if (A.FrameIndex) {
    uint64_t Folded = isUInt<12>(A.Offset) ? A.Offset : 0;
    A.Offset -= Folded;
    A.Base = build(ADDXri, I64.getClass())
                 .addFrameIndex(*A.FrameIndex)
                 .addImm(Folded)
                 .addImm(0)
                 .getReg(0);
  } else if (A.Global) {
    A.Base = isNear(*A.Global, A.Offset)
                 ? emitNear(*A.Global, std::exchange(A.Offset, 0))
                 : getReg(*A.Global);
  }
  Register Sum = emitAddImmediate(A.Base, A.Offset, I64);
  return A.Index ? emitScaledAdd(Sum, *A.Index, A.Scale) : Sum;
}

/// The 32-bit value that \p Index extends, if any, and whether it is signed.
std::pair<const Value *, bool>
AArch64DirectSelector::getNarrowIndex(const Value &Index) const {
  if (const auto *Extension = getPostponed<CastInst>(Index))
    return {Extension->getOperand(0), isa<SExtInst>(Extension)};
  return {Index.getType()->isIntegerTy(32) ? &Index : nullptr, true};
}

Register AArch64DirectSelector::emitScaledAdd(Register Base, const Value &Index,
                                              uint64_t Scale) {
  auto [Narrow, IsSigned] = getNarrowIndex(Index);
  unsigned Shift = Log2_64(Scale);
  if (Narrow && isPowerOf2_64(Scale) && Shift <= 4) {
    Register Reg = getReg(*Narrow);
    return build(ADDXrx, I64.getClass())
        .addUse(Base)
        .addUse(Reg)
        .addImm(AArch64_AM::getArithExtendImm(
            IsSigned ? AArch64_AM::SXTW : AArch64_AM::UXTW, Shift))
        .getReg(0);
  }

  bool IsLong = Narrow && !isPowerOf2_64(Scale) && isUInt<31>(Scale);
  Register Reg =
      IsLong ? getReg(*Narrow) : getExtended(Index, /*IsSigned=*/true, I64).Reg;
  if (isPowerOf2_64(Scale))
    return build(ADDXrs, I64.getClass())
        .addUse(Base)
        .addUse(Reg)
        .addImm(AArch64_AM::getShifterImm(AArch64_AM::LSL, Shift))
        .getReg(0);
  Register Factor = emitInteger(Scale, IsLong ? I32 : I64);
  return build(IsLong ? (IsSigned ? SMADDLrrr : UMADDLrrr) : MADDXrrr,
               I64.getClass())
      .addUse(Reg)
      .addUse(Factor)
      .addUse(Base)
      .getReg(0);
}

/// Store \p Stored, or else load. \return the register that is transferred.
Register AArch64DirectSelector::emitAccess(const MemoryOpcodes &Opcodes,
                                           Register Stored, Address A,
                                           MachineMemOperand *MMO) {
  uint64_t Size = MMO->getMemoryType().getSizeInBytes();
  auto Build = [&](unsigned Opcode) {
    auto MI =
        Stored ? build(Opcode).addUse(Stored) : build(Opcode, *Opcodes.RC);
    return MI.addMemOperand(MMO);
  };

  if (A.Index && (A.Scale == 1 || A.Scale == Size)) {
    const Value &Index = *std::exchange(A.Index, nullptr);
    Register Base = emitAddress(A);
    auto [Narrow, IsSigned] = getNarrowIndex(Index);
    Register Reg = Narrow ? getReg(*Narrow)
                          : getExtended(Index, /*IsSigned=*/true, I64).Reg;
    return Build(Narrow ? Opcodes.IndexW : Opcodes.IndexX)
        .addUse(Base)
        .addUse(Reg)
        .addImm(Narrow && IsSigned)
        .addImm(A.Scale != 1)
        .getReg(0);
  }

  // The low bits of an address are scaled too, so it has to be aligned.
  if (A.Global && !A.Index && isNear(*A.Global, A.Offset) &&
      commonAlignment(A.Global->getPointerAlignment(*DL), A.Offset) >= Size) {
    Register Page =
        build(ADRP, I64.getClass())
            .addGlobalAddress(A.Global, A.Offset, AArch64II::MO_PAGE)
            .getReg(0);
    return Build(Opcodes.Scaled)
        .addUse(Page)
        .addGlobalAddress(A.Global, A.Offset,
                          AArch64II::MO_PAGEOFF | AArch64II::MO_NC)
        .getReg(0);
  }

  bool IsScaled = A.Offset % Size == 0 && isUInt<12>(A.Offset / Size);
  bool IsUnscaled = !IsScaled && isInt<9>(A.Offset);
  uint64_t Offset = IsScaled || IsUnscaled ? std::exchange(A.Offset, 0) : 0;
  MachineOperand Base =
      A.FrameIndex && !A.Index && !A.Offset
          ? MachineOperand::CreateFI(*A.FrameIndex)
          : MachineOperand::CreateReg(emitAddress(A), /*isDef=*/false);
  return Build(IsUnscaled ? Opcodes.Unscaled : Opcodes.Scaled)
      .add(Base)
      .addImm(IsUnscaled ? Offset : Offset / Size)
      .getReg(0);
}

/// Whether a plain instruction can access \p Size bytes at \p Pointer.
bool AArch64DirectSelector::isPlainAccess(const Value &Pointer, Align Alignment,
                                          uint64_t Size) const {
  return getScalar(Pointer) && !Pointer.isSwiftError() &&
         (Alignment >= Size || !ST->requiresStrictAlign());
}

template <typename AccessInst>
static MachineMemOperand *getMemOperand(MachineFunction &MF,
                                        const AccessInst &I, uint64_t Size,
                                        uint64_t Offset = 0) {
  MachineMemOperand::Flags Flags =
      isa<LoadInst>(I) ? MachineMemOperand::MOLoad : MachineMemOperand::MOStore;
  if (I.isVolatile())
    Flags |= MachineMemOperand::MOVolatile;
  return MF.getMachineMemOperand(
      MachinePointerInfo(I.getPointerOperand(), Offset), Flags,
      LLT::scalar(8 * Size), I.getAlign(), AAMDNodes(), /*Ranges=*/nullptr,
      I.getSyncScopeID(), I.getOrdering());
}

/// The parts of \p Pointer, for several accesses at offsets from it.
AArch64DirectSelector::Address
AArch64DirectSelector::getSharedAddress(const Value &Pointer) {
  Address A = getAddress(Pointer);
  return A.Global || A.Index ? Address{emitAddress(A), std::nullopt} : A;
}

/// Select \p I, which loads or stores \p Aggregate.
template <typename AccessInst>
bool AArch64DirectSelector::transferMembers(const AccessInst &I,
                                            const Value &Aggregate) {
  constexpr bool IsLoad = std::is_same_v<AccessInst, LoadInst>;
  Parts Members = getParts(Aggregate);
  if (Members.empty() || !getScalar(*I.getPointerOperand()) ||
      ST->requiresStrictAlign() || (IsLoad && !canDefine(I)))
    return false;

  Registers Regs = IsLoad ? Registers(Members.size()) : getRegs(Aggregate);
  Address Start = getSharedAddress(*I.getPointerOperand());
  for (auto [Member, Reg] : zip_equal(Members, Regs)) {
    unsigned Size = Member.Ty.Bits / 8;
    Reg = emitAccess(IsLoad ? MemoryOpcodes::getLoad(Size, Member.Ty.IsFloat)
                            : MemoryOpcodes::getStore(Size, Member.Ty.IsFloat),
                     Reg, Start + Member.Offset,
                     getMemOperand(*MF, I, Size, Member.Offset));
  }
  return !IsLoad || defineMembers(I, Regs);
}

bool AArch64DirectSelector::selectLoad(const LoadInst &I) {
  if (I.getType()->isAggregateType())
    return transferMembers(I, I);
  Scalar Ty = getScalar(I);
  const Value &Pointer = *I.getPointerOperand();
  unsigned Size = divideCeil(Ty.Bits, 8);
  if (!Ty || isStrongerThanMonotonic(I.getOrdering()) ||
      !isPlainAccess(Pointer, I.getAlign(), Size))
    return false;
  if (I.use_empty() && I.isSimple())
    return postpone(I);

  auto Load = [&](const MemoryOpcodes &Opcodes) {
    return emitAccess(Opcodes, Register(), getAddress(Pointer),
                      getMemOperand(*MF, I, Size));
  };
  if (const auto *Extension = dyn_cast<SExtInst>(I.getNextNode());
      Extension && Ty.Bits > 1 && I.hasOneUse() && I.user_back() == Extension &&
      getScalar(*Extension) && !hasMachineMetadata(*Extension)) {
    bool Is64 = getScalar(*Extension).is64();
    define(*Extension, {Load(MemoryOpcodes::getSignedLoad(Size, Is64))});
    return postpone(I);
  }
  return define(I, {Load(MemoryOpcodes::getLoad(Size, Ty.IsFloat)), 8 * Size});
}

bool AArch64DirectSelector::selectStore(const StoreInst &I) {
  const Value &Stored = *I.getValueOperand(), &Pointer = *I.getPointerOperand();
  if (Stored.getType()->isAggregateType())
    return transferMembers(I, Stored);
  Scalar Ty = getScalar(Stored);
  unsigned Size = divideCeil(Ty.Bits, 8);
  if (!Ty || isStrongerThanMonotonic(I.getOrdering()) ||
      !isPlainAccess(Pointer, I.getAlign(), Size))
    return false;

  Register Reg;
  if (const auto *C = dyn_cast<ConstantFP>(&Stored)) {
    Ty.IsFloat = false;
    uint64_t Bits = C->getValue().bitcastToAPInt().getZExtValue();
    Reg = Bits ? emitInteger(Bits, Ty) : Ty.getZeroReg();
  } else {
    Reg = Ty.Bits == 1 ? getExtended(Stored, /*IsSigned=*/false)
                       : getRegOrZero(Stored);
  }
  emitAccess(MemoryOpcodes::getStore(Size, Ty.IsFloat), Reg,
             getAddress(Pointer), getMemOperand(*MF, I, Size));
  return true;
}

/// Copy or clear \p Length bytes with loads and stores.
bool AArch64DirectSelector::expandMemoryIntrinsic(const MemIntrinsic &I,
                                                  uint64_t Length) {
  const auto *Copy = dyn_cast<MemTransferInst>(&I);
  const auto *Fill = dyn_cast<ConstantInt>(I.getArgOperand(1));
  if (I.isVolatile() || ST->requiresStrictAlign() ||
      (!Copy && !(Fill && Fill->isZero())))
    return false;

  // The last piece overlaps the one before it, rather than being split.
  bool CanUseVectors =
      (Copy || Length > 24) && ST->isNeonAvailable() &&
      !MF->getFunction().hasFnAttribute(Attribute::NoImplicitFloat);
  SmallVector<std::pair<uint64_t, uint64_t>, 4> Pieces;
  uint64_t Widest =
      std::min<uint64_t>(bit_floor(Length), CanUseVectors ? 16 : 8);
  for (uint64_t Offset = 0; Offset < Length; Offset += Widest) {
    uint64_t Size = std::min(Widest, bit_ceil(Length - Offset));
    Pieces.emplace_back(std::min(Offset, Length - Size), Size);
  }

  auto Access = [&](const Value &Pointer, MaybeAlign Alignment,
                    MutableArrayRef<Register> Regs, bool IsStore) {
    Address Start =
        Pieces.size() > 1 ? getSharedAddress(Pointer) : getAddress(Pointer);
    for (auto [Piece, Reg] : zip_equal(Pieces, Regs)) {
      auto [Offset, Size] = Piece;
      Reg = emitAccess(
          IsStore ? MemoryOpcodes::getStore(Size, Size == 16)
                  : MemoryOpcodes::getLoad(Size, Size == 16),
          Reg, Start + Offset,
          MF->getMachineMemOperand(
              MachinePointerInfo(&Pointer, Offset),
              IsStore ? MachineMemOperand::MOStore : MachineMemOperand::MOLoad,
              LLT::scalar(8 * Size), Alignment.valueOrOne()));
    }
  };
  SmallVector<Register, 4> Regs(Pieces.size());
  if (!Copy && Widest == 16)
    fill(Regs, build(MOVIv2d_ns, FPR128RegClass).addImm(0).getReg(0));
  else if (!Copy)
    for (auto [Piece, Reg] : zip_equal(Pieces, Regs))
      Reg = Piece.second == 8 ? XZR : WZR;
  // All loads come first, as the two may overlap.
  if (Copy)
    Access(*Copy->getRawSource(), Copy->getSourceAlign(), Regs, false);
  Access(*I.getRawDest(), I.getDestAlign(), Regs, true);
  return true;
}

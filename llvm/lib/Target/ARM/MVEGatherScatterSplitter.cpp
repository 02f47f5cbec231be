//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the gathers and scatters that no single MVE instruction covers.
///
/// The hardware adds unsigned offsets, as wide as its lanes, to one base. So
/// the addresses are taken apart, and all that the lanes share goes into the
/// base, including a bias that leaves no offset negative. The range of what is
/// left decides how wide the lanes must be, and so how many instructions it
/// takes.
///
//===----------------------------------------------------------------------===//

#include "MVEGatherScatterSplitter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace PatternMatch;

namespace {

/// A vector that is extended, scaled and added to the addresses.
struct Term {
  Value *Index;
  uint32_t Scale;
  bool IsSigned;
  /// The number of bits that hold its value.
  unsigned Width;
};

class Splitter {
public:
  explicit Splitter(IntrinsicInst &Access)
      : Access(Access), DL(Access.getDataLayout()), B(&Access),
        IsScatter(Access.getIntrinsicID() == Intrinsic::masked_scatter),
        Mask(Access.getArgOperand(1 + IsScatter)),
        DataTy(cast<FixedVectorType>(
            Access.getArgOperand(IsScatter ? 0 : 2)->getType())),
        NumLanes(DataTy->getNumElements()),
        EltSize(DataTy->getScalarSizeInBits()), Constants(NumLanes) {}

  bool run();

private:
  void decompose(Value *Pointers);
  void addIndex(Value *Index, uint32_t Scale);
  void addToBase(Value *Bytes) { BaseOffset = B.CreateAdd(BaseOffset, Bytes); }
  void chooseLanes();
  void applyBias();

  FixedVectorType *getVectorOf(unsigned Size) {
    return FixedVectorType::get(B.getIntNTy(Size), 128 / Size);
  }
  Value *reinterpret(Value *V, Type *Ty) {
    return V->getType() == Ty
               ? V
               : B.CreateIntrinsic(Intrinsic::arm_mve_vreinterpretq,
                                   {Ty, V->getType()}, {V});
  }
  SmallVector<int, 16> getLanes(unsigned Part) const;
  Value *takePart(Value *V, unsigned Part, bool IsSigned = false);
  Value *buildOffsets(unsigned Part);
  Value *buildMask(unsigned Part);
  Value *buildGather();
  void buildScatter();

  IntrinsicInst &Access;
  const DataLayout &DL;
  IRBuilder<> B;
  const bool IsScatter;
  Value *const Mask;
  FixedVectorType *const DataTy;
  const unsigned NumLanes;
  const unsigned EltSize;

  // Each address is Base + BaseOffset + Constants[Lane] + the sum of Terms.
  Value *Base = nullptr;
  Value *BaseOffset = nullptr;
  SmallVector<uint32_t, 16> Constants;
  SmallVector<Term, 2> Terms;

  /// The bytes that the hardware multiplies offsets by.
  unsigned Unit = 1;
  unsigned LaneSize = 32;
  unsigned NumParts = 1;
  /// Whether part P has the lanes P, P + NumParts, ... and not consecutive
  /// ones.
  bool IsInterleaved = false;
};

} // namespace

void Splitter::addIndex(Value *Index, uint32_t Scale) {
  Value *Scalar = Index->getType()->isVectorTy() ? getSplatValue(Index) : Index;
  if (Scalar)
    return addToBase(B.CreateMul(B.CreateSExtOrTrunc(Scalar, B.getInt32Ty()),
                                 B.getInt32(Scale)));

  if (auto *C = dyn_cast<ConstantDataVector>(Index)) {
    for (auto [Lane, Offset] : enumerate(Constants))
      Offset += uint32_t(C->getElementAsAPInt(Lane).getSExtValue()) * Scale;
    return;
  }

  bool IsSigned = true;
  Value *Narrow;
  while (match(Index, m_SExt(m_Value(Narrow))))
    Index = Narrow;
  while (match(Index, m_ZExt(m_Value(Narrow)))) {
    Index = Narrow;
    IsSigned = false;
  }
  unsigned Width = Index->getType()->getScalarSizeInBits();
  if (KnownBits Known = computeKnownBits(Index, DL); Known.isNonNegative()) {
    IsSigned = false;
    Width = Known.countMaxActiveBits();
  }
  Terms.push_back({Index, Scale, IsSigned, std::min(Width, 32u)});
}

void Splitter::decompose(Value *Pointers) {
  Base = Pointers->getType()->isVectorTy() ? getSplatValue(Pointers) : Pointers;
  if (Base)
    return;

  auto *GEP = dyn_cast<GetElementPtrInst>(Pointers);
  if (!GEP || GEP->getSourceElementType()->isScalableTy()) {
    Base = ConstantPointerNull::get(
        cast<PointerType>(Pointers->getType()->getScalarType()));
    Terms.push_back(
        {B.CreatePtrToInt(Pointers, DL.getIntPtrType(Pointers->getType())),
         /*Scale=*/1, /*IsSigned=*/false, /*Width=*/32});
    return;
  }

  decompose(GEP->getPointerOperand());
  for (auto It = gep_type_begin(GEP), End = gep_type_end(GEP); It != End;
       ++It) {
    if (StructType *Struct = It.getStructTypeOrNull()) {
      unsigned Field =
          cast<Constant>(It.getOperand())->getUniqueInteger().getZExtValue();
      addToBase(
          B.getInt32(DL.getStructLayout(Struct)->getElementOffset(Field)));
    } else {
      addIndex(It.getOperand(), It.getSequentialElementStride(DL));
    }
  }
}

void Splitter::chooseLanes() {
  int32_t Lowest = *min_element(Constants, std::less<int32_t>());
  addToBase(B.getInt32(Lowest));
  for (uint32_t &Offset : Constants)
    Offset -= Lowest;

  unsigned EltBytes = EltSize / 8;
  if (all_of(Constants,
             [=](uint32_t Offset) { return Offset % EltBytes == 0; }) &&
      all_of(Terms, [=](const Term &T) { return T.Scale % EltBytes == 0; }))
    Unit = EltBytes;

  uint64_t Range = *max_element(Constants) / Unit;
  for (const Term &T : Terms)
    Range = SaturatingMultiplyAdd<uint64_t>(maskTrailingOnes<uint64_t>(T.Width),
                                            T.Scale / Unit, Range);
  unsigned OffsetSize = isUInt<8>(Range) ? 8 : isUInt<16>(Range) ? 16 : 32;
  LaneSize = std::max({OffsetSize, EltSize, 128 / NumLanes});
  NumParts = NumLanes * LaneSize / 128;

  // Interleaved results are the cheapest to join, but the offsets have to come
  // apart that way too: within a register, or by VLD2 or VLD4. A scatter keeps
  // its lanes in order, since the last to reach an address has to win.
  auto ComesApart = [&](const Term &T) {
    auto *Load = dyn_cast<LoadInst>(T.Index);
    unsigned Size = T.Index->getType()->getScalarSizeInBits();
    return Size * NumLanes <= 128 ||
           (Load && Load->isSimple() && Load->hasOneUse() && Size == LaneSize &&
            Load->getAlign() >= Size / 8);
  };
  IsInterleaved = !IsScatter && NumParts > 1 && EltSize * NumLanes <= 128 &&
                  all_of(Terms, ComesApart);
}

/// A signed index of W bits is that index with its sign flipped, less 2^(W-1).
/// Offsets of 32 bits wrap as the addresses do, and need no bias.
void Splitter::applyBias() {
  for (const Term &T : Terms)
    if (T.IsSigned && LaneSize < 32)
      addToBase(B.getInt32(-(T.Scale << (T.Width - 1))));
  // The biased base need not point into any object.
  if (!match(BaseOffset, m_Zero()))
    Base = B.CreatePtrAdd(Base, BaseOffset);
}

SmallVector<int, 16> Splitter::getLanes(unsigned Part) const {
  unsigned Count = NumLanes / NumParts;
  return IsInterleaved ? createStrideMask(Part, NumParts, Count)
                       : createSequentialMask(Part * Count, Count, 0);
}

/// The lanes of \p V that belong to \p Part, filling a register.
Value *Splitter::takePart(Value *V, unsigned Part, bool IsSigned) {
  Type *Ty = getVectorOf(LaneSize);
  if (!IsInterleaved || V->getType()->getPrimitiveSizeInBits() > 128)
    return B.CreateIntCast(
        NumParts > 1 ? B.CreateShuffleVector(V, getLanes(Part)) : V, Ty,
        IsSigned);

  unsigned Size = 128 / NumLanes;
  V = reinterpret(B.CreateIntCast(V, getVectorOf(Size), IsSigned), Ty);
  if (IsSigned)
    return B.CreateAShr(B.CreateShl(V, LaneSize - (Part + 1) * Size),
                        LaneSize - Size);
  V = B.CreateLShr(V, Part * Size);
  return Part + 1 == NumParts ? V : B.CreateAnd(V, maxUIntN(Size));
}

Value *Splitter::buildOffsets(unsigned Part) {
  Type *Ty = getVectorOf(LaneSize);
  SmallVector<Constant *, 16> Lanes;
  for (int Lane : getLanes(Part))
    Lanes.push_back(B.getIntN(LaneSize, Constants[Lane] / Unit));
  Value *Offsets = ConstantVector::get(Lanes);

  for (const Term &T : Terms) {
    bool IsBiased = T.IsSigned && LaneSize < 32;
    Value *Index = takePart(T.Index, Part, T.IsSigned && !IsBiased);
    if (IsBiased)
      Index = B.CreateXor(Index, uint64_t(1) << (T.Width - 1));
    uint32_t Factor = T.Scale / Unit & maxUIntN(LaneSize);
    if (!isPowerOf2_32(Factor))
      Index = B.CreateMul(Index, ConstantInt::get(Ty, Factor));
    else if (Factor > 1)
      Index = B.CreateShl(Index, Log2_32(Factor));
    Offsets = match(Offsets, m_Zero()) ? Index : B.CreateAdd(Index, Offsets);
  }
  return Offsets;
}

Value *Splitter::buildMask(unsigned Part) {
  if (NumParts == 1)
    return Mask;
  if (!IsInterleaved || isa<Constant>(Mask))
    return B.CreateShuffleVector(Mask, getLanes(Part));

  // A predicate has a bit for each byte. Keep this part's, and spread them over
  // their lanes.
  unsigned Width = 16 / NumLanes, LaneBytes = LaneSize / 8;
  Value *Bits =
      B.CreateIntrinsic(Intrinsic::arm_mve_pred_v2i, {Mask->getType()}, {Mask});
  Bits = B.CreateAnd(B.CreateLShr(Bits, Part * Width),
                     APInt::getSplat(32, APInt(LaneBytes, 1)));
  Bits = B.CreateMul(Bits, B.getInt32(maxUIntN(LaneBytes)));
  return B.CreateIntrinsic(
      Intrinsic::arm_mve_pred_i2v,
      {FixedVectorType::get(B.getInt1Ty(), 128 / LaneSize)}, {Bits});
}

Value *Splitter::buildGather() {
  Type *Ty = getVectorOf(LaneSize);
  SmallVector<Value *, 4> Parts;
  for (unsigned Part : seq(NumParts)) {
    SmallVector<Value *, 6> Args = {
        Base, buildOffsets(Part), B.getInt32(EltSize),
        B.getInt32(Log2_32(Unit)), /*Unsigned=*/B.getInt32(1)};
    if (!match(Mask, m_One()))
      Args.push_back(buildMask(Part));
    Parts.push_back(B.CreateIntrinsic(
        Ty,
        Args.size() == 5 ? Intrinsic::arm_mve_vldr_gather_offset
                         : Intrinsic::arm_mve_vldr_gather_offset_predicated,
        Args));
  }

  Value *Result = Parts[0];
  if (IsInterleaved) {
    unsigned Size = 128 / NumLanes;
    for (unsigned Part : seq(1u, NumParts))
      Result =
          B.CreateIntrinsic(Ty, Intrinsic::arm_mve_vsli,
                            {Result, Parts[Part], B.getInt32(Part * Size)});
    Result = reinterpret(Result, getVectorOf(Size));
  } else if (NumParts > 1) {
    Result = concatenateVectors(B, Parts);
  }
  Result = B.CreateBitCast(
      B.CreateTrunc(Result, VectorType::getInteger(DataTy)), DataTy);

  // The hardware clears the lanes that it does not load.
  Value *PassThru = Access.getArgOperand(2);
  if (isa<UndefValue>(PassThru) || match(PassThru, m_Zero()))
    return Result;
  return B.CreateSelect(Mask, Result, PassThru);
}

void Splitter::buildScatter() {
  Value *Data =
      B.CreateBitCast(Access.getArgOperand(0), VectorType::getInteger(DataTy));
  if (Value *Wide; match(Data, m_Trunc(m_Value(Wide))) &&
                   Wide->getType()->getScalarSizeInBits() == LaneSize)
    Data = Wide;
  // Extending the whole lets the selectors split it by widening loads.
  Data = B.CreateZExt(Data, Data->getType()->getWithNewBitWidth(LaneSize));
  for (unsigned Part : seq(NumParts)) {
    SmallVector<Value *, 6> Args = {Base, buildOffsets(Part),
                                    takePart(Data, Part), B.getInt32(EltSize),
                                    B.getInt32(Log2_32(Unit))};
    if (!match(Mask, m_One()))
      Args.push_back(buildMask(Part));
    B.CreateIntrinsic(B.getVoidTy(),
                      Args.size() == 5
                          ? Intrinsic::arm_mve_vstr_scatter_offset
                          : Intrinsic::arm_mve_vstr_scatter_offset_predicated,
                      Args);
  }
}

bool Splitter::run() {
  if (!is_contained({8u, 16u, 32u}, EltSize) || NumLanes < 4 ||
      !isPowerOf2_32(NumLanes) ||
      Access.getParamAlign(IsScatter).valueOrOne() < EltSize / 8)
    return false;

  // Four halves lie side by side, and spreading them costs what it would save.
  if (IsScatter && NumLanes == 4 && DataTy->getElementType()->isHalfTy() &&
      match(Mask, m_One()))
    return false;

  Value *Pointers = Access.getArgOperand(IsScatter);
  BaseOffset = B.getInt32(0);
  decompose(Pointers);
  chooseLanes();
  applyBias();
  if (IsScatter)
    buildScatter();
  else
    Access.replaceAllUsesWith(buildGather());
  Access.eraseFromParent();
  RecursivelyDeleteTriviallyDeadInstructions(Pointers);
  return true;
}

bool llvm::splitMVEGatherScatter(IntrinsicInst &Access) {
  return Splitter(Access).run();
}

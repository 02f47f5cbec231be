//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates the intrinsics that have no opcode into several that exist.
///
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/CodeGen/GlobalISel/Expansions.h"
#include "llvm/CodeGen/GlobalISel/IRTranslator.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/RegisterShapes.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/StackMaps.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace TargetOpcode;

namespace {
/// One call, with its operands and results in registers.
class CompositeBuilder {
public:
  CompositeBuilder(MachineIRBuilder &B, ArrayRef<Register> Dsts,
                   ArrayRef<Register> Srcs)
      : B(B), Dsts(Dsts), Srcs(Srcs), Dst(Dsts[0]), Ty(getType(Dst)),
        NumLanes(getNumLanes(Ty)) {}

  void shuffle(ArrayRef<int> Mask) { B.buildCopy(Dst, permute(Srcs, Mask)); }
  void interleave() { B.buildCopy(Dst, buildInterleave(Srcs)); }
  void deinterleave() { buildDeinterleave(Dsts, Srcs[0]); }
  void activeLaneMask();
  void dependenceMask(bool IsReadAfterWrite, uint64_t ElementSize);
  void countTrailingZeroLanes();
  void extractLastActive();
  void match();
  void partialReduce(unsigned Opcode, uint32_t Flags);
  void carrylessMultiply();
  Register buildSteps(const DstOp &Res, int64_t First, int64_t Step);

private:
  LLT getType(Register Reg) const { return B.getMRI()->getType(Reg); }
  Register splat(const SrcOp &Scalar) {
    return buildFromParts(B, withLanes(Scalar.getLLTTy(*B.getMRI()), NumLanes),
                          SmallVector<Register>(NumLanes, Scalar.getReg()));
  }
  Register permute(ArrayRef<Register> Vectors, ArrayRef<int> Mask);
  Register buildInterleave(ArrayRef<Register> Vectors);
  void buildDeinterleave(ArrayRef<Register> Results, Register Vector);
  Register highestWhere(Register Mask, int64_t First, int64_t Step);

  MachineIRBuilder &B;
  const ArrayRef<Register> Dsts;
  const ArrayRef<Register> Srcs;
  const Register Dst;
  const LLT Ty;
  const unsigned NumLanes;
};
} // namespace

Register CompositeBuilder::buildSteps(const DstOp &Res, int64_t First,
                                      int64_t Step) {
  LLT ResTy = Res.getLLTTy(*B.getMRI());
  SmallVector<Register> Lanes;
  for (int64_t Lane : seq(getNumLanes(ResTy)))
    Lanes.push_back(
        B.buildConstant(ResTy.getScalarType(),
                        APInt(64, First + Lane * Step)
                            .sextOrTrunc(ResTy.getScalarSizeInBits()))
            .getReg(0));
  return buildFromParts(B, Res, Lanes);
}

/// Pick lanes of \p Vectors, which are laid end to end.
Register CompositeBuilder::permute(ArrayRef<Register> Vectors,
                                   ArrayRef<int> Mask) {
  LLT SrcTy = getType(Vectors[0]), ResTy = withLanes(SrcTy, Mask.size());
  if (Vectors.size() <= 2 && SrcTy.isVector() && ResTy.isVector()) {
    Register Second =
        Vectors.size() == 2 ? Vectors[1] : B.buildUndef(SrcTy).getReg(0);
    return B.buildShuffleVector(ResTy, Vectors[0], Second, Mask).getReg(0);
  }
  SmallVector<Register> Lanes, Picked;
  for (Register Vector : Vectors)
    append_range(Lanes, buildLanes(B, Vector));
  for (int Lane : Mask)
    Picked.push_back(Lanes[Lane]);
  return buildFromParts(B, ResTy, Picked);
}

/// Every other one of \p Regs, from \p First on.
static SmallVector<Register, 4> getAlternate(ArrayRef<Register> Regs,
                                             unsigned First) {
  return map_to_vector<4>(createStrideMask(First, 2, Regs.size() / 2),
                          [&](int Idx) { return Regs[Idx]; });
}

// An even factor goes in steps of two, which targets have instructions for.
Register CompositeBuilder::buildInterleave(ArrayRef<Register> Vectors) {
  if (Vectors.size() > 2 && Vectors.size() % 2 == 0)
    return buildInterleave({buildInterleave(getAlternate(Vectors, 0)),
                            buildInterleave(getAlternate(Vectors, 1))});
  return permute(Vectors, createInterleaveMask(getNumLanes(getType(Vectors[0])),
                                               Vectors.size()));
}

void CompositeBuilder::buildDeinterleave(ArrayRef<Register> Results,
                                         Register Vector) {
  unsigned Factor = Results.size() % 2 || Ty.isScalar() ? Results.size() : 2;
  for (unsigned First : seq(Factor)) {
    Register Part = permute(
        Vector,
        createStrideMask(First, Factor, getNumLanes(getType(Vector)) / Factor));
    if (Factor == Results.size())
      B.buildCopy(Results[First], Part);
    else
      buildDeinterleave(getAlternate(Results, First), Part);
  }
}

void CompositeBuilder::activeLaneMask() {
  // Base + I < N, without wrapping.
  LLT IndexTy = getType(Srcs[0]);
  auto Remaining = B.buildInstr(G_USUBSAT, {IndexTy}, {Srcs[1], Srcs[0]});
  LLT LaneTy = LLT::scalar(std::max(8u, bit_ceil(Log2_32(NumLanes) + 1)));
  if (IndexTy.getSizeInBits() > LaneTy.getSizeInBits())
    Remaining =
        B.buildUMin(IndexTy, Remaining, B.buildConstant(IndexTy, NumLanes));
  Register Limit = splat(B.buildZExtOrTrunc(LaneTy, Remaining));
  B.buildICmp(CmpInst::ICMP_ULT, Dst, buildSteps(getType(Limit), 0, 1), Limit);
}

void CompositeBuilder::dependenceMask(bool IsReadAfterWrite,
                                      uint64_t ElementSize) {
  LLT IntTy = LLT::scalar(getType(Srcs[0]).getSizeInBits());
  auto From = B.buildPtrToInt(IntTy, Srcs[0]);
  auto Distance = B.buildSub(IntTy, B.buildPtrToInt(IntTy, Srcs[1]), From);
  if (IsReadAfterWrite)
    Distance = B.buildAbs(IntTy, Distance);
  auto IsSafe = B.buildICmp(CmpInst::ICMP_SLE, LLT::scalar(1), Distance,
                            B.buildConstant(IntTy, 0));
  Register Limit =
      splat(B.buildSelect(IntTy, IsSafe, B.buildConstant(IntTy, -1), Distance));
  B.buildICmp(CmpInst::ICMP_ULT, Dst,
              buildSteps(getType(Limit), 0, ElementSize), Limit);
}

/// The greatest First + I * Step for which lane I of \p Mask is set, or 0.
Register CompositeBuilder::highestWhere(Register Mask, int64_t First,
                                        int64_t Step) {
  unsigned Count = getNumLanes(getType(Mask));
  LLT LaneTy = LLT::scalar(std::max(8u, bit_ceil(Log2_32(Count) + 1)));
  LLT VecTy = withLanes(LaneTy, Count);
  Register Steps = buildSteps(VecTy, First, Step);
  auto Chosen = B.buildAnd(VecTy, Steps, B.buildSExt(VecTy, Mask));
  return B.buildInstr(G_VECREDUCE_UMAX, {LaneTy}, {Chosen}).getReg(0);
}

void CompositeBuilder::countTrailingZeroLanes() {
  LLT SrcTy = getType(Srcs[0]);
  unsigned Count = getNumLanes(SrcTy);
  Register Mask = Srcs[0];
  if (SrcTy.getScalarSizeInBits() != 1)
    Mask = B.buildICmp(CmpInst::ICMP_NE, SrcTy.changeElementSize(1), Mask,
                       B.buildConstant(SrcTy, 0))
               .getReg(0);
  Register Rest = highestWhere(Mask, Count, -1);
  LLT RestTy = getType(Rest);
  auto Total = B.buildConstant(RestTy, APInt(RestTy.getSizeInBits(), Count));
  B.buildZExtOrTrunc(Dst, B.buildSub(RestTy, Total, Rest));
}

void CompositeBuilder::extractLastActive() {
  constexpr LLT S1 = LLT::scalar(1);
  Register Last = Srcs[0];
  if (getType(Last).isVector()) {
    LLT IndexTy = B.getMF().getSubtarget().getTargetLowering()->getVectorIdxLLT(
        B.getDataLayout());
    auto Index = B.buildZExtOrTrunc(IndexTy, highestWhere(Srcs[1], 0, 1));
    Last = B.buildExtractVectorElement(Ty, Last, Index).getReg(0);
  }
  B.buildSelect(Dst, B.buildInstr(G_VECREDUCE_OR, {S1}, {Srcs[1]}), Last,
                Srcs[2]);
}

void CompositeBuilder::match() {
  auto Found = B.buildConstant(Ty, 0);
  for (Register Needle : buildLanes(B, Srcs[1]))
    Found = B.buildOr(
        Ty, Found, B.buildICmp(CmpInst::ICMP_EQ, Ty, Srcs[0], splat(Needle)));
  B.buildAnd(Dst, Found, Srcs[2]);
}

void CompositeBuilder::partialReduce(unsigned Opcode, uint32_t Flags) {
  Register Acc = Srcs[0];
  for (Register Part : buildParts(B, Ty, Srcs[1]))
    Acc = B.buildInstr(Opcode, {Ty}, {Acc, Part}, Flags).getReg(0);
  B.buildCopy(Dst, Acc);
}

void CompositeBuilder::carrylessMultiply() {
  unsigned Size = Ty.getScalarSizeInBits();
  auto Result = B.buildConstant(Ty, 0);
  for (unsigned Bit : seq(Size)) {
    auto Power = B.buildAnd(
        Ty, Srcs[1], B.buildConstant(Ty, APInt::getOneBitSet(Size, Bit)));
    Result = B.buildXor(Ty, Result, B.buildMul(Ty, Srcs[0], Power));
  }
  B.buildCopy(Dst, Result);
}

/// Fill memory with stores of at most \p WordSize bytes.
static void buildInlineFill(const MemSetInst &Fill, Register Address,
                            Register Byte, unsigned WordSize,
                            MachineIRBuilder &B) {
  LLT WordTy = LLT::scalar(WordSize * 8);
  LLT OffsetTy = LLT::scalar(B.getMRI()->getType(Address).getSizeInBits());
  auto Word = B.buildMul(
      WordTy, B.buildZExt(WordTy, Byte),
      B.buildConstant(WordTy, APInt::getSplat(WordSize * 8, APInt(8, 1))));
  uint64_t Length = cast<ConstantInt>(Fill.getLength())->getZExtValue();
  for (uint64_t Done = 0, Size; Done < Length; Done += Size) {
    Size = std::min<uint64_t>(WordSize, bit_floor(Length - Done));
    Register Part;
    B.materializeObjectPtrOffset(Part, Address, OffsetTy, Done);
    B.buildStore(B.buildAnyExtOrTrunc(LLT::scalar(Size * 8), Word), Part,
                 MachinePointerInfo(Fill.getRawDest(), Done),
                 Fill.getDestAlign().valueOrOne(),
                 Fill.isVolatile() ? MachineMemOperand::MOVolatile
                                   : MachineMemOperand::MONone);
  }
}

bool IRTranslator::translateStackMap(const CallInst &CI, MachineIRBuilder &B) {
  const RegisterShapes &Shapes =
      *MF->getSubtarget().getLegalizerInfo()->getRegisterShapes();
  SmallVector<MachineOperand, 8> Operands;
  for (const Use &Arg : CI.args()) {
    const auto *Integer = dyn_cast<ConstantInt>(Arg);
    const auto *Slot = dyn_cast<AllocaInst>(Arg);
    if (!Arg->getType()->isSingleValueType() || Arg->getType()->isVectorTy() ||
        DL->getTypeSizeInBits(Arg->getType()) > Shapes.getWordSize())
      return false;
    if (Integer || isa<ConstantPointerNull>(Arg)) {
      // The identifier and the size of the shadow stand for themselves.
      if (Arg.getOperandNo() >= 2)
        Operands.push_back(MachineOperand::CreateImm(StackMaps::ConstantOp));
      Operands.push_back(
          MachineOperand::CreateImm(Integer ? Integer->getSExtValue() : 0));
    } else if (Slot && Slot->isStaticAlloca()) {
      Operands.push_back(
          MachineOperand::CreateFI(getOrCreateFrameIndex(*Slot)));
    } else {
      Register Value = getOrCreateVReg(*Arg);
      LLT Ty = MRI->getType(Value);
      if (LLT Container = Shapes.getContainer(Ty.getSizeInBits());
          Ty.isScalar() && Ty != Container)
        Value = B.buildAnyExt(Container, Value).getReg(0);
      Operands.push_back(MachineOperand::CreateReg(Value, /*isDef=*/false));
    }
  }

  auto Bracket = [&](unsigned Opcode) {
    B.buildInstr(Opcode).addImm(0).addImm(0);
  };
  Bracket(B.getTII().getCallFrameSetupOpcode());
  B.buildInstr(STACKMAP).add(Operands);
  Bracket(B.getTII().getCallFrameDestroyOpcode());
  MF->getFrameInfo().setHasStackMap();
  return true;
}

bool IRTranslator::translateCompositeIntrinsic(const CallInst &CI,
                                               Intrinsic::ID ID,
                                               MachineIRBuilder &B) {
  if (ID == Intrinsic::donothing)
    return true;
  if (CI.getType()->isScalableTy() || any_of(CI.args(), [](const Use &Arg) {
        return Arg->getType()->isScalableTy();
      }))
    return false;

  SmallVector<Register, 4> Srcs;
  auto Call = [&] {
    for (const Use &Arg : CI.args())
      if (!CI.paramHasAttr(Arg.getOperandNo(), Attribute::ImmArg))
        Srcs.push_back(getOrCreateVReg(*Arg));
    return CompositeBuilder(B, getOrCreateVRegs(CI), Srcs);
  };
  auto Immediate = [&](unsigned Idx) {
    return cast<ConstantInt>(CI.getArgOperand(Idx))->getZExtValue();
  };
  const auto *VecTy = dyn_cast<FixedVectorType>(CI.getType());
  int NumLanes = VecTy ? VecTy->getNumElements() : 1;

  if (getInterleaveIntrinsicFactor(ID)) {
    Call().interleave();
    return true;
  }
  if (getDeinterleaveIntrinsicFactor(ID)) {
    Call().deinterleave();
    return true;
  }

  switch (ID) {
  case Intrinsic::arithmetic_fence:
    B.buildCopy(getOrCreateVReg(CI),
                buildFence(B, getOrCreateVReg(*CI.getArgOperand(0))));
    return true;
  case Intrinsic::threadlocal_address:
    // The address can take a call, so it is not computed up front.
    B.buildGlobalValue(getOrCreateVReg(CI),
                       cast<GlobalValue>(CI.getArgOperand(0)));
    return true;
  case Intrinsic::ssa_copy:
    B.buildCopy(getOrCreateVReg(CI), getOrCreateVReg(*CI.getArgOperand(0)));
    return true;
  case Intrinsic::memset_inline:
    if (!isa<ConstantInt>(CI.getArgOperand(2)))
      return false;
    buildInlineFill(cast<MemSetInst>(CI), getOrCreateVReg(*CI.getArgOperand(0)),
                    getOrCreateVReg(*CI.getArgOperand(1)), DL->getPointerSize(),
                    B);
    return true;
  case Intrinsic::experimental_stackmap:
    return MF->getTarget().getTargetTriple().isAArch64() &&
           translateStackMap(CI, B);
  case Intrinsic::stepvector:
    Call().buildSteps(getOrCreateVReg(CI), 0, 1);
    return true;
  case Intrinsic::vector_reverse:
    Call().shuffle(to_vector(reverse(seq(NumLanes))));
    return true;
  case Intrinsic::vector_splice_left:
  case Intrinsic::vector_splice_right: {
    unsigned First = ID == Intrinsic::vector_splice_left
                         ? Immediate(2)
                         : NumLanes - Immediate(2);
    Call().shuffle(createSequentialMask(First, NumLanes, 0));
    return true;
  }
  case Intrinsic::get_active_lane_mask:
    Call().activeLaneMask();
    return true;
  case Intrinsic::loop_dependence_raw_mask:
  case Intrinsic::loop_dependence_war_mask:
    Call().dependenceMask(ID == Intrinsic::loop_dependence_raw_mask,
                          Immediate(2));
    return true;
  case Intrinsic::experimental_cttz_elts:
    Call().countTrailingZeroLanes();
    return true;
  case Intrinsic::experimental_vector_extract_last_active:
    Call().extractLastActive();
    return true;
  case Intrinsic::experimental_vector_match:
    Call().match();
    return true;
  case Intrinsic::vector_partial_reduce_add:
    Call().partialReduce(G_ADD, /*Flags=*/0);
    return true;
  case Intrinsic::vector_partial_reduce_fadd:
    // An addition of s16 would be one of halves.
    if (VecTy->getElementType()->isBFloatTy())
      return false;
    Call().partialReduce(G_FADD, MachineInstr::copyFlagsFromInstruction(CI));
    return true;
  case Intrinsic::clmul:
    Call().carrylessMultiply();
    return true;
  default:
    return false;
  }
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Chooses the step that legalizes an operation which the target's rules do
/// not.
///
//===----------------------------------------------------------------------===//

#include "LastResortLegalizer.h"
#include "ArtifactResolver.h"
#include "LegalizerSteps.h"
#include "llvm/CodeGen/GlobalISel/Expansions.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/RegisterShapes.h"
#include "llvm/Support/Debug.h"

#define DEBUG_TYPE "legalizer"

using namespace llvm;
using namespace TargetOpcode;

using LegalizeResult = LegalizerHelper::LegalizeResult;

namespace {
/// What the values of one type index of a scalar operation stand for.
enum class Role { Integer, Float, Boolean };
} // namespace

static Role getRole(unsigned Opcode, unsigned TypeIdx) {
  switch (Opcode) {
  case G_ICMP:
    return TypeIdx ? Role::Integer : Role::Boolean;
  case G_FCMP:
  case G_IS_FPCLASS:
    return TypeIdx ? Role::Float : Role::Boolean;
  case G_SELECT:
  case G_UADDO:
  case G_UADDE:
  case G_USUBO:
  case G_USUBE:
  case G_SADDO:
  case G_SADDE:
  case G_SSUBO:
  case G_SSUBE:
  case G_UMULO:
  case G_SMULO:
  case G_ATOMIC_CMPXCHG_WITH_SUCCESS:
    return TypeIdx ? Role::Boolean : Role::Integer;
  case G_FPTOSI:
  case G_FPTOUI:
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
  case G_LROUND:
  case G_LLROUND:
  case G_INTRINSIC_LRINT:
  case G_INTRINSIC_LLRINT:
    return TypeIdx ? Role::Float : Role::Integer;
  case G_SITOFP:
  case G_UITOFP:
  case G_FPOWI:
  case G_FLDEXP:
  case G_FFREXP:
    return TypeIdx ? Role::Integer : Role::Float;
  case G_FEXP10:
  case G_FMODF:
  case G_FSINCOS:
  case G_INTRINSIC_FPTRUNC_ROUND:
    return Role::Float;
  default:
    return isPreISelGenericFloatingPointOpcode(Opcode) ? Role::Float
                                                       : Role::Integer;
  }
}

/// Whether lowering \p Opcode works on whole vectors, and beats scalarizing.
static bool lowersWellAsVector(unsigned Opcode) {
  switch (Opcode) {
  case G_ABS:
  case G_SMIN:
  case G_SMAX:
  case G_UMIN:
  case G_UMAX:
  case G_UADDO:
  case G_USUBO:
  case G_SADDO:
  case G_SSUBO:
  case G_UADDSAT:
  case G_USUBSAT:
  case G_SADDSAT:
  case G_SSUBSAT:
  case G_USHLSAT:
  case G_SSHLSAT:
  case G_UAVGFLOOR:
  case G_UAVGCEIL:
  case G_SAVGFLOOR:
  case G_SAVGCEIL:
  case G_SMULFIX:
  case G_UMULFIX:
  case G_SMULFIXSAT:
  case G_UMULFIXSAT:
  case G_TRUNC_SSAT_S:
  case G_TRUNC_SSAT_U:
  case G_TRUNC_USAT_U:
  case G_SEXT_INREG:
  case G_FNEG:
  case G_FABS:
  case G_FCOPYSIGN:
  case G_FCANONICALIZE:
  case G_FMINIMUMNUM:
  case G_FMAXIMUMNUM:
    return true;
  default:
    return false;
  }
}

bool RegisterShapes::lacksRegistersFor(const LegalityQuery &Query,
                                       bool IsLegal) const {
  // Wide scalars live in floating-point registers, where only vector operations
  // reach their parts. G_EXTRACT also takes apart a pair of integer registers.
  bool LacksWide =
      LacksFloat ? Query.Opcode != G_EXTRACT
                 : is_contained({G_MERGE_VALUES, G_UNMERGE_VALUES, G_TRUNC},
                                Query.Opcode);
  return any_of(enumerate(Query.Types), [&](auto Type) {
    LLT Ty = Type.value();
    return Ty.isVector() ||
           (LacksFloat && getRole(Query.Opcode, Type.index()) == Role::Float) ||
           (LacksWide && IsLegal && Ty.getSizeInBits() > getWordSize());
  });
}

LastResortLegalizer::LastResortLegalizer(LegalizerHelper &Helper,
                                         LegalizerSteps &Steps,
                                         LostDebugLocObserver &LocObserver)
    : Helper(Helper), B(Helper.MIRBuilder), MRI(*B.getMRI()),
      LI(Helper.getLegalizerInfo()), Shapes(*LI.getRegisterShapes()),
      Steps(Steps), LocObserver(LocObserver) {}

bool LastResortLegalizer::attempt(MachineInstr &MI, Action Step) {
  B.setInstrAndDebugLoc(MI);
  return Steps.attempt([&] { return Step() == LegalizerHelper::Legalized; });
}

bool LastResortLegalizer::tryLower(MachineInstr &MI) {
  return attempt(MI, [&] {
    // The usual lowerings of these lead to their twins, and from there back.
    switch (MI.getOpcode()) {
    case G_FSHL:
    case G_FSHR:
      return Helper.lowerFunnelShiftAsShifts(MI);
    case G_FMINNUM:
    case G_FMAXNUM:
      return expandFMinMaxNum(MI, B);
    default:
      return Helper.lower(MI, 0, LLT());
    }
  });
}

bool LastResortLegalizer::tryLibcall(MachineInstr &MI) {
  return attempt(MI, [&] { return Helper.libcall(MI, LocObserver); });
}

bool LastResortLegalizer::tryWiden(MachineInstr &MI, unsigned TypeIdx, LLT Ty) {
  return attempt(MI, [&] { return Helper.widenScalar(MI, TypeIdx, Ty); });
}

bool LastResortLegalizer::tryNarrow(MachineInstr &MI, unsigned TypeIdx,
                                    LLT Ty) {
  return attempt(MI, [&] { return Helper.narrowScalar(MI, TypeIdx, Ty); });
}

bool LastResortLegalizer::trySplit(MachineInstr &MI, unsigned TypeIdx, LLT Ty) {
  return attempt(MI,
                 [&] { return Helper.fewerElementsVector(MI, TypeIdx, Ty); });
}

/// The type of each type index of \p MI.
SmallVector<LLT, 3>
LastResortLegalizer::getTypes(const MachineInstr &MI) const {
  SmallVector<LLT, 3> Types;
  for (auto [Info, MO] : zip(MI.getDesc().operands(), MI.operands()))
    if (Info.isGenericType() && Info.getGenericTypeIndex() == Types.size())
      Types.push_back(MRI.getType(MO.getReg()));
  return Types;
}

bool LastResortLegalizer::isSupportedWithLanes(const MachineInstr &MI,
                                               unsigned NumLanes) const {
  SmallVector<LLT, 3> Types = getTypes(MI);
  for (LLT &Ty : Types)
    if (Ty.isVector())
      Ty = withLanes(Ty, NumLanes);
  return LI.isLegal({MI.getOpcode(), Types});
}

/// Whether a rule would cut the odd sizes of \p MI down to their greatest
/// common divisor, often single bits, where resolveArtifacts needs only a few
/// shifts.
bool LastResortLegalizer::isBetterResolved(const MachineInstr &MI) const {
  if (!onlyRearrangesBits(MI))
    return false;
  SmallVector<LLT, 3> Types = getTypes(MI);
  if (Types[0].isFixedVector() && Types[0].getScalarSizeInBits() == 1 &&
      !isPowerOf2_32(Types[0].getNumElements()))
    return true;
  if (MI.getOpcode() == G_BUILD_VECTOR ||
      (MI.getOpcode() == G_BITCAST && LI.isLegalOrCustom(MI, MRI)))
    return false;
  if (isa<GExtOp, GTrunc>(MI) || MI.getOpcode() == G_ANYEXT)
    if (Types[0].getScalarSizeInBits() <= Shapes.getWordSize())
      return false;
  return any_of(Types, [&](LLT Ty) {
    unsigned Size = Ty.getScalarSizeInBits();
    bool IsMask = Ty.isVector() && Size == 1;
    return Size % Shapes.ScalarSizes[0] && Size != 8 && Size != 16 && !IsMask;
  });
}

bool LastResortLegalizer::resolve(ArrayRef<MachineInstr *> Stuck) {
  Steps.beginResolving(Stuck);
  if (Steps.attempt([&] { return resolveArtifacts(Stuck, B, LI); }))
    return true;
  if (!std::exchange(PrefersResolving, false))
    return false;
  // The rules that were passed over may yet have an answer.
  for (MachineInstr *MI : Stuck) {
    Helper.Observer.changingInstr(*MI);
    Helper.Observer.changedInstr(*MI);
  }
  return true;
}

LegalizeResult LastResortLegalizer::legalizeInstrStep(MachineInstr &MI) {
  Steps.beginLegalizing(MI);
  if (Steps.isOverBudget())
    return LegalizerHelper::UnableToLegalize;

  if (PrefersResolving && isBetterResolved(MI) && !LI.isLegal(MI, MRI))
    return LegalizerHelper::UnableToLegalize;

  // Rules that go round in circles lose their say.
  if (Steps.seemsCyclic() && !isa<GIntrinsic>(MI) && !LI.isLegal(MI, MRI)) {
    if (onlyRearrangesBits(MI))
      return LegalizerHelper::UnableToLegalize;
    if (legalize(MI))
      return LegalizerHelper::Legalized;
  }

  LegalizeResult Result;
  if (Steps.attempt([&] {
        Result = Helper.legalizeInstrStep(MI, LocObserver);
        return Result != LegalizerHelper::UnableToLegalize;
      }))
    return Result;
  return !onlyRearrangesBits(MI) && legalize(MI)
             ? LegalizerHelper::Legalized
             : LegalizerHelper::UnableToLegalize;
}

bool LastResortLegalizer::legalize(MachineInstr &MI) {
  LLVM_DEBUG(dbgs() << ".. Last resort\n");
  SmallVector<LLT, 3> Types = getTypes(MI);
  if (isa<GIntrinsic>(MI) ||
      any_of(Types, [](LLT Ty) { return Ty.isScalableVector(); }))
    return false;
  if (isa<GExtractVectorElement>(MI) && Types[0].isPointer() &&
      Types[0] != Types[1].getScalarType())
    return false;
  if (legalizeAddressSpace(MI))
    return true;
  if (auto *Access = dyn_cast<GLoadStore>(&MI))
    return legalizeLoadStore(*Access);
  if (MI.getDesc().mayRaiseFPException())
    return attempt(MI, [&] { return expandStrictFP(MI, B); });

  switch (MI.getOpcode()) {
  case G_FCONSTANT:
    return attempt(MI, [&] {
      const APFloat &Value = MI.getOperand(1).getFPImm()->getValueAPF();
      B.buildConstant(MI.getOperand(0), Value.bitcastToAPInt());
      return finishExpansion(MI);
    });
  case G_EXTRACT_VECTOR_ELT:
  case G_INSERT_VECTOR_ELT:
    return legalizeElementAccess(MI);
  case G_SHUFFLE_VECTOR:
    return attempt(MI, [&] { return expandLaneMovement(MI, B); });
  case G_EXTRACT_SUBVECTOR:
  case G_INSERT_SUBVECTOR:
  case G_VECTOR_COMPRESS:
  case G_VAARG:
    GISEL_VECREDUCE_CASES_ALL
    return tryLower(MI);
  default:
    break;
  }

  const LLT *Vector = find_if(Types, [](LLT Ty) { return Ty.isVector(); });
  if (Vector == Types.end())
    return legalizeScalar(MI);
  return MI.memoperands_empty() && legalizeLanewise(MI, Vector - Types.begin());
}

bool LastResortLegalizer::legalizeLanewise(MachineInstr &MI, unsigned TypeIdx) {
  LLT Ty = getTypes(MI)[TypeIdx];
  unsigned NumLanes = Ty.getNumElements();
  bool LowersWell = lowersWellAsVector(MI.getOpcode());

  // Look for the narrowest useful vector that has room, or else the widest.
  LLT Best;
  for (LLT Shape : Shapes.Vectors)
    if (Shape.getScalarSizeInBits() == Ty.getScalarSizeInBits() &&
        (!Best.isValid() || Shape.getNumElements() >= NumLanes) &&
        (LowersWell || isSupportedWithLanes(MI, Shape.getNumElements())))
      Best = withLanes(Ty, Shape.getNumElements());

  if (Best.isValid() && Best.getNumElements() < NumLanes &&
      trySplit(MI, TypeIdx, Best))
    return true;
  if (Best.isValid() && LowersWell && tryLower(MI))
    return true;
  if (Best.isValid() && Best.getNumElements() > NumLanes &&
      attempt(MI, [&] { return Helper.moreElementsVector(MI, TypeIdx, Best); }))
    return true;
  // Lanes that no register has are computed in the next wider ones.
  if (!Best.isValid() && getRole(MI.getOpcode(), TypeIdx) == Role::Integer &&
      getTypes(MI).size() == 1 && !Ty.isPointerVector()) {
    unsigned Size =
        std::max<unsigned>(8, PowerOf2Ceil(Ty.getScalarSizeInBits()));
    auto HasOperation = [&](LLT Shape) {
      return Shape.getScalarSizeInBits() == Size &&
             LI.isLegal({MI.getOpcode(), {Shape}});
    };
    if (Size != Ty.getScalarSizeInBits() &&
        any_of(Shapes.Vectors, HasOperation) &&
        tryWiden(MI, TypeIdx, Ty.changeElementSize(Size)))
      return true;
  }
  return trySplit(MI, TypeIdx, Ty.getElementType());
}

bool LastResortLegalizer::legalizeElementAccess(MachineInstr &MI) {
  if (attempt(MI, [&] { return expandLaneMovement(MI, B); }))
    return true;
  // A variable index goes through memory, where each lane needs an address.
  LLT EltTy = MRI.getType(MI.getOperand(1).getReg()).getElementType();
  LLT WideTy = LLT::scalar(PowerOf2Ceil(EltTy.getSizeInBytes()) * 8);
  if (EltTy.getSizeInBits() == WideTy.getSizeInBits())
    return tryLower(MI);
  return tryWiden(MI, MI.getOpcode() == G_INSERT_VECTOR_ELT, WideTy);
}

/// Bring an integer one step closer to the size of a register.
bool LastResortLegalizer::resizeInteger(MachineInstr &MI, unsigned TypeIdx) {
  LLT Ty = getTypes(MI)[TypeIdx];
  unsigned Size = Ty.getSizeInBits();
  if (LLT Container = Shapes.getContainer(Size); Container != Ty)
    return tryWiden(MI, TypeIdx, Container);
  return Size > Shapes.getWordSize() &&
         tryNarrow(MI, TypeIdx, LLT::scalar(Size / 2));
}

bool LastResortLegalizer::legalizeScalar(MachineInstr &MI) {
  unsigned Opcode = MI.getOpcode();
  if (is_contained({G_FNEG, G_FABS, G_FCOPYSIGN, G_IS_FPCLASS}, Opcode))
    return tryLower(MI);

  // The last type index is the one that a result's size depends on, if any.
  SmallVector<LLT, 3> Types = getTypes(MI);
  for (unsigned TypeIdx : reverse(seq<unsigned>(Types.size()))) {
    Role Kind = getRole(Opcode, TypeIdx);
    if (Kind == Role::Integer && Types[TypeIdx].isScalar() &&
        resizeInteger(MI, TypeIdx))
      return true;
    if (Kind == Role::Float && Types[TypeIdx] == LLT::scalar(16) &&
        Opcode != G_FPEXT && tryWiden(MI, TypeIdx, LLT::scalar(32)))
      return true;
  }

  if (Opcode == G_FCANONICALIZE || Opcode == G_FMINIMUMNUM ||
      Opcode == G_FMAXIMUMNUM)
    return tryLower(MI);
  // The library may do in one call what a lowering does in several.
  if (tryLibcall(MI) || tryLower(MI) ||
      attempt(MI, [&] { return expandWithoutLibrary(MI, B); }))
    return true;

  // What is left is an operation that the target has only at another size.
  for (auto [TypeIdx, Ty] : enumerate(Types)) {
    if (!Ty.isScalar() || getRole(Opcode, TypeIdx) == Role::Float)
      continue;
    for (unsigned Size : Shapes.ScalarSizes) {
      SmallVector<LLT, 3> Other = Types;
      Other[TypeIdx] = LLT::scalar(Size);
      if (Size > Ty.getSizeInBits() && MI.memoperands_empty() &&
          LI.isLegalOrCustom({Opcode, Other}) &&
          tryWiden(MI, TypeIdx, Other[TypeIdx]))
        return true;
    }
  }
  return false;
}

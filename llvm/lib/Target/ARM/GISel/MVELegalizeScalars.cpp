//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The custom legalizer actions of MVE subtargets on scalars, and the
/// intrinsics.
///
//===----------------------------------------------------------------------===//

#include "ARMMachineFunctionInfo.h"
#include "ARMSubtarget.h"
#include "MVELegalizerInfo.h"
#include "MVEUtils.h"
#include "llvm/CodeGen/GlobalISel/GISelValueTracking.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/RuntimeLibcallUtil.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

namespace {
class ScalarLegalizer {
public:
  ScalarLegalizer(LegalizerHelper &Helper, MachineInstr &MI,
                  LostDebugLocObserver &LocObserver)
      : Helper(Helper), B(Helper.MIRBuilder), MRI(*B.getMRI()), MI(MI),
        TLI(Helper.getTargetLowering()), LocObserver(LocObserver),
        Ctx(B.getContext()) {}

  bool run();

private:
  bool keepIfFloat();
  bool floatConstant();
  bool multiply();
  bool shift();
  bool funnelShift();
  bool compare();
  bool remainder();
  bool floatCompare();
  bool convertHalf();
  bool saturatingConversion();
  bool memoryFunction();
  bool roundingMode();

  bool done() {
    MI.eraseFromParent();
    return true;
  }
  static bool succeeded(LegalizerHelper::LegalizeResult Result) {
    return Result == LegalizerHelper::Legalized;
  }
  Register reg(unsigned Idx) const { return getReg(MI, Idx); }
  LLT type(unsigned Idx) const { return MRI.getType(reg(Idx)); }
  Type *getFloatType(LLT Ty) const {
    return Type::getFloatingPointTy(Ctx, getFltSemanticForLLT(Ty));
  }

  LegalizerHelper &Helper;
  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;
  MachineInstr &MI;
  const TargetLowering &TLI;
  LostDebugLocObserver &LocObserver;
  LLVMContext &Ctx;
};
} // namespace

/// Only floating point is kept in half an S register, or in a D register.
bool ScalarLegalizer::keepIfFloat() {
  const auto &ST = B.getMF().getSubtarget<ARMSubtarget>();
  bool IsHalf = type(0) == S16;
  bool IsFloat = (!isa<GStore>(MI) && isUsedAsFloat(reg(0), MRI)) ||
                 isDefinedAsFloat(reg(0), MRI);
  if (IsFloat && (!IsHalf || ST.hasFullFP16()))
    return true;
  return succeeded(IsHalf ? Helper.widenScalar(MI, 0, S32)
                          : Helper.narrowScalar(MI, 0, S32));
}

bool ScalarLegalizer::floatConstant() {
  if (type(0) == S64 && isUsedAsFloat(reg(0), MRI))
    return true;
  B.buildConstant(reg(0),
                  MI.getOperand(1).getFPImm()->getValueAPF().bitcastToAPInt());
  return done();
}

bool ScalarLegalizer::multiply() {
  GISelValueTracking *Tracking = Helper.getValueTracking();
  auto IsUnsigned = [&](unsigned Idx) {
    return Tracking &&
           Tracking->getKnownBits(reg(Idx)).countMaxActiveBits() <= 32;
  };
  auto IsSigned = [&](unsigned Idx) {
    return Tracking && Tracking->computeNumSignBits(reg(Idx)) > 32;
  };
  auto LHS = B.buildUnmerge(S32, reg(1)), RHS = B.buildUnmerge(S32, reg(2));
  bool Unsigned[] = {IsUnsigned(1), IsUnsigned(2)};
  bool Signed = !(Unsigned[0] && Unsigned[1]) && IsSigned(1) && IsSigned(2);
  auto Product = B.buildInstr(Signed ? ARM::G_SMULL : ARM::G_UMULL, {S32, S32},
                              {LHS.getReg(0), RHS.getReg(0)});
  Register High = Product.getReg(1);
  if (!Signed && !Unsigned[1])
    High = B.buildAdd(S32, B.buildMul(S32, LHS.getReg(0), RHS.getReg(1)), High)
               .getReg(0);
  if (!Signed && !Unsigned[0])
    High = B.buildAdd(S32, B.buildMul(S32, LHS.getReg(1), RHS.getReg(0)), High)
               .getReg(0);
  B.buildMergeLikeInstr(reg(0), {Product.getReg(0), High});
  return done();
}

bool ScalarLegalizer::shift() {
  std::optional<int64_t> Constant = getConstant(reg(2), MRI);
  if (Constant && (*Constant <= 0 || *Constant >= 32))
    return succeeded(Helper.narrowScalar(MI, 0, S32));

  unsigned Opcode = MI.getOpcode() == G_SHL    ? ARM::G_LSLL
                    : MI.getOpcode() == G_ASHR ? ARM::G_ASRL
                                               : ARM::G_LSRL;
  Register Amount = reg(2);
  // LSRL takes no register, but LSLL shifts right by a negative amount.
  if (Opcode == ARM::G_LSRL && !Constant) {
    Opcode = ARM::G_LSLL;
    Amount = B.buildNeg(S32, Amount).getReg(0);
  }
  auto Src = B.buildUnmerge(S32, reg(1));
  auto Result =
      B.buildInstr(Opcode, {S32, S32}, {Src.getReg(0), Src.getReg(1), Amount});
  B.buildMergeLikeInstr(reg(0), {Result.getReg(0), Result.getReg(1)});
  return done();
}

bool ScalarLegalizer::funnelShift() {
  std::optional<int64_t> Constant = getSplatConstant(reg(3), MRI);
  unsigned Size = type(0).getScalarSizeInBits();
  if (!Constant || *Constant <= 0 || *Constant >= Size)
    return succeeded(Helper.lowerFunnelShiftAsShifts(MI));
  unsigned Left = MI.getOpcode() == G_FSHL ? *Constant : Size - *Constant;
  auto High = B.buildShl(type(0), reg(1), B.buildConstant(type(0), Left));
  auto Low =
      B.buildLShr(type(0), reg(2), B.buildConstant(type(0), Size - Left));
  B.buildOr(reg(0), High, Low);
  return done();
}

bool ScalarLegalizer::compare() {
  CmpInst::Predicate Pred = cast<GICmp>(MI).getCond();
  Register LHS = reg(2), RHS = reg(3);
  std::optional<int64_t> Constant = getConstant(RHS, MRI);
  if ((Pred == CmpInst::ICMP_SLT && Constant == 0) ||
      (Pred == CmpInst::ICMP_SGT && Constant == -1)) {
    B.buildICmp(Pred, reg(0), B.buildUnmerge(S32, LHS).getReg(1),
                B.buildConstant(S32, *Constant));
    return done();
  }
  if (CmpInst::isEquality(Pred))
    return succeeded(Helper.narrowScalar(MI, 1, S32));

  // A subtraction with borrow does not tell whether the whole is zero.
  if (ICmpInst::isGT(Pred) || ICmpInst::isLE(Pred)) {
    Pred = CmpInst::getSwappedPredicate(Pred);
    std::swap(LHS, RHS);
  }
  auto Left = B.buildUnmerge(S32, LHS), Right = B.buildUnmerge(S32, RHS);
  B.buildInstr(
      ARM::G_ICMP64, {reg(0)},
      {Pred, Left.getReg(0), Left.getReg(1), Right.getReg(0), Right.getReg(1)});
  return done();
}

bool ScalarLegalizer::remainder() {
  RTLIB::Libcall Call =
      MI.getOpcode() == G_SREM ? RTLIB::SDIVREM_I64 : RTLIB::UDIVREM_I64;
  // Only the run-time ABI's function returns both results in registers.
  if (!is_contained({RTLIB::impl___aeabi_ldivmod, RTLIB::impl___aeabi_uldivmod},
                    TLI.getLibcallImpl(Call)))
    return succeeded(Helper.libcall(MI, LocObserver));
  Type *Ty = Type::getInt64Ty(Ctx);
  Register Results[] = {MRI.createGenericVirtualRegister(S64), reg(0)};
  return succeeded(createLibcall(B, Call, {Results, StructType::get(Ty, Ty), 0},
                                 {{reg(1), Ty, 0}, {reg(2), Ty, 1}},
                                 LocObserver)) &&
         done();
}

bool ScalarLegalizer::floatCompare() {
  CmpInst::Predicate Pred = cast<GFCmp>(MI).getCond();
  if (Pred == CmpInst::FCMP_TRUE || Pred == CmpInst::FCMP_FALSE) {
    B.buildConstant(reg(0), -int(Pred == CmpInst::FCMP_TRUE));
    return done();
  }

  // The library tests for these; the rest are their inverses.
  bool Invert =
      !is_contained({CmpInst::FCMP_OEQ, CmpInst::FCMP_OGT, CmpInst::FCMP_OGE,
                     CmpInst::FCMP_OLT, CmpInst::FCMP_OLE, CmpInst::FCMP_UNO,
                     CmpInst::FCMP_UEQ},
                    Pred);
  if (Invert)
    Pred = CmpInst::getInversePredicate(Pred);

  Type *Ty = getFloatType(type(2));
  Register Result;
  auto Test = [&](RTLIB::Libcall Single, RTLIB::Libcall Double,
                  CmpInst::Predicate Holds) {
    RTLIB::Libcall Call = type(2) == S32 ? Single : Double;
    Register Answer = MRI.createGenericVirtualRegister(S32);
    if (!succeeded(createLibcall(B, Call, {Answer, Type::getInt32Ty(Ctx), 0},
                                 {{reg(2), Ty, 0}, {reg(3), Ty, 1}},
                                 LocObserver)))
      return false;
    // The run-time ABI's functions return a boolean.
    if (TLI.getSoftFloatCmpLibcallPredicate(TLI.getLibcallImpl(Call)) ==
        ISD::SETNE)
      Holds = CmpInst::ICMP_NE;
    auto Bit = B.buildICmp(Holds, S1, Answer, B.buildConstant(S32, 0));
    Result = (Result ? B.buildOr(S1, Result, Bit) : Bit).getReg(0);
    return true;
  };

  bool Ok = true;
  if (Pred == CmpInst::FCMP_OEQ || Pred == CmpInst::FCMP_UEQ)
    Ok &= Test(RTLIB::OEQ_F32, RTLIB::OEQ_F64, CmpInst::ICMP_EQ);
  if (Pred == CmpInst::FCMP_UNO || Pred == CmpInst::FCMP_UEQ)
    Ok &= Test(RTLIB::UO_F32, RTLIB::UO_F64, CmpInst::ICMP_NE);
  if (Pred == CmpInst::FCMP_OGT)
    Ok &= Test(RTLIB::OGT_F32, RTLIB::OGT_F64, CmpInst::ICMP_SGT);
  if (Pred == CmpInst::FCMP_OGE)
    Ok &= Test(RTLIB::OGE_F32, RTLIB::OGE_F64, CmpInst::ICMP_SGE);
  if (Pred == CmpInst::FCMP_OLT)
    Ok &= Test(RTLIB::OLT_F32, RTLIB::OLT_F64, CmpInst::ICMP_SLT);
  if (Pred == CmpInst::FCMP_OLE)
    Ok &= Test(RTLIB::OLE_F32, RTLIB::OLE_F64, CmpInst::ICMP_SLE);
  if (!Ok)
    return false;
  Invert ? B.buildNot(reg(0), Result) : B.buildCopy(reg(0), Result);
  return done();
}

/// The library takes and returns a half as an integer.
bool ScalarLegalizer::convertHalf() {
  bool IsExtension = MI.getOpcode() == G_FPEXT;
  if (IsExtension && type(0) == S64) {
    B.buildFPExt(reg(0), B.buildFPExt(S32, reg(1)), MI.getFlags());
    return done();
  }
  Type *Half = Type::getInt16Ty(Ctx), *Wide = getFloatType(type(!IsExtension));
  CallLowering::ArgInfo Arg(reg(1), IsExtension ? Half : Wide, 0);
  if (IsExtension)
    Arg.Flags[0].setZExt();
  RTLIB::Libcall Call = IsExtension      ? RTLIB::FPEXT_F16_F32
                        : type(1) == S32 ? RTLIB::FPROUND_F32_F16
                                         : RTLIB::FPROUND_F64_F16;
  return succeeded(createLibcall(B, Call,
                                 {reg(0), IsExtension ? Wide : Half, 0}, Arg,
                                 LocObserver)) &&
         done();
}

bool ScalarLegalizer::saturatingConversion() {
  LLT WideTy = type(0).isVector() ? type(1) : S32;
  unsigned Size = type(0).getScalarSizeInBits();
  auto Value = B.buildInstr(MI.getOpcode(), {WideTy}, {reg(1)});
  if (MI.getOpcode() == G_FPTOUI_SAT) {
    Value = B.buildUMin(WideTy, Value, B.buildConstant(WideTy, maxUIntN(Size)));
  } else {
    Value = B.buildSMin(WideTy, Value, B.buildConstant(WideTy, maxIntN(Size)));
    Value = B.buildSMax(WideTy, Value, B.buildConstant(WideTy, minIntN(Size)));
  }
  B.buildTrunc(reg(0), Value);
  return done();
}

bool ScalarLegalizer::memoryFunction() {
  bool IsSet = MI.getOpcode() == G_MEMSET;
  Type *Ptr = PointerType::getUnqual(Ctx), *Int = Type::getInt32Ty(Ctx);
  Register Size = B.buildZExtOrTrunc(S32, reg(2)).getReg(0);
  SmallVector<CallLowering::ArgInfo, 3> Args = {{reg(0), Ptr, 0}};
  auto AddValue = [&] {
    Args.emplace_back(B.buildZExt(S32, reg(1)).getReg(0), Int, 0);
  };

  // The run-time ABI has variants for aligned memory, and for clearing it.
  static constexpr RTLIB::Libcall Variants[][3] = {
      {RTLIB::MEMCPY, RTLIB::AEABI_MEMCPY4, RTLIB::AEABI_MEMCPY8},
      {RTLIB::MEMMOVE, RTLIB::AEABI_MEMMOVE4, RTLIB::AEABI_MEMMOVE8},
      {RTLIB::MEMSET, RTLIB::AEABI_MEMSET4, RTLIB::AEABI_MEMSET8},
      {RTLIB::AEABI_MEMCLR, RTLIB::AEABI_MEMCLR4, RTLIB::AEABI_MEMCLR8}};
  bool IsClear = IsSet && getConstant(reg(1), MRI) == 0;
  unsigned Kind = IsSet ? 2 + IsClear : MI.getOpcode() == G_MEMMOVE;
  Align Alignment = std::min(MI.memoperands().front()->getAlign(),
                             MI.memoperands().back()->getAlign());
  RTLIB::Libcall Call = Variants[Kind][(Alignment >= 4) + (Alignment >= 8)];
  RTLIB::Libcall Standard = IsSet  ? RTLIB::MEMSET
                            : Kind ? RTLIB::MEMMOVE
                                   : RTLIB::MEMCPY;
  bool IsStandard = !TLI.getLibcallImplName(TLI.getLibcallImpl(Standard))
                         .starts_with("__aeabi");

  if (!IsSet)
    Args.emplace_back(reg(1), Ptr, 0);
  else if (IsStandard)
    AddValue();
  Args.emplace_back(Size, Int, 0);
  if (IsSet && !IsStandard && !IsClear)
    AddValue();

  bool IsTail = MI.getOperand(3).getImm() &&
                B.getMF().getFunction().getReturnType()->isVoidTy();
  return succeeded(createLibcall(B, IsStandard ? Standard : Call,
                                 {Register(), Type::getVoidTy(Ctx), 0}, Args,
                                 LocObserver, IsTail ? &MI : nullptr)) &&
         done();
}

/// The modes of FPSCR, in bits 23 and 22, are those of FLT_ROUNDS less one.
bool ScalarLegalizer::roundingMode() {
  constexpr unsigned Shift = 22;
  auto Constant = [&](int32_t Value) { return B.buildConstant(S32, Value); };
  auto Status = B.buildIntrinsic(Intrinsic::arm_get_fpscr, {S32});
  if (MI.getOpcode() == G_GET_ROUNDING) {
    auto Next = B.buildAdd(S32, Status, Constant(1 << Shift));
    B.buildAnd(reg(0), B.buildLShr(S32, Next, Constant(Shift)), Constant(3));
    return done();
  }
  auto Mode =
      B.buildAnd(S32, B.buildSub(S32, reg(0), Constant(1)), Constant(3));
  auto Rest = B.buildAnd(S32, Status, Constant(~(3 << Shift)));
  Register New =
      B.buildOr(S32, Rest, B.buildShl(S32, Mode, Constant(Shift))).getReg(0);
  B.buildIntrinsic(Intrinsic::arm_set_fpscr, ArrayRef<Register>()).addUse(New);
  return done();
}

bool ScalarLegalizer::run() {
  switch (MI.getOpcode()) {
  case G_FSHL:
  case G_FSHR:
    return funnelShift();
  case G_FPTOSI_SAT:
  case G_FPTOUI_SAT:
    return saturatingConversion();
  case G_CTTZ:
    B.buildCTLZ(reg(0), B.buildBitReverse(type(1), reg(1)));
    return done();
  default:
    if (any_of(MI.operands(), [&](const MachineOperand &MO) {
          return MO.isReg() && MRI.getType(MO.getReg()).isVector();
        }))
      return legalizeVectorOp(Helper, MI);
  }

  switch (MI.getOpcode()) {
  case G_FCONSTANT:
    return floatConstant();
  case G_MUL:
    return multiply();
  case G_SHL:
  case G_LSHR:
  case G_ASHR:
    return shift();
  case G_ROTL:
    if (std::optional<int64_t> Amount = getConstant(reg(2), MRI))
      B.buildRotateRight(reg(0), reg(1), B.buildConstant(S32, -*Amount & 31));
    else
      B.buildRotateRight(reg(0), reg(1), B.buildNeg(S32, reg(2)));
    return done();
  case G_ICMP:
    return compare();
  case G_SREM:
  case G_UREM:
    return remainder();
  case G_FCMP:
    return floatCompare();
  case G_FPEXT:
  case G_FPTRUNC:
    return convertHalf();
  case G_MEMCPY:
  case G_MEMMOVE:
  case G_MEMSET:
    return memoryFunction();
  case G_GET_ROUNDING:
  case G_SET_ROUNDING:
    return roundingMode();
  case G_READ_REGISTER:
  case G_WRITE_REGISTER:
    // The others are special registers, for the selector.
    return getRegisterName(MI) != "sp" || succeeded(Helper.lower(MI, 0, LLT()));
  case G_VASTART: {
    int FI = B.getMF().getInfo<ARMFunctionInfo>()->getVarArgsFrameIndex();
    const MachineMemOperand &MMO = *MI.memoperands().front();
    B.buildStore(B.buildFrameIndex(P0, FI), reg(0), MMO.getPointerInfo(),
                 Align(4));
    return done();
  }
  default:
    return keepIfFloat();
  }
}

bool MVELegalizerInfo::legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                                      LostDebugLocObserver &LocObserver) const {
  return ScalarLegalizer(Helper, MI, LocObserver).run();
}

bool MVELegalizerInfo::legalizeIntrinsic(LegalizerHelper &Helper,
                                         MachineInstr &MI) const {
  MachineIRBuilder &B = Helper.MIRBuilder;
  MachineRegisterInfo &MRI = *B.getMRI();
  auto Reg = [&](unsigned Idx) { return getReg(MI, Idx); };
  auto IsSet = [&](unsigned Idx) { return getConstant(Reg(Idx), MRI) != 0; };

  switch (Intrinsic::ID ID = cast<GIntrinsic>(MI).getIntrinsicID()) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_store:
    return legalizeMaskedAccess(Helper, MI);
  case Intrinsic::vacopy:
    B.buildStore(B.buildLoad(P0, Reg(2), MachinePointerInfo(), Align(4)),
                 Reg(1), MachinePointerInfo(), Align(4));
    break;
  case Intrinsic::arm_mve_pred_i2v:
  case Intrinsic::arm_mve_pred_v2i:
    B.buildInstr(ARM::G_PREDICATE_CAST, {Reg(0)}, {Reg(2)});
    break;
  case Intrinsic::arm_mve_vreinterpretq:
    B.buildCast(Reg(0), Reg(2));
    break;
  case Intrinsic::arm_mve_lsll:
  case Intrinsic::arm_mve_asrl:
    B.buildInstr(ID == Intrinsic::arm_mve_lsll ? ARM::G_LSLL : ARM::G_ASRL,
                 {Reg(0), Reg(1)}, {Reg(3), Reg(4), Reg(5)});
    break;
  case Intrinsic::arm_mve_addv:
    B.buildInstr(IsSet(3) ? ARM::G_VADDVU : ARM::G_VADDVS, {Reg(0)}, {Reg(2)});
    break;
  case Intrinsic::arm_mve_addlv:
  case Intrinsic::arm_mve_addlv_predicated: {
    auto Zero = B.buildConstant(S32, 0);
    SmallVector<SrcOp, 4> Srcs = {Zero, Zero, Reg(2)};
    if (ID == Intrinsic::arm_mve_addlv_predicated)
      Srcs.push_back(Reg(4));
    auto Sum = B.buildInstr(IsSet(3) ? ARM::G_VADDLVU : ARM::G_VADDLVS,
                            {S32, S32}, Srcs);
    B.buildMergeLikeInstr(Reg(0), {Sum.getReg(0), Sum.getReg(1)});
    break;
  }
  case Intrinsic::arm_smlald:
  case Intrinsic::arm_smlaldx:
  case Intrinsic::arm_smlsld:
  case Intrinsic::arm_smlsldx: {
    // Give these their accumulator in two words.
    if (MI.getNumExplicitDefs() == 2)
      return true;
    auto Acc = B.buildUnmerge(S32, Reg(4));
    auto Sum = B.buildIntrinsic(ID, {S32, S32});
    for (Register Src : {Reg(2), Reg(3), Acc.getReg(0), Acc.getReg(1)})
      Sum.addUse(Src);
    B.buildMergeLikeInstr(Reg(0), {Sum.getReg(0), Sum.getReg(1)});
    break;
  }
  case Intrinsic::arm_cls:
  case Intrinsic::arm_cls64: {
    // cls(x) = clz(x ^ (x >> (width - 1))) - 1
    LLT Ty = MRI.getType(Reg(2));
    auto Sign =
        B.buildAShr(Ty, Reg(2), B.buildConstant(S32, Ty.getSizeInBits() - 1));
    B.buildSub(Reg(0), B.buildCTLZ(S32, B.buildXor(Ty, Reg(2), Sign)),
               B.buildConstant(S32, 1));
    break;
  }
  case Intrinsic::returnaddress:
  case Intrinsic::frameaddress: {
    MachineFunction &MF = B.getMF();
    bool IsReturn = ID == Intrinsic::returnaddress;
    int64_t Depth = MI.getOperand(2).getImm();
    if (IsReturn)
      MF.getFrameInfo().setReturnAddressIsTaken(true);
    if (IsReturn && !Depth) {
      B.buildCopy(Reg(0), getFunctionLiveInPhysReg(MF, *ST.getInstrInfo(),
                                                   ARM::LR, ARM::GPRRegClass,
                                                   MI.getDebugLoc(), P0));
      break;
    }
    MF.getFrameInfo().setFrameAddressIsTaken(true);
    auto Frame = B.buildCopy(P0, ST.getRegisterInfo()->getFrameRegister(MF));
    while (Depth--)
      Frame = B.buildLoad(P0, Frame, MachinePointerInfo(), Align(4));
    if (IsReturn)
      Frame = B.buildLoad(P0, B.buildPtrAdd(P0, Frame, B.buildConstant(S32, 4)),
                          MachinePointerInfo(), Align(4));
    B.buildCopy(Reg(0), Frame);
    break;
  }
  default:
    return true;
  }
  MI.eraseFromParent();
  return true;
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers calls, arguments and returns for MVE subtargets.
///
/// ARM's calling-convention functions expect values that are already split into
/// registers' types, as SelectionDAG gives them, and may assign one such part
/// to several locations. So this file does the splitting itself.
///
//===----------------------------------------------------------------------===//

#include "ARMBaseInstrInfo.h"
#include "ARMISelLowering.h"
#include "ARMMachineFunctionInfo.h"
#include "ARMSubtarget.h"
#include "MVEGlobalISel.h"
#include "MVEUtils.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/GlobalISel/CallLowering.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/LowLevelTypeUtils.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace MVE;
using namespace TargetOpcode;

static constexpr MCPhysReg ArgumentGPRs[] = {ARM::R0, ARM::R1, ARM::R2,
                                             ARM::R3};

namespace {

using ArgInfo = CallLowering::ArgInfo;

/// How a value is split: first into pieces, then each piece into parts.
struct Breakdown {
  LLT PieceTy;
  unsigned NumPieces = 1;
  MVT PartVT;
  unsigned NumParts;

  Breakdown(const TargetLowering &TLI, CallingConv::ID CC, Type *Ty,
            const DataLayout &DL);
};

/// The locations of a list of values.
struct Assignment {
  SmallVector<CCValAssign, 16> Locs;
  CCState State;
  CallingConv::ID CC;

  Assignment(MachineFunction &MF, CallingConv::ID CC, bool IsVarArg)
      : State(CC, IsVarArg, MF, Locs, MF.getFunction().getContext()), CC(CC) {}

  bool analyze(ArrayRef<ArgInfo> Args, CCAssignFn *Assign);

  /// The locations of the part with index \p Part.
  ArrayRef<CCValAssign> getLocs(unsigned Part) const {
    auto Start = [&](unsigned ValNo) {
      return partition_point(
          Locs, [=](const CCValAssign &VA) { return VA.getValNo() < ValNo; });
    };
    return ArrayRef(Start(Part), Start(Part + 1));
  }
};

/// Moves values out of their locations.
class Receiver {
public:
  /// \p Call defines the registers, or else they are live into the function.
  Receiver(MachineIRBuilder &B, Assignment &Assigned, MachineInstrBuilder Call,
           bool TrustsExtension)
      : B(B), MF(B.getMF()), Assigned(Assigned), Call(Call),
        TrustsExtension(TrustsExtension) {}

  void receive(ArrayRef<ArgInfo> Args);

  /// Store the argument registers from \p Begin up to \p End right below the
  /// stack arguments, and return an object of \p Size that starts with them.
  int spillRegisters(unsigned Begin, unsigned End, int Offset, unsigned Size);

private:
  Register read(const CCValAssign &VA, LLT Ty);
  Register readRegister(MCRegister Reg, LLT Ty);
  Register readPart(ArrayRef<CCValAssign> Locs, LLT Ty);

  MachineIRBuilder &B;
  MachineFunction &MF;
  Assignment &Assigned;
  MachineInstrBuilder Call;
  const bool TrustsExtension;
};

/// Moves values into their locations.
class Sender {
public:
  Sender(MachineIRBuilder &B, Assignment &Assigned, bool IsTailCall,
         bool ClearsPadding)
      : B(B), MF(B.getMF()), Assigned(Assigned), IsTailCall(IsTailCall),
        ClearsPadding(ClearsPadding) {}

  /// Fill the stack and then the registers, which \p User gets as operands.
  void send(ArrayRef<ArgInfo> Args, MachineInstrBuilder User);

private:
  std::pair<Register, MachinePointerInfo> getSlot(int64_t Offset,
                                                  unsigned Size);
  void write(const CCValAssign &VA, Register Value);
  void writePart(ArrayRef<CCValAssign> Locs, Register Value);
  void writeByVal(const CCValAssign &VA, const ArgInfo &Arg);

  MachineIRBuilder &B;
  MachineFunction &MF;
  Assignment &Assigned;
  const bool IsTailCall;
  /// No stale bits may cross to the non-secure state.
  const bool ClearsPadding;
  SmallVector<std::pair<MCRegister, Register>, 8> Copies;
};

class MVECallLowering : public CallLowering {
public:
  explicit MVECallLowering(const ARMTargetLowering &TLI)
      : CallLowering(&TLI), TLI(TLI), ST(*TLI.getSubtarget()) {}

  bool canLowerReturn(MachineFunction &MF, CallingConv::ID CC,
                      SmallVectorImpl<BaseArgInfo> &Outs,
                      bool IsVarArg) const override;
  bool lowerReturn(MachineIRBuilder &B, const Value *Val,
                   ArrayRef<Register> VRegs,
                   FunctionLoweringInfo &FLI) const override;
  bool lowerFormalArguments(MachineIRBuilder &B, const Function &F,
                            ArrayRef<ArrayRef<Register>> VRegs,
                            FunctionLoweringInfo &FLI) const override;
  bool lowerCall(MachineIRBuilder &B, CallLoweringInfo &Info) const override;

private:
  void split(const ArgInfo &Arg, SmallVectorImpl<ArgInfo> &Values,
             CallingConv::ID CC, bool IsVarArg, const DataLayout &DL) const;
  bool canTailCall(MachineFunction &MF, const CallLoweringInfo &Info,
                   ArrayRef<ArgInfo> Args, const Assignment &Assigned,
                   ArrayRef<ArgInfo> Results, const Assignment &Returned) const;
  MachineInstrBuilder buildCallInstr(MachineIRBuilder &B,
                                     const CallLoweringInfo &Info,
                                     bool IsNonSecure) const;

  const ARMTargetLowering &TLI;
  const ARMSubtarget &ST;
};

} // namespace

Breakdown::Breakdown(const TargetLowering &TLI, CallingConv::ID CC, Type *Ty,
                     const DataLayout &DL) {
  LLVMContext &Ctx = Ty->getContext();
  EVT VT = TLI.getValueType(DL, Ty);
  PartVT = TLI.getRegisterTypeForCallingConv(Ctx, CC, VT);
  NumParts = TLI.getNumRegistersForCallingConv(Ctx, CC, VT);
  if (VT.isVector() && NumParts > 1) {
    EVT PieceVT;
    TLI.getVectorTypeBreakdownForCallingConv(Ctx, CC, VT, PieceVT, NumPieces,
                                             PartVT);
    VT = PieceVT;
  } else if (PartVT.isVector()) {
    VT = PartVT;
  }
  PieceTy = getLLTForType(*VT.getTypeForEVT(Ctx), DL);
}

bool Assignment::analyze(ArrayRef<ArgInfo> Args, CCAssignFn *Assign) {
  MachineFunction &MF = State.getMachineFunction();
  unsigned Index = 0;
  for (const ArgInfo &Arg : Args) {
    ISD::ArgFlagsTy Flags = Arg.Flags[0];
    if (Flags.isSwiftError() || Flags.isInAlloca() || Flags.isPreallocated() ||
        Arg.Ty->isScalableTy())
      return false;
    Breakdown Parts(*MF.getSubtarget().getTargetLowering(), CC, Arg.Ty,
                    MF.getDataLayout());
    bool IsLast = Flags.isInConsecutiveRegsLast();
    for (unsigned Part : seq(Parts.NumParts)) {
      Flags.setInConsecutiveRegsLast(IsLast && Part + 1 == Parts.NumParts);
      if (Assign(Index++, Parts.PartVT, Parts.PartVT, CCValAssign::Full, Flags,
                 Arg.Ty, State))
        return false;
      Flags.setOrigAlign(Align(1));
    }
  }
  State.rewindByValRegsInfo();
  return true;
}

static LLT toInteger(LLT Ty) {
  return Ty.changeElementType(LLT::scalar(Ty.getScalarSizeInBits()));
}

/// Give \p Value the type \p Ty: by a cast, or lane by lane, where lanes are
/// added or dropped at the end.
static Register reshape(MachineIRBuilder &B, LLT Ty, Register Value,
                        unsigned ExtendOpcode = G_ANYEXT) {
  LLT OldTy = B.getMRI()->getType(Value);
  if (OldTy == Ty)
    return Value;
  if (OldTy.isPointerOrPointerVector())
    return reshape(B, Ty, B.buildPtrToInt(toInteger(OldTy), Value).getReg(0));
  if (Ty.isPointerOrPointerVector())
    return B.buildIntToPtr(Ty, reshape(B, toInteger(Ty), Value)).getReg(0);
  if (OldTy.getSizeInBits() == Ty.getSizeInBits())
    return B.buildBitcast(Ty, Value).getReg(0);

  unsigned NumLanes = getNumLanes(Ty), OldNumLanes = getNumLanes(OldTy);
  if (NumLanes > OldNumLanes) {
    Value = reshape(B, withLanes(Ty, OldNumLanes), Value, ExtendOpcode);
    return B.buildPadVectorWithUndefElements(Ty, Value).getReg(0);
  }
  if (NumLanes < OldNumLanes) {
    auto Kept =
        B.buildDeleteTrailingVectorElements(withLanes(OldTy, NumLanes), Value);
    return reshape(B, Ty, Kept.getReg(0), ExtendOpcode);
  }
  return B.buildExtOrTrunc(ExtendOpcode, Ty, Value).getReg(0);
}

/// The type of \p Count values of \p Ty, side by side.
static LLT repeat(LLT Ty, unsigned Count, bool AsVector) {
  return AsVector || Ty.isVector() ? withLanes(Ty, getNumLanes(Ty) * Count)
                                   : LLT::scalar(Ty.getSizeInBits() * Count);
}

Register Receiver::readRegister(MCRegister Reg, LLT Ty) {
  if (Call) {
    Call.addDef(Reg, RegState::Implicit);
  } else {
    B.getMRI()->addLiveIn(Reg);
    B.getMBB().addLiveIn(Reg);
  }
  return B.buildCopy(Ty, Register(Reg)).getReg(0);
}

Register Receiver::read(const CCValAssign &VA, LLT Ty) {
  if (VA.isRegLoc())
    return readRegister(VA.getLocReg(), Ty);
  int FI = MF.getFrameInfo().CreateFixedObject(
      Ty.getSizeInBytes(), VA.getLocMemOffset(), /*IsImmutable=*/true);
  return B
      .buildLoad(Ty, B.buildFrameIndex(P0, FI),
                 MachinePointerInfo::getFixedStack(MF, FI),
                 MF.getFrameInfo().getObjectAlign(FI),
                 MachineMemOperand::MODereferenceable)
      .getReg(0);
}

Register Receiver::readPart(ArrayRef<CCValAssign> Locs, LLT Ty) {
  if (Locs.size() == 1)
    return reshape(B, Ty, read(Locs[0], Ty == S16 ? S32 : Ty));

  // Words in core registers, and perhaps a last doubleword on the stack.
  SmallVector<Register, 4> Words;
  for (const CCValAssign &VA : Locs)
    append_range(Words,
                 buildParts(B, S32, read(VA, VA.isRegLoc() ? S32 : S64)));
  return reshape(B, Ty, buildFromParts(B, Ty.isVector() ? V4S32 : S64, Words));
}

int Receiver::spillRegisters(unsigned Begin, unsigned End, int Offset,
                             unsigned Size) {
  if (Begin != End) {
    unsigned SaveSize = 4 * (ARM::R4 - Begin);
    auto &Info = *MF.getInfo<ARMFunctionInfo>();
    Info.setArgRegsSaveSize(std::max(Info.getArgRegsSaveSize(), SaveSize));
    Offset = -int(SaveSize);
    Size = std::max(Size, 4 * (End - Begin));
  }
  int FI =
      MF.getFrameInfo().CreateFixedObject(Size, Offset, /*IsImmutable=*/false);
  for (unsigned Word : seq(End - Begin)) {
    Register Address;
    B.materializePtrAdd(Address, B.buildFrameIndex(P0, FI).getReg(0), S32,
                        4 * Word);
    B.buildStore(readRegister(Begin + Word, S32), Address,
                 MachinePointerInfo::getUnknownStack(MF), Align(4));
  }
  return FI;
}

void Receiver::receive(ArrayRef<ArgInfo> Args) {
  CCState &State = Assigned.State;
  unsigned Index = 0;
  for (const ArgInfo &Arg : Args) {
    ISD::ArgFlagsTy Flags = Arg.Flags[0];
    Register Dst = Arg.Regs[0];
    if (Flags.isByVal()) {
      unsigned Begin = 0, End = 0;
      if (State.getInRegsParamsProcessed() < State.getInRegsParamsCount()) {
        State.getInRegsParamInfo(State.getInRegsParamsProcessed(), Begin, End);
        State.nextInRegsParam();
      }
      int Offset = Assigned.getLocs(Index++)[0].getLocMemOffset();
      B.buildFrameIndex(Dst,
                        spillRegisters(Begin, End, Offset,
                                       std::max(Flags.getByValSize(), 1u)));
      continue;
    }

    Breakdown Split(*MF.getSubtarget().getTargetLowering(), Assigned.CC, Arg.Ty,
                    MF.getDataLayout());
    LLT Ty = B.getMRI()->getType(Dst);
    LLT PartTy = getLLTForMVT(Split.PartVT);
    if (Ty.isPointer()) {
      B.buildCopy(Dst, readPart(Assigned.getLocs(Index++), Ty));
      continue;
    }
    unsigned PartsPerPiece = Split.NumParts / Split.NumPieces;
    SmallVector<Register, 4> Pieces;
    while (Pieces.size() < Split.NumPieces) {
      SmallVector<Register, 4> Parts;
      while (Parts.size() < PartsPerPiece)
        Parts.push_back(readPart(Assigned.getLocs(Index++), PartTy));
      Register Piece =
          buildFromParts(B, repeat(PartTy, PartsPerPiece, false), Parts);
      if (TrustsExtension && Ty.isScalar() && Ty.getSizeInBits() < 32 &&
          PartTy == S32 && (Flags.isZExt() || Flags.isSExt()))
        Piece =
            B.buildAssertInstr(Flags.isZExt() ? G_ASSERT_ZEXT : G_ASSERT_SEXT,
                               S32, Piece, Ty.getSizeInBits())
                .getReg(0);
      Pieces.push_back(reshape(B, Split.PieceTy, Piece));
    }
    Register Whole =
        buildFromParts(B, repeat(Split.PieceTy, Split.NumPieces, true), Pieces);
    B.buildCopy(Dst, reshape(B, Ty, Whole));
  }
}

std::pair<Register, MachinePointerInfo> Sender::getSlot(int64_t Offset,
                                                        unsigned Size) {
  if (IsTailCall) {
    int FI = MF.getFrameInfo().CreateFixedObject(Size, Offset,
                                                 /*IsImmutable=*/false);
    return {B.buildFrameIndex(P0, FI).getReg(0),
            MachinePointerInfo::getFixedStack(MF, FI)};
  }
  Register Address;
  B.materializePtrAdd(Address, B.buildCopy(P0, Register(ARM::SP)).getReg(0),
                      S32, Offset);
  return {Address, MachinePointerInfo::getStack(MF, Offset)};
}

void Sender::write(const CCValAssign &VA, Register Value) {
  if (VA.isRegLoc()) {
    Copies.emplace_back(VA.getLocReg(), Value);
    return;
  }
  auto [Address, Info] = getSlot(VA.getLocMemOffset(),
                                 B.getMRI()->getType(Value).getSizeInBytes());
  B.buildStore(Value, Address, Info,
               commonAlignment(Align(8), VA.getLocMemOffset()));
}

void Sender::writePart(ArrayRef<CCValAssign> Locs, Register Value) {
  LLT Ty = B.getMRI()->getType(Value);
  if (Locs.size() == 1)
    return write(Locs[0], reshape(B, Ty == S16 ? S32 : Ty, Value,
                                  ClearsPadding ? G_ZEXT : G_ANYEXT));

  SmallVector<Register, 8> Words =
      buildParts(B, S32, reshape(B, Ty.isVector() ? V4S32 : S64, Value));
  for (auto [I, VA] : enumerate(Locs))
    write(VA, VA.isRegLoc()
                  ? Words[I]
                  : buildFromParts(B, S64, ArrayRef(Words).drop_front(I)));
}

void Sender::writeByVal(const CCValAssign &VA, const ArgInfo &Arg) {
  CCState &State = Assigned.State;
  unsigned Size = Arg.Flags[0].getByValSize();
  Align Alignment = Arg.Flags[0].getNonZeroByValAlign();
  unsigned Done = 0;
  auto GetSource = [&] {
    Register Address;
    B.materializePtrAdd(Address, Arg.Regs[0], S32, Done);
    return Address;
  };

  if (State.getInRegsParamsProcessed() < State.getInRegsParamsCount()) {
    unsigned Begin, End;
    State.getInRegsParamInfo(State.getInRegsParamsProcessed(), Begin, End);
    State.nextInRegsParam();
    for (unsigned Reg = Begin; Reg != End && Done < Size; ++Reg, Done += 4) {
      LLT Ty = LLT::scalar(8 * std::min(4u, Size - Done));
      auto Word = B.buildLoad(Ty, GetSource(), MachinePointerInfo(),
                              commonAlignment(Alignment, Done));
      Copies.emplace_back(Reg, reshape(B, S32, Word.getReg(0)));
    }
  }
  if (Done >= Size)
    return;

  // A call to memcpy would nest in the call frame being built.
  unsigned Rest = Size - Done;
  auto [Address, Info] = getSlot(VA.getLocMemOffset(), Rest);
  B.buildInstr(G_MEMCPY_INLINE, {},
               {Address, GetSource(), B.buildConstant(S32, Rest)})
      .addMemOperand(MF.getMachineMemOperand(Info, MachineMemOperand::MOStore,
                                             Rest, Align(4)))
      .addMemOperand(MF.getMachineMemOperand(MachinePointerInfo(),
                                             MachineMemOperand::MOLoad, Rest,
                                             commonAlignment(Alignment, Done)));
}

void Sender::send(ArrayRef<ArgInfo> Args, MachineInstrBuilder User) {
  unsigned Index = 0;
  for (const ArgInfo &Arg : Args) {
    ISD::ArgFlagsTy Flags = Arg.Flags[0];
    if (Flags.isByVal()) {
      writeByVal(Assigned.getLocs(Index++)[0], Arg);
      continue;
    }
    if (B.getMRI()->getType(Arg.Regs[0]).isPointer()) {
      writePart(Assigned.getLocs(Index++), Arg.Regs[0]);
      continue;
    }

    Breakdown Split(*MF.getSubtarget().getTargetLowering(), Assigned.CC, Arg.Ty,
                    MF.getDataLayout());
    LLT PartTy = getLLTForMVT(Split.PartVT);
    LLT PartsTy = repeat(PartTy, Split.NumParts / Split.NumPieces, false);
    unsigned Extend = Flags.isSExt()                    ? G_SEXT
                      : Flags.isZExt() || ClearsPadding ? G_ZEXT
                                                        : G_ANYEXT;
    Register Whole = reshape(B, repeat(Split.PieceTy, Split.NumPieces, true),
                             Arg.Regs[0], Extend);
    for (Register Piece : buildParts(B, Split.PieceTy, Whole))
      for (Register Part :
           buildParts(B, PartTy, reshape(B, PartsTy, Piece, Extend)))
        writePart(Assigned.getLocs(Index++), Part);
  }

  for (auto [Reg, Value] : Copies) {
    B.buildCopy(Register(Reg), Value);
    User.addUse(Reg, RegState::Implicit);
  }
}

/// Whether a function of \p CC returns as usual and leaves its stack arguments
/// for the caller to pop.
static bool isSupported(CallingConv::ID CC, const MachineFunction &MF) {
  switch (CC) {
  case CallingConv::Fast:
    return !MF.getTarget().Options.GuaranteedTailCallOpt;
  case CallingConv::C:
  case CallingConv::ARM_AAPCS:
  case CallingConv::ARM_AAPCS_VFP:
  case CallingConv::PreserveMost:
  case CallingConv::PreserveAll:
  case CallingConv::Swift:
    return true;
  default:
    return false;
  }
}

void MVECallLowering::split(const ArgInfo &Arg,
                            SmallVectorImpl<ArgInfo> &Values,
                            CallingConv::ID CC, bool IsVarArg,
                            const DataLayout &DL) const {
  if (Arg.Regs.empty())
    return;
  size_t First = Values.size();
  splitToValueTypes(Arg, Values, DL, CC);
  bool IsBlock =
      !Arg.Flags[0].isByVal() &&
      TLI.functionArgumentNeedsConsecutiveRegisters(Arg.Ty, CC, IsVarArg, DL);
  for (ArgInfo &Value : drop_begin(Values, First)) {
    ISD::ArgFlagsTy &Flags = Value.Flags[0];
    Flags.setOrigAlign(TLI.getABIAlignmentForCallingConv(Value.Ty, DL));
    Flags.setInConsecutiveRegs(IsBlock);
    Flags.setInConsecutiveRegsLast(IsBlock && &Value == &Values.back());
  }
}

bool MVECallLowering::canLowerReturn(MachineFunction &MF, CallingConv::ID CC,
                                     SmallVectorImpl<BaseArgInfo> &Outs,
                                     bool IsVarArg) const {
  if (!isSupported(CC, MF))
    return true;
  Assignment Assigned(MF, CC, IsVarArg);
  return checkReturn(Assigned.State, Outs,
                     TLI.CCAssignFnForReturn(CC, IsVarArg));
}

bool MVECallLowering::lowerReturn(MachineIRBuilder &B, const Value *Val,
                                  ArrayRef<Register> VRegs,
                                  FunctionLoweringInfo &FLI) const {
  MachineFunction &MF = B.getMF();
  const Function &F = MF.getFunction();
  auto &Info = *MF.getInfo<ARMFunctionInfo>();
  bool IsSecureEntry = Info.isCmseNSEntryFunction();
  CallingConv::ID CC = F.getCallingConv();

  auto Ret = IsSecureEntry
                 ? B.buildInstrNoInsert(ARM::tBXNS_RET)
                 : B.buildInstrNoInsert(ARM::tBX_RET).add(predOps(ARMCC::AL));
  if (!FLI.CanLowerReturn) {
    insertSRetStores(B, Val->getType(), VRegs, FLI.DemoteRegister);
  } else if (!VRegs.empty()) {
    ArgInfo Result(VRegs, Val->getType(), 0);
    setArgFlags(Result, AttributeList::ReturnIndex, MF.getDataLayout(), F);
    SmallVector<ArgInfo, 4> Values;
    split(Result, Values, CC, F.isVarArg(), MF.getDataLayout());
    Assignment Assigned(MF, CC, F.isVarArg());
    if (!Assigned.analyze(Values, TLI.CCAssignFnForReturn(CC, F.isVarArg())))
      return false;
    Info.setReturnRegsCount(Assigned.Locs.size());
    Sender(B, Assigned, /*IsTailCall=*/false, IsSecureEntry).send(Values, Ret);
  }
  B.insertInstr(Ret);
  return true;
}

bool MVECallLowering::lowerFormalArguments(MachineIRBuilder &B,
                                           const Function &F,
                                           ArrayRef<ArrayRef<Register>> VRegs,
                                           FunctionLoweringInfo &FLI) const {
  MachineFunction &MF = B.getMF();
  const DataLayout &DL = MF.getDataLayout();
  auto &Info = *MF.getInfo<ARMFunctionInfo>();
  CallingConv::ID CC = F.getCallingConv();
  if (!isSupported(CC, MF))
    return false;

  SmallVector<ArgInfo, 8> Values;
  if (!FLI.CanLowerReturn)
    insertSRetIncomingArgument(F, Values, FLI.DemoteRegister, *B.getMRI(), DL);
  unsigned Index = 0;
  for (const Argument &Arg : F.args()) {
    if (DL.getTypeStoreSize(Arg.getType()).isZero())
      continue;
    ArgInfo Whole(VRegs[Index++], Arg, Arg.getArgNo());
    setArgFlags(Whole, Arg.getArgNo() + AttributeList::FirstArgIndex, DL, F);
    split(Whole, Values, CC, F.isVarArg(), DL);
  }

  Assignment Assigned(MF, CC, F.isVarArg());
  if (!Assigned.analyze(Values, TLI.CCAssignFnForCall(CC, F.isVarArg())))
    return false;
  unsigned StackSize = Assigned.State.getStackSize();
  // SelectionDAG reports these as errors.
  bool IsSecureEntry = Info.isCmseNSEntryFunction();
  if (IsSecureEntry && (StackSize || F.isVarArg() || F.hasStructRetAttr() ||
                        !FLI.CanLowerReturn))
    return false;

  MachineBasicBlock &MBB = B.getMBB();
  if (!MBB.empty())
    B.setInstr(MBB.front());
  Info.setArgRegsSaveSize(0);
  Info.setArgumentStackSize(StackSize);
  Receiver Arguments(B, Assigned, MachineInstrBuilder(), !IsSecureEntry);
  Arguments.receive(Values);

  auto StartsVarArgs = [](const BasicBlock &BB) {
    return any_of(BB, [](const Instruction &I) { return isa<VAStartInst>(I); });
  };
  if (F.isVarArg() && any_of(F, StartsVarArgs)) {
    unsigned First = Assigned.State.getFirstUnallocated(ArgumentGPRs);
    Info.setVarArgsFrameIndex(
        Arguments.spillRegisters(ARM::R0 + First, ARM::R4, StackSize, 4));
  }
  B.setMBB(MBB);
  return true;
}

bool MVECallLowering::canTailCall(MachineFunction &MF,
                                  const CallLoweringInfo &Info,
                                  ArrayRef<ArgInfo> Args,
                                  const Assignment &Assigned,
                                  ArrayRef<ArgInfo> Results,
                                  const Assignment &Returned) const {
  const Function &Caller = MF.getFunction();
  const auto &CallerInfo = *MF.getInfo<ARMFunctionInfo>();
  if (!ST.supportsTailCall() || CallerInfo.isCmseNSEntryFunction() ||
      Caller.hasFnAttribute("interrupt") ||
      Caller.hasStructRetAttr() != (!Args.empty() && Args[0].Flags[0].isSRet()))
    return false;

  // A variadic musttail call has to forward the unnamed arguments.
  if (Info.IsVarArg && (Info.IsMustTailCall || CallerInfo.getArgRegsSaveSize()))
    return false;

  // The stack arguments take the place of the caller's.
  unsigned StackSize = Assigned.State.getStackSize();
  if (StackSize > CallerInfo.getArgumentStackSize() ||
      any_of(Args, [](const ArgInfo &Arg) { return Arg.Flags[0].isByVal(); }))
    return false;

  const ARMBaseRegisterInfo &TRI = *ST.getRegisterInfo();
  CallingConv::ID CC = Caller.getCallingConv();
  const uint32_t *Preserved = TRI.getCallPreservedMask(MF, CC);
  if (!TRI.regmaskSubsetEqual(Preserved,
                              TRI.getCallPreservedMask(MF, Info.CallConv)))
    return false;

  SmallVector<MCPhysReg, 5> Free(std::begin(ArgumentGPRs),
                                 std::end(ArgumentGPRs));
  if (!CallerInfo.shouldSignReturnAddress(true))
    Free.push_back(ARM::R12);
  for (const CCValAssign &VA : Assigned.Locs) {
    if (!VA.isRegLoc())
      continue;
    if (!MachineOperand::clobbersPhysReg(Preserved, VA.getLocReg()))
      return false;
    erase(Free, VA.getLocReg());
  }
  if (Info.Callee.isReg() && Free.empty())
    return false;

  Assignment Own(MF, CC, Caller.isVarArg());
  return Own.analyze(Results, TLI.CCAssignFnForReturn(CC, Caller.isVarArg())) &&
         equal(Own.Locs, Returned.Locs,
               [](const CCValAssign &A, const CCValAssign &B) {
                 return A.getLocReg() == B.getLocReg();
               });
}

MachineInstrBuilder MVECallLowering::buildCallInstr(
    MachineIRBuilder &B, const CallLoweringInfo &Info, bool IsNonSecure) const {
  MachineFunction &MF = B.getMF();
  const auto &CallerInfo = *MF.getInfo<ARMFunctionInfo>();
  bool IsIndirect = Info.Callee.isReg();
  if (Info.IsTailCall)
    return B
        .buildInstrNoInsert(!IsIndirect ? ARM::TCRETURNdi
                            : CallerInfo.shouldSignReturnAddress(true)
                                ? ARM::TCRETURNrinotr12
                                : ARM::TCRETURNri)
        .add(Info.Callee)
        .addImm(0);
  if (IsNonSecure)
    return B.buildInstrNoInsert(ARM::tBLXNS_CALL).add(Info.Callee);

  bool NeedsLandingPad =
      Info.CB && Info.CB->hasFnAttr(Attribute::ReturnsTwice) &&
      CallerInfo.branchTargetEnforcement() && !ST.noBTIAtReturnTwice();
  if (NeedsLandingPad && IsIndirect)
    return MachineInstrBuilder();
  return B
      .buildInstrNoInsert(NeedsLandingPad ? ARM::t2CALL_BTI
                          : IsIndirect    ? gettBLXrOpcode(MF)
                                          : ARM::tBL)
      .add(predOps(ARMCC::AL))
      .add(Info.Callee);
}

bool MVECallLowering::lowerCall(MachineIRBuilder &B,
                                CallLoweringInfo &Info) const {
  MachineFunction &MF = B.getMF();
  const DataLayout &DL = MF.getDataLayout();
  CallingConv::ID CC = Info.CallConv;
  if (!isSupported(CC, MF))
    return false;

  SmallVector<ArgInfo, 8> Args, Results;
  for (const ArgInfo &Arg : Info.OrigArgs)
    split(Arg, Args, CC, Info.IsVarArg, DL);
  if (Info.CanLowerReturn && !Info.OrigRet.Ty->isVoidTy())
    split(Info.OrigRet, Results, CC, Info.IsVarArg, DL);
  Assignment Assigned(MF, CC, Info.IsVarArg), Returned(MF, CC, Info.IsVarArg);
  if (!Assigned.analyze(Args, TLI.CCAssignFnForCall(CC, Info.IsVarArg)) ||
      !Returned.analyze(Results, TLI.CCAssignFnForReturn(CC, Info.IsVarArg)))
    return false;
  unsigned StackSize = Assigned.State.getStackSize();

  // SelectionDAG reports these as errors.
  bool IsNonSecure =
      Info.CB && Info.CB->getAttributes().hasFnAttr("cmse_nonsecure_call");
  if (IsNonSecure && (!Info.Callee.isReg() || StackSize ||
                      (!Args.empty() && Args[0].Flags[0].isSRet())))
    return false;

  // The linker turns a call of an undefined weak symbol into a no-op.
  bool IsWeak = Info.Callee.isGlobal() &&
                Info.Callee.getGlobal()->hasExternalWeakLinkage();
  if (ST.genLongCalls() && !Info.Callee.isReg()) {
    Register Address = B.getMRI()->createGenericVirtualRegister(P0);
    if (Info.Callee.isGlobal()) {
      B.buildGlobalValue(Address, Info.Callee.getGlobal());
    } else {
      B.getMRI()->setRegClass(Address, &ARM::rGPRRegClass);
      B.buildInstr(ARM::t2MOVi32imm).addDef(Address).add(Info.Callee);
    }
    Info.Callee = MachineOperand::CreateReg(Address, /*isDef=*/false);
  }

  Info.IsTailCall &= !IsNonSecure && !IsWeak &&
                     canTailCall(MF, Info, Args, Assigned, Results, Returned);
  MachineInstrBuilder Call = buildCallInstr(B, Info, IsNonSecure);
  if (!Call || (Info.IsMustTailCall && !Info.IsTailCall))
    return false;
  const ARMBaseRegisterInfo &TRI = *ST.getRegisterInfo();
  Call.addRegMask(TRI.getCallPreservedMask(MF, CC));
  // The callee may change the rounding mode.
  if (MF.getFunction().hasFnAttribute(Attribute::StrictFP))
    for (MCPhysReg Reg : getTLI()->getRoundingControlRegisters())
      Call.addDef(Reg, RegState::Implicit);
  if (Info.CFIType)
    Call->setCFIType(MF, Info.CFIType->getZExtValue());
  if (Info.CB && Info.CB->cannotMerge())
    Call.setMIFlag(MachineInstr::NoMerge);

  if (Info.Callee.isReg()) {
    unsigned Idx = Info.IsTailCall || IsNonSecure ? 0 : 2;
    Register Address = B.getMRI()->createVirtualRegister(
        ST.getInstrInfo()->getRegClass(Call->getDesc(), Idx));
    B.buildCopy(Address, Info.Callee.getReg());
    Call->getOperand(Idx).setReg(Address);
  }

  if (!Info.IsTailCall)
    B.buildInstr(ARM::ADJCALLSTACKDOWN)
        .addImm(StackSize)
        .addImm(0)
        .add(predOps(ARMCC::AL));
  Sender(B, Assigned, Info.IsTailCall, IsNonSecure).send(Args, Call);
  B.insertInstr(Call);
  if (Info.IsTailCall) {
    MF.getFrameInfo().setHasTailCall();
    Info.LoweredTailCall = true;
    return true;
  }

  B.buildInstr(ARM::ADJCALLSTACKUP)
      .addImm(StackSize)
      .addImm(-1)
      .add(predOps(ARMCC::AL));
  Receiver(B, Returned, Call, !IsNonSecure).receive(Results);
  if (!Info.CanLowerReturn)
    insertSRetLoads(B, Info.OrigRet.Ty, Info.OrigRet.Regs, Info.DemoteRegister,
                    Info.DemoteStackIndex);
  return true;
}

CallLowering *llvm::createMVECallLowering(const ARMTargetLowering &TLI) {
  return new MVECallLowering(TLI);
}

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The last resort for loads and stores.
///
//===----------------------------------------------------------------------===//

#include "LastResortLegalizer.h"
#include "llvm/CodeGen/GlobalISel/Expansions.h"
#include "llvm/CodeGen/GlobalISel/GenericMachineInstrs.h"
#include "llvm/CodeGen/GlobalISel/LaneUtils.h"
#include "llvm/CodeGen/GlobalISel/RegisterShapes.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace TargetOpcode;

static LLT toInteger(LLT Ty) {
  return Ty.changeElementType(LLT::scalar(Ty.getScalarSizeInBits()));
}

static unsigned getExtendOpcode(const GLoadStore &MI) {
  return isa<GSExtLoad>(MI) ? G_SEXT : isa<GZExtLoad>(MI) ? G_ZEXT : G_ANYEXT;
}

/// Reinterpret the bits of \p Value as \p Ty. Either may hold pointers.
static Register buildReinterpret(MachineIRBuilder &B, LLT Ty, Register Value) {
  return B.getMRI()->getType(Value) == Ty ? Value
                                          : B.buildCast(Ty, Value).getReg(0);
}

/// Convert between the type of an access in memory and in its register.
static Register buildResize(MachineIRBuilder &B, unsigned ExtendOpcode, LLT Ty,
                            Register Value) {
  LLT OldTy = B.getMRI()->getType(Value);
  if (Ty.getSizeInBits() == OldTy.getSizeInBits())
    return buildReinterpret(B, Ty, Value);
  // With as many lanes on both sides, each is resized; else the whole is.
  bool IsLanewise = getNumLanes(Ty) == getNumLanes(OldTy);
  LLT From = IsLanewise ? toInteger(OldTy) : LLT::scalar(OldTy.getSizeInBits());
  LLT To = IsLanewise ? toInteger(Ty) : LLT::scalar(Ty.getSizeInBits());
  Value = buildReinterpret(B, From, Value);
  return buildReinterpret(B, Ty,
                          B.buildExtOrTrunc(ExtendOpcode, To, Value).getReg(0));
}

/// Replace \p MI by a plain access of \p Ty, which spans the same bytes.
bool LastResortLegalizer::accessAs(GLoadStore &MI, LLT Ty) {
  B.setInstrAndDebugLoc(MI);
  LLT MemTy = MI.getMMO().getMemoryType();
  MachineMemOperand &MMO = *B.getMF().getMachineMemOperand(&MI.getMMO(), 0, Ty);
  Register Value = MI.getReg(0);
  if (isa<GStore>(MI)) {
    Value = buildResize(B, G_ZEXT, Ty, buildResize(B, G_ANYEXT, MemTy, Value));
    B.buildStore(Value, MI.getPointerReg(), MMO);
  } else {
    Register Loaded = B.buildLoad(Ty, MI.getPointerReg(), MMO).getReg(0);
    Loaded = buildResize(B, G_ANYEXT, MemTy, Loaded);
    B.buildCopy(
        Value, buildResize(B, getExtendOpcode(MI), MRI.getType(Value), Loaded));
  }
  MI.eraseFromParent();
  return true;
}

/// Split a plain access of an integer that is wider than a word.
bool LastResortLegalizer::splitIntoWords(GLoadStore &MI) {
  B.setInstrAndDebugLoc(MI);
  Register Value = MI.getReg(0);
  unsigned Size = MRI.getType(Value).getSizeInBits();
  unsigned WordSize = Shapes.getWordSize();
  LLT WordTy = LLT::scalar(WordSize);
  LLT PaddedTy = LLT::scalar(alignTo(Size, WordSize));
  LLT OffsetTy = LLT::scalar(MRI.getType(MI.getPointerReg()).getSizeInBits());

  SmallVector<Register, 8> Words;
  if (isa<GStore>(MI))
    Words = buildParts(B, WordTy, buildResize(B, G_ANYEXT, PaddedTy, Value));
  for (unsigned Done = 0; Done < Size; Done += WordSize) {
    LLT PartTy = LLT::scalar(std::min(WordSize, Size - Done));
    MachineMemOperand &MMO =
        *B.getMF().getMachineMemOperand(&MI.getMMO(), Done / 8, PartTy);
    Register Address;
    B.materializeObjectPtrOffset(Address, MI.getPointerReg(), OffsetTy,
                                 Done / 8);
    if (isa<GStore>(MI))
      B.buildStore(buildResize(B, G_ANYEXT, PartTy, Words[Done / WordSize]),
                   Address, MMO);
    else
      Words.push_back(buildResize(B, G_ANYEXT, WordTy,
                                  B.buildLoad(PartTy, Address, MMO).getReg(0)));
  }
  if (!isa<GStore>(MI))
    B.buildAnyExtOrTrunc(Value, buildFromParts(B, PaddedTy, Words));
  MI.eraseFromParent();
  return true;
}

/// Compute on pointers of the default address space in place of others, if the
/// target has rules for just that one.
bool LastResortLegalizer::legalizeAddressSpace(MachineInstr &MI) {
  LLT PlainTy = LLT::pointer(0, B.getDataLayout().getPointerSizeInBits());
  if (!Shapes.HasOneAddressSpace || isa<GCastOp>(MI) ||
      MI.getOpcode() == G_ADDRSPACE_CAST)
    return false;
  auto NeedsCast = [&](const MachineOperand &MO) {
    LLT Ty = MO.isReg() ? MRI.getType(MO.getReg()) : LLT();
    if (!Ty.isPointer() || Ty == PlainTy)
      return false;
    // Where the size matters, only the address of an access may change it.
    return Ty.getSizeInBits() == PlainTy.getSizeInBits() ||
           (isa<GLoadStore>(MI) ? MO.getOperandNo() == 1
                                : isa<GPhi, GSelect, GImplicitDef>(MI));
  };
  if (none_of(MI.operands(), NeedsCast))
    return false;

  MachineBasicBlock &MBB = *MI.getParent();
  B.setDebugLoc(MI.getDebugLoc());
  Helper.Observer.changingInstr(MI);
  for (MachineOperand &MO : make_filter_range(MI.operands(), NeedsCast)) {
    Register Plain = MRI.createGenericVirtualRegister(PlainTy);
    if (MO.isDef()) {
      B.setInsertPt(MBB, MI.isPHI()
                             ? MBB.SkipPHIsAndLabels(MBB.begin())
                             : std::next(MachineBasicBlock::iterator(MI)));
      B.buildAddrSpaceCast(MO.getReg(), Plain);
    } else {
      MachineBasicBlock *From =
          MI.isPHI() ? MI.getOperand(MO.getOperandNo() + 1).getMBB() : nullptr;
      B.setInsertPt(From ? *From : MBB,
                    From ? From->getFirstTerminatorForward() : MI);
      B.buildAddrSpaceCast(Plain, MO.getReg());
    }
    MO.setReg(Plain);
  }
  Helper.Observer.changedInstr(MI);
  return true;
}

bool LastResortLegalizer::legalizeLoadStore(GLoadStore &MI) {
  LLT Ty = MRI.getType(MI.getReg(0));
  LLT MemTy = MI.getMMO().getMemoryType();
  if (B.getDataLayout().isBigEndian() || !MemTy.isValid())
    return false;
  LLT BytesTy = LLT::scalar(MemTy.getSizeInBytes() * 8);

  // An atomic access cannot be split, but an integer may be supported.
  if (MI.isAtomic())
    return !Ty.isScalar() && accessAs(MI, BytesTy);

  if (Ty.isScalar() && MemTy.isScalar()) {
    if (Ty.getSizeInBits() <= Shapes.getWordSize())
      return tryLower(MI) || (Ty != BytesTy && accessAs(MI, BytesTy));
    return Ty == BytesTy ? splitIntoWords(MI) : accessAs(MI, BytesTy);
  }

  // Lanes that are packed into bytes have no address of their own.
  if (!Ty.isVector() || !Ty.getElementType().isByteSized() ||
      Ty.getSizeInBits() != MemTy.getSizeInBits()) {
    bool KeepsLanes = MemTy.isVector() &&
                      MemTy.getElementType().isByteSized() &&
                      getNumLanes(Ty) == MemTy.getNumElements() &&
                      MemTy.getSizeInBits() > Shapes.getWordSize();
    return accessAs(MI, KeepsLanes ? MemTy : BytesTy);
  }

  for (LLT Shape : Shapes.Vectors)
    if (Shape.getScalarSizeInBits() == Ty.getScalarSizeInBits() &&
        Shape.getNumElements() < Ty.getNumElements())
      return trySplit(MI, 0, withLanes(Ty, Shape.getNumElements()));
  return trySplit(MI, 0, Ty.getElementType());
}

ExpandResult llvm::expandEmulatedTLS(MachineInstr &MI, MachineIRBuilder &B,
                                     LostDebugLocObserver &LocObserver) {
  // LowerEmuTLS has given each variable a control block.
  const GlobalObject *Variable =
      MI.getOperand(1).getGlobal()->getAliaseeObject();
  const GlobalValue *Control = Variable->getParent()->getNamedGlobal(
      ("__emutls_v." + Variable->getName()).str());
  if (!Control)
    return LegalizerHelper::UnableToLegalize;
  Register Dst = MI.getOperand(0).getReg();
  auto Address = B.buildGlobalValue(B.getMRI()->getType(Dst), Control);
  ExpandResult Result =
      createLibcall(B, "__emutls_get_address", {Dst, Control->getType(), 0},
                    {{Address.getReg(0), Control->getType(), 0}},
                    CallingConv::C, LocObserver);
  return Result == LegalizerHelper::Legalized ? finishExpansion(MI) : Result;
}

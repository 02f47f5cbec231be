//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the atomic operations of FEAT_LSFE and FEAT_LSE128.
///
//===----------------------------------------------------------------------===//

#include "AArch64SpecialOps.h"
#include "AArch64Subtarget.h"

using namespace llvm;
using namespace AArch64GISel;
using namespace TargetOpcode;

/// One operation: relaxed, acquire, release, and both.
using OrderedOpcodes = std::array<unsigned, 4>;
#define ORDERED(OP, SIZE)                                                      \
  OrderedOpcodes {                                                             \
    AArch64::OP##SIZE, AArch64::OP##A##SIZE, AArch64::OP##L##SIZE,             \
        AArch64::OP##AL##SIZE                                                  \
  }

static unsigned choose(const OrderedOpcodes &Opcodes,
                       const MachineMemOperand &MMO) {
  AtomicOrdering Ordering = MMO.getSuccessOrdering();
  return Opcodes[isAcquireOrStronger(Ordering) +
                 2 * isReleaseOrStronger(Ordering)];
}

/// The forms of \p Opcode on bfloat, half, float and double.
static std::array<OrderedOpcodes, 4> getFloatForms(unsigned Opcode) {
#define FORMS(OP)                                                              \
  {                                                                            \
    ORDERED(LDBF##OP, ), ORDERED(LDF##OP, H), ORDERED(LDF##OP, S),             \
        ORDERED(LDF##OP, D)                                                    \
  }
  switch (Opcode) {
  case G_ATOMICRMW_FADD:
    return FORMS(ADD);
  case G_ATOMICRMW_FMAX:
    return FORMS(MAXNM);
  case G_ATOMICRMW_FMIN:
    return FORMS(MINNM);
  case G_ATOMICRMW_FMAXIMUM:
    return FORMS(MAX);
  case G_ATOMICRMW_FMINIMUM:
    return FORMS(MIN);
  default:
    llvm_unreachable("Not an operation of FEAT_LSFE");
  }
#undef FORMS
}

void AArch64GISel::buildFloatAtomic(MachineIRBuilder &B, unsigned Opcode,
                                    bool IsBFloat, Register Dst,
                                    Register Address, Register Value,
                                    MachineMemOperand &MMO) {
  unsigned Form =
      IsBFloat ? 0 : Log2_32(B.getMRI()->getType(Dst).getSizeInBytes());
  buildOnClasses(B, choose(getFloatForms(Opcode)[Form], MMO), Dst,
                 {reg(Value), reg(Address)})
      .addMemOperand(&MMO);
}

bool AArch64GISel::lowerAtomicRMW(MachineInstr &MI, MachineIRBuilder &B) {
  constexpr LLT S64 = LLT::scalar(64);
  MachineRegisterInfo &MRI = *B.getMRI();
  MachineMemOperand &MMO = **MI.memoperands_begin();
  auto [Dst, Address, Value] = MI.getFirst3Regs();
  unsigned Opcode = MI.getOpcode();

  if (MRI.getType(Dst).getSizeInBits() != 128) {
    buildFloatAtomic(B, Opcode, /*IsBFloat=*/false, Dst, Address, Value, MMO);
  } else {
    OrderedOpcodes Opcodes = Opcode == G_ATOMICRMW_XCHG ? ORDERED(SWPP, )
                             : Opcode == G_ATOMICRMW_OR ? ORDERED(LDSETP, )
                                                        : ORDERED(LDCLRP, );
    if (Opcode == G_ATOMICRMW_AND)
      Value = B.buildNot(MRI.getType(Value), Value).getReg(0);
    auto Halves = B.buildUnmerge(S64, Value);
    Register Old[] = {MRI.createGenericVirtualRegister(S64),
                      MRI.createGenericVirtualRegister(S64)};
    buildOnClasses(B, choose(Opcodes, MMO), Old,
                   {reg(Halves.getReg(0)), reg(Halves.getReg(1)), reg(Address)})
        .addMemOperand(&MMO);
    B.buildMergeValues(Dst, Old);
  }
  MI.eraseFromParent();
  return true;
}

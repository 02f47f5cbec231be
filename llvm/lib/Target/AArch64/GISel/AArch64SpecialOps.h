//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Operations that come down to a few particular AArch64 instructions, whatever
/// their operands' register banks. Each function replaces \p MI and returns
/// true, or changes nothing and returns false.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64SPECIALOPS_H
#define LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64SPECIALOPS_H

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"

namespace llvm::AArch64GISel {

/// Build \p Opcode on virtual registers of the classes that it asks for, so
/// that the generic registers among \p Dsts and \p Srcs stay generic.
MachineInstrBuilder buildOnClasses(MachineIRBuilder &B, unsigned Opcode,
                                   ArrayRef<Register> Dsts,
                                   ArrayRef<MachineOperand> Srcs);

inline MachineOperand reg(Register Reg) {
  return MachineOperand::CreateReg(Reg, /*isDef=*/false);
}
inline MachineOperand imm(int64_t Value) {
  return MachineOperand::CreateImm(Value);
}

/// An intrinsic of the Memory Tagging Extension.
bool lowerMemoryTagging(MachineInstr &MI, MachineIRBuilder &B);

/// An intrinsic that reads the frame, the thread or the processor's state, or
/// that no imported pattern covers.
bool lowerSpecialIntrinsic(MachineInstr &MI, MachineIRBuilder &B);

/// G_READ_REGISTER or G_WRITE_REGISTER of a system register.
bool lowerSystemRegisterAccess(MachineInstr &MI, MachineIRBuilder &B);

/// A G_ICMP of 128-bit integers, as two instructions that set the flags.
bool lowerWideCompare(MachineInstr &MI, MachineIRBuilder &B);

/// G_GET_ROUNDING or G_SET_ROUNDING.
bool lowerRoundingMode(MachineInstr &MI, MachineIRBuilder &B);

/// A G_ATOMICRMW_* of FEAT_LSFE or FEAT_LSE128.
bool lowerAtomicRMW(MachineInstr &MI, MachineIRBuilder &B);

/// Build the FEAT_LSFE instruction for \p Opcode, a floating-point
/// G_ATOMICRMW_*.
void buildFloatAtomic(MachineIRBuilder &B, unsigned Opcode, bool IsBFloat,
                      Register Dst, Register Address, Register Value,
                      MachineMemOperand &MMO);

/// G_GLOBAL_VALUE of a thread-local variable, on ELF or Windows.
bool lowerThreadLocalAddress(MachineInstr &MI, MachineIRBuilder &B);

/// Have Windows commit the \p Size bytes below the stack pointer.
void buildWindowsStackProbe(MachineIRBuilder &B, Register Size);

} // namespace llvm::AArch64GISel

#endif // LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64SPECIALOPS_H

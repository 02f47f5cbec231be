//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The types that MVE's registers hold, and small helpers for generic MIR.
///
/// A vector of 2, 4, 8 or 16 lanes that is at most 128 bits wide lives in a Q
/// register, each lane in an equal share of it. The bits above a narrow lane
/// are undefined, as they are above an s8 in a core register.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_ARM_GISEL_MVEUTILS_H
#define LLVM_LIB_TARGET_ARM_GISEL_MVEUTILS_H

#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/CodeGen/GlobalISel/Utils.h"
#include <optional>

namespace llvm::MVE {

constexpr LLT S1 = LLT::scalar(1);
constexpr LLT S8 = LLT::scalar(8);
constexpr LLT S16 = LLT::scalar(16);
constexpr LLT S32 = LLT::scalar(32);
constexpr LLT S64 = LLT::scalar(64);
constexpr LLT P0 = LLT::pointer(0, 32);
constexpr LLT V16S8 = LLT::fixed_vector(16, 8);
constexpr LLT V8S16 = LLT::fixed_vector(8, 16);
constexpr LLT V4S32 = LLT::fixed_vector(4, 32);
constexpr LLT V2S64 = LLT::fixed_vector(2, 64);
constexpr LLT V4S16 = LLT::fixed_vector(4, 16);

inline bool hasRegisterLanes(LLT Ty) {
  return Ty.isFixedVector() && isPowerOf2_32(Ty.getNumElements()) &&
         Ty.getNumElements() <= 16;
}

/// Whether \p Ty lives in a Q register.
inline bool isRegisterVector(LLT Ty) {
  return hasRegisterLanes(Ty) && Ty.getSizeInBits() <= 128 &&
         Ty.getScalarSizeInBits() >= 8 &&
         isPowerOf2_32(Ty.getScalarSizeInBits());
}

/// Whether \p Ty fills a Q register.
inline bool isFullVector(LLT Ty) {
  return isRegisterVector(Ty) && Ty.getSizeInBits() == 128;
}

/// Whether \p Ty lives in the predicate register.
inline bool isPredicate(LLT Ty) {
  return hasRegisterLanes(Ty) && Ty.getScalarSizeInBits() == 1;
}

/// The vector of as many lanes as \p Ty that fills a Q register.
inline LLT getFullVector(LLT Ty) {
  return LLT::fixed_vector(Ty.getNumElements(), 128 / Ty.getNumElements());
}

/// The vector of lanes of \p LaneSize bits that fills a Q register.
inline LLT getVectorOf(unsigned LaneSize) {
  return LLT::fixed_vector(128 / LaneSize, LaneSize);
}

/// The instruction that defines \p Reg, if it has \p Opcode.
inline MachineInstr *getDef(unsigned Opcode, Register Reg,
                            const MachineRegisterInfo &MRI) {
  MachineInstr *Def = Reg.isVirtual() ? MRI.getVRegDef(Reg) : nullptr;
  return Def && Def->getOpcode() == Opcode ? Def : nullptr;
}

/// The instruction that defines \p Reg, if it has \p Opcode and no other user.
inline MachineInstr *getOneUseDef(unsigned Opcode, Register Reg,
                                  const MachineRegisterInfo &MRI) {
  return MRI.hasOneNonDBGUse(Reg) ? getDef(Opcode, Reg, MRI) : nullptr;
}

inline Register getReg(const MachineInstr &MI, unsigned Idx) {
  return MI.getOperand(Idx).getReg();
}

/// The bits of a scalar constant, integer or not, sign-extended.
std::optional<int64_t> getConstant(Register Reg,
                                   const MachineRegisterInfo &MRI);

/// As getConstant, for a scalar or for all the defined lanes of a vector.
std::optional<int64_t> getSplatConstant(Register Reg,
                                        const MachineRegisterInfo &MRI);

/// The scalar that all the defined lanes of \p Reg hold, if there is one.
Register getSplatValue(Register Reg, const MachineRegisterInfo &MRI);

bool isUndef(Register Reg, const MachineRegisterInfo &MRI);

/// Whether a scalar of 16, 32 or 64 bits is better kept in a floating-point
/// register, going by what defines it and by what uses it.
bool isDefinedAsFloat(Register Reg, const MachineRegisterInfo &MRI,
                      unsigned Depth = 0);
bool isUsedAsFloat(Register Reg, const MachineRegisterInfo &MRI,
                   unsigned Depth = 0);

/// Whether operand \p Idx of \p MI, if a scalar, has to be in a floating-point
/// register.
bool isFloatOperand(const MachineInstr &MI, unsigned Idx);

/// \p Reg with the same bits in its Q register, and type \p Ty.
Register buildRegisterCast(MachineIRBuilder &B, LLT Ty, Register Reg);

/// A predicate of type \p Ty from its 16 bits, one for each byte of a vector.
Register buildPredicate(MachineIRBuilder &B, LLT Ty, const SrcOp &Bits);

/// Give the users of the result of \p MI \p Value instead, and erase \p MI.
bool replaceWith(MachineInstr &MI, Register Value, MachineIRBuilder &B);

/// The register that a G_READ_REGISTER or G_WRITE_REGISTER names, in lower
/// case.
std::string getRegisterName(const MachineInstr &MI);

} // namespace llvm::MVE

#endif // LLVM_LIB_TARGET_ARM_GISEL_MVEUTILS_H

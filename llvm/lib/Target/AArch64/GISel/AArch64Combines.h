//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Rewrites for instructions that AArch64 has, in the order in which they run.
/// Each returns whether it has changed or erased \p MI.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64COMBINES_H
#define LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64COMBINES_H

#include "Utils/AArch64BaseInfo.h"
#include <optional>

namespace llvm {

class APInt;
class CombinerHelper;
class GICmp;
class MachineInstr;
class MachineIRBuilder;

namespace AArch64GISel {

/// Before the legalizer, while vectors still have the program's types.
bool combineVector(MachineInstr &MI, const CombinerHelper &Helper);

/// Before the legalizer: a G_VECREDUCE_ADD of bytes or of their products.
bool formDotProduct(MachineInstr &MI, MachineIRBuilder &B);

/// After the legalizer, when optimizing.
bool combineLegal(MachineInstr &MI, const CombinerHelper &Helper);

/// After the legalizer: keep a 128-bit integer out of the vector registers.
bool splitWideAccess(MachineInstr &MI, MachineIRBuilder &B);

/// After the legalizer: shuffle in lanes twice as wide, if pairs stay together.
bool widenShuffleLanes(MachineInstr &MI, MachineIRBuilder &B);

/// After the legalizer: a shuffle that leaves most lanes where they are.
bool blendShuffle(MachineInstr &MI, MachineIRBuilder &B);

/// A BIC or ORR of a vector with a shifted byte.
struct LogicalImmediate {
  unsigned Opcode, Byte, Shift;
};

/// The instruction that ANDs (if \p Clears) or ORs a whole register with \p
/// Bits.
std::optional<LogicalImmediate> getLogicalImmediate(const APInt &Bits,
                                                    bool Clears);

/// In the selector: a vector G_AND or G_OR with a constant, as BIC or ORR.
bool selectVectorLogicalImmediate(MachineInstr &MI, MachineIRBuilder &B);

/// For combineLegal: these build a replacement for \p MI, and leave it in
/// place.
bool convertToFixedPoint(MachineInstr &MI, MachineIRBuilder &B);
bool convertFromFixedPoint(MachineInstr &MI, MachineIRBuilder &B);

/// In the selector: a branch on \p Cmp as one instruction of FEAT_CMPBR.
bool selectCompareAndBranch(MachineInstr &Branch, const GICmp &Cmp,
                            AArch64CC::CondCode CC, MachineIRBuilder &B);

/// After the selector. These erase no instruction that follows \p MI.
bool foldSelectedScalar(MachineInstr &MI);
bool foldSelectedVector(MachineInstr &MI);
bool foldSelectedBitfield(MachineInstr &MI);
bool foldSelectedFloat(MachineInstr &MI);
bool foldSelectedCopy(MachineInstr &MI);

} // namespace AArch64GISel
} // namespace llvm

#endif // LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64COMBINES_H

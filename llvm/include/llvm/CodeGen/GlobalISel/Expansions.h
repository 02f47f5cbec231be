//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowerings of generic operations into simpler ones, for any target.
///
/// Each expand function builds at the insertion point of its builder and erases
/// the instruction, or else returns UnableToLegalize and builds nothing.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GLOBALISEL_EXPANSIONS_H
#define LLVM_CODEGEN_GLOBALISEL_EXPANSIONS_H

#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

using ExpandResult = LegalizerHelper::LegalizeResult;

/// Erase \p MI, whose results have been defined anew.
inline ExpandResult finishExpansion(MachineInstr &MI) {
  MI.eraseFromParent();
  return LegalizerHelper::Legalized;
}

/// G_[SU]MULFIX[SAT] and G_[SU]DIVFIX[SAT].
LLVM_ABI ExpandResult expandFixedPoint(MachineInstr &MI, MachineIRBuilder &B);

/// G_[SU]AVGFLOOR and G_[SU]AVGCEIL.
LLVM_ABI ExpandResult expandAverage(MachineInstr &MI, MachineIRBuilder &B);

/// G_TRUNC_[SU]SAT_[SU].
LLVM_ABI ExpandResult expandTruncSat(MachineInstr &MI, MachineIRBuilder &B);

/// G_SBFX and G_UBFX.
LLVM_ABI ExpandResult expandBitfieldExtract(MachineInstr &MI,
                                            MachineIRBuilder &B);

/// G_[SU]DIV, one bit of the quotient at a time and without a loop.
LLVM_ABI ExpandResult expandDivision(MachineInstr &MI, MachineIRBuilder &B);

/// A shift, funnel shift or rotation of two words by a variable amount.
LLVM_ABI ExpandResult expandDoubleWordShift(MachineInstr &MI,
                                            MachineIRBuilder &B);

/// G_UMULO on two words, without the upper half of the product.
LLVM_ABI ExpandResult expandDoubleWordMultiplyOverflow(MachineInstr &MI,
                                                       MachineIRBuilder &B);

/// G_ABDS or G_ABDU as a subtraction that is negated if it borrows.
LLVM_ABI ExpandResult expandDifferenceByNegation(MachineInstr &MI,
                                                 MachineIRBuilder &B);

/// A shift of a power of two of words, by reading them back from the stack at
/// an offset. Its code grows with the words, and that of selects with their
/// square.
LLVM_ABI ExpandResult expandShiftInMemory(MachineInstr &MI,
                                          LegalizerHelper &Helper, LLT WordTy);

/// Shuffles, subvectors, and element accesses at a constant index, by taking
/// the vectors apart.
LLVM_ABI ExpandResult expandLaneMovement(MachineInstr &MI, MachineIRBuilder &B);

LLVM_ABI ExpandResult expandFCanonicalize(MachineInstr &MI, MachineIRBuilder &B,
                                          const LegalizerInfo &LI);

/// G_FMINNUM, G_FMAXNUM and their _IEEE forms, by comparing and selecting.
LLVM_ABI ExpandResult expandFMinMaxNum(MachineInstr &MI, MachineIRBuilder &B);

/// G_STRICT_*, as its ordinary opcode between fences.
LLVM_ABI ExpandResult expandStrictFP(MachineInstr &MI, MachineIRBuilder &B);

/// What would be a call if the target's library had the function: wide
/// division, conversions of wide integers, G_FMODF, G_FSINCOS and G_FFREXP.
LLVM_ABI ExpandResult expandWithoutLibrary(MachineInstr &MI,
                                           MachineIRBuilder &B);

/// G_GLOBAL_VALUE of a thread-local variable, by a call to the emulation.
LLVM_ABI ExpandResult expandEmulatedTLS(MachineInstr &MI, MachineIRBuilder &B,
                                        LostDebugLocObserver &LocObserver);

/// Hide \p Value from the combiners. An operation between such fences is not
/// folded, fused or merged with another, so it sees the dynamic rounding mode.
LLVM_ABI Register buildFence(MachineIRBuilder &B, Register Value);

/// Unless \p Flags has NoFPExcept, have \p Value computed even if it is unused,
/// for the exceptions that this raises.
LLVM_ABI void buildKeepAlive(MachineIRBuilder &B, Register Value,
                             uint32_t Flags);

/// Fence \p Value into \p Dst, and keep it alive.
LLVM_ABI void buildResultFence(MachineIRBuilder &B, Register Dst,
                               Register Value, uint32_t Flags);

} // namespace llvm

#endif // LLVM_CODEGEN_GLOBALISEL_EXPANSIONS_H

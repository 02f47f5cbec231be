//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What a target tells the shared GlobalISel code about its registers.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GLOBALISEL_REGISTERSHAPES_H
#define LLVM_CODEGEN_GLOBALISEL_REGISTERSHAPES_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGenTypes/LowLevelType.h"

namespace llvm {

class BFloatLowering;
struct LegalityQuery;

/// The types that a target's registers hold. The target's rules must handle
/// constants, shifts, bitwise operations, G_TRUNC and G_ANYEXT on the scalars,
/// and building and taking apart the vectors.
struct RegisterShapes {
  /// The sizes in bits in which integers are computed, in ascending order.
  SmallVector<unsigned, 2> ScalarSizes;

  /// The vectors that instructions work on as a whole, widest first.
  SmallVector<LLT, 8> Vectors;

  /// How bfloat is computed. Without this, the IRTranslator refuses it.
  const BFloatLowering *BFloat = nullptr;

  /// A subtarget may lack vectors, or floating point too. The target's rules
  /// for those then do not count.
  bool LacksVectors = false;
  bool LacksFloat = false;

  /// Whether all address spaces are the same memory, so that the target has
  /// rules for the default one and for G_ADDRSPACE_CAST alone.
  bool HasOneAddressSpace = false;

  /// Whether the target legalizes llvm.experimental.constrained.fcmps on two
  /// halves, floats or doubles, with no result, to raise just the exception.
  bool HasSignalingCompare = false;

  /// Whether \p Query needs registers that the subtarget lacks, given
  /// whether the target's rules call it legal.
  LLVM_ABI bool lacksRegistersFor(const LegalityQuery &Query,
                                  bool IsLegal) const;

  unsigned getWordSize() const { return ScalarSizes.back(); }

  /// The narrowest integer of at least \p Size bits that is a register or, if
  /// there is none, can be halved down to one.
  LLT getContainer(unsigned Size) const {
    const unsigned *Found = lower_bound(ScalarSizes, Size);
    return LLT::scalar(Found == ScalarSizes.end() ? PowerOf2Ceil(Size)
                                                  : *Found);
  }
};

} // namespace llvm

#endif // LLVM_CODEGEN_GLOBALISEL_REGISTERSHAPES_H

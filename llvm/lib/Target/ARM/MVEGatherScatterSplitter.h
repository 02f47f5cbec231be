//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Builds the gathers and scatters that no single MVE instruction covers.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_ARM_MVEGATHERSCATTERSPLITTER_H
#define LLVM_LIB_TARGET_ARM_MVEGATHERSCATTERSPLITTER_H

namespace llvm {

class IntrinsicInst;

/// Replace the llvm.masked.gather or llvm.masked.scatter \p Access by as few
/// hardware ones as its offsets allow. Returns false, and changes nothing, if
/// scalar code has to do it.
bool splitMVEGatherScatter(IntrinsicInst &Access);

} // namespace llvm

#endif // LLVM_LIB_TARGET_ARM_MVEGATHERSCATTERSPLITTER_H

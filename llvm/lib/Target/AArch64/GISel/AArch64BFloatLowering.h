//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How AArch64 computes on bfloat.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64BFLOATLOWERING_H
#define LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64BFLOATLOWERING_H

namespace llvm {

class BFloatLowering;

const BFloatLowering &getAArch64BFloatLowering();

} // namespace llvm

#endif // LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64BFLOATLOWERING_H

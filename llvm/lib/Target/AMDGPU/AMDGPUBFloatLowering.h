//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// How AMDGPU computes on bfloat.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUBFLOATLOWERING_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUBFLOATLOWERING_H

namespace llvm {

class BFloatLowering;

const BFloatLowering &getAMDGPUBFloatLowering();

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUBFLOATLOWERING_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Translates llvm.canonicalize on bfloat where arithmetic is needless or
/// wrong.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUBFLOATCANONICALIZE_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUBFLOATCANONICALIZE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/CodeGen/Register.h"

namespace llvm {

class IntrinsicInst;
class MachineIRBuilder;
class Value;

namespace AMDGPU {

/// Returns false if \p Call is left to a floating-point instruction.
bool translateBFloatCanonicalize(MachineIRBuilder &B, const IntrinsicInst &Call,
                                 function_ref<Register(const Value &)> GetVReg);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUBFLOATCANONICALIZE_H

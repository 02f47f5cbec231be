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

#include "llvm/CodeGen/MachineMemOperand.h"

namespace llvm {

class BFloatLowering;

const BFloatLowering &getAMDGPUBFloatLowering();

/// Marks a packed atomic addition as one of bfloats. It is selected as if on
/// halves, and then takes the opcode that getBFloatAtomicOpcode gives.
constexpr MachineMemOperand::Flags MOBFloat = MachineMemOperand::MOTargetFlag4;

unsigned getBFloatAtomicOpcode(unsigned HalfOpcode);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUBFLOATLOWERING_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Predicts the bank of a value that reaches a phi over a back edge, and so has
/// none yet when RegBankSelect comes to the phi.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUPHIBANKS_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUPHIBANKS_H

#include "llvm/CodeGen/Register.h"

namespace llvm {

class AMDGPURegisterBankInfo;
class MachineRegisterInfo;

namespace AMDGPU {

/// Whether the scalar unit will compute \p Reg, given that it gets the uniform
/// phis on the way.
bool willBeInSGPR(Register Reg, const MachineRegisterInfo &MRI,
                  const AMDGPURegisterBankInfo &RBI);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUPHIBANKS_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Replaces shifts, masks and ors that only move whole bytes by v_perm_b32.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUPERMUTECOMBINE_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUPERMUTECOMBINE_H

namespace llvm {

class MachineIRBuilder;
class MachineInstr;

namespace AMDGPU {

/// \p MI is a G_OR or a G_BUILD_VECTOR, and registers have their banks.
bool combinePermute(MachineInstr &MI, MachineIRBuilder &B);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUPERMUTECOMBINE_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Peepholes on instructions that GlobalISel has just selected.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUSELECTEDPEEPHOLES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUSELECTEDPEEPHOLES_H

namespace llvm {

class MachineInstr;

namespace AMDGPU {

/// Improve \p MI, which may be erased. Nothing after it is touched.
bool improveSelectedInstr(MachineInstr &MI);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUSELECTEDPEEPHOLES_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Combines that steer generic MIR towards the operand forms of the vector ALU,
/// before there are register banks. Each replaces its instruction, or returns
/// false and changes nothing.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUGENERICCOMBINES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUGENERICCOMBINES_H

namespace llvm {

class CombinerHelper;
class GISelValueTracking;
class MachineIRBuilder;
class MachineInstr;

namespace AMDGPU {

bool combineBeforeLegalizer(MachineInstr &MI, MachineIRBuilder &B,
                            GISelValueTracking &VT);

bool combineAfterLegalizer(MachineInstr &MI, MachineIRBuilder &B,
                           GISelValueTracking &VT);

/// The generic rule match_selects, without its rewriting of a select of two
/// constants into arithmetic: that select is a single instruction here.
bool combineSelect(MachineInstr &MI, const CombinerHelper &Helper);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUGENERICCOMBINES_H

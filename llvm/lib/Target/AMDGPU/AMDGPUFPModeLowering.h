//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers the generic opcodes that read or write fields of the MODE register.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUFPMODELOWERING_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUFPMODELOWERING_H

namespace llvm {

class MachineIRBuilder;
class MachineInstr;

namespace AMDGPU {

void lowerGetRounding(MachineInstr &MI, MachineIRBuilder &B);
void lowerSetRounding(MachineInstr &MI, MachineIRBuilder &B);
void lowerGetFPMode(MachineInstr &MI, MachineIRBuilder &B);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUFPMODELOWERING_H

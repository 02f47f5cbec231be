//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Forms the instructions that take the least, the middle or the greatest of
/// three values.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUMINMAXCOMBINES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUMINMAXCOMBINES_H

namespace llvm {

class MachineIRBuilder;
class MachineInstr;
class MachineRegisterInfo;
class Register;

namespace AMDGPU {

/// Turn an integer min or max that completes a median into a med3. This runs
/// before the legalizer, which hides narrow ones among extensions, and again on
/// what has turned out to be in VGPRs.
bool combineMedian(MachineInstr &MI, MachineIRBuilder &B);

/// Turn a min of a min, or a max of a max, into one instruction. Once there are
/// register banks this applies to VGPRs only.
bool combineMinMax3(MachineInstr &MI, MachineIRBuilder &B);

/// Whether every user of \p Reg wants it in a VGPR.
bool isOnlyUsedInVGPR(Register Reg, const MachineRegisterInfo &MRI);

/// Rewrite a uniform integer med3 for the scalar unit, which has none.
void expandScalarMed3(MachineInstr &MI, MachineIRBuilder &B);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUMINMAXCOMBINES_H

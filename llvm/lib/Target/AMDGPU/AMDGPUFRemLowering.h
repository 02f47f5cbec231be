//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Exact frem with no loop or branch, for both instruction selectors.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUFREMLOWERING_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUFREMLOWERING_H

namespace llvm {

class MachineIRBuilder;
class MachineInstr;
class SDValue;
class SelectionDAG;

namespace AMDGPU {

/// Lower an ISD::FREM on half.
SDValue lowerHalfFRem(SDValue Op, SelectionDAG &DAG);

/// Lower a scalar G_FREM. On double only the approximate form exists here, and
/// anything else is diagnosed: ExpandIRInsts builds the loop that it needs.
void lowerFRem(MachineInstr &MI, MachineIRBuilder &B);

} // namespace AMDGPU
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUFREMLOWERING_H

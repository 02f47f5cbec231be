//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The passes around RegBankSelect and InstructionSelect that keep values in
/// the right kind of register.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUGLOBALISELPASSES_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUGLOBALISELPASSES_H

namespace llvm {

class FunctionPass;
class PassRegistry;

/// Divergence lowering that keeps the uniformity analysis, which stays right
/// for the registers that it knows. Seeding asks about no others.
FunctionPass *createAMDGPUDivergenceLoweringBeforeSeedingPass();

FunctionPass *createAMDGPUSeedRegBanksPass();
void initializeAMDGPUSeedRegBanksPass(PassRegistry &);

FunctionPass *createAMDGPUPostSelectPass();
void initializeAMDGPUPostSelectPass(PassRegistry &);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUGLOBALISELPASSES_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Gives GlobalISel the kernel arguments that the hardware preloads into SGPRs.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPU_AMDGPUKERNARGPRELOADER_H
#define LLVM_LIB_TARGET_AMDGPU_AMDGPUKERNARGPRELOADER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/Register.h"

namespace llvm {

class Argument;
class CCState;
class MachineIRBuilder;

/// The user SGPRs after the fixed ones mirror the first words of the kernarg
/// segment, padding included. A leading run of inreg arguments asks for that.
class AMDGPUKernArgPreloader {
  MachineIRBuilder &B;
  CCState &CCInfo;
  SmallVector<MCRegister, 16> Words;
  bool IsInLeadingRun;

public:
  AMDGPUKernArgPreloader(MachineIRBuilder &B, CCState &CCInfo);

  /// Reserve the SGPRs for the next argument, which lies \p Offset bytes after
  /// the first. Returns false if it has to be loaded from memory.
  bool allocate(const Argument &Arg, uint64_t Offset);

  /// Define \p Dst as the allocated argument at \p Offset.
  void buildValue(Register Dst, uint64_t Offset);
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPU_AMDGPUKERNARGPRELOADER_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Removes the legalization artifacts that neither combine nor legalize.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_GLOBALISEL_ARTIFACTRESOLVER_H
#define LLVM_LIB_CODEGEN_GLOBALISEL_ARTIFACTRESOLVER_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {

class LegalizerInfo;
class MachineInstr;
class MachineIRBuilder;

/// Whether \p MI does nothing but move, drop or pad bits.
bool onlyRearrangesBits(const MachineInstr &MI);

/// Erase \p Stuck. Each value that other instructions need from them is traced
/// back, bit by bit, to the registers it came from, and is put together anew
/// from those with operations that the target's RegisterShapes promise.
///
/// \return false if some value fits no register. Nothing has then been erased,
/// but dead instructions may have been added.
bool resolveArtifacts(ArrayRef<MachineInstr *> Stuck, MachineIRBuilder &B,
                      const LegalizerInfo &LI);

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_GLOBALISEL_ARTIFACTRESOLVER_H

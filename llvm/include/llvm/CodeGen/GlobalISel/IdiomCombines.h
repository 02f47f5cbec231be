//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Recognizes operations that programs spell out in simpler ones.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GLOBALISEL_IDIOMCOMBINES_H
#define LLVM_CODEGEN_GLOBALISEL_IDIOMCOMBINES_H

#include "llvm/Support/Compiler.h"

namespace llvm {

class CombinerHelper;
class LegalizerInfo;
class MachineInstr;

/// Rewrite \p MI if it ends an idiom that the target has a better way to
/// compute. For use before the legalizer, on a target with RegisterShapes.
LLVM_ABI bool combineIdiom(MachineInstr &MI, const CombinerHelper &Helper,
                           const LegalizerInfo &LI);

} // namespace llvm

#endif // LLVM_CODEGEN_GLOBALISEL_IDIOMCOMBINES_H

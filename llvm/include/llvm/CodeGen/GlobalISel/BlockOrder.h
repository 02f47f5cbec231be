//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The post order of a function's blocks, which most GlobalISel passes walk.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GLOBALISEL_BLOCKORDER_H
#define LLVM_CODEGEN_GLOBALISEL_BLOCKORDER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

class BasicBlock;
class Function;
class MachineBasicBlock;
class MachineFunction;

/// The blocks that post_order(&MF) visits, in its order. It marks them by their
/// numbers, which costs much less than a set of pointers.
LLVM_ABI SmallVector<MachineBasicBlock *, 32> getPostOrder(MachineFunction &MF);
LLVM_ABI SmallVector<const BasicBlock *, 32> getPostOrder(const Function &F);

} // namespace llvm

#endif // LLVM_CODEGEN_GLOBALISEL_BLOCKORDER_H

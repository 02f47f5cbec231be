//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Implements getPostOrder.
///
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/GlobalISel/BlockOrder.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace {
struct VisitedBlocks {
  template <typename BlockPtr>
  std::pair<BlockPtr, bool> insert(BlockPtr Block) {
    bool IsNew = !Numbers.test(Block->getNumber());
    Numbers.set(Block->getNumber());
    return {Block, IsNew};
  }

  BitVector Numbers;
};
} // namespace

template <typename FunctionPtr> static auto collectPostOrder(FunctionPtr F) {
  using Traits = GraphTraits<FunctionPtr>;
  VisitedBlocks Visited{BitVector(Traits::getMaxNumber(F))};
  SmallVector<typename Traits::NodeRef, 32> Order;
  // A range would copy the iterator, and its stack with it.
  for (auto It = po_ext_begin(F, Visited), End = po_ext_end(F, Visited);
       It != End; ++It)
    Order.push_back(*It);
  return Order;
}

SmallVector<MachineBasicBlock *, 32> llvm::getPostOrder(MachineFunction &MF) {
  return collectPostOrder(&MF);
}

SmallVector<const BasicBlock *, 32> llvm::getPostOrder(const Function &F) {
  return collectPostOrder(&F);
}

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

using namespace llvm;

namespace {
/// As much of a set as a post-order walk needs.
struct VisitedBlocks {
  std::pair<MachineBasicBlock *, bool> insert(MachineBasicBlock *MBB) {
    bool IsNew = !Numbers.test(MBB->getNumber());
    Numbers.set(MBB->getNumber());
    return {MBB, IsNew};
  }

  BitVector Numbers;
};
} // namespace

SmallVector<MachineBasicBlock *, 32> llvm::getPostOrder(MachineFunction &MF) {
  VisitedBlocks Visited{BitVector(MF.getNumBlockIDs())};
  SmallVector<MachineBasicBlock *, 32> Order;
  for (MachineBasicBlock *MBB : post_order_ext(&MF, Visited))
    Order.push_back(MBB);
  return Order;
}

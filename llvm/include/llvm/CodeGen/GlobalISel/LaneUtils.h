//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Helpers that take a generic vector apart and put one together.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CODEGEN_GLOBALISEL_LANEUTILS_H
#define LLVM_CODEGEN_GLOBALISEL_LANEUTILS_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/CodeGen/GlobalISel/MachineIRBuilder.h"
#include "llvm/Support/Compiler.h"

namespace llvm {

/// The number of lanes of \p Ty, where a scalar has one.
inline unsigned getNumLanes(LLT Ty) {
  return Ty.isVector() ? Ty.getNumElements() : 1;
}

/// \p NumLanes elements of \p Ty: a scalar if that is one.
inline LLT withLanes(LLT Ty, unsigned NumLanes) {
  return Ty.changeElementCount(ElementCount::getFixed(NumLanes));
}

/// The lanes of the integer constant \p Reg, or none if it is something else.
/// An undefined lane repeats the first that is defined.
LLVM_ABI SmallVector<APInt, 4> getConstantLanes(Register Reg,
                                                const MachineRegisterInfo &MRI);

/// Split \p Reg into equal parts of \p PartTy, which may be its own type.
LLVM_ABI SmallVector<Register, 8> buildParts(MachineIRBuilder &B, LLT PartTy,
                                             Register Reg);

/// The lanes of \p Reg, which may be a scalar.
LLVM_ABI SmallVector<Register, 8> buildLanes(MachineIRBuilder &B, Register Reg);

/// Join \p Parts, of which there may be just one, into \p Res.
LLVM_ABI Register buildFromParts(MachineIRBuilder &B, const DstOp &Res,
                                 ArrayRef<Register> Parts);

/// Split \p Reg into parts of \p NumLanes. The last has the lanes left over.
LLVM_ABI SmallVector<Register, 8>
buildRaggedParts(MachineIRBuilder &B, Register Reg, unsigned NumLanes);

/// Build a lanewise operation that exists only for vectors of \p NumLanes.
/// \p BuildPart gets that many lanes of each of \p Srcs, padded if need be.
LLVM_ABI void
buildInParts(MachineIRBuilder &B, const DstOp &Res, ArrayRef<Register> Srcs,
             unsigned NumLanes,
             function_ref<Register(ArrayRef<Register>)> BuildPart);

} // namespace llvm

#endif // LLVM_CODEGEN_GLOBALISEL_LANEUTILS_H

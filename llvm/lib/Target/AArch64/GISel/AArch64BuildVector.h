//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Lowers G_BUILD_VECTOR to lane insertions.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64BUILDVECTOR_H
#define LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64BUILDVECTOR_H

namespace llvm {

class GBuildVector;
class MachineIRBuilder;

/// Replace \p MI by insertions into whichever vector has most lanes right
/// already: one that they were taken from, a splat, or a constant.
void lowerBuildVectorToInserts(GBuildVector &MI, MachineIRBuilder &B);

} // namespace llvm

#endif // LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64BUILDVECTOR_H

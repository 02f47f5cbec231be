//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The legalizer rules for MVE subtargets.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_ARM_GISEL_MVELEGALIZERINFO_H
#define LLVM_LIB_TARGET_ARM_GISEL_MVELEGALIZERINFO_H

#include "llvm/CodeGen/GlobalISel/BFloatLowering.h"
#include "llvm/CodeGen/GlobalISel/LegalizerInfo.h"
#include "llvm/CodeGen/GlobalISel/RegisterShapes.h"

namespace llvm {

class ARMSubtarget;

/// Rules say what is legal and how best to get there. What they leave open goes
/// to the last resort.
class MVELegalizerInfo : public LegalizerInfo {
public:
  explicit MVELegalizerInfo(const ARMSubtarget &ST);

  bool legalizeCustom(LegalizerHelper &Helper, MachineInstr &MI,
                      LostDebugLocObserver &LocObserver) const override;
  bool legalizeIntrinsic(LegalizerHelper &Helper,
                         MachineInstr &MI) const override;
  const RegisterShapes *getRegisterShapes() const override { return &Shapes; }

private:
  void addValueRules();
  void addIntegerRules();
  void addFloatRules();
  void addConversionRules();
  void addMemoryRules();
  void addVectorRules();

  /// Whether there is scalar arithmetic on floating point of this type.
  bool isNativeFloat(LLT Ty) const;

  const ARMSubtarget &ST;
  BFloatLowering BFloat;
  RegisterShapes Shapes;
};

namespace MVE {
/// The custom actions on vectors.
bool legalizeVectorOp(LegalizerHelper &Helper, MachineInstr &MI);
bool legalizeMaskedAccess(LegalizerHelper &Helper, MachineInstr &MI);
} // namespace MVE

} // namespace llvm

#endif // LLVM_LIB_TARGET_ARM_GISEL_MVELEGALIZERINFO_H

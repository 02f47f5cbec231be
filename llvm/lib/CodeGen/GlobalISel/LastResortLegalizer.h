//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Legalizes what a target's rules do not, from the shapes of its registers.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_CODEGEN_GLOBALISEL_LASTRESORTLEGALIZER_H
#define LLVM_LIB_CODEGEN_GLOBALISEL_LASTRESORTLEGALIZER_H

#include "llvm/CodeGen/GlobalISel/LegalizerHelper.h"

namespace llvm {

class LegalizerSteps;
struct RegisterShapes;

/// Takes one step towards simpler types or operations: it pads or splits a
/// vector, scalarizes, widens or narrows a scalar, lowers, or calls the
/// library. The target's rules then get the first say on the result.
class LastResortLegalizer {
public:
  LastResortLegalizer(LegalizerHelper &Helper, LegalizerSteps &Steps,
                      LostDebugLocObserver &LocObserver);

  /// Apply the target's rule for \p MI or, failing that, the last resort.
  /// Instructions that only rearrange bits are left to resolve.
  LegalizerHelper::LegalizeResult legalizeInstrStep(MachineInstr &MI);

  /// Make progress with artifacts that have neither combined nor legalized.
  bool resolve(ArrayRef<MachineInstr *> Stuck);

private:
  using Action = function_ref<LegalizerHelper::LegalizeResult()>;
  bool attempt(MachineInstr &MI, Action Step);
  bool tryLower(MachineInstr &MI);
  bool tryLibcall(MachineInstr &MI);
  bool tryWiden(MachineInstr &MI, unsigned TypeIdx, LLT Ty);
  bool tryNarrow(MachineInstr &MI, unsigned TypeIdx, LLT Ty);
  bool trySplit(MachineInstr &MI, unsigned TypeIdx, LLT Ty);

  bool legalize(MachineInstr &MI);
  bool legalizeLanewise(MachineInstr &MI, unsigned TypeIdx);
  bool legalizeElementAccess(MachineInstr &MI);
  bool legalizeScalar(MachineInstr &MI);
  bool resizeInteger(MachineInstr &MI, unsigned TypeIdx);

  bool legalizeAddressSpace(MachineInstr &MI);
  bool legalizeLoadStore(GLoadStore &MI);
  bool accessAs(GLoadStore &MI, LLT Ty);
  bool splitIntoWords(GLoadStore &MI);

  bool isBetterResolved(const MachineInstr &MI) const;
  bool isSupportedWithLanes(const MachineInstr &MI, unsigned NumLanes) const;
  SmallVector<LLT, 3> getTypes(const MachineInstr &MI) const;

  LegalizerHelper &Helper;
  MachineIRBuilder &B;
  MachineRegisterInfo &MRI;
  const LegalizerInfo &LI;
  const RegisterShapes &Shapes;
  LegalizerSteps &Steps;
  LostDebugLocObserver &LocObserver;
  bool PrefersResolving = true;
};

} // namespace llvm

#endif // LLVM_LIB_CODEGEN_GLOBALISEL_LASTRESORTLEGALIZER_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Merges pairs of selected floating-point instructions.
///
//===----------------------------------------------------------------------===//

#include "AArch64Combines.h"
#include "AArch64PostSelect.h"
#include "AArch64Subtarget.h"

using namespace llvm;
using namespace AArch64GISel;

/// The conversion that does what \p Round and then \p Convert do, or 0.
static unsigned getRoundingConversion(unsigned Convert, unsigned Round) {
  // clang-format off
#define MODE(M, TO, F) case AArch64::FRINT##M##F##r: return AArch64::FCVT##M##TO##F##r;
#define FORM(TO, F)                                                            \
  case AArch64::FCVTZ##TO##F##r:                                               \
    switch (Round) {                                                           \
    MODE(A, TO, F) MODE(M, TO, F) MODE(N, TO, F) MODE(P, TO, F) MODE(Z, TO, F) \
    default: return 0;                                                         \
    }
#define FORMS(TO) FORM(TO, H) FORM(TO, S) FORM(TO, D)
  switch (Convert) {
  FORMS(SUW) FORMS(SUX) FORMS(UUW) FORMS(UUX)
  default: return 0;
  }
  // clang-format on
#undef FORMS
#undef FORM
#undef MODE
}

static bool roundWhileConverting(MachineInstr &MI) {
  if (MI.getNumExplicitOperands() != 2 || !MI.getFlag(MachineInstr::NoFPExcept))
    return false;
  const MachineInstr *Round =
      getProducer(MI.getOperand(1), /*NeedsOneUse=*/false);
  unsigned Opcode =
      Round ? getRoundingConversion(MI.getOpcode(), Round->getOpcode()) : 0;
  if (!Opcode || MI.getMF()->getFunction().hasFnAttribute(Attribute::StrictFP))
    return false;
  MI.setDesc(getDesc(MI, Opcode));
  MI.getOperand(1).setReg(Round->getOperand(1).getReg());
  return true;
}

static unsigned getQuietCompare(unsigned Opcode) {
  // clang-format off
#define FORMS(F)                                                               \
  case AArch64::FCMPE##F##rr: return AArch64::FCMP##F##rr;                     \
  case AArch64::FCMPE##F##ri: return AArch64::FCMP##F##ri;
  switch (Opcode) {
  FORMS(H) FORMS(S) FORMS(D)
  default: return 0;
  }
  // clang-format on
#undef FORMS
}

// A signaling comparison arrives as a quiet one for the result, and another for
// the exception. One instruction does both.
static bool signalWhileComparing(MachineInstr &MI, unsigned Quiet) {
  auto AreEqual = [](const MachineOperand &X, const MachineOperand &Y) {
    const MachineInstr *Def = getProducer(X, /*NeedsOneUse=*/false);
    return Def && Def->getNumExplicitDefs() == 1 &&
           Def == getProducer(Y, /*NeedsOneUse=*/false);
  };
  unsigned Steps = 0;
  for (MachineInstr &Earlier : instructionsWithoutDebug(
           std::next(MI.getReverseIterator()), MI.getParent()->instr_rend())) {
    if (Earlier.getOpcode() == Quiet &&
        llvm::equal(Earlier.explicit_operands(), MI.explicit_operands(),
                    AreEqual)) {
      Earlier.setDesc(MI.getDesc());
      Earlier.setFlags(MI.getFlags());
      Earlier.clearRegisterDeads(AArch64::NZCV);
      MI.eraseFromParent();
      return true;
    }
    if (++Steps > SearchLimit || Earlier.isCall() ||
        Earlier.hasUnmodeledSideEffects() || Earlier.mayRaiseFPException() ||
        Earlier.definesRegister(AArch64::NZCV, /*TRI=*/nullptr))
      return false;
  }
  return false;
}

bool AArch64GISel::foldSelectedFloat(MachineInstr &MI) {
  if (unsigned Quiet = getQuietCompare(MI.getOpcode()))
    return signalWhileComparing(MI, Quiet);
  return roundWhileConverting(MI);
}

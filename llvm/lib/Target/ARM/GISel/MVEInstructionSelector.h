//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// The instruction selector for MVE subtargets.
///
/// Arithmetic and intrinsics come from the TableGen patterns. Written here is
/// what SelectionDAG does in C++ too: flags, addresses, constants and lanes.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_ARM_GISEL_MVEINSTRUCTIONSELECTOR_H
#define LLVM_LIB_TARGET_ARM_GISEL_MVEINSTRUCTIONSELECTOR_H

#include "ARMSubtarget.h"
#include "llvm/CodeGen/GlobalISel/InstructionSelector.h"

namespace llvm {

class MVEInstructionSelector : public InstructionSelector {
public:
  MVEInstructionSelector(const ARMSubtarget &STI, const RegisterBankInfo &RBI)
      : STI(STI), TII(*STI.getInstrInfo()), TRI(*STI.getRegisterInfo()),
        RBI(RBI) {}

  bool select(MachineInstr &MI) override;

protected:
  /// Select \p MI by the imported patterns.
  virtual bool selectImported(MachineInstr &MI) = 0;

  /// Match a shift by a constant that \p Reg's user can do itself. Returns the
  /// register to shift and the encoded shift.
  std::optional<std::pair<Register, unsigned>> matchShift(Register Reg) const;

  const ARMSubtarget &STI;
  const ARMBaseInstrInfo &TII;
  const ARMBaseRegisterInfo &TRI;
  const RegisterBankInfo &RBI;
  MachineRegisterInfo *MRI = nullptr;

private:
  /// A source operand of an instruction to emit.
  struct Src : MachineOperand {
    Src(const MachineOperand &MO) : MachineOperand(MO) { clearParent(); }
    Src(Register Reg) : Src(CreateReg(Reg, /*isDef=*/false)) {}
    Src(int64_t Imm) : Src(CreateImm(Imm)) {}
  };
  using SrcList = SmallVector<Src, 8>;

  // MVEInstructionSelector.cpp

  /// Emit an instruction before the current one. The operands that \p Srcs
  /// leaves out, which have to be predicates and flags, get their defaults. A
  /// null register in \p Defs gets a new one.
  MachineInstr &emit(unsigned Opcode, ArrayRef<Register> Defs,
                     ArrayRef<Src> Srcs);
  Register emitValue(unsigned Opcode, ArrayRef<Src> Srcs);
  Register emitUndef(const TargetRegisterClass &RC);
  void emitCopy(Register Dst, Register Source, unsigned SubReg = 0);
  /// Emit an instruction that defines what the current one does, and erase it.
  bool replace(unsigned Opcode, ArrayRef<Src> Srcs);
  bool replaceWithCopy(Register Source, unsigned SubReg = 0);
  bool finish();

  Register reg(unsigned Idx) const { return Current->getOperand(Idx).getReg(); }
  LLT type(unsigned Idx) const { return MRI->getType(reg(Idx)); }
  bool isInFloatBank(Register Reg) const;
  void setDefaultClass(Register Reg);
  /// The instruction that defines \p Reg, if it has \p Opcode, no other user
  /// and is in the current block.
  MachineInstr *getFoldable(unsigned Opcode, Register Reg) const;

  bool selectEarly();
  bool selectLate();
  void emitConstant(Register Dst, uint32_t Value);
  void emitPoolLoad(unsigned Opcode, Register Dst, const MachineOperand &Entry);
  bool selectConstant();
  bool selectGlobal();
  Register emitThreadPointer();
  bool selectThreadLocal();
  bool selectAdd();
  bool selectLogicImmediate();
  bool selectShift();
  bool selectExtend(bool IsSigned, unsigned Size);
  bool selectConversion();

  // MVESelectConditions.cpp

  /// Set the flags, and return the condition that holds if bit 0 of \p Reg is
  /// set. \p IsOnlyUse says that nothing else needs that bit.
  ARMCC::CondCodes emitCondition(Register Reg, bool IsOnlyUse = true);
  ARMCC::CondCodes emitFlags(MachineInstr &MI);
  ARMCC::CondCodes emitCompare(CmpInst::Predicate Pred, Register LHS,
                               Register RHS);
  ARMCC::CondCodes emitFloatCompare(const MachineInstr &MI);
  ARMCC::CondCodes emitCarryOp(const MachineInstr &MI, Register Dst,
                               bool SetsFlags);
  MachineInstr &emitAddSub(bool IsAdd, bool TakesCarry, Register Dst,
                           Register LHS, Register RHS, bool SetsFlags);
  Register emitBoolean(Register Dst, ARMCC::CondCodes CC, bool AllOnes = false);
  bool emitChoice(ARMCC::CondCodes CC, Register True, Register False);
  bool selectSelect();
  bool selectMinMax();
  bool selectCarryOp();
  bool selectBranch();
  bool selectLoopBranch();

  // MVESelectMemory.cpp

  /// Split \p Address into a base and an offset that \p Fits.
  std::pair<Src, int64_t> matchOffset(Register Address,
                                      function_ref<bool(int64_t)> Fits,
                                      bool AllowsFrameIndex = true) const;
  bool selectAccess();
  bool selectWordAccess();
  bool selectFloatAccess();
  bool selectVectorAccess();
  bool replaceAccess(unsigned Opcode, SrcList Address);

  // MVESelectVectors.cpp

  Register emitInsert(Register Vector, Register Value, unsigned LaneSize,
                      unsigned Lane);
  Register emitInsertSubreg(Register Whole, Register Part, unsigned SubReg,
                            const TargetRegisterClass &RC);
  bool selectBuildVector();
  bool selectInsert();
  bool selectExtract(const MachineInstr &Extract, bool IsSigned);
  bool selectIntrinsic();
  bool selectInterleavedAccess(unsigned NumVectors);
  bool selectLongDotProduct(bool IsRounding);
  bool selectIncrementingDup(ArrayRef<unsigned> Opcodes, bool Wraps);
  bool selectVectorCarryOp(bool IsAdd);
  bool selectExclusiveAccess(ArrayRef<unsigned> Opcodes);
  int64_t constant(unsigned Idx) const;
  /// Add operand \p Idx to \p Srcs as a predicate, if it exists.
  void addMask(SrcList &Srcs, unsigned Idx) const;

  MachineInstr *Current = nullptr;
};

} // namespace llvm

#endif // LLVM_LIB_TARGET_ARM_GISEL_MVEINSTRUCTIONSELECTOR_H

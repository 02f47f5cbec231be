//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Selects scalar IR without generic instructions, at -O0.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64DIRECTSELECTOR_H
#define LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64DIRECTSELECTOR_H

#include "AArch64Subtarget.h"
#include "llvm/CodeGen/GlobalISel/DirectSelector.h"
#include "llvm/IR/IntrinsicInst.h"

namespace llvm {

/// Each select method decides before it emits anything. Operands cannot make
/// it fail, as any value of a supported type can be imported.
class AArch64DirectSelector final : public DirectSelector {
public:
  struct MemoryOpcodes;

protected:
  bool canSelectFunction() override;
  bool selectArguments() override;
  bool select(const Instruction &I) override;
  SelectedValue getValue(const Value &V) override;

private:
  class RegisterList;

  /// A type that fits a register: i1, i8, i16, i32, i64, ptr, float or double.
  struct Scalar {
    /// Zero for any other type.
    unsigned Bits = 0;
    bool IsFloat = false;

    explicit operator bool() const { return Bits; }
    bool is64() const { return Bits == 64; }
    unsigned getRegBits() const { return is64() ? 64 : 32; }
    unsigned pick(unsigned For32, unsigned For64) const {
      return is64() ? For64 : For32;
    }
    Register getZeroReg() const { return pick(AArch64::WZR, AArch64::XZR); }

    /// A class that every instruction accepts, so none has to constrain it.
    const TargetRegisterClass &getClass() const {
      if (IsFloat)
        return is64() ? AArch64::FPR64RegClass : AArch64::FPR32RegClass;
      return is64() ? AArch64::GPR64commonRegClass
                    : AArch64::GPR32commonRegClass;
    }
  };
  static const Scalar I32, I64;

  /// A scalar has one of these. So has each member of a small aggregate.
  struct Part {
    Scalar Ty;
    uint64_t Offset;
  };
  using Parts = SmallVector<Part, 4>;
  using Registers = SmallVector<Register, 4>;
  /// Physical registers, each with the virtual one that it is copied from.
  using Assignments = SmallVector<std::pair<MCRegister, Register>, 8>;

  /// Base + Offset + Index * Scale. The base is one of the first three.
  struct Address {
    Register Base;
    std::optional<int> FrameIndex;
    const GlobalValue *Global = nullptr;
    uint64_t Offset = 0;
    const Value *Index = nullptr;
    uint64_t Scale = 0;

    friend Address operator+(Address A, uint64_t Offset) {
      A.Offset += Offset;
      return A;
    }
  };

  // AArch64DirectSelector.cpp
  Scalar getScalar(const Type *Ty) const;
  Scalar getScalar(const Value &V) const { return getScalar(V.getType()); }
  bool isFoldedIntoUsers(const Instruction &I) const;
  SelectedValue emit(const Instruction &I);
  Register getRegOrZero(const Value &V);
  Register emitInteger(uint64_t Value, Scalar Ty);
  Register emitFloat(const ConstantFP &C);
  bool isNear(const GlobalValue &GV, uint64_t Offset) const;
  Register emitNear(const GlobalValue &GV, uint64_t Offset);
  Register emitGlobal(const GlobalValue &GV);

  // AArch64DirectArithmetic.cpp
  SelectedValue emitBinary(const Instruction &I);
  SelectedValue emitLogic(const Instruction &I, const Value &LHS,
                          const Value &RHS);
  Register emitAddSub(const Instruction &I, const Value &LHS, const Value &RHS);
  Register emitWithShiftedOperand(const Instruction &I);
  Register emitAddImmediate(Register Src, uint64_t Value, Scalar Ty);
  Register emitShift(unsigned Opcode, const Value &Src, uint64_t Amount);
  Register emitDivision(const Instruction &I);
  bool selectMultiplyAdd(const IntrinsicInst &I);
  SelectedValue emitCast(const CastInst &I);
  Register emitConversion(const CastInst &I);
  SelectedValue getExtended(const Value &V, bool IsSigned, Scalar To);
  Register getExtended(const Value &V, bool IsSigned);

  // AArch64DirectConditions.cpp
  bool canSelectCompare(const CmpInst &Cmp) const;
  AArch64CC::CondCode emitCompare(const CmpInst &Cmp);
  AArch64CC::CondCode emitCondition(const Value &Cond);
  SelectedValue emitSet(const CmpInst &Cmp, bool Invert);
  Register emitSelect(const SelectInst &I);
  bool emitTestAndBranch(const ICmpInst &Cmp, bool Invert,
                         MachineBasicBlock &Target);
  void emitBitBranch(Register Reg, Scalar Ty, unsigned Bit, bool IfSet,
                     MachineBasicBlock &Target);
  bool selectBranch(const BranchInst &I);
  void emitJump(MachineBasicBlock &Target, const Instruction &I);

  // AArch64DirectMemory.cpp
  bool isConstantOffset(const Value &V) const;
  Address getAddress(const Value &Pointer, const User *GEP = nullptr);
  Address getSharedAddress(const Value &Pointer);
  Register emitAddress(Address A);
  std::pair<const Value *, bool> getNarrowIndex(const Value &Index) const;
  Register emitScaledAdd(Register Base, const Value &Index, uint64_t Scale);
  Register emitAccess(const MemoryOpcodes &Opcodes, Register Stored, Address A,
                      MachineMemOperand *MMO);
  bool isPlainAccess(const Value &Pointer, Align Alignment,
                     uint64_t Size) const;
  bool selectLoad(const LoadInst &I);
  bool selectStore(const StoreInst &I);
  template <typename AccessInst>
  bool transferMembers(const AccessInst &I, const Value &Aggregate);
  bool expandMemoryIntrinsic(const MemIntrinsic &I, uint64_t Length);

  // AArch64DirectAggregates.cpp
  Parts getParts(const Value &V) const;
  Registers getRegs(const Value &V);
  bool canDefine(const Value &V) const;
  bool defineParts(const Value &V, ArrayRef<Register> Regs);
  bool selectExtractValue(const ExtractValueInst &I);
  bool selectInsertValue(const InsertValueInst &I);
  bool selectLandingPad(const LandingPadInst &I);

  // AArch64DirectCalls.cpp
  bool selectReturn(const ReturnInst &I);
  bool selectCall(const CallBase &I);
  bool selectIntrinsic(const IntrinsicInst &I);
  bool selectMemoryCall(const MemIntrinsic &I, RTLIB::Libcall Libcall);
  void pass(const Value &V, bool IsSigned, bool IsUnsigned,
            Assignments::iterator &Next);
  bool receive(const Value &V, Assignments::iterator &Next);
  void emitCall(const MachineOperand &Callee, const Assignments &Arguments,
                const Assignments &Results);

  const AArch64Subtarget *ST = nullptr;
};

inline const AArch64DirectSelector::Scalar AArch64DirectSelector::I32{32};
inline const AArch64DirectSelector::Scalar AArch64DirectSelector::I64{64};

} // namespace llvm

#endif // LLVM_LIB_TARGET_AARCH64_GISEL_AARCH64DIRECTSELECTOR_H

//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Computes the address of a thread-local variable on ELF and Windows. Linkers
/// recognize and rewrite these sequences, so their instructions are fixed.
///
//===----------------------------------------------------------------------===//

#include "AArch64MachineFunctionInfo.h"
#include "AArch64SpecialOps.h"
#include "AArch64Subtarget.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace AArch64GISel;
using namespace AArch64II;

extern cl::opt<bool> EnableAArch64ELFLocalDynamicTLSGeneration;

namespace {
class ThreadLocalBuilder {
public:
  ThreadLocalBuilder(MachineIRBuilder &B, const GlobalValue &Variable)
      : B(B), MF(B.getMF()), Info(*MF.getInfo<AArch64FunctionInfo>()),
        Variable(Variable) {}

  TLSModel::Model getModel() const;
  Register buildForELF(TLSModel::Model Model);
  Register buildForWindows();

private:
  static constexpr LLT S64 = LLT::scalar(64);
  static constexpr LLT P0 = LLT::pointer(0, 64);

  MachineOperand part(unsigned Flags) const {
    return MachineOperand::CreateGA(&Variable, 0, MO_TLS | Flags);
  }
  Register build(unsigned Opcode, LLT Ty, ArrayRef<MachineOperand> Srcs) {
    Register Result = MF.getRegInfo().createGenericVirtualRegister(Ty);
    buildOnClasses(B, Opcode, Result, Srcs);
    return Result;
  }
  Register addOffset24(Register Base);
  Register buildWideOffset(unsigned Bits);
  Register callDescriptor(const MachineOperand &Symbol);

  MachineIRBuilder &B;
  MachineFunction &MF;
  AArch64FunctionInfo &Info;
  const GlobalValue &Variable;
};
} // namespace

TLSModel::Model ThreadLocalBuilder::getModel() const {
  TLSModel::Model Model = MF.getTarget().getTLSModel(&Variable);
  if (Info.hasELFSignedGOT() || (Model == TLSModel::LocalDynamic &&
                                 !EnableAArch64ELFLocalDynamicTLSGeneration))
    return TLSModel::GeneralDynamic;
  return Model;
}

Register ThreadLocalBuilder::addOffset24(Register Base) {
  LLT Ty = MF.getRegInfo().getType(Base);
  Base = build(AArch64::ADDXri, Ty, {reg(Base), part(MO_HI12), imm(0)});
  return build(AArch64::ADDXri, Ty,
               {reg(Base), part(MO_PAGEOFF | MO_NC), imm(0)});
}

Register ThreadLocalBuilder::buildWideOffset(unsigned Bits) {
  static constexpr unsigned Groups[] = {MO_G0, MO_G1, MO_G2};
  unsigned Group = Bits / 16 - 1;
  Register Offset =
      build(AArch64::MOVZXi, S64, {part(Groups[Group]), imm(Group * 16)});
  while (Group--)
    Offset = build(AArch64::MOVKXi, S64,
                   {reg(Offset), part(Groups[Group] | MO_NC), imm(Group * 16)});
  return Offset;
}

Register ThreadLocalBuilder::callDescriptor(const MachineOperand &Symbol) {
  MF.getFrameInfo().setHasCalls(true);
  B.buildInstr(Info.hasELFSignedGOT() ? AArch64::TLSDESC_AUTH_CALLSEQ
                                      : AArch64::TLSDESC_CALLSEQ)
      .add(Symbol);
  return B.buildCopy(S64, Register(AArch64::X0)).getReg(0);
}

Register ThreadLocalBuilder::buildForELF(TLSModel::Model Model) {
  auto ThreadPointer = [&] { return build(AArch64::MOVbaseTLS, P0, {}); };
  unsigned OffsetBits = MF.getTarget().Options.TLSSize;
  Register Offset;
  switch (Model) {
  case TLSModel::LocalExec:
    if (OffsetBits == 12)
      return build(AArch64::ADDXri, P0,
                   {reg(ThreadPointer()), part(MO_PAGEOFF), imm(0)});
    if (OffsetBits == 24)
      return addOffset24(ThreadPointer());
    Offset = buildWideOffset(OffsetBits);
    break;
  case TLSModel::InitialExec:
    Offset = build(AArch64::LOADgot, S64, part(MO_NO_FLAG));
    break;
  case TLSModel::LocalDynamic:
    Info.incNumLocalDynamicTLSAccesses();
    Offset = addOffset24(
        callDescriptor(MachineOperand::CreateES("_TLS_MODULE_BASE_", MO_TLS)));
    break;
  case TLSModel::GeneralDynamic:
    Offset = callDescriptor(part(MO_NO_FLAG));
    break;
  }
  return B.buildPtrAdd(P0, ThreadPointer(), Offset).getReg(0);
}

Register ThreadLocalBuilder::buildForWindows() {
  // The thread's environment block, in X18, points to an array with each
  // module's thread-local section. The loader puts our index in _tls_index.
  constexpr unsigned ArrayOffset = 0x58;
  Register Array =
      build(AArch64::LDRXui, P0, {reg(AArch64::X18), imm(ArrayOffset / 8)});
  Register Page =
      build(AArch64::ADRP, P0, MachineOperand::CreateES("_tls_index", MO_PAGE));
  Register Index = build(
      AArch64::LDRWui, LLT::scalar(32),
      {reg(Page), MachineOperand::CreateES("_tls_index", MO_PAGEOFF | MO_NC)});
  return addOffset24(
      build(AArch64::LDRXroW, P0,
            {reg(Array), reg(Index), /*Signed=*/imm(0), /*Scaled=*/imm(1)}));
}

bool AArch64GISel::lowerThreadLocalAddress(MachineInstr &MI,
                                           MachineIRBuilder &B) {
  const auto &ST = B.getMF().getSubtarget<AArch64Subtarget>();
  ThreadLocalBuilder Builder(B, *MI.getOperand(1).getGlobal());
  TLSModel::Model Model = Builder.getModel();
  // The ELF ABI gives the large code model no sequence but the local one.
  bool IsLarge = B.getMF().getTarget().getCodeModel() == CodeModel::Large;
  if (ST.isTargetILP32() ||
      (ST.isTargetELF() && IsLarge && Model != TLSModel::LocalExec))
    return false;
  B.buildCopy(MI.getOperand(0), ST.isTargetELF() ? Builder.buildForELF(Model)
                                                 : Builder.buildForWindows());
  MI.eraseFromParent();
  return true;
}

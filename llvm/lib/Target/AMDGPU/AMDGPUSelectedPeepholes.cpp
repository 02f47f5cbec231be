//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Register bank selection copies every scalar operand of a vector instruction
/// into a VGPR, and patterns do not look through those copies. What they miss
/// is caught here, after addressing modes have had their pick. Dead code is
/// left to later passes.
///
//===----------------------------------------------------------------------===//

#include "AMDGPUSelectedPeepholes.h"
#include "GCNSubtarget.h"
#include "SIInstrInfo.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"

using namespace llvm;

namespace {
class Peepholes {
  MachineInstr &MI;
  MachineRegisterInfo &MRI;
  const GCNSubtarget &ST;
  const SIInstrInfo &TII;
  const SIRegisterInfo &TRI;

  /// Start an instruction in front of the one being improved.
  MachineInstrBuilder build(unsigned Opcode, Register Dst) const {
    return BuildMI(*MI.getParent(), MI, MI.getDebugLoc(), TII.get(Opcode), Dst);
  }

  bool replaced() {
    MI.eraseFromParent();
    return true;
  }

  MachineInstr *getDef(const MachineOperand &MO, bool OnlyUse = false) const;
  std::optional<int64_t> getConstant(const MachineOperand &MO) const;
  Register buildOperand(const MachineOperand &MO) const;
  bool replaceWithThreeOperands(unsigned Opcode, const MachineOperand &Src0,
                                const MachineOperand &Src1,
                                const MachineOperand &Src2);

public:
  explicit Peepholes(MachineInstr &MI)
      : MI(MI), MRI(MI.getMF()->getRegInfo()),
        ST(MI.getMF()->getSubtarget<GCNSubtarget>()), TII(*ST.getInstrInfo()),
        TRI(TII.getRegisterInfo()) {}

  bool repeatCompare();
  bool copyPartOfScalar();
  bool buildTupleInVGPRs();
  bool foldLiteralIntoFMA();
  bool fuseIntoAdd();
  bool formBitfieldInsert();
  bool foldIntoPackedOperand(MachineOperand &Mods, MachineOperand &Src);
};
} // namespace

/// The instruction whose first result \p MO is, behind any copies. With
/// \p OnlyUse, it is in this block and nothing else needs it.
MachineInstr *Peepholes::getDef(const MachineOperand &MO, bool OnlyUse) const {
  if (!MO.isReg() || MO.getSubReg() || !MO.getReg().isVirtual() ||
      (OnlyUse && !MRI.hasOneNonDBGUse(MO.getReg())))
    return nullptr;
  MachineInstr *Def = MRI.getVRegDef(MO.getReg());
  if (!Def || (OnlyUse && Def->getParent() != MI.getParent()) ||
      !Def->getOperand(0).isReg() || Def->getOperand(0).getReg() != MO.getReg())
    return nullptr;
  if (Def->isFullCopy() && !Def->getNumImplicitOperands() &&
      Def->getOperand(1).getReg().isVirtual())
    return getDef(Def->getOperand(1), OnlyUse);
  return Def;
}

std::optional<int64_t> Peepholes::getConstant(const MachineOperand &MO) const {
  if (MO.isImm())
    return MO.getImm();
  const MachineInstr *Def = getDef(MO);
  int64_t Imm;
  if (Def &&
      TII.getConstValDefinedInReg(*Def, Def->getOperand(0).getReg(), Imm))
    return Imm;
  return std::nullopt;
}

/// \p MO in a new register, from which SIFoldOperands folds what it can.
Register Peepholes::buildOperand(const MachineOperand &MO) const {
  Register Reg = MRI.createVirtualRegister(
      MO.isReg() ? &AMDGPU::VGPR_32RegClass : &AMDGPU::SReg_32RegClass);
  build(MO.isReg() ? AMDGPU::COPY : AMDGPU::S_MOV_B32, Reg).add(MO);
  return Reg;
}

bool Peepholes::replaceWithThreeOperands(unsigned Opcode,
                                         const MachineOperand &Src0,
                                         const MachineOperand &Src1,
                                         const MachineOperand &Src2) {
  Register Srcs[] = {buildOperand(Src0), buildOperand(Src1),
                     buildOperand(Src2)};
  auto New = build(Opcode, MI.getOperand(0).getReg());
  for (Register Src : Srcs)
    New.addReg(Src);
  if (AMDGPU::hasNamedOperand(Opcode, AMDGPU::OpName::clamp))
    New.addImm(0);
  return replaced();
}

/// Saving SCC and bringing it back takes two instructions, so it is cheaper to
/// compare again where the result is needed.
bool Peepholes::repeatCompare() {
  MachineInstr *Save = getDef(MI.getOperand(1));
  if (MI.getOperand(0).getReg() != AMDGPU::SCC || !Save || !Save->isCopy() ||
      Save->getOperand(1).getReg() != AMDGPU::SCC ||
      Save->getParent() != MI.getParent())
    return false;
  MachineInstr *Compare = Save->getPrevNode();
  if (!Compare || !SIInstrInfo::isSOPC(*Compare) ||
      Compare->getNumImplicitOperands() != 1)
    return false;
  MI.getParent()->insert(MI, MI.getMF()->CloneMachineInstr(Compare));
  return replaced();
}

/// A word of a copied SGPR tuple comes from the SGPR, which can be folded.
bool Peepholes::copyPartOfScalar() {
  MachineOperand &Src = MI.getOperand(1);
  if (!Src.getSubReg() || Src.getReg().isPhysical() ||
      TRI.getSubRegIdxSize(Src.getSubReg()) != 32)
    return false;
  const MachineInstr *Tuple = MRI.getVRegDef(Src.getReg());
  if (!Tuple || !Tuple->isFullCopy() || Tuple->getNumImplicitOperands())
    return false;
  Register Scalar = Tuple->getOperand(1).getReg();
  if (Scalar.isPhysical() || !TRI.isSGPRReg(MRI, Scalar))
    return false;
  Src.setReg(Scalar);
  return true;
}

/// A tuple that is only wanted in VGPRs need not be put together in SGPRs.
bool Peepholes::buildTupleInVGPRs() {
  Register Dst = MI.getOperand(0).getReg();
  const MachineInstr *Tuple = getDef(MI.getOperand(1), /*OnlyUse=*/true);
  if (Dst.isPhysical() || !TRI.isVGPR(MRI, Dst) || !Tuple ||
      !Tuple->isRegSequence() || MI.getNumImplicitOperands() ||
      !TRI.isSGPRReg(MRI, Tuple->getOperand(0).getReg()))
    return false;
  // Arithmetic can read a pair of SGPRs directly.
  if (TRI.getRegSizeInBits(Dst, MRI) == 64 &&
      any_of(MRI.use_nodbg_instructions(Dst), [](const MachineInstr &Use) {
        return SIInstrInfo::isVALU(Use) && !Use.mayLoadOrStore();
      }))
    return false;
  // v_mov_b64 copies two words at once, unless they are constants to be made.
  for (unsigned I = 1; I < Tuple->getNumOperands(); I += 2)
    if (TRI.getSubRegIdxSize(Tuple->getOperand(I + 1).getImm()) % 32 ||
        (ST.hasMovB64() && !getConstant(Tuple->getOperand(I))))
      return false;

  SmallVector<Register, 8> Parts;
  for (unsigned I = 1; I < Tuple->getNumOperands(); I += 2) {
    unsigned Size = TRI.getSubRegIdxSize(Tuple->getOperand(I + 1).getImm());
    Parts.push_back(
        MRI.createVirtualRegister(TRI.getVGPRClassForBitWidth(Size)));
    build(AMDGPU::COPY, Parts.back()).add(Tuple->getOperand(I));
  }
  auto New = build(AMDGPU::REG_SEQUENCE, Dst);
  for (auto [I, Part] : enumerate(Parts))
    New.addReg(Part).add(Tuple->getOperand(2 * I + 2));
  return replaced();
}

/// foldImmediate makes v_fmaak and v_fmamk, but only from a move that feeds the
/// instruction directly and has no other use.
bool Peepholes::foldLiteralIntoFMA() {
  using AMDGPU::OpName;
  int FirstSource = AMDGPU::getNamedOperandIdx(MI.getOpcode(), OpName::src0);
  for (OpName Name : {OpName::src2, OpName::src1, OpName::src0}) {
    MachineOperand &Src = *TII.getNamedOperand(MI, Name);
    std::optional<int64_t> Imm = getConstant(Src);
    if (!Imm || !Src.isReg() || TII.isInlineConstant(MI, FirstSource, *Imm))
      continue;
    Register Shared = Src.getReg();
    unsigned Size = TRI.getRegSizeInBits(Shared, MRI);
    Register Own = MRI.createVirtualRegister(TRI.getVGPRClassForBitWidth(Size));
    MachineInstr *Move =
        build(Size == 64 ? AMDGPU::V_MOV_B64_PSEUDO : AMDGPU::V_MOV_B32_e32,
              Own)
            .addImm(*Imm);
    Src.setReg(Own);
    if (TII.foldImmediate(MI, *Move, Own, &MRI))
      return true;
    // A failed attempt may have commuted the factors.
    MRI.replaceRegWith(Own, Shared);
    Move->eraseFromParent();
  }
  return false;
}

/// Add to a shift, a sum or a 24-bit product in one instruction. Patterns miss
/// this for pointers, and for an inner operation that is scalar.
bool Peepholes::fuseIntoAdd() {
  auto IsPlain = [&](const MachineInstr &Inst) {
    return !TII.hasModifiersSet(Inst, AMDGPU::OpName::clamp) &&
           (Inst.getNumExplicitDefs() == 1 ||
            MRI.use_nodbg_empty(Inst.getOperand(1).getReg()));
  };
  auto Source = [](const MachineInstr &Inst,
                   unsigned I) -> const MachineOperand & {
    return Inst.getOperand(Inst.getNumExplicitDefs() + I);
  };
  // How much of the constant bus an operand takes. A literal that the long
  // encoding cannot hold would need a move, which is as bad as too much.
  auto GetBusUse = [&](const MachineOperand &MO) -> unsigned {
    std::optional<int64_t> Imm = getConstant(MO);
    if (Imm && AMDGPU::isInlinableIntLiteral(*Imm))
      return 0;
    const MachineInstr *Def = getDef(MO);
    if (Imm || (Def && Def->getOpcode() == AMDGPU::GET_GROUPSTATICSIZE))
      return ST.hasVOP3Literal() ? 1 : 3;
    return !Def || TRI.isSGPRReg(MRI, Def->getOperand(0).getReg());
  };
  if (!IsPlain(MI))
    return false;

  for (unsigned I : {0, 1}) {
    const MachineInstr *Inner = getDef(Source(MI, I), /*OnlyUse=*/true);
    if (!Inner)
      continue;
    unsigned Opcode;
    bool IsReversed = false;
    switch (Inner->getOpcode()) {
    case AMDGPU::V_LSHLREV_B32_e64:
      IsReversed = true;
      [[fallthrough]];
    case AMDGPU::S_LSHL_B32:
      Opcode = AMDGPU::V_LSHL_ADD_U32_e64;
      break;
    case AMDGPU::V_ADD_U32_e64:
      Opcode = AMDGPU::V_ADD3_U32_e64;
      break;
    case AMDGPU::V_MUL_I32_I24_e64:
      Opcode = AMDGPU::V_MAD_I32_I24_e64;
      break;
    case AMDGPU::V_MUL_U32_U24_e64:
      Opcode = AMDGPU::V_MAD_U32_U24_e64;
      break;
    default:
      continue;
    }
    const MachineOperand *Srcs[] = {&Source(*Inner, IsReversed),
                                    &Source(*Inner, !IsReversed),
                                    &Source(MI, 1 - I)};
    unsigned BusUse =
        GetBusUse(*Srcs[0]) + GetBusUse(*Srcs[1]) + GetBusUse(*Srcs[2]);
    if (IsPlain(*Inner) && TII.pseudoToMCOpcode(Opcode) != -1 &&
        (ST.hasAddNoCarry() || Opcode == AMDGPU::V_MAD_I32_I24_e64 ||
         Opcode == AMDGPU::V_MAD_U32_U24_e64) &&
        BusUse <= ST.getConstantBusLimit(Opcode))
      return replaceWithThreeOperands(Opcode, *Srcs[0], *Srcs[1], *Srcs[2]);
  }
  return false;
}

/// (x & k) | (y & ~k) -> bfi k, x, y
bool Peepholes::formBitfieldInsert() {
  // The masked value and the mask, if one of two operands is a constant.
  using Masked = std::pair<const MachineOperand *, uint32_t>;
  auto Split = [&](const MachineInstr &Inst) -> Masked {
    for (unsigned I : {1, 2})
      if (std::optional<int64_t> Mask = getConstant(Inst.getOperand(I)))
        return {&Inst.getOperand(3 - I), *Mask};
    return {};
  };
  auto MatchAnd = [&](const MachineOperand &MO) {
    const MachineInstr *And = getDef(MO, /*OnlyUse=*/true);
    return And && (And->getOpcode() == AMDGPU::V_AND_B32_e64 ||
                   And->getOpcode() == AMDGPU::S_AND_B32)
               ? Split(*And)
               : Masked();
  };
  bool IsFused = MI.getOpcode() == AMDGPU::V_AND_OR_B32_e64;
  auto [X, XMask] = IsFused ? Split(MI) : MatchAnd(MI.getOperand(1));
  auto [Y, YMask] = MatchAnd(MI.getOperand(IsFused ? 3 : 2));
  if (!X || !Y || XMask != ~YMask)
    return false;
  return replaceWithThreeOperands(
      AMDGPU::V_BFI_B32_e64, MachineOperand::CreateImm(SignExtend64<32>(XMask)),
      *X, *Y);
}

/// A packed f32 instruction can negate each lane, and read one lane twice.
bool Peepholes::foldIntoPackedOperand(MachineOperand &Mods,
                                      MachineOperand &Src) {
  const MachineInstr *Pair = getDef(Src);
  int64_t Bits = Mods.getImm();
  if (!Pair || !Pair->isRegSequence() || Pair->getNumOperands() != 5 ||
      Pair->getOperand(2).getImm() != AMDGPU::sub0 ||
      (Bits & SISrcMods::OP_SEL_0) || !(Bits & SISrcMods::OP_SEL_1))
    return false;

  auto StripNegation = [&](const MachineOperand &Lane, unsigned Modifier) {
    const MachineInstr *Xor = getDef(Lane);
    if (Xor && is_contained({AMDGPU::V_XOR_B32_e32, AMDGPU::V_XOR_B32_e64,
                             AMDGPU::S_XOR_B32},
                            Xor->getOpcode()))
      for (unsigned I : {1, 2})
        if (Lo_32(getConstant(Xor->getOperand(I)).value_or(0)) == 1u << 31 &&
            Xor->getOperand(3 - I).isReg()) {
          Bits ^= Modifier;
          return &Xor->getOperand(3 - I);
        }
    return &Lane;
  };
  const auto *Low = StripNegation(Pair->getOperand(1), SISrcMods::NEG);
  const auto *High = StripNegation(Pair->getOperand(3), SISrcMods::NEG_HI);
  // SIFoldOperands sees to a pair of inline constants.
  std::optional<int64_t> Imm = getConstant(*Low);
  if (Imm ? Imm == getConstant(*High) &&
                !TII.isInlineConstant(APInt(32, Lo_32(*Imm)))
          : getDef(*Low) && getDef(*Low) == getDef(*High))
    Bits &= ~SISrcMods::OP_SEL_1;
  if (Bits == Mods.getImm())
    return false;

  // The lanes keep to SGPRs if they can, for the pair to be folded from there.
  auto IsScalar = [&](const MachineOperand *Lane) {
    const MachineInstr *Def = getDef(*Lane);
    return TRI.isSGPRReg(MRI, (Def ? Def->getOperand(0) : *Lane).getReg());
  };
  bool InSGPRs = IsScalar(Low) && IsScalar(High);
  auto BuildLane = [&](const MachineOperand *Lane) {
    Register Reg = MRI.createVirtualRegister(
        InSGPRs ? &AMDGPU::SReg_32RegClass : &AMDGPU::VGPR_32RegClass);
    if (!Lane)
      build(AMDGPU::IMPLICIT_DEF, Reg);
    else if (const MachineInstr *Def = getDef(*Lane); Def && InSGPRs)
      build(AMDGPU::COPY, Reg).addReg(Def->getOperand(0).getReg());
    else
      build(AMDGPU::COPY, Reg).add(*Lane);
    return Reg;
  };
  Register Lanes[] = {BuildLane(Low),
                      BuildLane(Bits & SISrcMods::OP_SEL_1 ? High : nullptr)};
  Register New = MRI.createVirtualRegister(InSGPRs ? &AMDGPU::SReg_64RegClass
                                                   : TRI.getVGPR64Class());
  build(AMDGPU::REG_SEQUENCE, New)
      .addReg(Lanes[0])
      .addImm(AMDGPU::sub0)
      .addReg(Lanes[1])
      .addImm(AMDGPU::sub1);
  Src.setReg(MRI.createVirtualRegister(TRI.getVGPR64Class()));
  build(AMDGPU::COPY, Src.getReg()).addReg(New);
  Mods.setImm(Bits);
  return true;
}

bool AMDGPU::improveSelectedInstr(MachineInstr &MI) {
  Peepholes Improve(MI);
  switch (MI.getOpcode()) {
  case COPY:
    return Improve.repeatCompare() || Improve.copyPartOfScalar() ||
           Improve.buildTupleInVGPRs();
  case V_MAD_F32_e64:
  case V_MAC_F32_e64:
  case V_FMA_F32_e64:
  case V_FMAC_F32_e64:
  case V_FMA_F64_e64:
  case V_FMAC_F64_e64:
    return Improve.foldLiteralIntoFMA();
  case V_ADD_U32_e64:
  case V_ADD_CO_U32_e64:
    return Improve.fuseIntoAdd();
  case V_OR_B32_e64:
  case V_AND_OR_B32_e64:
    return Improve.formBitfieldInsert();
  case V_PK_ADD_F32:
  case V_PK_MUL_F32:
  case V_PK_FMA_F32: {
    bool Changed = false;
    for (unsigned I : seq(MI.getOpcode() == V_PK_FMA_F32 ? 3 : 2))
      Changed |= Improve.foldIntoPackedOperand(MI.getOperand(2 * I + 1),
                                               MI.getOperand(2 * I + 2));
    return Changed;
  }
  default:
    return false;
  }
}

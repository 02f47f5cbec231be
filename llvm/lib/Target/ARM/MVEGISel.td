//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// What GlobalISel needs to import the patterns for MVE subtargets, and the
// generic combines that it runs on them.
//
//===----------------------------------------------------------------------===//

include "ARM.td"
include "llvm/Target/GlobalISel/Combine.td"

def : GINodeEquiv<G_VDUP, ARMvdup>;
def : GINodeEquiv<G_PREDICATE_CAST, predicate_cast>;
def : GINodeEquiv<G_VREV16, ARMvrev16>;
def : GINodeEquiv<G_VREV32, ARMvrev32>;
def : GINodeEquiv<G_VREV64, ARMvrev64>;
def : GINodeEquiv<G_VMOVIMM, ARMvmovImm>;
def : GINodeEquiv<G_VMVNIMM, ARMvmvnImm>;
def : GINodeEquiv<G_VMOVFPIMM, ARMvmovFPImm>;
def : GINodeEquiv<G_VORRIMM, ARMvorrImm>;
def : GINodeEquiv<G_VBICIMM, ARMvbicImm>;
def : GINodeEquiv<G_VSHLIMM, ARMvshlImm>;
def : GINodeEquiv<G_VSHRSIMM, ARMvshrsImm>;
def : GINodeEquiv<G_VSHRUIMM, ARMvshruImm>;
def : GINodeEquiv<G_VSHLS, ARMvshls>;
def : GINodeEquiv<G_VSHLU, ARMvshlu>;
def : GINodeEquiv<G_VQDMULH, MVEvqdmulh>;
def : GINodeEquiv<G_VMOVN, MVEvmovn>;
def : GINodeEquiv<G_VQMOVNS, MVEvqmovns>;
def : GINodeEquiv<G_VQMOVNU, MVEvqmovnu>;
def : GINodeEquiv<G_VCVTN, MVEvcvtn>;
def : GINodeEquiv<G_VCVTL, MVEvcvtl>;
def : GINodeEquiv<G_VADDVS, ARMVADDVs>;
def : GINodeEquiv<G_VADDVU, ARMVADDVu>;
def : GINodeEquiv<G_VADDVPS, ARMVADDVps>;
def : GINodeEquiv<G_VADDVPU, ARMVADDVpu>;
def : GINodeEquiv<G_VMLAVS, ARMVMLAVs>;
def : GINodeEquiv<G_VMLAVU, ARMVMLAVu>;
def : GINodeEquiv<G_VMLAVPS, ARMVMLAVps>;
def : GINodeEquiv<G_VMLAVPU, ARMVMLAVpu>;
def : GINodeEquiv<G_SSAT, ARMssat>;
def : GINodeEquiv<G_USAT, ARMusat>;
def : GINodeEquiv<G_SMULWB, ARMsmulwb>;
def : GINodeEquiv<G_SMULWT, ARMsmulwt>;
def : GINodeEquiv<G_SELECT, vselect>;

let IfFloatingPoint = G_VFCMP in
def : GINodeEquiv<G_VCMP, ARMvcmp>;
let IfFloatingPoint = G_VFCMPZ in
def : GINodeEquiv<G_VCMPZ, ARMvcmpz>;

// An LLT cannot tell the overloads of an intrinsic for integers from those for
// floating point. The importer matches the latter by this instruction flag,
// which MVEMarkFloatIntrinsics sets.
def GIFloatIntrinsic {
  string Flag = "MachineInstr::FmAfn";
}

def gi_t2_so_reg : GIComplexOperandMatcher<s32, "selectShiftedRegister">,
                   GIComplexPatternEquiv<t2_so_reg>;
def gi_t2_so_reg_oneuse : GIComplexOperandMatcher<s32, "selectShiftedRegister">,
                          GIComplexPatternEquiv<t2_so_reg_oneuse>;
def gi_mve_shift_imm1_7 : GIComplexOperandMatcher<s32, "selectImmediate<1, 7>">,
                          GIComplexPatternEquiv<mve_shift_imm1_7>;
def gi_mve_shift_imm1_15
    : GIComplexOperandMatcher<s32, "selectImmediate<1, 15>">,
      GIComplexPatternEquiv<mve_shift_imm1_15>;

// SelectionDAG has no nodes for the dot products of words.
let Predicates = [HasMVEInt] in
foreach Nodes = [[ARMVMLAVs, ARMVMLAVps], [ARMVMLAVu, ARMVMLAVpu]] in {
  defvar Plain = Nodes[0];
  defvar Masked = Nodes[1];
  def : Pat<(i32 (Plain (v4i32 MQPR:$a), (v4i32 MQPR:$b))),
            (MVE_VMLADAVu32 $a, $b)>;
  def : Pat<(i32 (add (Plain (v4i32 MQPR:$a), (v4i32 MQPR:$b)), tGPREven:$acc)),
            (MVE_VMLADAVau32 $acc, $a, $b)>;
  def : Pat<(i32 (Masked (v4i32 MQPR:$a), (v4i32 MQPR:$b), (v4i1 VCCR:$p))),
            (MVE_VMLADAVu32 $a, $b, ARMVCCThen, $p, zero_reg)>;
  def : Pat<(i32 (add (Masked (v4i32 MQPR:$a), (v4i32 MQPR:$b), (v4i1 VCCR:$p)),
                      tGPREven:$acc)),
            (MVE_VMLADAVau32 $acc, $a, $b, ARMVCCThen, $p, zero_reg)>;
}

def MVEPreLegalizerRules : GICombiner<"MVEPreLegalizerRulesImpl", [
    integer_reassoc_combines, trivial_combines, freeze_combines,
    insert_vec_elt_combines, extract_vec_elt_combines, combines_for_extload,
    undef_combines, identity_combines, simplify_add_to_sub,
    hoist_logic_op_with_same_opcode_hands, reassocs, ptr_add_immed_chain,
    cmp_combines, shl_ashr_to_sext_inreg, sext_inreg_of_load,
    known_bits_simplifications, not_cmp_fold, const_combines,
    xor_of_and_with_same_reg, ptr_add_with_zero, shift_immed_chain,
    load_or_combine, funnel_shift_combines, constant_fold_binops,
    constant_fold_cast_op, fabs_fneg_fold, mulh_combines,
    redundant_neg_operands, and_or_disjoint_mask, fma_combines,
    intrem_combines, intdiv_combines, sub_add_reg, select_to_iminmax,
    fsub_to_fneg, commute_constant_to_rhs, match_ands, match_ors,
    cast_of_cast_combines, sext_trunc, zext_trunc]> {
  let CombineAllMethodName = "tryCombineAllImpl";
}

def MVEPostLegalizerRules : GICombiner<"MVEPostLegalizerRulesImpl", [
    copy_prop, right_identity_zero, binop_left_to_zero, binop_right_to_zero,
    binop_same_val, right_identity_one, anyext_trunc_fold, redundant_and,
    redundant_or, redundant_sext_inreg, shift_immed_chain, ptr_add_immed_chain,
    overlapping_and, constant_fold_binops, commute_constant_to_rhs,
     i2p_to_p2i, p2i_to_i2p]> {
  let CombineAllMethodName = "tryCombineAllImpl";
}

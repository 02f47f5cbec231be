//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
// The generic opcodes that GlobalISel uses for MVE subtargets.
//
//===----------------------------------------------------------------------===//

class ARMGenericInstruction<dag outs, dag ins> : GenericInstruction {
  let Namespace = "ARM";
  let OutOperandList = outs;
  let InOperandList = ins;
  let hasSideEffects = false;
}

class ARMGenericOp<dag ins> : ARMGenericInstruction<(outs type0:$dst), ins>;

// A 64-bit result, in two words.
class ARMGenericPairOp<dag ins>
    : ARMGenericInstruction<(outs type0:$lo, type0:$hi), ins>;

// These have the meaning and the operands of the ARMISD nodes.

foreach Name = ["VDUP", "PREDICATE_CAST", "VADDVS", "VADDVU"] in
  def G_#Name : ARMGenericOp<(ins type1:$src)>;

foreach Name = ["VREV16", "VREV32", "VREV64"] in
  def G_#Name : ARMGenericOp<(ins type0:$src)>;

foreach Name = ["VMOVIMM", "VMVNIMM", "VMOVFPIMM"] in
  def G_#Name : ARMGenericOp<(ins untyped_imm_0:$imm)>;

foreach Name = ["VORRIMM", "VBICIMM"] in
  def G_#Name : ARMGenericOp<(ins type0:$src, untyped_imm_0:$imm)>;

foreach Name = ["VSHLIMM", "VSHRSIMM", "VSHRUIMM", "SSAT", "USAT"] in
  def G_#Name : ARMGenericOp<(ins type0:$src, type1:$amount)>;

foreach Name = ["VSHLS", "VSHLU", "VQDMULH", "SMULWB", "SMULWT"] in
  def G_#Name : ARMGenericOp<(ins type0:$lhs, type0:$rhs)>;

foreach Name = ["VCMP", "VFCMP"] in {
  def G_#Name : ARMGenericOp<(ins type1:$lhs, type1:$rhs, untyped_imm_0:$cc)>;
  def G_#Name#Z : ARMGenericOp<(ins type1:$src, untyped_imm_0:$cc)>;
}

foreach Name = ["VMOVN", "VQMOVNS", "VQMOVNU", "VCVTN"] in
  def G_#Name : ARMGenericOp<(ins type0:$into, type1:$src, untyped_imm_0:$top)>;

def G_VCVTL : ARMGenericOp<(ins type1:$src, untyped_imm_0:$top)>;

foreach Sign = ["S", "U"] in {
  def G_VADDVP#Sign : ARMGenericOp<(ins type1:$src, type2:$mask)>;
  def G_VMLAV#Sign : ARMGenericOp<(ins type1:$lhs, type1:$rhs)>;
  def G_VMLAVP#Sign : ARMGenericOp<(ins type1:$lhs, type1:$rhs, type2:$mask)>;
}

foreach Name = ["LSLL", "LSRL", "ASRL"] in
  def G_#Name
      : ARMGenericPairOp<(ins type0:$srclo, type0:$srchi, type0:$amount)>;

foreach Name = ["SMULL", "UMULL"] in
  def G_#Name : ARMGenericPairOp<(ins type0:$lhs, type0:$rhs)>;

foreach Name = ["SMLAL", "UMLAL"] in
  def G_#Name : ARMGenericPairOp<(ins type0:$lhs, type0:$rhs, type0:$acclo,
                                      type0:$acchi)>;

// Add the lanes of a <4 x s32> to a 64-bit value. A mask may follow.
foreach Name = ["VADDLVS", "VADDLVU"] in
  def G_#Name : ARMGenericPairOp<(ins type0:$acclo, type0:$acchi, type1:$src,
                                      variable_ops)>;

// Compare two 64-bit integers. The predicate is a form of < or of >=.
def G_ICMP64 : ARMGenericOp<(ins unknown:$predicate, type1:$lhslo, type1:$lhshi,
                                 type1:$rhslo, type1:$rhshi)>;

// Load the active lanes, and clear the others. Lanes that are narrower in
// memory are extended.
let mayLoad = true in
foreach Name = ["MASKED_ZEXTLOAD", "MASKED_SEXTLOAD"] in
  def G_#Name : ARMGenericOp<(ins ptype1:$addr, type2:$mask)>;

// Store the active lanes, truncated to their size in memory.
let mayStore = true in
def G_MASKED_STORE
    : ARMGenericInstruction<(outs), (ins type0:$src, ptype1:$addr, type2:$mask)>;

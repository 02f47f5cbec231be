; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; KIND: wrong-code
; EXPECT: A 32-bit field of an i64 is not taken with v_bfe, whose five-bit width operand reads 32 as 0.
; CHECK-LABEL: middle:
; CHECK-NOT: v_bfe_{{[iu]}}32 {{.*}}, 32{{$}}
; CHECK: s_setpc_b64

define i64 @middle(i64 %word) {
  %shifted = lshr i64 %word, 8
  %field = and i64 %shifted, 4294967295
  ret i64 %field
}

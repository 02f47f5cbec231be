; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; KIND: fallback
; EXPECT: A reassociable sum of three floats compiles.
; CHECK: v_add_f32

define float @total(<3 x float> %v) {
  %sum = call reassoc float @llvm.vector.reduce.fadd.v3f32(float -0.0, <3 x float> %v)
  ret float %sum
}

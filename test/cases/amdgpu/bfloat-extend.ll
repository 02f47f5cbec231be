; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; KIND: fallback
; EXPECT: A bfloat widens by a shift, not as a half.
; MAX-INSTRUCTIONS: 3
; CHECK-NOT: v_cvt_f32_f16

define float @widen(bfloat %value) {
  %wide = fpext bfloat %value to float
  ret float %wide
}

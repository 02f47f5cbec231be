; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2 -mattr=-fp-armv8
; KIND: fallback
; EXPECT: Float arithmetic without FP registers becomes library calls.
; CHECK: __addsf3
; CHECK: __extendsfdf2

define double @widen_sum(float %a, float %b) {
  %sum = fadd float %a, %b
  %wide = fpext float %sum to double
  ret double %wide
}

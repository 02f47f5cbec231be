; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; KIND: wrong-code
; EXPECT: max(min(NaN, 1), 0) is 1, so nnan on the outer call alone does not allow the clamp modifier, which gives 0.
; CHECK-LABEL: unit:
; CHECK-NOT: {{v_med3_f32| clamp$}}
; CHECK: s_setpc_b64

define float @unit(float %x) {
  %capped = call float @llvm.minnum.f32(float %x, float 1.0)
  %bounded = call nnan float @llvm.maxnum.f32(float %capped, float 0.0)
  ret float %bounded
}

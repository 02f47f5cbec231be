; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; KIND: wrong-code
; EXPECT: max(min(NaN, 4), 2) is 4, so nnan on the outer call alone does not allow a med3, which gives 2.
; CHECK-LABEL: limit:
; CHECK-NOT: v_med3_f32
; CHECK: s_setpc_b64

define float @limit(float %x) {
  %capped = call float @llvm.minnum.f32(float %x, float 4.0)
  %bounded = call nnan float @llvm.maxnum.f32(float %capped, float 2.0)
  ret float %bounded
}

; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdpal -mcpu=gfx900
; KIND: poor-code
; EXPECT: Outside IEEE mode a med3 of a sum with 0 and 1 becomes the clamp modifier of the add.
; MAX-INSTRUCTIONS: 1

define amdgpu_ps float @blend(float %a, float %b) {
  %sum = fadd float %a, %b
  %unit = call float @llvm.amdgcn.fmed3.f32(float %sum, float 0.0, float 1.0)
  ret float %unit
}

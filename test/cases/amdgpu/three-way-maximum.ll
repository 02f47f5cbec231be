; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942
; KIND: poor-code
; EXPECT: The maximum of three floats is one instruction.
; MAX-INSTRUCTIONS: 3

define float @top(float %a, float %b, float %c) {
  %first = call float @llvm.maxnum.f32(float %a, float %b)
  %second = call float @llvm.maxnum.f32(float %first, float %c)
  ret float %second
}

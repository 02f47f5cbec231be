; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 -mattr=-flat-for-global,+real-true16
; KIND: fallback
; EXPECT: A 16-bit call result can be stored on a target with 16-bit registers.

declare i16 @sample()

define amdgpu_kernel void @record(ptr addrspace(1) %out) {
  %value = call i16 @sample()
  store volatile i16 %value, ptr addrspace(1) %out
  ret void
}

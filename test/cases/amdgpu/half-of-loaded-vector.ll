; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942
; KIND: poor-code
; EXPECT: Only the used half of a vector is loaded.
; MAX-INSTRUCTIONS: 4

define <4 x i16> @upper(ptr addrspace(1) %in) {
  %all = load <8 x i16>, ptr addrspace(1) %in
  %part = shufflevector <8 x i16> %all, <8 x i16> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  ret <4 x i16> %part
}

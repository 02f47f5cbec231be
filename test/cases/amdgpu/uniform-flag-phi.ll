; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -O0
; KIND: fallback
; EXPECT: A phi of a uniform condition computed by a vector compare compiles.

define amdgpu_kernel void @pick(ptr addrspace(1) %out, float %level) {
entry:
  %high = fcmp ogt float %level, 2.0
  br label %done
done:
  %flag = phi i1 [ %high, %entry ]
  %word = select i1 %flag, i32 7, i32 9
  store i32 %word, ptr addrspace(1) %out
  ret void
}

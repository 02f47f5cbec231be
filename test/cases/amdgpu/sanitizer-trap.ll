; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; KIND: fallback
; EXPECT: A sanitizer trap becomes an ordinary trap.
; CHECK: s_trap

define void @guard(i32 %index) {
  %bad = icmp ugt i32 %index, 15
  br i1 %bad, label %stop, label %fine
stop:
  call void @llvm.ubsantrap(i8 18)
  unreachable
fine:
  ret void
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2 -relocation-model=pic
; KIND: fallback
; EXPECT: A preemptible thread-local variable is reached through a TLS descriptor.
; CHECK: .tlsdesccall hits

@hits = external thread_local global i32

define i32 @bump() {
  %slot = call ptr @llvm.threadlocal.address.p0(ptr @hits)
  %old = load i32, ptr %slot
  %new = add i32 %old, 1
  store i32 %new, ptr %slot
  ret i32 %new
}

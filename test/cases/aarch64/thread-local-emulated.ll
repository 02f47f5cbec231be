; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2 -emulated-tls
; KIND: fallback
; EXPECT: An emulated thread-local variable is reached through the runtime call.
; CHECK: __emutls_v.hits
; CHECK: bl __emutls_get_address

@hits = external thread_local global i32

define i32 @bump() {
  %slot = call ptr @llvm.threadlocal.address.p0(ptr @hits)
  %old = load i32, ptr %slot
  %new = add i32 %old, 1
  store i32 %new, ptr %slot
  ret i32 %new
}

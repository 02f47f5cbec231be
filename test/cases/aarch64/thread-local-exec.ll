; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: A local-exec thread-local variable is addressed from the thread pointer.
; CHECK-DAG: {{TPIDR_EL0|tpidr_el0}}
; CHECK-DAG: :tprel_{{.*}}:hits

@hits = dso_local thread_local(localexec) global i32 0

define i32 @bump() {
  %slot = call ptr @llvm.threadlocal.address.p0(ptr @hits)
  %old = load i32, ptr %slot
  %new = add i32 %old, 1
  store i32 %new, ptr %slot
  ret i32 %new
}

; DEFINE: %{llc} = llc -global-isel -global-isel-abort=2 -filetype=null %s
; RUN: %{llc} -mtriple=aarch64 -mattr=+sve 2>&1 | FileCheck %s --implicit-check-not=pointer_on_stack
; RUN: %{llc} -mtriple=aarch64 -mattr=+sme -force-streaming 2>&1 | FileCheck %s --check-prefixes=CHECK,ALL
; RUN: %{llc} -mtriple=arm64_32-apple-watchos -mattr=+sve 2>&1 | FileCheck %s --check-prefixes=CHECK,ALL

; What GlobalISel does not serve goes to SelectionDAG, with no crash.

; CHECK: used fallback path for scalable_stride
define ptr @scalable_stride(ptr %p) {
  %q = getelementptr <vscale x 2 x i64>, ptr %p, i64 4
  ret ptr %q
}

; ALL: used fallback path for pointer_on_stack
define ptr @pointer_on_stack([8 x i64] %registers, ptr %p) {
  ret ptr %p
}

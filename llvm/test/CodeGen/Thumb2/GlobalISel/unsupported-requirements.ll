; RUN: llc -mtriple=thumbv8m.main-none-eabihf -mattr=+fp-armv8d16sp,+8msecext,+strict-align,+execute-only \
; RUN:   -global-isel -global-isel-abort=2 < %s -o /dev/null 2>&1 | FileCheck %s --implicit-check-not=fallback

; Without MVE, GlobalISel cannot meet these requirements. It has to say so.

declare i32 @callee(i32)

; CHECK: fallback path for must_tail
define i32 @must_tail(i32 %a) {
  %r = musttail call i32 @callee(i32 %a)
  ret i32 %r
}

; CHECK: fallback path for unaligned
define i32 @unaligned(ptr %p) {
  %r = load i32, ptr %p, align 1
  ret i32 %r
}

define i32 @aligned(ptr %p) {
  %r = load i32, ptr %p, align 4
  ret i32 %r
}

; CHECK: fallback path for literal
define float @literal() {
  ret float 0x3FF3C0CA40000000
}

; CHECK: fallback path for secure_entry
define void @secure_entry() "cmse_nonsecure_entry" {
  ret void
}

; CHECK: fallback path for non_secure_call
define void @non_secure_call(ptr %f) {
  call void %f() "cmse_nonsecure_call"
  ret void
}

; CHECK: fallback path for returns_twice
define void @returns_twice() "branch-target-enforcement" {
  call i32 @callee(i32 0) returns_twice
  ret void
}

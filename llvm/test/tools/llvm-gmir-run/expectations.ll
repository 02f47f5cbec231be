; RUN: llvm-gmir-run %s -function=triangle -arg=w0=10 -expect=w0=0x00000037 | FileCheck %s --check-prefix=RIGHT
; RIGHT: 1 passed, 0 failed

; RUN: not llvm-gmir-run %s -function=triangle -arg=w0=10 -expect=w0=54 2>&1 | FileCheck %s --check-prefix=WRONG
; WRONG: error: triangle: $w0 is 0x{{0*}}37, not 0x{{0*}}36

; RUN: not llvm-gmir-run %s -function=triangle -arg=w0=0 -max-steps=1000 2>&1 | FileCheck %s --check-prefix=ENDLESS
; ENDLESS: error: triangle:

; RUN: not llvm-gmir-run %s -function=triangle -arg=w0 2>&1 | FileCheck %s --check-prefix=SYNTAX
; SYNTAX: error: 'w0' is not register=value

; What cannot be executed is an error, never a pass.
; RUN: not llvm-gmir-run %s -function=opaque -run-pass=legalizer 2>&1 | FileCheck %s --check-prefix=OPAQUE
; OPAQUE: error: opaque: cannot execute '{{.*}}llvm.aarch64.crc32b

target triple = "aarch64"

define i32 @triangle(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ %n, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %i
  %next = sub i32 %i, 1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %exit, label %loop
exit:
  ret i32 %more
}

define i32 @opaque(i32 %a, i32 %b) {
  %r = call i32 @llvm.aarch64.crc32b(i32 %a, i32 %b)
  ret i32 %r
}

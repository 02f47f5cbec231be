; The code that each selector emits is run natively against fmod, on a sample.
; Without --step that covers all 2^32 pairs.
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel=1 < %s > %t.s
; RUN: %python %S/frem_check.py --step 251 < %t.s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel=0 < %s \
; RUN:   | %python %S/frem_check.py --step 251 | FileCheck %s
; CHECK: {{[1-9][0-9]+}} pairs agree with fmod

; The check notices a first step that is scaled wrongly.
; RUN: sed s/0x35800000/0x30000000/ %t.s \
; RUN:   | not %python %S/frem_check.py --step 251 \
; RUN:   | FileCheck %s --check-prefix=BROKEN
; BROKEN: wrong for the divisor

define half @remainder(half %x, half %y) {
  %r = frem half %x, %y
  ret half %r
}

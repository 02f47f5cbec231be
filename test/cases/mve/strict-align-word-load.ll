; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -mattr=+strict-align
; KIND: wrong-code
; EXPECT: With strict alignment a byte-aligned word is read in bytes.
; CHECK-COUNT-4: {{ldrs?b}}

define i32 @read_packed(ptr %p) {
  %word = load i32, ptr %p, align 1
  ret i32 %word
}

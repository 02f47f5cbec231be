; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -mattr=+8msecext
; KIND: wrong-code
; EXPECT: A function entered from the non-secure state restores its FP context and returns with bxns.
; CHECK: vldr fpcxtns
; CHECK: bxns lr

define i32 @gateway(i32 %request) "cmse_nonsecure_entry" {
  %reply = add i32 %request, 1
  ret i32 %reply
}

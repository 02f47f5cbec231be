; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
; KIND: wrong-code
; EXPECT: A musttail call is a branch, so it uses no stack.
; CHECK: b{{(\.w)?}} next_state

declare i32 @next_state(i32)

define i32 @state(i32 %input) {
  %rest = sub i32 %input, 1
  %result = musttail call i32 @next_state(i32 %rest)
  ret i32 %result
}

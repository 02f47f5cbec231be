; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
; KIND: fallback
; EXPECT: An i64 argument takes an even register pair.
; MAX-INSTRUCTIONS: 3

define i64 @advance(i32 %step, i64 %clock) {
  %wide = zext i32 %step to i64
  %later = add i64 %clock, %wide
  ret i64 %later
}

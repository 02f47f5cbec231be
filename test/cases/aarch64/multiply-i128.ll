; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: poor-code
; EXPECT: A 128-bit multiply folds its cross products into madd.
; MAX-INSTRUCTIONS: 5

define i128 @scale(i128 %value, i128 %factor) {
  %product = mul i128 %factor, %value
  ret i128 %product
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: poor-code
; EXPECT: A vector divide by a constant becomes a multiply.
; MAX-INSTRUCTIONS: 8

define <8 x i16> @tenths(<8 x i16> %v) {
  %q = sdiv <8 x i16> %v, splat (i16 10)
  ret <8 x i16> %q
}

; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
; KIND: fallback
; EXPECT: A vector add is one MVE instruction.
; MAX-INSTRUCTIONS: 2

define <8 x i16> @mix(<8 x i16> %a, <8 x i16> %b) {
  %sum = add <8 x i16> %a, %b
  ret <8 x i16> %sum
}

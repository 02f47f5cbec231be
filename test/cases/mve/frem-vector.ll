; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
; KIND: fallback
; EXPECT: A vector remainder calls the library once per lane.
; CHECK-COUNT-4: bl fmodf

define <4 x float> @wrap(<4 x float> %a, <4 x float> %b) {
  %r = frem <4 x float> %a, %b
  ret <4 x float> %r
}

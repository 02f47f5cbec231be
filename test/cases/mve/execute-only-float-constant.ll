; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -mattr=+execute-only
; KIND: wrong-code
; EXPECT: Execute-only code does not load a float constant from a literal pool.
; CHECK-LABEL: scale:
; CHECK-NOT: {{v?ldr.*(LCPI|pc)}}
; CHECK: bx lr

define float @scale(float %x) {
  %scaled = fmul float %x, 0x3FF3C0CA40000000
  ret float %scaled
}

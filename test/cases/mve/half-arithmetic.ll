; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
; KIND: fallback
; EXPECT: Half arguments arrive in S registers and use the native half instructions.
; CHECK: vmul.f16

define half @gain(half %sample, half %factor) {
  %scaled = fmul half %sample, %factor
  ret half %scaled
}

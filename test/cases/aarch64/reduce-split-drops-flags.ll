; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: poor-code
; EXPECT: A split fast-math reduction keeps its flags, so the multiply feeding it fuses with the first add.
; MAX-INSTRUCTIONS: 5
; CHECK: fmla

define float @dot(<8 x float> %a, <8 x float> %b) {
  %products = fmul fast <8 x float> %a, %b
  %sum = call fast float @llvm.vector.reduce.fadd.v8f32(float -0.0, <8 x float> %products)
  ret float %sum
}

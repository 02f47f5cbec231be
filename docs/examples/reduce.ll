; A sum of six 64-bit integers and a dot product of eight floats.
target triple = "aarch64-linux-gnu"

define i64 @sum(ptr %values) {
  %lanes = load <6 x i64>, ptr %values, align 8
  %sum = call i64 @llvm.vector.reduce.add(<6 x i64> %lanes)
  ret i64 %sum
}

define float @dot(<8 x float> %a, <8 x float> %b) {
  %products = fmul fast <8 x float> %a, %b
  %sum = call fast float @llvm.vector.reduce.fadd(float -0.0, <8 x float> %products)
  ret float %sum
}

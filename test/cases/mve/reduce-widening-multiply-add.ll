; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
; KIND: fallback
; EXPECT: A widening dot product is one MVE reduction.
; MAX-INSTRUCTIONS: 2

define i32 @dot(<8 x i16> %a, <8 x i16> %b) {
  %left = sext <8 x i16> %a to <8 x i32>
  %right = sext <8 x i16> %b to <8 x i32>
  %products = mul <8 x i32> %left, %right
  %sum = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %products)
  ret i32 %sum
}

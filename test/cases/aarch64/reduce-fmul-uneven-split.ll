; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: A reassociable product of six floats compiles, though six lanes do not split evenly into registers.
; EXECUTE

define i32 @subject(<6 x float> %v) noinline {
  %product = call reassoc float @llvm.vector.reduce.fmul.v6f32(float 1.0, <6 x float> %v)
  %whole = fptosi float %product to i32
  ret i32 %whole
}

define i32 @main() {
  %got = call i32 @subject(<6 x float> <float 1.0, float 2.0, float 3.0, float 4.0, float 5.0, float 6.0>)
  %wrong = icmp ne i32 %got, 720
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: wrong-code
; EXPECT: A compare-and-select against +0.0 returns +0.0 for -0.0, unlike fminimum.
; EXECUTE

define i32 @subject(float %x) noinline {
  %below = fcmp ult float %x, 0.0
  %least = select i1 %below, float %x, float 0.0
  %bits = bitcast float %least to i32
  ret i32 %bits
}

define i32 @main() {
  %got = call i32 @subject(float -0.0)
  %wrong = icmp ne i32 %got, 0
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: crash
; EXPECT: Counting leading zeros of 7-bit lanes compiles in finite time and counts within 7 bits.
; EXECUTE

define i7 @subject(<4 x i7> %v) noinline {
  %zeros = call <4 x i7> @llvm.ctlz.v4i7(<4 x i7> %v, i1 false)
  %lane = extractelement <4 x i7> %zeros, i32 2
  ret i7 %lane
}

define i32 @main() {
  %got = call i7 @subject(<4 x i7> <i7 0, i7 1, i7 5, i7 -1>)
  %wrong = icmp ne i7 %got, 4
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: The by-lane saturating doubling multiply intrinsic is selected.
; EXECUTE

define i16 @subject(<4 x i16> %a, <4 x i16> %b) noinline {
  %high = call <4 x i16> @llvm.aarch64.neon.sqdmulh.lane.v4i16.v4i16(<4 x i16> %a, <4 x i16> %b, i32 2)
  %lane = extractelement <4 x i16> %high, i32 1
  ret i16 %lane
}

define i32 @main() {
  %got = call i16 @subject(<4 x i16> <i16 0, i16 1000, i16 0, i16 0>, <4 x i16> <i16 1, i16 1, i16 16384, i16 1>)
  %wrong = icmp ne i16 %got, 500
  %status = zext i1 %wrong to i32
  ret i32 %status
}

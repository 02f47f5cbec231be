; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
; KIND: fallback
; EXPECT: A masked gather is a predicated MVE gather load.
; CHECK: vldrwt.u32

define <4 x i32> @collect(ptr %table, <4 x i32> %keys) {
  %mask = icmp sgt <4 x i32> %keys, zeroinitializer
  %at = getelementptr i32, ptr %table, <4 x i32> %keys
  %found = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %at, <4 x i1> %mask, <4 x i32> zeroinitializer)
  ret <4 x i32> %found
}

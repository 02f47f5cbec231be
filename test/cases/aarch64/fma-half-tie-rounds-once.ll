; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: wrong-code
; EXPECT: A half fma whose product is a tie is tipped by a tiny addend, so it rounds once.
; EXECUTE

define i16 @subject(half %a, half %b, half %c) noinline {
  %fused = call half @llvm.fma.f16(half %a, half %b, half %c)
  %bits = bitcast half %fused to i16
  ret i16 %bits
}

define i32 @main() {
  %got = call i16 @subject(half 0xH6156, half 0xH4200, half 0xH0001)
  %wrong = icmp ne i16 %got, 26625
  %status = zext i1 %wrong to i32
  ret i32 %status
}

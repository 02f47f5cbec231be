; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: Canonicalizing a signalling NaN quiets it.
; EXECUTE

define i32 @subject(float %value) noinline {
  %canonical = call float @llvm.canonicalize.f32(float %value)
  %bits = bitcast float %canonical to i32
  %quiet = and i32 %bits, 2143289344
  ret i32 %quiet
}

define i32 @main() {
  %got = call i32 @subject(float 0x7FF4000000000000)
  %wrong = icmp ne i32 %got, 2143289344
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2 -mattr=+fullfp16
; KIND: wrong-code
; EXPECT: A saturating conversion of a negative half to i128 is negative in all 128 bits.
; EXECUTE

; Stands in for the runtime library, over the range of a half.
define i128 @__fixsfti(float %value) {
  %narrow = call i64 @llvm.fptosi.sat.i64.f32(float %value)
  %wide = sext i64 %narrow to i128
  ret i128 %wide
}

define i128 @subject(half %value) noinline {
  %wide = call i128 @llvm.fptosi.sat.i128.f16(half %value)
  ret i128 %wide
}

define i32 @main() {
  %got = call i128 @subject(half 0xHC500)
  %wrong = icmp ne i128 %got, -5
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: The scalar saturating narrow intrinsic is selected.
; EXECUTE

define i32 @subject(i64 %wide) noinline {
  %narrow = call i32 @llvm.aarch64.neon.scalar.sqxtn.i32.i64(i64 %wide)
  ret i32 %narrow
}

define i32 @main() {
  %got = call i32 @subject(i64 -99999999999)
  %wrong = icmp ne i32 %got, -2147483648
  %status = zext i1 %wrong to i32
  ret i32 %status
}

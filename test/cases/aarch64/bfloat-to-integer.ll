; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: A bfloat converts to an integer as a bfloat, not as a half.
; EXECUTE

define i32 @subject(bfloat %value) noinline {
  %whole = fptosi bfloat %value to i32
  ret i32 %whole
}

define i32 @main() {
  %got = call i32 @subject(bfloat 0xR42F6)
  %wrong = icmp ne i32 %got, 123
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: An inline asm result taken from the condition flags compiles.
; EXECUTE

define i32 @subject(i64 %a, i64 %b) noinline {
  %lower = call i32 asm "cmp $1, $2", "={@cclo},r,r"(i64 %a, i64 %b)
  ret i32 %lower
}

define i32 @main() {
  %got = call i32 @subject(i64 3, i64 8)
  %wrong = icmp ne i32 %got, 1
  %status = zext i1 %wrong to i32
  ret i32 %status
}

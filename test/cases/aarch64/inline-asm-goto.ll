; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: An inline asm that jumps to a label compiles.
; EXECUTE

define i32 @subject(i64 %a) noinline {
  callbr void asm sideeffect "cbz $0, ${1:l}", "r,!i"(i64 %a) to label %through [label %jumped]
through:
  ret i32 1
jumped:
  ret i32 2
}

define i32 @main() {
  %got = call i32 @subject(i64 0)
  %wrong = icmp ne i32 %got, 2
  %status = zext i1 %wrong to i32
  ret i32 %status
}

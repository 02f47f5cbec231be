; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55 -mattr=+pacbti
; KIND: wrong-code
; EXPECT: With branch target enforcement a call that returns twice is followed by a bti.
; CHECK: bl checkpoint
; CHECK-NEXT: bti

declare i32 @checkpoint(ptr) returns_twice

define i32 @attempt(ptr %buffer) "branch-target-enforcement" {
  %again = call i32 @checkpoint(ptr %buffer) returns_twice
  %code = add i32 %again, 3
  ret i32 %code
}

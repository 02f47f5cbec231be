; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
; KIND: poor-code
; EXPECT: A compare that feeds a select is not turned into a boolean first.
; MAX-INSTRUCTIONS: 3

define i32 @earlier(i32 %a, i32 %b, i32 %x, i32 %y) {
  %before = icmp slt i32 %a, %b
  %chosen = select i1 %before, i32 %x, i32 %y
  ret i32 %chosen
}

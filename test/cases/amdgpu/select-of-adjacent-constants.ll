; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030
; KIND: poor-code
; EXPECT: A select of two adjacent constants is one conditional move.
; MAX-INSTRUCTIONS: 4

define i32 @grade(i32 %a, i32 %b) {
  %same = icmp eq i32 %a, %b
  %mark = select i1 %same, i32 21, i32 20
  ret i32 %mark
}

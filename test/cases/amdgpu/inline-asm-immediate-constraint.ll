; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; KIND: fallback
; EXPECT: An inline asm operand with the inline-constant constraint compiles.
; CHECK: v_add_u32 v{{[0-9]+}}, 12, v

define i32 @offset(i32 %value) {
  %sum = call i32 asm "v_add_u32 $0, $2, $1", "=v,v,I"(i32 %value, i32 12)
  ret i32 %sum
}

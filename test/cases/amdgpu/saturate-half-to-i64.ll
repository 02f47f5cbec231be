; RUN: %run-case %s
; ARGS: -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900
; KIND: fallback
; EXPECT: A saturating conversion from half to i64 compiles.

define i64 @convert(half %value) {
  %whole = call i64 @llvm.fptosi.sat.i64.f16(half %value)
  ret i64 %whole
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: A product of seven integers compiles, though seven lanes do not split evenly into registers.
; EXECUTE

@factors = global [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8], align 32

define i32 @subject(ptr %p) noinline {
  %v = load <7 x i32>, ptr %p
  %product = call i32 @llvm.vector.reduce.mul.v7i32(<7 x i32> %v)
  ret i32 %product
}

define i32 @main() {
  %got = call i32 @subject(ptr @factors)
  %wrong = icmp ne i32 %got, 5040
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O0
; KIND: wrong-code
; EXPECT: A vector aggregate marked alignstack(8) goes in the next 8-byte stack slot.
; EXECUTE

; The callee takes the same stack bytes as three doubles.
define i64 @reader([8 x double] %registers, double %first, double %low, double %high) noinline {
  %bits = bitcast double %low to i64
  ret i64 %bits
}

@target = global ptr @reader

define i32 @main() {
  %callee = load volatile ptr, ptr @target
  %got = call i64 %callee([8 x double] zeroinitializer, double 1.0, [1 x <2 x i64>] alignstack(8) [<2 x i64> <i64 71, i64 72>])
  %wrong = icmp ne i64 %got, 71
  %status = zext i1 %wrong to i32
  ret i32 %status
}

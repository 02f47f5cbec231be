; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: A vector of 4-bit lanes is stored packed, two lanes to a byte.
; EXECUTE

@packed = global [4 x i64] zeroinitializer, align 16

define i64 @subject(<32 x i8> %lanes) noinline {
  %nibbles = trunc <32 x i8> %lanes to <32 x i4>
  store <32 x i4> %nibbles, ptr @packed
  %upper = load volatile i64, ptr getelementptr (i8, ptr @packed, i64 8)
  ret i64 %upper
}

define i32 @main() {
  %got = call i64 @subject(<32 x i8> splat (i8 3))
  %wrong = icmp ne i64 %got, 3689348814741910323
  %status = zext i1 %wrong to i32
  ret i32 %status
}

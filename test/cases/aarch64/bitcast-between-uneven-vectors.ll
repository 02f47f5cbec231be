; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: A bitcast between vectors whose lane sizes do not divide each other keeps the bits.
; EXECUTE

define i48 @subject(<3 x i32> %words) noinline {
  %halves = bitcast <3 x i32> %words to <2 x i48>
  %upper = extractelement <2 x i48> %halves, i32 1
  ret i48 %upper
}

define i32 @main() {
  %got = call i48 @subject(<3 x i32> <i32 0, i32 196608, i32 1>)
  %wrong = icmp ne i48 %got, 65539
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: poor-code
; EXPECT: A value put in lane 0 and read back as an integer never visits a vector register.
; MAX-INSTRUCTIONS: 1

define i64 @round_trip(i32 %word) {
  %vector = insertelement <2 x i32> poison, i32 %word, i64 0
  %scalar = bitcast <2 x i32> %vector to i64
  ret i64 %scalar
}

; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: poor-code
; EXPECT: A compare mask is packed in vector registers, not bit by bit.
; MAX-INSTRUCTIONS: 7

define void @pack(<8 x i16> %a, <8 x i16> %b, ptr %out) {
  %less = icmp ult <8 x i16> %a, %b
  store <8 x i1> %less, ptr %out
  ret void
}

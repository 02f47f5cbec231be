; RUN: %run-case %s
; ARGS: -mtriple=aarch64-linux-gnu -O2
; KIND: fallback
; EXPECT: A vector of eight flags is loaded from one byte.
; EXECUTE

@flags = global i8 37

define i8 @subject(ptr %p, <8 x i8> %weights) noinline {
  %mask = load <8 x i1>, ptr %p
  %chosen = select <8 x i1> %mask, <8 x i8> %weights, <8 x i8> zeroinitializer
  %total = call i8 @llvm.vector.reduce.add.v8i8(<8 x i8> %chosen)
  ret i8 %total
}

define i32 @main() {
  %got = call i8 @subject(ptr @flags, <8 x i8> <i8 1, i8 2, i8 3, i8 4, i8 5, i8 6, i8 7, i8 8>)
  %wrong = icmp ne i8 %got, 10
  %status = zext i1 %wrong to i32
  ret i32 %status
}

; RUN: llc -mtriple=aarch64 -global-isel -global-isel-abort=1 -verify-machineinstrs < %s | FileCheck %s

; Forms that save an instruction or more.

declare double @fabs(double)
declare double @sqrt(double)

define <8 x i16> @rounding_narrow(<8 x i32> %a) {
  %x = add <8 x i32> %a, splat (i32 64)
  %y = lshr <8 x i32> %x, splat (i32 7)
  %r = trunc <8 x i32> %y to <8 x i16>
  ret <8 x i16> %r
}

define <4 x i32> @short_load(ptr %a) {
  %x = load <4 x i8>, ptr %a
  %r = sext <4 x i8> %x to <4 x i32>
  ret <4 x i32> %r
}

define <2 x i64> @shortest_load(ptr %a) {
  %x = load <2 x i8>, ptr %a
  %r = zext <2 x i8> %x to <2 x i64>
  ret <2 x i64> %r
}

define <4 x i32> @rounding_shift(<4 x i32> %a) {
  %r = call <4 x i32> @llvm.aarch64.neon.srshl(<4 x i32> %a, <4 x i32> splat (i32 -3))
  ret <4 x i32> %r
}

define <4 x i32> @clear_bits(<4 x i32> %a) {
  %r = and <4 x i32> %a, splat (i32 -4097)
  ret <4 x i32> %r
}

define <8 x i16> @set_bits(<8 x i16> %a) {
  %r = or <8 x i16> %a, splat (i16 768)
  ret <8 x i16> %r
}

define <4 x i32> @merge_bits(<4 x i32> %a, <4 x i32> %b, <4 x i32> %c) {
  %x = xor <4 x i32> %a, %b
  %y = and <4 x i32> %x, %c
  %r = xor <4 x i32> %y, %b
  ret <4 x i32> %r
}

define <8 x i16> @shuffle_pairs(<8 x i16> %a, <8 x i16> %b) {
  %r = shufflevector <8 x i16> %a, <8 x i16> %b, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 10, i32 11, i32 6, i32 7>
  ret <8 x i16> %r
}

define <4 x i32> @upper_half_by_lane(<8 x i16> %a, <4 x i16> %b) {
  %x = shufflevector <8 x i16> %a, <8 x i16> poison, <4 x i32> <i32 4, i32 5, i32 6, i32 7>
  %y = shufflevector <4 x i16> %b, <4 x i16> poison, <4 x i32> splat (i32 2)
  %r = call <4 x i32> @llvm.aarch64.neon.smull(<4 x i16> %x, <4 x i16> %y)
  ret <4 x i32> %r
}

define <4 x i32> @load_and_advance(ptr %a, ptr %b) {
  %x = call {<4 x i32>, <4 x i32>} @llvm.aarch64.neon.ld2.v4i32.p0(ptr %a)
  %n = getelementptr i8, ptr %a, i64 32
  store ptr %n, ptr %b
  %r = extractvalue {<4 x i32>, <4 x i32>} %x, 1
  ret <4 x i32> %r
}

define ptr @store_and_advance(ptr %a, <4 x i32> %b, <4 x i32> %c, i64 %d) {
  call void @llvm.aarch64.neon.st2.v4i32.p0(<4 x i32> %b, <4 x i32> %c, ptr %a)
  %r = getelementptr i32, ptr %a, i64 %d
  ret ptr %r
}

define i32 @to_fixed_point(float %a) {
  %x = fmul float %a, 128.0
  %r = fptosi float %x to i32
  ret i32 %r
}

define <4 x float> @from_fixed_point(<4 x i32> %a) {
  %x = uitofp <4 x i32> %a to <4 x float>
  %r = fdiv <4 x float> %x, splat (float 16.0)
  ret <4 x float> %r
}

define i32 @both_conditions(i32 %a, i32 %b, i32 %c, i32 %d) {
  %x = icmp ult i32 %a, %b
  %y = icmp sge i32 %c, %d
  %z = and i1 %x, %y
  %r = zext i1 %z to i32
  ret i32 %r
}

define i64 @either_condition(i64 %a, i64 %b, float %c, float %d) {
  %x = icmp eq i64 %a, %b
  %y = fcmp one float %c, %d
  %z = or i1 %x, %y
  %r = sext i1 %z to i64
  ret i64 %r
}

define i1 @no_overflow(i32 %a, i32 %b) {
  %x = call {i32, i1} @llvm.smul.with.overflow(i32 %a, i32 %b)
  %y = extractvalue {i32, i1} %x, 1
  %r = xor i1 %y, true
  ret i1 %r
}

define i1 @all_bits_set(i32 %a) {
  %x = and i32 %a, 514
  %r = icmp eq i32 %x, 514
  ret i1 %r
}

define i64 @shift_by_rest(i64 %a, i64 %b) {
  %n = or i64 %b, 1
  %m = and i64 %n, 63
  %x = sub i64 64, %m
  %r = lshr i64 %a, %x
  ret i64 %r
}

define void @wide_memory(ptr %a, i128 %b) {
  %x = load i128, ptr %a
  %y = add i128 %x, %b
  store i128 %y, ptr %a
  ret void
}

define double @square_root(double %a) {
  %x = call double @fabs(double %a) memory(none)
  %r = call double @sqrt(double %x) memory(none)
  ret double %r
}

define i64 @wide_slt(i128 %a, i128 %b, i64 %c, i64 %d) {
  %x = icmp slt i128 %a, %b
  %r = select i1 %x, i64 %c, i64 %d
  ret i64 %r
}

define i64 @wide_sle(i128 %a, i128 %b, i64 %c, i64 %d) {
  %x = icmp sle i128 %a, %b
  %r = select i1 %x, i64 %c, i64 %d
  ret i64 %r
}

define i64 @wide_ugt(i128 %a, i128 %b, i64 %c, i64 %d) {
  %x = icmp ugt i128 %a, %b
  %r = select i1 %x, i64 %c, i64 %d
  ret i64 %r
}

define i64 @wide_uge(i128 %a, i128 %b, i64 %c, i64 %d) {
  %x = icmp uge i128 %a, %b
  %r = select i1 %x, i64 %c, i64 %d
  ret i64 %r
}

; RUN: llc -mtriple=aarch64 -global-isel -global-isel-abort=1 -verify-machineinstrs -mattr=-fp-armv8 < %s | FileCheck %s --check-prefix=NO-FP
; RUN: llc -mtriple=aarch64 -global-isel -global-isel-abort=1 -verify-machineinstrs -mattr=-neon < %s | FileCheck %s --check-prefix=NO-NEON
; RUN: llc -mtriple=aarch64 -global-isel -global-isel-abort=1 -verify-machineinstrs -mattr=+strict-align < %s | FileCheck %s --check-prefix=STRICT

define double @scale(double %a, i32 %b) nounwind {
  %x = sitofp i32 %b to double
  %y = fmul double %a, %x
  %r = call double @llvm.copysign(double %y, double %a)
  ret double %r
}

define void @misaligned(ptr %a) nounwind {
  %x = load <2 x i32>, ptr %a, align 2
  %y = add <2 x i32> %x, %x
  store <2 x i32> %y, ptr %a, align 4
  ret void
}

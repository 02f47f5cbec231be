; A value reaches a landing pad in the register of an unused exception pointer.
; RUN: llc -mtriple=aarch64-linux-gnu -O0 -global-isel -global-isel-abort=1 -verify-machineinstrs -relocation-model=pic -filetype=obj %s -o %t.o
; RUN: clang --driver-mode=g++ --target=aarch64-linux-gnu -fuse-ld=lld %t.o -o %t
; RUN: qemu-aarch64 -L /usr/aarch64-linux-gnu %t

declare void @_ZSt17__throw_bad_allocv()
declare i32 @__gxx_personality_v0(...)

define i32 @keep(i32 %value) personality ptr @__gxx_personality_v0 {
  invoke void @_ZSt17__throw_bad_allocv() to label %returned unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } catch ptr null
  ret i32 %value
returned:
  ret i32 0
}

define i32 @main() {
  %kept = call i32 @keep(i32 77)
  %is_lost = icmp ne i32 %kept, 77
  %status = zext i1 %is_lost to i32
  ret i32 %status
}

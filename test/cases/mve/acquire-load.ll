; RUN: %run-case %s
; ARGS: -mtriple=thumbv8.1m.main-none-eabihf -mcpu=cortex-m55
; KIND: fallback
; EXPECT: An acquire load is an lda or is followed by a barrier.
; CHECK: {{lda|dmb}}

define i32 @poll(ptr %flag) {
  %seen = load atomic i32, ptr %flag acquire, align 4
  ret i32 %seen
}

; RUN: llc -mtriple=aarch64 -O0 -global-isel -print-after=irtranslator -filetype=null %s 2>&1 | FileCheck %s --check-prefixes=DIRECT,PLAIN-GENERIC
; RUN: llc -mtriple=aarch64 -O0 -global-isel -print-after=irtranslator -filetype=null -aarch64-enable-gisel-direct %s 2>&1 | FileCheck %s --check-prefixes=DIRECT,PLAIN-DIRECT
; RUN: llc -mtriple=aarch64 -O0 -global-isel -print-after=irtranslator -filetype=null -aarch64-enable-gisel-direct=0 %s 2>&1 | FileCheck %s --check-prefixes=GENERIC,PLAIN-GENERIC

; A pipeline that stops within GlobalISel has generic instructions only.
; RUN: llc -mtriple=aarch64 -O0 -global-isel -stop-after=irtranslator %s -o - | FileCheck %s --check-prefixes=GENERIC,PLAIN-GENERIC
; RUN: llc -mtriple=aarch64 -O0 -global-isel -stop-before=instruction-select %s -o - | FileCheck %s --check-prefixes=GENERIC,PLAIN-GENERIC

; DIRECT-LABEL: for function whole: {{.*}}Selected
; DIRECT: ADDWrr
; GENERIC: G_ADD
define i32 @whole(i32 %a, i32 %b) noinline optnone {
  %sum = add i32 %a, %b
  ret i32 %sum
}

; DIRECT-LABEL: for function partial:
; DIRECT-NOT: Selected
; DIRECT: [[DIFFERENCE:%[0-9]+]]:gpr32common = SUBWrr
; DIRECT-NEXT: [[EXPORT:%[0-9]+]]:gpr32common(s32) = COPY [[DIFFERENCE]]
; DIRECT-NEXT: [[SWAPPED:%[0-9]+]]:_(s32) = G_BSWAP [[EXPORT]]
; DIRECT-NEXT: :gpr32common = COPY [[SWAPPED]]
; GENERIC: G_SUB
define i32 @partial(i32 %a, i32 %b) noinline optnone {
  %difference = sub i32 %a, %b
  %swapped = call i32 @llvm.bswap.i32(i32 %difference)
  ret i32 %swapped
}

; PLAIN-GENERIC: G_XOR
; PLAIN-DIRECT: EORWrr
define i32 @plain(i32 %a, i32 %b) {
  %bits = xor i32 %a, %b
  ret i32 %bits
}

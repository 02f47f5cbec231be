; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel -global-isel-abort=0 -debug-pass=Structure -stop-after=finalize-isel -filetype=null %s 2>&1 | FileCheck --check-prefix=PASSES %s

; The counter makes every function fall back. SelectionDAG must then know which
; values are divergent, as it does when it is the only selector.
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel -global-isel-abort=0 -debug-counter=globalisel=1 < %s | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx900 -global-isel=0 < %s | FileCheck %s
; REQUIRES: asserts

; Nothing is computed again for a fallback that most functions do not need.
; PASSES:     IRTranslator
; PASSES:     Machine Uniformity Info Analysis
; PASSES-NOT: Uniformity
; PASSES-NOT: {{^ *}}Branch Probability Analysis
; PASSES-NOT: Insert stack protectors
; PASSES:     AMDGPU DAG->DAG Pattern Instruction Selection

; CHECK-LABEL: {{^}}mixed:
; CHECK:       s_mul_i32 [[PRODUCT:s[0-9]+]], s0, s1
; CHECK:       v_xor_b32_e32 v0, [[PRODUCT]], v0
define amdgpu_ps float @mixed(i32 inreg %a, i32 inreg %b, i32 %lane) {
  %uniform = mul i32 %a, %b
  %divergent = xor i32 %uniform, %lane
  %result = bitcast i32 %divergent to float
  ret float %result
}

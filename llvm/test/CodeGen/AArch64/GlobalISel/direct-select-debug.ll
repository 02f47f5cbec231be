; RUN: llc -mtriple=aarch64 -O0 -global-isel -verify-machineinstrs -stop-after=finalize-isel %s -o - | FileCheck %s

; Describing a value takes no instruction, even if none has computed it.

; CHECK: ![[#LOCAL:]] = !DILocalVariable(name: "local"
; CHECK: ![[#FIELD:]] = !DILocalVariable(name: "field"
; CHECK: ![[#POINTEE:]] = !DILocalVariable(name: "pointee"
; CHECK: ![[#VALUE:]] = !DILocalVariable(name: "value"

; CHECK: name: local,
; CHECK: debug-info-variable: '![[#LOCAL]]', debug-info-expression: '!DIExpression()'
; CHECK: name: pair,
; CHECK: debug-info-variable: '![[#FIELD]]', debug-info-expression: '!DIExpression(DW_OP_plus_uconst, 4)'

; CHECK: [[P:%[0-9]+]]:gpr64common = COPY $x0
; CHECK-NEXT: DBG_VALUE [[P]], 0, ![[#POINTEE]], !DIExpression()
; CHECK-NEXT: DBG_VALUE [[P]], $noreg, ![[#VALUE]], !DIExpression(DW_OP_plus_uconst, 8, DW_OP_stack_value)
; CHECK-NEXT: [[X:%[0-9]+]]:gpr64common = LDRXui [[P]], 1, debug-location
; CHECK-NEXT: DBG_VALUE [[X]], $noreg, ![[#VALUE]], !DIExpression()
; CHECK-NEXT: DBG_VALUE $noreg, $noreg, ![[#VALUE]], !DIExpression()
; CHECK-NEXT: DBG_VALUE %stack.0.local, $noreg, ![[#VALUE]], !DIExpression()
; CHECK-NEXT: $x0 = COPY [[X]]
define i64 @f(ptr %p) noinline optnone !dbg !3 {
  %local = alloca i64
  %pair = alloca [2 x i32]
    #dbg_declare(ptr %local, !6, !DIExpression(), !10)
  %field = getelementptr i8, ptr %pair, i64 4
    #dbg_declare(ptr %field, !7, !DIExpression(), !10)
    #dbg_declare(ptr %p, !8, !DIExpression(), !10)
  %next = getelementptr i8, ptr %p, i64 8
    #dbg_value(ptr %next, !9, !DIExpression(), !10)
  %x = load i64, ptr %next, !dbg !10
    #dbg_value(i64 %x, !9, !DIExpression(), !10)
  %unused = mul i64 %x, %x
    #dbg_value(i64 %unused, !9, !DIExpression(), !10)
    #dbg_value(ptr %local, !9, !DIExpression(), !10)
  ret i64 %x
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "f.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", file: !1, type: !4, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DISubroutineType(types: !{})
!5 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!6 = !DILocalVariable(name: "local", scope: !3, type: !5)
!7 = !DILocalVariable(name: "field", scope: !3, type: !5)
!8 = !DILocalVariable(name: "pointee", scope: !3, type: !5)
!9 = !DILocalVariable(name: "value", scope: !3, type: !5)
!10 = !DILocation(line: 1, scope: !3)

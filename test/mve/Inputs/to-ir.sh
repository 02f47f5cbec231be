#!/bin/sh
# Usage: to-ir.sh hard|softfp CLANG_ARGUMENT...
# Compiles C for a Cortex-M55 to optimized IR, with stock clang.
abi=$1
shift
exec /usr/lib/llvm-22/bin/clang --target=thumbv8.1m.main-none-eabi$(test "$abi" = hard && echo hf) \
  -mcpu=cortex-m55 -mfloat-abi="$abi" -ffreestanding -ffp-contract=off -O2 -S -emit-llvm "$@"

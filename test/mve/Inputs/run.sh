#!/bin/sh
# Usage: run.sh hard|softfp PROGRAM OBJECT...
# Links the objects with start.c into PROGRAM, and runs it under QEMU.
set -e
here=$(dirname "$0")
stock=/usr/lib/llvm-22/bin
abi=$1
program=$2
shift 2
libraries=thumb/v8-m.main+dp/$abi
sh "$here/to-ir.sh" "$abi" "$here/start.c" -o - |
  $stock/llc -filetype=obj -o "$program.start.o"
$stock/ld.lld --nmagic --image-base=0 --section-start=.vectors=0 -Ttext=0x60000000 \
  "$program.start.o" "$@" -o "$program" -L"/usr/lib/arm-none-eabi/newlib/$libraries" \
  -L"$(dirname "$(arm-none-eabi-gcc -print-libgcc-file-name)")/$libraries" -lm -lc -lgcc
timeout 60 qemu-system-arm -M mps3-an547 -cpu cortex-m55 -nographic -semihosting \
  -nic none -kernel "$program" 2>&1 </dev/null

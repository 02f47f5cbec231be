// The three targets compile without a warning, even under -Werror.
// DEFINE: %{cc} = clang -O2 -Werror -fglobal-isel -c -o %t.o
// RUN: %{cc} --target=aarch64-linux-gnu -mllvm -global-isel-abort=1 %s
// RUN: %{cc} --target=arm-none-eabi -mcpu=cortex-m55 -mllvm -global-isel-abort=1 %s
// RUN: %{cc} --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -mllvm -global-isel-abort=1 %s
// RUN: %{cc} --target=aarch64-linux-gnu -x c++ -mllvm -global-isel-abort=1 %s
// RUN: %{cc} --target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -x cl -mllvm -global-isel-abort=1 %s

// RUN: not %{cc} --target=arm-none-eabi -mcpu=cortex-m0 %s 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: -fglobal-isel support for the 'thumbv6m' architecture is incomplete

// RUN: clang --version | FileCheck %s --check-prefix=VERSION
// RUN: ld.lld --version | FileCheck %s --check-prefix=VERSION
// RUN: llc --version | FileCheck %s --check-prefix=VERSION
// VERSION: Surefoot {{.*}}22.1.8

// A tool that loaded the system's LLVM would bypass our back ends.
// RUN: cd %root/build/assertions/bin && ldd clang ld.lld llc opt \
// RUN:   | FileCheck %s --check-prefix=LIBS --implicit-check-not=libLLVM --implicit-check-not=libclang
// LIBS: libc.so

int square(int X) { return X * X; }

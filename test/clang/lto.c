// LTO compiles with our back ends: stock GlobalISel has no thread-local
// storage.
// DEFINE: %{cc} = clang --target=aarch64-linux-gnu -O2 -Werror -fglobal-isel \
// DEFINE:   -mllvm -global-isel-abort=1 -fuse-ld=lld -static %s -o %t
// RUN: %{cc} -flto && qemu-aarch64 %t
// RUN: %{cc} -flto=thin && qemu-aarch64 %t

static volatile __thread int Value = 7;

int main(void) { return Value - 7; }

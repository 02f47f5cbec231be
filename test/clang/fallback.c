// Big-endian code is out of scope, and so falls back.
// DEFINE: %{cc} = clang --target=aarch64_be-linux-gnu -O2 -g -fglobal-isel \
// DEFINE:   -Wno-global-isel %s -o %t
// DEFINE: %{link} = -shared -nostdlib -fuse-ld=lld

// A fallback names its place and its reason, with or without LTO.
// RUN: %{cc} -c 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: %{cc} %{link} -flto 2>&1 | FileCheck %s --check-prefix=WARNING
// RUN: %{cc} %{link} -flto=thin 2>&1 | FileCheck %s --check-prefix=WARNING

// The user's setting wins. An error has no stack dump and leaves no output.
// DEFINE: %{strict} = rm -f %t && not %{cc} -mllvm -global-isel-abort=1
// DEFINE: %{error} = FileCheck %s --check-prefix=ERROR --implicit-check-not=PLEASE \
// DEFINE:   --implicit-check-not="Stack dump" && not ls %t
// RUN: %{strict} -c 2>&1 | %{error}
// RUN: %{strict} %{link} -flto 2>&1 | %{error}
// RUN: %{strict} %{link} -flto=thin 2>&1 | %{error}
// RUN: %{cc} -c -mllvm -global-isel-abort=0 2>&1 | count 0

// WARNING: warning: {{.*}}fallback.c:[[@LINE+3]]:0: unable to translate in big endian mode
// WARNING: used fallback path for square
// ERROR: unable to translate in big endian mode (in function: square) at {{.*}}fallback.c:[[@LINE+1]]
int square(int X) { return X * X; }

// Thread-local variables, inline assembly, rounding modes and memory tags.
// DEFINE: %{cc} = clang --target=aarch64-linux-gnu -march=armv8.5-a+memtag \
// DEFINE:   -fglobal-isel -mllvm -global-isel-abort=1 -mllvm -verify-machineinstrs \
// DEFINE:   -fuse-ld=lld %s -o %t
// DEFINE: %{run} = qemu-aarch64 -L /usr/aarch64-linux-gnu %t
// RUN: %{cc} -O0 && %{run}
// RUN: %{cc} -O2 && %{run}
// RUN: %{cc} -O2 -fPIC && %{run}
// RUN: %{cc} -O2 -fPIC -ftls-model=initial-exec && %{run}
// RUN: %{cc} -O2 -fno-pie -no-pie -mtls-size=48 && %{run}
// RUN: %{cc} -O2 -femulated-tls && %{run}
// RUN: %{cc} -O2 -mgeneral-regs-only && %{run}

#include <assert.h>
#include <pthread.h>
#include <stdint.h>

#define SUBJECT static __attribute__((noinline))

__thread int Counter = 5;

SUBJECT void *count(void *Step) {
  Counter += (intptr_t)Step;
  return (void *)(intptr_t)Counter;
}

SUBJECT int isBelow(long A, long B) {
  int Flag;
  __asm__("cmp %1, %2" : "=@cclo"(Flag) : "r"(A), "r"(B));
  return Flag;
}

SUBJECT long incrementOrJump(long A) {
  long Next, Bonus = 100;
  __asm__ goto("add %0, %1, %2; cbz %1, %l3"
               : "=&r"(Next)
               : "r"(A), "I"(1)
               :
               : jumped);
  Bonus = A * 1000;
jumped:
  return Next + Bonus;
}

SUBJECT int jumpToPhi(long A) {
  int Result = 3;
  __asm__ goto("cbz %0, %l1" : : "r"(A) : : out);
  Result = 4;
out:
  return Result;
}

int main(void) {
  pthread_t Thread;
  void *Theirs;
  assert(count((void *)2) == (void *)7);
  pthread_create(&Thread, 0, count, (void *)1);
  pthread_join(Thread, &Theirs);
  assert(Theirs == (void *)6 && Counter == 7);
  assert(__builtin_thread_pointer() ==
         (void *)__builtin_arm_rsr64("tpidr_el0"));

  assert(isBelow(3, 8) == 1 && isBelow(8, 3) == 0);
  assert(incrementOrJump(0) == 101 && incrementOrJump(2) == 2003);
  assert(jumpToPhi(0) == 3 && jumpToPhi(1) == 4);

#ifdef __ARM_FP
  for (int Mode = 3; Mode >= 0; --Mode) {
    __builtin_set_flt_rounds(Mode);
    assert(__builtin_flt_rounds() == Mode);
    assert((__builtin_arm_rsr64("fpcr") >> 22 & 3) == (Mode + 3) % 4);
  }
#endif

  _Alignas(16) char Granules[32];
  uintptr_t Tagged = (uintptr_t)__builtin_arm_addg(Granules + 16, 1);
  assert(Tagged << 8 == (uintptr_t)(Granules + 16) << 8);
}

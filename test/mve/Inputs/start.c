/* Runs main on bare metal, and prints how it ended. */
#include "test.h"

static void semihost(unsigned operation, const void *argument) {
  __asm__ volatile("mov r0, %0; mov r1, %1; bkpt 0xab"
                   :
                   : "r"(operation), "r"(argument)
                   : "r0", "r1", "memory");
}

void print(const char *text) { semihost(4, text); }

static void stop(const char *reason) {
  print(reason);
  semihost(0x18, (void *)0x20026);
}

void fail(const char *what) {
  print(what);
  stop(": wrong\n");
}

static unsigned state = 1;

void randomize(void *data, unsigned size) {
  for (volatile unsigned char *byte = data; size--; ++byte) {
    state = state * 1664525 + 1013904223;
    *byte = state >> 24;
  }
}

int main(void);

void _start(void) {
  *(volatile unsigned *)0xe000ed88 |= 0xf << 20; /* CPACR: enable MVE. */
  __asm__ volatile("dsb; isb");
  main();
  stop("finished\n");
}

static void fault(void) { stop("faulted\n"); }

__attribute__((used, retain,
               section(".vectors"))) static void *const vectors[] = {
    (void *)0x20080000, _start, fault, fault};

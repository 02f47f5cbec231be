/* Runs the masked accesses with their inactive lanes aimed at memory that the
 * MPU makes fault. */
#include "test.h"

extern const struct Access {
  void (*run)(void *base, void *indices, void *flags, void *data);
  int lanes, size, index_size, stores;
} accesses[];

enum { Open = 64, Guarded = 64 };
static struct {
  unsigned char open[Open], guarded[Guarded];
} __attribute__((aligned(32))) memory;

/* An address in two regions faults, whatever they allow. */
static void protect(void) {
  volatile unsigned *mpu = (unsigned *)0xe000ed94;
  for (unsigned region = 0; region < 2; ++region) {
    mpu[1] = region;
    mpu[2] = (unsigned)memory.guarded;
    mpu[3] = ((unsigned)memory.guarded + Guarded - 32) | 1;
  }
  mpu[0] = 5; /* Enable, with the default map elsewhere. */
  __asm__ volatile("dsb; isb" ::: "memory");
}

static void try(const struct Access *access) {
  _Alignas(4) unsigned char indices[64], flags[16], data[64];
  unsigned char expected[Open], expected_data[64], choice[17];
  randomize(memory.open, Open);
  randomize(data, sizeof data);
  randomize(choice, sizeof choice);
  __builtin_memcpy(expected, memory.open, Open);
  __builtin_memcpy(expected_data, data, sizeof data);

  /* Negative indices are open. Consecutive lanes run over into the guard. */
  int size = access->size;
  int first = access->index_size ? 0 : -(choice[16] % (access->lanes + 1));
  for (int lane = 0; lane < access->lanes; ++lane) {
    int index = access->index_size ? choice[lane] % 24 - 16 : first + lane;
    __builtin_memcpy(indices + lane * access->index_size, &index,
                     access->index_size);
    flags[lane] = index < 0;
    if (index >= 0)
      continue;
    unsigned char *place = expected + Open + index * size;
    if (access->stores)
      __builtin_memcpy(place, data + lane * size, size);
    else
      __builtin_memcpy(expected_data + lane * size, place, size);
  }

  access->run(memory.guarded + first * size, indices, flags, data);
  if (__builtin_memcmp(expected, memory.open, Open) ||
      __builtin_memcmp(expected_data, data, sizeof data))
    fail("masked access");
}

int main(void) {
  protect();
  for (const struct Access *access = accesses; access->run; ++access)
    for (int trial = 0; trial < 50; ++trial)
      try(access);
  print("no inactive lane faulted\n");
  return *(volatile unsigned char *)memory.guarded;
}

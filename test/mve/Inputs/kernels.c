/* Loops and scalar idioms. Compile with -DSIDE=ours, with -DSIDE=stock, and
 * without SIDE for a main that compares the two on random data. */
#include "test.h"
#include <arm_mve.h>

typedef long long i64;
typedef unsigned long long u64;
typedef struct {
  int words[64];
  short halves[128];
  unsigned char bytes[256];
  i64 longs[16];
  float floats[64];
} Data;

#ifdef SIDE
#define KERNEL(name, ...)                                                      \
  void JOIN(SIDE, name)(Data *restrict out, const Data *restrict in, int n) {  \
    __VA_ARGS__                                                                \
  }
#else
#define KERNEL(name, ...)                                                      \
  void ours##name(Data *, const Data *, int);                                  \
  void stock##name(Data *, const Data *, int);                                 \
  compare(#name, ours##name, stock##name);

typedef void Kernel(Data *, const Data *, int);

static void compare(const char *name, Kernel ours, Kernel stock) {
  static Data in, expected, actual;
  for (int n = 0; n < 64; ++n) {
    randomize(&in, sizeof in);
    for (int i = 0; i < 64; ++i)
      in.floats[i] = in.halves[i] / 16.0f;
    actual = expected = in;
    stock(&expected, &in, n);
    ours(&actual, &in, n);
    if (__builtin_memcmp(&actual, &expected, sizeof actual))
      fail(name);
  }
}

int main(void) {
#endif

/* clang-format off */
#define EACH(count) for (int i = 0; i < (count); ++i)
#define CLAMP(x, low, high) ((x) < (low) ? (low) : (x) > (high) ? (high) : (x))

KERNEL(Scale, EACH(n) out->floats[i] = in->floats[i] * 3 + out->floats[i];)
KERNEL(Dot, i64 sum = n; EACH(2 * n) sum += in->halves[i] * out->halves[i];
       out->longs[0] = sum;)
KERNEL(Distance, int sum = 0;
       EACH(n) sum += __builtin_abs(in->bytes[i] - in->bytes[i + 64]);
       out->words[0] = sum;)
KERNEL(Average, EACH(n) out->bytes[i] = (in->bytes[i] + in->bytes[i + 3] + 1) >> 1;)
KERNEL(Q15, EACH(n) out->halves[i] =
           CLAMP(in->halves[i] * in->halves[i + 64] >> 15, -32768, 32767);)
KERNEL(Narrow, EACH(n) out->bytes[i] = CLAMP(in->words[i] >> 22, 0, 255);)
KERNEL(Lookup, EACH(n) out->bytes[i] = in->bytes[128 + (signed char)in->halves[i]];)
KERNEL(Threshold, EACH(n) if (in->words[i] > 0 || in->halves[i] < -9) out->words[i] = i;)
KERNEL(Largest, short best = n; EACH(n) best = in->halves[i] > best ? in->halves[i] : best;
       out->halves[0] = best;)
KERNEL(Interleave, EACH(n) out->halves[2 * i] = in->bytes[3 * i],
       out->halves[2 * i + 1] = in->bytes[3 * i + 2];)
KERNEL(Wide, i64 a = in->longs[0], b = in->longs[1] >> n; i64 *r = out->longs;
       r[0] = a << n; r[1] = (u64)a >> n; r[2] = b; r[3] = (u64)a * b;
       r[4] = a / (b | 1); r[5] = (u64)a % (b | 1); r[6] = a < b;
       r[7] = (u64)a >= (u64)b; r[8] = (u64)a - 300; r[9] = a > 5 ? a : -b;
       r[10] = (int)((i64)in->words[0] * in->halves[1] >> 16);
       r[11] = (u64)a + (i64)in->words[0] * in->words[1];
       r[12] = __builtin_add_overflow(a, b, &r[13]);
       r[14] = __builtin_sub_overflow((u64)a, (u64)b, (u64 *)&r[15]);)
KERNEL(Fields, unsigned x = in->words[0], y = in->words[1]; int *r = out->words;
       r[0] = x >> 7 & 0x3ff; r[1] = (int)(x << 3) >> 20; r[2] = x & 0xfff000ff;
       r[3] = x * 9 - y * 7; r[4] = x << n % 32 | x >> (-n & 31); r[5] = x % 1000;
       r[6] = CLAMP((int)x >> 19, -2048, 2047); r[7] = x & 0xfff ? x + 1 : ~y;
       r[8] = __builtin_mul_overflow(x >> n % 32, y, (unsigned *)&r[9]);
       r[10] = x + 0xfffff123; r[11] = x | 0xffffff0f; r[12] = x > 0xfeffffff;)
KERNEL(Switch, EACH(n) switch (in->bytes[i] % 9) {
       case 0: out->words[0] ^= i; break;
       case 1: out->bytes[i] = 1; break;
       case 2: out->halves[i] >>= 2; /* Falls through. */
       case 3: out->floats[i] /= 3; break;
       case 5: out->longs[1] = in->floats[i] * 1e9; break;
       case 6: out->words[i] = in->floats[i] < out->floats[0]; break;
       case 8: __builtin_memmove(out->bytes, out->bytes + 1, i); })
KERNEL(Atomics, int old = out->words[1] + n % 2;
       out->words[2] = __atomic_fetch_xor(out->words, n, __ATOMIC_SEQ_CST);
       out->words[3] = __atomic_compare_exchange_n(out->words + 1, &old, n, 0,
                                                   __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
       out->words[4] = __atomic_load_n(in->halves, __ATOMIC_ACQUIRE);
       __atomic_store_n(out->bytes, old, __ATOMIC_RELEASE);)
KERNEL(Array, volatile int local[n + 1]; EACH(n + 1) local[i] = in->words[i];
       __asm__("rbit %0, %1" : "=r"(out->words[0]) : "r"(local[n / 2]));)
KERNEL(Predicated, for (int i = 0; i < n; i += 4) {
       mve_pred16_t p = vctp32q(n - i);
       float32x4_t f = vld1q_z(in->floats + i, p);
       int32x4_t w = vld1q_z(in->words + i, p);
       vst1q_p(out->floats + i, vaddq_x(f, f, p), p);
       vst1q_p(out->words + i, vaddq_x(w, vcvtq_n_s32_f32(f, 3), p), p); })
/* clang-format on */

#ifndef SIDE
return 0;
}
#endif

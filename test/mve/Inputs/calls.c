/* Passes and returns each kind of value, at each place in the registers and on
 * the stack. Compile once with -DCALLEE and once without. */
#include "test.h"
#include <stdarg.h>

typedef long long i64;
typedef _Float16 f16;
typedef VECTOR(char, 4) v4i8;
typedef VECTOR(char, 8) v8i8;
typedef VECTOR(char, 16) v16i8;
typedef VECTOR(short, 4) v4i16;
typedef VECTOR(int, 2) v2i32;
typedef VECTOR(int, 8) v8i32;
typedef VECTOR(i64, 2) v2i64;
typedef VECTOR(f16, 4) v4f16;
typedef VECTOR(f16, 8) v8f16;
typedef VECTOR(float, 2) v2f32;
typedef VECTOR(float, 4) v4f32;
typedef signed char i8;
typedef unsigned short u16;
#define STRUCT(name, type, count)                                              \
  typedef struct {                                                             \
    type member[count];                                                        \
  } name;
STRUCT(bytes7, char, 7)
STRUCT(bytes99, char, 99)
STRUCT(words3, int, 3)
STRUCT(words40, int, 40)
STRUCT(longs2, i64, 2)
STRUCT(longs9, i64, 9)
STRUCT(halves3, f16, 3)
STRUCT(floats4, float, 4)
STRUCT(doubles3, double, 3)
STRUCT(vectors2, v4f32, 2)

/* With MVE, clang's va_arg and its callers disagree on 64-bit vectors. */
/* clang-format off */
#define PROMOTED(X)                                                            \
  X(int) X(i64) X(double) X(v16i8) X(v2i64) X(v4f32) X(v8f16) X(bytes7)        \
  X(bytes99) X(words3) X(words40) X(longs2) X(longs9) X(floats4) X(doubles3)   \
  X(vectors2)
#define TYPES(X)                                                               \
  PROMOTED(X) X(i8) X(u16) X(f16) X(float) X(v4i8) X(v8i8) X(v4i16) X(v2i32)   \
  X(v4f16) X(v2f32) X(v8i32) X(halves3)
/* clang-format on */

#define SIGNATURE(T, name)                                                     \
  T name(int which, T a, float x, T b, int y, T c, T d, double z, T e)

#ifdef CALLEE
#define PICK(T)                                                                \
  __attribute__((noinline)) SIGNATURE(T, pick_##T) {                           \
    if (x != 1.5f || y != 77 || z != -2.25)                                    \
      fail("neighbours of " #T);                                               \
    T all[] = {a, b, c, d, e};                                                 \
    return all[which];                                                         \
  }                                                                            \
  /* A tail call that permutes its own stack arguments. */                     \
  SIGNATURE(T, reverse_##T) { return pick_##T(which, e, x, d, y, c, b, z, a); }
#define VARIADIC(T)                                                            \
  void variadic_##T(T *out, ...) {                                             \
    va_list list;                                                              \
    va_start(list, out);                                                       \
    out[0] = va_arg(list, T);                                                  \
    if (va_arg(list, int) != 77)                                               \
      fail("variadic neighbour of " #T);                                       \
    out[1] = va_arg(list, T);                                                  \
    va_end(list);                                                              \
  }
TYPES(PICK)
PROMOTED(VARIADIC)
#else
static void expect(const void *a, const void *b, unsigned size,
                   const char *what) {
  if (__builtin_memcmp(a, b, size))
    fail(what);
}

#define PICK(T)                                                                \
  for (int i = 0; i < 5; ++i) {                                                \
    SIGNATURE(T, pick_##T);                                                    \
    SIGNATURE(T, reverse_##T);                                                 \
    T v[5];                                                                    \
    randomize(v, sizeof v);                                                    \
    T r = pick_##T(i, v[0], 1.5f, v[1], 77, v[2], v[3], -2.25, v[4]);          \
    expect(&r, &v[i], sizeof r, "argument " #T);                               \
    r = reverse_##T(i, v[0], 1.5f, v[1], 77, v[2], v[3], -2.25, v[4]);         \
    expect(&r, &v[4 - i], sizeof r, "tail call with " #T);                     \
  }
#define VARIADIC(T)                                                            \
  {                                                                            \
    void variadic_##T(T * out, ...);                                           \
    T v[2], out[2];                                                            \
    randomize(v, sizeof v);                                                    \
    variadic_##T(out, v[0], 77, v[1]);                                         \
    expect(out, v, sizeof v, "variadic " #T);                                  \
  }

int main(void) {
  TYPES(PICK)
  PROMOTED(VARIADIC)
  return 0;
}
#endif

// Compares the code that frem_check.py has transcribed with fmod.

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SignBit = 0x8000, Infinity = 0x7c00, NumHalves = 0x10000 };

static uint32_t bits(float Number) {
  uint32_t Bits;
  memcpy(&Bits, &Number, sizeof Bits);
  return Bits;
}

static float number(uint32_t Bits) {
  float Number;
  memcpy(&Number, &Bits, sizeof Number);
  return Number;
}

static float from_half(uint16_t Bits) {
  _Float16 Half;
  memcpy(&Half, &Bits, sizeof Half);
  return Half;
}

static uint16_t to_half(float Number) {
  _Float16 Half = Number;
  uint16_t Bits;
  memcpy(&Bits, &Half, sizeof Bits);
  return Bits;
}

static uint16_t emitted(uint32_t v0, uint32_t v1, int error) {
#include "emitted.inc"
}

static uint16_t ignoringPayload(uint16_t Bits) {
  return (Bits & ~SignBit) > Infinity ? Infinity + 1 : Bits;
}

int main(int Argc, char **Argv) {
  static uint16_t Expected[NumHalves], Found[NumHalves];
  unsigned Step = atoi(Argv[1]);
  uint64_t NumPairs = 0;
  for (uint32_t Y = 0; Y != SignBit; ++Y) {
    if (Y % Step && Y > 2 && (Y < Infinity - 1 || Y > Infinity + 1))
      continue;
    // fmod has the sign of the dividend, whatever that of the divisor.
    for (uint32_t X = 0; X != SignBit; ++X) {
      uint16_t Remainder = to_half(fmodf(from_half(X), from_half(Y)));
      Expected[X] = ignoringPayload(Remainder);
      Expected[X | SignBit] = ignoringPayload(Remainder | SignBit);
    }
    for (uint32_t Divisor = Y; Divisor < NumHalves; Divisor += SignBit) {
      NumPairs += NumHalves;
      for (int Error = -1; Error <= 1; ++Error) {
        for (uint32_t X = 0; X != NumHalves; ++X)
          Found[X] = ignoringPayload(emitted(X, Divisor, Error));
        if (memcmp(Found, Expected, sizeof Found)) {
          printf("wrong for the divisor %#x, with rcp off by %d\n", Divisor,
                 Error);
          return 1;
        }
      }
    }
  }
  printf("%llu pairs agree with fmod\n", (unsigned long long)NumPairs);
  return 0;
}

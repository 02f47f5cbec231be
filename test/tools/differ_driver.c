// Prints a hash of what each subject of differ.py does on a fixed set of
// inputs.
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

extern const struct {
  const char *Name;
  void (*Call)(void *In, void *Out, void *Memory);
} subjects[];

static struct {
  uint8_t In[2048], Out[256], Memory[4096];
} *State;
static uint64_t Seed;

static unsigned next(void) {
  Seed = Seed * 6364136223846793005u + 1442695040888963407u;
  return Seed >> 40;
}

// Runs of a few edge bytes make extreme values, and equal ones, common.
static void fill(uint8_t *Bytes, size_t Size, unsigned Style) {
  static const uint8_t Edges[] = {0, 0xff, 0x80, 0x7f, 1};
  uint8_t Byte = 0;
  for (size_t I = 0; I < Size; ++I) {
    if (Style == 0)
      Byte = next();
    else if (next() % (1 << 2 * (Style - 1)) == 0)
      Byte = Edges[next() % sizeof Edges];
    Bytes[I] = Byte;
  }
}

int main(void) {
  // Pointers among the results are to be equal in both programs.
  State = mmap((void *)(1ul << 36), sizeof *State, PROT_READ | PROT_WRITE,
               MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
  for (unsigned S = 0; subjects[S].Name; ++S) {
    uint64_t Hash = 0, Word;
    Seed = 1;
    for (unsigned Round = 0; Round < 150; ++Round) {
      fill(State->In, sizeof State->In, Round % 6);
      fill(State->Memory, sizeof State->Memory, 0);
      memset(State->Out, 0, sizeof State->Out);
      subjects[S].Call(State->In, State->Out, State->Memory);
      for (size_t I = 0; I < sizeof *State; I += sizeof Word) {
        memcpy(&Word, (uint8_t *)State + I, sizeof Word);
        Hash = (Hash ^ Word ^ Hash >> 31) * 1099511628211u;
      }
    }
    printf("%s %llx\n", subjects[S].Name, (unsigned long long)Hash);
  }
}

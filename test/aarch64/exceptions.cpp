// Exceptions and small objects pass through unoptimized C++.
// DEFINE: %{cc} = clang --driver-mode=g++ --target=aarch64-linux-gnu -O0 \
// DEFINE:   -fglobal-isel -mllvm -global-isel-abort=1 -mllvm -verify-machineinstrs \
// DEFINE:   -fuse-ld=lld %s -o %t
// DEFINE: %{run} = qemu-aarch64 -L /usr/aarch64-linux-gnu %t
// RUN: %{cc} && %{run}
// RUN: %{cc} -g -fstack-protector-all && %{run}

#include <cassert>
#include <complex>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

namespace {
int NumAlive = 0;

struct Guard {
  Guard() { ++NumAlive; }
  ~Guard() { --NumAlive; }
};

struct Shape {
  virtual ~Shape() = default;
  virtual std::complex<float> scale(std::complex<float> Point) const {
    return Point * 2.0f;
  }
};

std::string_view check(std::string_view Word, bool IsStrict) {
  Guard Inner;
  if (Word.empty())
    throw 42;
  if (IsStrict && Word.size() > 3)
    throw std::length_error(std::string(Word));
  return Word.substr(1);
}

std::string classify(std::string_view Word, bool IsStrict) {
  Guard Outer;
  try {
    return std::string(check(Word, IsStrict));
  } catch (const std::logic_error &Error) {
    return std::string("long ") + Error.what();
  }
}
} // namespace

int main() {
  assert(classify("abc", true) == "bc");
  assert(classify("abcd", false) == "bcd");
  assert(classify("abcd", true) == "long abcd");
  int Caught = 0;
  try {
    classify("", true);
  } catch (int Code) {
    Caught = Code;
  }
  assert(Caught == 42 && NumAlive == 0);

  std::map<std::string, Shape> Shapes;
  assert(Shapes["unit"].scale({1.5f, -2}) == std::complex<float>(3, -4));
}

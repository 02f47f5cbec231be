// Names the fork in the --version output of LLVM's tools.

#include "llvm/Support/CommandLine.h"

using namespace llvm;

[[maybe_unused]] static const bool IsRegistered = [] {
  cl::AddExtraVersionPrinter([](raw_ostream &OS) {
    OS << "Surefoot " FORK_VERSION ", a fork of LLVM " LLVM_VERSION_STRING "\n";
  });
  return true;
}();

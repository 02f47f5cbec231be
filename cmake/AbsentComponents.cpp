// Debian's clang and lld initialize every target and Polly. The targets that we
// build override these definitions.

#include "llvm/Plugins/PassPlugin.h"

#define INITIALIZER(Name)                                                      \
  extern "C" LLVM_ATTRIBUTE_WEAK void LLVMInitialize##Name() {}
#define LLVM_TARGET(Name)                                                      \
  INITIALIZER(Name##AsmParser)                                                 \
  INITIALIZER(Name##AsmPrinter)                                                \
  INITIALIZER(Name##Target)                                                    \
  INITIALIZER(Name##TargetInfo)                                                \
  INITIALIZER(Name##TargetMC)
#include PACKAGED_TARGETS

llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "absent",
          [](llvm::PassBuilder &) {}};
}

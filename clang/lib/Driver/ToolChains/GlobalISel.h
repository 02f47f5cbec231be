//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// What -fglobal-isel means, alike for a compile and for a link with LTO.
///
//===----------------------------------------------------------------------===//

#ifndef LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_GLOBALISEL_H
#define LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_GLOBALISEL_H

#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/TargetParser/Triple.h"

namespace clang::driver::tools {

/// Whether GlobalISel is meant to compile everything for \p Triple.
inline bool isGlobalISelComplete(const llvm::Triple &Triple) {
  bool IsArmV81M =
      Triple.getSubArch() == llvm::Triple::ARMSubArch_v8_1m_mainline;
  return Triple.isLittleEndian() &&
         (Triple.getArch() == llvm::Triple::aarch64 || Triple.isAMDGCN() ||
          IsArmV81M);
}

/// The user's own -global-isel-abort option, if there is one.
inline std::optional<std::string>
getUserGlobalISelAbort(const llvm::opt::ArgList &Args) {
  for (const llvm::opt::Arg *A :
       Args.filtered_reverse(options::OPT_mllvm, options::OPT_Xclang)) {
    llvm::StringRef Option = llvm::StringRef(A->getValue()).ltrim('-');
    if (Option.starts_with("global-isel-abort=")) {
      A->claim();
      return ("-" + Option).str();
    }
  }
  return std::nullopt;
}

} // namespace clang::driver::tools

#endif // LLVM_CLANG_LIB_DRIVER_TOOLCHAINS_GLOBALISEL_H

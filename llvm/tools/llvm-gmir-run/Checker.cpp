//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Compares what functions do with what they did, or are expected to do.
///
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace llvm::gmir {

static std::string getName(const MachineFunction &MF, MCRegister Reg) {
  return "$" + StringRef(MF.getRegInfo().getTargetRegisterInfo()->getName(Reg))
                   .lower();
}

static bool definesAnything(const Outcome &Result) {
  auto HasDefinedBit = [](const auto &Entry) {
    return !Entry.second.Undef.isAllOnes();
  };
  return Result.UndefinedBehavior.empty() &&
         (any_of(Result.Results, HasDefinedBit) ||
          any_of(Result.Memory, HasDefinedBit));
}

/// The first way in which \p Now is not an outcome that \p Before allows.
static std::string findDifference(const Outcome &Before, const Outcome &Now,
                                  Input &In) {
  if (!Now.UndefinedBehavior.empty())
    return "the behaviour of '" + Now.UndefinedBehavior + "' is undefined";
  for (const auto &[Name, Expected] : Before.Results) {
    auto Found = Now.Results.find(Name);
    if (Found == Now.Results.end())
      return Name + " is not written";
    if (!Expected.allows(Found->second))
      return formatv("{0} is {1}, not {2}", Name, Value(Found->second.Bits),
                     Expected);
  }

  auto GetByte = [&](const Outcome &Result, uint64_t Address) {
    auto Found = Result.Memory.find(Address);
    return Found == Result.Memory.end()
               ? Value(In.getMemory(Address, 1, LLT::scalar(8)))
               : Found->second;
  };
  for (const auto &[Address, Written] :
       concat<const std::pair<const uint64_t, Value>>(Before.Memory,
                                                      Now.Memory)) {
    Value Expected = GetByte(Before, Address), Found = GetByte(Now, Address);
    if (!Expected.allows(Found))
      return formatv("the byte at {0:x} is {1}, not {2}", Address,
                     Value(Found.Bits), Expected);
  }
  return "";
}

void Checker::reportError(StringRef Function, const Twine &Message) {
  WithColor::error() << Function << ": " << Message << '\n';
  Functions[Function].HasFailed = true;
}

void Checker::printInput(const MachineFunction &MF, const Input &In) const {
  errs() << "given:";
  for (const auto &[Reg, Bits] : In.Registers)
    errs() << "\n  " << getName(MF, Reg) << " = " << Value(Bits);
  std::optional<uint64_t> Next;
  for (auto [Address, Byte] : In.Memory) {
    if (Next != Address || Address % 32 == 0)
      errs() << formatv("\n  {0:x}:", Address);
    errs() << ' ' << format_hex_no_prefix(Byte, 2);
    Next = Address + 1;
  }
  errs() << '\n';
}

void Checker::record(const MachineFunction &MF) {
  std::map<MCRegister, APInt> Given;
  for (const auto &[Name, Bits] : Arguments) {
    auto Regs = seq(1u, MF.getRegInfo().getTargetRegisterInfo()->getNumRegs());
    auto Found = find_if(Regs, [&, &Name = Name](unsigned Reg) {
      return getName(MF, Reg) == Name;
    });
    if (Found == Regs.end())
      return reportError(MF.getName(), "there is no register " + Name);
    Given[*Found] = Bits;
  }

  History &Past = Functions[MF.getName()];
  std::string Undefined;
  for (unsigned Index : seq(NumInputs)) {
    Input In(
        xxh3_64bits(formatv("{0} {1} {2}", Seed, MF.getName(), Index).str()));
    In.Registers = Given;
    Expected<Outcome> Result = Interpreter(MF, In).run();
    if (!Result)
      return reportError(MF.getName(), toString(Result.takeError()));
    if (definesAnything(*Result))
      Past.Trials.push_back({std::move(In), std::move(*Result)});
    else if (!Result->UndefinedBehavior.empty())
      Undefined =
          ": the behaviour of '" + Result->UndefinedBehavior + "' is undefined";
  }
  if (Past.Trials.empty())
    reportError(MF.getName(), "no input gives a defined result" + Undefined);
}

void Checker::compare(const MachineFunction &MF, StringRef Stage) {
  if (!Functions.contains(MF.getName()))
    return reportError(MF.getName(), "it is only in " + Stage);
  History &Past = Functions[MF.getName()];
  if (Past.HasFailed)
    return;
  ++Past.NumStages;
  for (Trial &T : Past.Trials) {
    Expected<Outcome> Result = Interpreter(MF, T.In).run();
    if (!Result)
      return reportError(MF.getName(), "after " + Stage + ", " +
                                           toString(Result.takeError()));
    if (std::string What = findDifference(T.Reference, *Result, T.In);
        !What.empty()) {
      reportError(MF.getName(), "after " + Stage + ", " + What);
      return printInput(MF, T.In);
    }
  }
}

void Checker::expect(const MachineFunction &MF,
                     ArrayRef<Assignment> Expectations) {
  History &Past = Functions[MF.getName()];
  if (Past.HasFailed)
    return;
  if (Expectations.empty())
    for (const auto &[Name, V] : Past.Trials[0].Reference.Results)
      outs() << MF.getName() << ": " << Name << " = " << V << '\n';

  for (const Trial &T : Past.Trials) {
    for (const auto &[Name, Bits] : Expectations) {
      auto Found = T.Reference.Results.find(Name);
      if (Found == T.Reference.Results.end())
        return reportError(MF.getName(), Name + " is not written");
      // Only as many bits count as were spelled out.
      unsigned Size = std::min(Found->second.size(), Bits.getBitWidth());
      Value Low = Found->second.extract(Size, 0);
      if (!Low.isDefined() || !APInt::isSameValue(Low.Bits, Bits)) {
        reportError(MF.getName(),
                    formatv("{0} is {1}, not {2}", Name, Low, Value(Bits)));
        return printInput(MF, T.In);
      }
    }
  }
}

bool Checker::finish(unsigned NumStages) {
  unsigned NumFailed = 0;
  for (auto &[Name, Past] : Functions) {
    if (!Past.HasFailed && Past.NumStages < NumStages)
      reportError(Name, "there is nothing to compare it with");
    NumFailed += Past.HasFailed;
  }
  if (Functions.empty())
    WithColor::error() << "there is no function to run\n";
  outs() << Functions.size() - NumFailed << " passed, " << NumFailed
         << " failed\n";
  return !Functions.empty() && !NumFailed;
}

} // namespace llvm::gmir

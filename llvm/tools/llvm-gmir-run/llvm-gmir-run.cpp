//===----------------------------------------------------------------------===//
//
// Part of the LLVM Project, under the Apache License v2.0 with LLVM Exceptions.
// See https://llvm.org/LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
///
/// \file
/// Executes generic machine IR, to check that passes preserve its meaning.
///
//===----------------------------------------------------------------------===//

#include "Checker.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/CodeGen/MIRParser/MIRParser.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/InitializePasses.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/WithColor.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using gmir::Assignment;

static codegen::RegisterCodeGenFlags CodeGenFlags;

static cl::OptionCategory Category("llvm-gmir-run options");
static cl::opt<std::string> InputFile(cl::Positional, cl::Required,
                                      cl::desc("<.mir, .ll or .bc file>"),
                                      cl::cat(Category));
static cl::opt<std::string>
    TripleName("mtriple", cl::desc("The target, if not the file's"),
               cl::cat(Category));
static cl::list<std::string>
    PassNames("run-pass", cl::CommaSeparated,
              cl::desc("Run these passes, and compare after each"),
              cl::cat(Category));
static cl::opt<std::string>
    OtherFile("against", cl::desc("Compare with the functions of this file"),
              cl::cat(Category));
static cl::opt<std::string> FunctionName("function",
                                         cl::desc("Run only this function"),
                                         cl::cat(Category));
static cl::list<std::string>
    ArgumentTexts("arg", cl::value_desc("register=value"),
                  cl::desc("Start with this in a register"), cl::cat(Category));
static cl::list<std::string> ExpectationTexts("expect",
                                              cl::value_desc("register=value"),
                                              cl::desc("Require this result"),
                                              cl::cat(Category));
static cl::opt<unsigned> NumInputs("inputs", cl::init(200),
                                   cl::desc("How many inputs to try"),
                                   cl::cat(Category));
static cl::opt<uint64_t> Seed("seed", cl::desc("Chooses the inputs"),
                              cl::cat(Category));

static ExitOnError ExitOnErr("error: ");

[[noreturn]] static void fail(const Twine &Message) {
  WithColor::error() << Message << '\n';
  exit(1);
}

static SmallVector<Assignment, 0>
parseAssignments(ArrayRef<std::string> Texts) {
  SmallVector<Assignment, 0> Assignments;
  for (StringRef Text : Texts) {
    auto [Name, Number] = Text.split('=');
    Name.consume_front("$");
    APInt Bits;
    if (Number.getAsInteger(0, Bits))
      fail("'" + Text + "' is not register=value with an unsigned value");
    // A hexadecimal number has the width that it is written in.
    unsigned Size = Number.consume_front_insensitive("0x")
                        ? 4 * Number.size()
                        : std::max(64u, Bits.getActiveBits());
    Assignments.emplace_back("$" + Name.lower(), Bits.zextOrTrunc(Size));
  }
  return Assignments;
}

namespace {
/// Shows each chosen function to a callback.
class VisitPass : public MachineFunctionPass {
public:
  using Callback = std::function<void(const MachineFunction &)>;
  explicit VisitPass(Callback Visit)
      : MachineFunctionPass(ID), Visit(std::move(Visit)) {}

  StringRef getPassName() const override {
    return "Execute generic machine IR";
  }

protected:
  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (FunctionName.empty() || MF.getName() == FunctionName)
      Visit(MF);
    return false;
  }

private:
  static inline char ID = 0;
  Callback Visit;
};
} // namespace

using StageCallback =
    function_ref<void(const MachineFunction &, StringRef Stage)>;

/// Read a file, translating IR, and run \p Passes. \p Visit sees each function
/// as it is at first, with an empty stage, and after each pass.
static void visitFile(StringRef Path, ArrayRef<std::string> Passes,
                      gmir::Checker &Checker, StageCallback Visit) {
  LLVMContext Context;
  std::unique_ptr<TargetMachine> TM;
  auto GetDataLayout = [&](StringRef FileTriple, StringRef) {
    std::string Name = TripleName.empty() ? FileTriple.str() : TripleName;
    if (Name.empty())
      fail(Path + " names no target; give one with -mtriple");
    TM = ExitOnErr(
        codegen::createTargetMachineForTriple(Triple::normalize(Name)));
    return std::optional(TM->createDataLayout().getStringRepresentation());
  };
  auto SetAttributes = [](Function &F) {
    codegen::setFunctionAttributes(codegen::getCPUStr(),
                                   codegen::getFeaturesStr(), F);
  };

  SMDiagnostic Diagnostic;
  std::unique_ptr<MIRParser> Parser;
  std::unique_ptr<Module> M;
  if (!Path.ends_with(".mir"))
    M = parseIRFile(Path, Diagnostic, Context, ParserCallbacks(GetDataLayout));
  else if ((Parser = createMIRParserFromFile(Path, Diagnostic, Context,
                                             SetAttributes)))
    M = Parser->parseIRModule(GetDataLayout);
  if (!M) {
    if (!Parser)
      Diagnostic.print(nullptr, errs());
    exit(1);
  }
  if (verifyModule(*M, &errs()))
    fail(Path + " is not valid IR");
  M->setTargetTriple(TM->getTargetTriple());
  for_each(*M, SetAttributes);

  legacy::PassManager PM;
  auto *MMI = new MachineModuleInfoWrapperPass(TM.get());
  if (Parser && Parser->parseMachineFunctions(*M, MMI->getMMI()))
    exit(1);
  TargetPassConfig *Config = TM->createPassConfig(PM);
  TM->setGlobalISelAbort(GlobalISelAbortMode::Disable);
  PM.add(new TargetLibraryInfoWrapperPass(M->getTargetTriple()));
  PM.add(Config);
  PM.add(MMI);

  auto AddPass = [&](StringRef Name) {
    const PassInfo *Info = PassRegistry::getPassRegistry()->getPassInfo(Name);
    if (!Info || !Info->getNormalCtor())
      fail("there is no pass '" + Name + "'");
    PM.add(Info->createPass());
    PM.add(createMachineVerifierPass(("After " + Name).str()));
  };
  auto AddVisit = [&](StringRef Stage) {
    PM.add(new VisitPass([&, Stage](const MachineFunction &MF) {
      if (MF.getProperties().hasFailedISel())
        Checker.reportError(MF.getName(), "GlobalISel has given up on it");
      else
        Visit(MF, Stage);
    }));
  };
  if (!Parser)
    AddPass("irtranslator");
  AddVisit("");
  for (StringRef Name : Passes) {
    AddPass(Name);
    AddVisit(Name);
  }
  Config->setInitialized();
  PM.run(*M);
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  InitializeAllTargets();
  InitializeAllTargetMCs();
  PassRegistry &Registry = *PassRegistry::getPassRegistry();
  initializeCore(Registry);
  initializeAnalysis(Registry);
  initializeCodeGen(Registry);
  initializeGlobalISel(Registry);
  initializeTarget(Registry);
  cl::HideUnrelatedOptions(Category);
  cl::ParseCommandLineOptions(Argc, Argv, "generic machine IR interpreter\n");

  SmallVector<Assignment, 0> Arguments = parseAssignments(ArgumentTexts);
  SmallVector<Assignment, 0> Expectations = parseAssignments(ExpectationTexts);
  bool Compares = !PassNames.empty() || !OtherFile.empty();
  gmir::Checker Checker(Seed, NumInputs, Arguments);
  visitFile(InputFile, PassNames, Checker,
            [&](const MachineFunction &MF, StringRef Stage) {
              if (!Stage.empty())
                return Checker.compare(MF, Stage);
              Checker.record(MF);
              if (!Compares || !Expectations.empty())
                Checker.expect(MF, Expectations);
            });
  if (!OtherFile.empty())
    visitFile(OtherFile, {}, Checker,
              [&](const MachineFunction &MF, StringRef) {
                Checker.compare(MF, "the change to " + OtherFile);
              });
  return Checker.finish(PassNames.size() + !OtherFile.empty()) ? 0 : 1;
}

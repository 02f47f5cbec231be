"""Run the tests, with assertions in GlobalISel.

Without paths: our own tests, the linters, and upstream's GlobalISel lit and
unit tests for AArch64, AMDGPU and Arm.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from forklib.stored import tree_name

ROOT = Path(__file__).resolve().parent.parent
TREE = ROOT / "build" / "llvm-project"
TESTS = TREE / "llvm" / "test"
# lit finds a test's configuration by way of the build folder.
SITE = ROOT / "build" / "assertions" / "test"

TARGETS = ("AArch64", "AMDGPU", "ARM", "Thumb", "Thumb2")
SUITES = [f"CodeGen/{target}" for target in TARGETS]
FURTHER_SUITES = ["MachineVerifier", "CodeGen/Generic/GlobalISel"] + [
    f"{suite}/{target}"
    for suite in ("CodeGen/MIR", "DebugInfo", "DebugInfo/MIR")
    for target in TARGETS
]
USES_GLOBAL_ISEL = re.compile(
    rb"RUN:.*(-global-isel(?!=(0|false))|irtranslator|legalize|regbank"
    rb"|instruction-select|localizer"
    rb"|(aarch64|arm64)[^|\n]*-O0|-O0[^|\n]*(aarch64|arm64))"
)
TIMEOUT_SECONDS = 600


def list_tests(suites: list[str]) -> list[Path]:
    return [
        path
        for suite in suites
        for path in (TESTS / suite).rglob("*")
        if path.suffix in (".ll", ".mir", ".test") and "Inputs" not in path.parts
    ]


def tests_global_isel(path: Path) -> bool:
    text = path.read_bytes()
    return (
        "GlobalISel" in path.parts
        or path.name.startswith("test_g_")
        or bool(USES_GLOBAL_ISEL.search(text))
        # It is AArch64's default at -O0, also where the IR names the target.
        or ("AArch64" in path.parts and bool(re.search(rb"RUN:.*-O0", text)))
    )


def locate(path: Path) -> list[Path]:
    """Return the tests that a path in the repository or in the tree stands for."""
    path = Path(tree_name(str(path.resolve())))
    for top in (TREE / "llvm", ROOT / "llvm"):
        if path.is_relative_to(top / "unittests"):
            return [TESTS / "Unit"]
        if path.is_relative_to(top):
            path = TREE / "llvm" / path.relative_to(top)
    if not path.exists():
        sys.exit(f"error: there is no test {path}")
    if path.is_dir() and path.is_relative_to(TESTS):
        return list_tests([str(path.relative_to(TESTS))])
    return [path]


def choose_tests(paths: list[Path], everything: bool) -> set[Path]:
    if paths:
        return {test for path in paths for test in locate(path)}
    ours = (path for path in (ROOT / "llvm" / "test").rglob("*") if path.is_file())
    return {
        ROOT / "test",
        TESTS / "Unit",
        *(locate(path)[0] for path in ours if re.search(r"\.(ll|mir|test)", path.name)),
        *filter(tests_global_isel, list_tests(SUITES + FURTHER_SUITES)),
        *list_tests(SUITES if everything else []),
    }


def read_exclusions() -> dict[Path, str]:
    lines = (ROOT / "test" / "cannot-run.txt").read_text().splitlines()
    entries = (line.split(": ", 1) for line in lines if line and line[0] != "#")
    return {TESTS / name: reason for name, reason in entries}


def run_lit(tests: set[Path], options: list[str]) -> list[dict[str, str]]:
    report, names = SITE / "results.json", SITE / "tests.txt"
    report.unlink(missing_ok=True)
    in_site = (
        SITE / test.relative_to(TESTS) if test.is_relative_to(TESTS) else test
        for test in sorted(tests)
    )
    names.write_text("".join(f"{path}\n" for path in in_site))
    lit = [sys.executable, "-B", f"{TREE}/llvm/utils/lit/lit.py", "--succinct"]
    lit += [f"--timeout={TIMEOUT_SECONDS}", f"--output={report}", f"@{names}"]
    subprocess.call(lit + options, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"})
    if not report.exists():
        sys.exit("error: lit did not finish")
    results: list[dict[str, str]] = json.loads(report.read_bytes())["tests"]
    return results


def main() -> int:
    parser = argparse.ArgumentParser(prog="utils/check", description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, help="run only these tests")
    parser.add_argument(
        "--all",
        action="store_true",
        help="add the targets' whole CodeGen suites, and the packages",
    )
    parser.add_argument(
        "-q", "--quiet", action="store_true", help="name failures without their output"
    )
    args = parser.parse_args()

    targets = ["tools-assertions"] + ["tools-release"] * args.all
    if status := subprocess.call([ROOT / "utils" / "build", *targets]):
        return status
    tests = choose_tests(args.paths, args.all)
    excluded = {test: why for test, why in read_exclusions().items() if test in tests}
    options = ["--verbose"] * (not args.quiet) + ["--param=release=1"] * args.all
    results = run_lit(tests - excluded.keys(), options)

    for test, reason in excluded.items():
        print(f"not run: {test.relative_to(TESTS)}: {reason}")
    passed = failed = 0
    for result in results:
        if result["code"] == "UNSUPPORTED":
            print(f"not run: {result['name']}: {result['output']}")
        elif result["code"] in ("PASS", "XFAIL"):
            passed += 1
        elif result["code"] != "SKIPPED":
            failed += 1
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main())

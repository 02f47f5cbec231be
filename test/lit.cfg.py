"""Tests that have no place upstream: they execute code or drive our scripts."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]
tests = Path(__file__).resolve().parent
build = tests.parent / "build" / "assertions"

config.name = "Surefoot"
config.suffixes = [".c", ".cl", ".cpp", ".ll", ".mir", ".test"]
config.excludes = ["Inputs", "tools"]
config.test_format = lit.formats.ShTest()
config.test_source_root = str(tests)
config.test_exec_root = str(build / "surefoot-test")
config.environment["PATH"] = os.pathsep.join([str(build / "bin"), os.environ["PATH"]])
config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
config.environment["HOME"] = os.environ.get("HOME", "/")

python = shlex.quote(sys.executable)
if lit_config.params.get("release"):
    config.available_features.add("release")

config.substitutions += [
    ("%differ", f"{python} {shlex.quote(str(tests / 'tools/differ.py'))}"),
    ("%upstream", shlex.quote(str(build.parent / "llvm-project/llvm/test"))),
    ("%python", python),
    ("%root", shlex.quote(str(tests.parent))),
    ("%matrix", f"{python} {shlex.quote(str(tests / 'tools/matrix.py'))} --llc llc"),
    (
        "%run-case",
        f"{python} {shlex.quote(str(tests / 'tools/run_case.py'))} --llc llc",
    ),
]

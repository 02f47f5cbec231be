"""What the commands that run llc have in common."""

import argparse
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
STOCK = Path("/usr/lib/llvm-22/bin")
TARGETS = {
    "AArch64": ["-mtriple=aarch64-linux-gnu"],
    "AMDGPU": ["-mtriple=amdgcn-amd-amdhsa", "-mcpu=gfx900"],
    "MVE": ["-mtriple=thumbv8.1m.main-none-eabihf", "-mcpu=cortex-m55"],
}


def add_llc_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--llc", help="default: build/bin/llc, brought up to date")


def find_llc(chosen: str | None) -> str:
    if chosen:
        return chosen
    if subprocess.call([ROOT / "utils" / "build", "llc-release"], stdout=sys.stderr):
        sys.exit("error: the build failed")
    return str(ROOT / "build" / "bin" / "llc")

#!/usr/bin/env python3
"""Run each AArch64 function of a file as GlobalISel and as SelectionDAG compile it.

The callers always come from stock SelectionDAG, so the calling convention is
checked too. A pointer argument points into a buffer, which is compared as well.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from matrixlib.toolchain import STOCK

TRIPLE = "aarch64-linux-gnu"
TYPE = r"<\d+ x \w+>|i\d+|half|bfloat|float|double|fp128|ptr|void"
DEFINITION = re.compile(rf"(?m)^define ({TYPE}) @(\w+)\((.*)\)")
SLOT = 128


def write_argument(index, kind):
    """Floats are eighths of small integers, as NaNs may differ in their bits."""
    place = f"%p{index} = getelementptr i8, ptr %in, i64 {index * SLOT}\n"
    if kind == "ptr":
        return f"%a{index} = getelementptr i8, ptr %memory, i64 {index * 4 * SLOT}\n"
    lane = re.search(r"half|bfloat|float|double|fp128", kind)
    if not lane:
        return f"{place}%a{index} = load {kind}, ptr %p{index}\n"
    integers = kind.replace(lane[0], "i16")
    eight = f"bitcast (i128 {0x4002 << 112} to fp128)" if lane[0] == "fp128" else "8.0"
    divisor = f"splat ({lane[0]} {eight})" if "<" in kind else eight
    return (
        f"{place}%i{index} = load {integers}, ptr %p{index}\n"
        f"%f{index} = sitofp {integers} %i{index} to {kind}\n"
        f"%a{index} = fdiv {kind} %f{index}, {divisor}\n"
    )


def write_caller(result, name, parameters):
    kinds = [re.match(TYPE, text.strip())[0] for text in parameters.split(",") if text]
    arguments = ", ".join(f"{kind} %a{index}" for index, kind in enumerate(kinds))
    call = f"call {result} @{name}({arguments})\n"
    if result != "void":
        call = f"%r = {call}store {result} %r, ptr %out\n"
    return (
        f"declare {result} @{name}({', '.join(kinds)})\n"
        f"define void @call_{name}(ptr %in, ptr %out, ptr %memory) {{\n"
        + "".join(write_argument(*pair) for pair in enumerate(kinds))
        + f"{call}ret void\n}}\n"
        f'@name_{name} = constant [{len(name) + 1} x i8] c"{name}\\00"\n'
    )


def write_callers(functions):
    rows = [f"ptr @name_{name}, ptr @call_{name}, " for _, name, _ in functions]
    table = f"[{2 * len(rows) + 1} x ptr] [{''.join(rows)}ptr null]"
    callers = "".join(write_caller(*function) for function in functions)
    return f"{callers}@subjects = constant {table}\n"


def run(*command):
    return subprocess.run(
        command, check=True, stdout=subprocess.PIPE, text=True, timeout=120
    ).stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    args, flags = parser.parse_known_args()
    functions = DEFINITION.findall(args.file.read_text())
    flags = [f"-mtriple={TRIPLE}", "-filetype=obj", *flags]
    stock = [f"{STOCK}/llc", "-global-isel=0", *flags]
    ours = ["llc", "-global-isel", "-global-isel-abort=1", "-verify-machineinstrs"]
    link = [f"{STOCK}/clang", f"--target={TRIPLE}", "-O2", "-static", "-fuse-ld=lld"]

    with tempfile.TemporaryDirectory() as folder:
        callers, subject, program = (f"{folder}/{name}" for name in ("c", "s", "p"))
        Path(callers).write_text(write_callers(functions))
        run(*stock, callers, "-o", f"{callers}.o")
        outputs = []
        for llc in stock, ours + flags:
            run(*llc, args.file, "-o", f"{subject}.o")
            driver = Path(__file__).with_name("differ_driver.c")
            run(*link, driver, f"{callers}.o", f"{subject}.o", "-lm", "-o", program)
            outputs.append(run("qemu-aarch64", program).splitlines())

    differing = [a.split()[0] for a, b in zip(*outputs, strict=True) if a != b]
    print(f"{len(functions)} functions, of which these differ: {differing}")
    return 0 if functions and not differing else 1


if __name__ == "__main__":
    sys.exit(main())

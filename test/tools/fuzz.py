#!/usr/bin/env python3
"""Put random operations on random types through GlobalISel.

Each function is executed by llvm-gmir-run after every pass up to register bank
selection, and is then compiled to assembly with no fallback allowed.
"""

import argparse
import collections
import random
import re
import sys
import tempfile
from pathlib import Path

from matrixlib.toolchain import TIMED_OUT, run
from random_ir import make_function

BATCH = 40
PASSES = {
    "aarch64": (
        "aarch64-prelegalizer-combiner,legalizer,"
        "aarch64-postlegalizer-combiner,aarch64-postlegalizer-lowering"
    ),
    "amdgcn": "amdgpu-prelegalizer-combiner,legalizer,amdgpu-postlegalizer-combiner",
}
MACHINES = {
    "aarch64": ("aarch64", "-mattr=+neon"),
    "aarch64-fp16": ("aarch64", "-mattr=+fullfp16,+bf16"),
    "tahiti": ("amdgcn", "-mcpu=tahiti"),
    "gfx900": ("amdgcn", "-mcpu=gfx900"),
    "gfx1250": ("amdgcn", "-mcpu=gfx1250"),
}
# Library calls and hardware division steps are beyond the interpreter. Such a
# function is still compiled, and is counted apart.
NOT_EXECUTABLE = re.compile(
    r"cannot execute '.*(ADJCALLSTACK|TCRETURN|s128.*G_FSQRT|S_[SG]ETREG"
    r"|amdgcn\.(div\.|rsq|sqrt|fract))|no input gives a defined result"
)


def summarize(done):
    if done.returncode == TIMED_OUT:
        return "timed out"
    errors = done.stderr
    found = re.search(r"Bad machine code.*|LLVM ERROR.*|Assertion.*|UNREACH.*", errors)
    place = re.findall(r"pass '(.*)' on", errors)
    return found[0] if found else f"crash in {place}"


def check(functions, machine, level, folder, seconds):
    """Yield the name of each function that is not plainly fine, and the reason."""
    arch, feature = MACHINES[machine]
    file = folder / "batch.ll"
    file.write_text("".join(functions.values()))
    target = [f"-mtriple={arch}", feature, file]
    passes = PASSES[arch] if level else "legalizer"

    done = run(["llvm-gmir-run", *target, f"-run-pass={passes}", "-inputs=12"], seconds)
    status, errors = done.returncode, done.stderr
    problems = dict(re.findall(r"(?m)^error: (f\d+): (.*)", errors))
    crashed = status not in (0, 1) or (status and not problems)
    if not crashed:
        llc = ["llc", *target, f"-O{level}", "-global-isel", "-global-isel-abort=1"]
        done = run([*llc, "-verify-machineinstrs", "-o", "-"], seconds)
        crashed, errors = done.returncode, done.stderr
    if not crashed:
        yield from problems.items()
    elif len(functions) == 1:
        yield next(iter(functions)), summarize(done)
    else:
        names = list(functions)
        blamed = re.search(r"on function '@(\w+)'", errors)
        at = names.index(blamed[1]) if blamed else len(names) // 2
        for part in filter(None, (names[:at], names[at : at + 1], names[at + 1 :])):
            subset = {name: functions[name] for name in part}
            yield from check(subset, machine, level, folder, seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("machine", choices=MACHINES)
    parser.add_argument("--seed", type=int, default=0, help="the first function's")
    parser.add_argument("--count", type=int, default=400, help="how many functions")
    parser.add_argument("--timeout", type=float, default=120, help="seconds per batch")
    parser.add_argument("--print", action="store_true", help="only print their IR")
    args = parser.parse_args()

    is_gpu = MACHINES[args.machine][0] == "amdgcn"
    seeds = range(args.seed, args.seed + args.count)
    tally = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        for start in range(0, len(seeds), BATCH):
            functions = {
                f"f{seed}": make_function(f"f{seed}", random.Random(seed), is_gpu)
                for seed in seeds[start : start + BATCH]
            }
            if args.print:
                print(*functions.values())
                continue
            level = 0 if start // BATCH % 3 == 2 else 2
            found = check(functions, args.machine, level, Path(folder), args.timeout)
            for name, problem in found:
                if NOT_EXECUTABLE.search(problem):
                    tally["only compiled"] += 1
                    continue
                tally["failed"] += 1
                operation = functions[name].splitlines()[0]
                print(f"{name} -O{level} {operation}: {problem[:220]}", flush=True)
    if not args.print:
        print(f"{args.count} functions, {dict(tally)}")
    return 1 if tally["failed"] or tally["only compiled"] > args.count / 3 else 0


if __name__ == "__main__":
    sys.exit(main())

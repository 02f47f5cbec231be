"""Compile cells with the llc under test, and run them under QEMU."""
import dataclasses
import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from .cell import Cell, Trial
from .values import FILL, Source

STOCK = "/usr/lib/llvm-22/bin"
GUARD = 16  # Bytes after the result that must stay untouched.
TIMED_OUT = 1000
Verdict = tuple[Cell, str, str]  # The outcome, and a detail.


@dataclasses.dataclass(frozen=True)
class Target:
    triple: str
    cpu: str
    pointer: str = "ptr"
    index: str = "i64"
    link: str = ""
    emulator: str = ""


TARGETS = {
    "aarch64": Target(
        "aarch64-linux-gnu", "generic", link="-static -lm", emulator="qemu-aarch64"
    ),
    "mve": Target(
        "thumbv8.1m.main-none-eabihf",
        "cortex-m55",
        index="i32",
        link=(
            "-nostdlib"
            " -Wl,--nmagic,--image-base=0,--section-start=.vectors=0,-Ttext=0x60000000"
            " -lm -lc -lgcc -L/usr/lib/arm-none-eabi/newlib/thumb/v8-m.main+dp/hard"
            " -L/usr/lib/gcc/arm-none-eabi/12.2.1/thumb/v8-m.main+dp/hard"
        ),
        emulator=(
            "qemu-system-arm -M mps3-an547 -cpu cortex-m55 -nographic -semihosting -nic"
            " none -kernel"
        ),
    ),
    "amdgpu": Target("amdgcn-amd-amdhsa", "gfx900", pointer="ptr addrspace(1)"),
}


def run(
    command: list[str], seconds: float, text: str = ""
) -> subprocess.CompletedProcess[str]:
    """On a timeout, SIGABRT makes llc name the function it is in."""
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command,
        stdin=pipe,
        stdout=pipe,
        stderr=pipe,
        text=True,
        errors="replace",
        process_group=0,
    ) as child:
        try:
            output, errors = child.communicate(text, seconds)
            return subprocess.CompletedProcess(
                command, child.returncode, output, errors
            )
        except subprocess.TimeoutExpired:
            os.killpg(child.pid, signal.SIGABRT)
            time.sleep(0.2)
        finally:
            if child.returncode is None:
                os.killpg(child.pid, signal.SIGKILL)
        return subprocess.CompletedProcess(command, TIMED_OUT, *child.communicate())


def build(
    target: Target,
    llc: list[str],
    cells: list[Cell],
    seconds: float,
    objects: list[str],
) -> Iterator[Verdict]:
    """Adds to `objects`, in the current folder. A module that fails is split until the
    cell to blame fails alone.
    """
    module = (
        "".join(cell.function() for cell in cells)
        .replace("PTR", target.pointer)
        .replace("INDEX", target.index)
    )
    module = re.sub(
        r"[sz]ext (<\d+ x i32>) (%\w+) to \1", r"bitcast \1 \2 to \1", module
    )
    machine, name = [f"-mcpu={target.cpu}", "-o"], f"{cells[0].name}.o"
    done = run(
        [*llc, f"-mtriple={target.triple}", "-function-sections", *machine, "-"],
        seconds if len(cells) == 1 else 2,
        module,
    )
    fallbacks = re.findall(r"used fallback path for (\S+)", done.stderr)
    yield from ((cell, "fallback", "") for cell in cells if cell.name in fallbacks)
    rest = [cell for cell in cells if cell.name not in fallbacks]
    if not done.returncode and any(
        f"\n{cell.name}:" not in done.stdout for cell in rest
    ):
        done.returncode, done.stderr = (
            1,
            "error: the function is missing from the assembly",
        )
    if not done.returncode and target.emulator:
        done = run(
            [
                f"{STOCK}/llvm-mc",
                f"-triple={target.triple}",
                "-filetype=obj",
                *machine,
                name,
            ],
            60,
            done.stdout,
        )
    if not done.returncode:
        objects.append(name)
        yield from ((cell, "ok", "") for cell in rest)
    elif len(cells) == len(rest) == 1:
        reason = re.search(
            (
                r"Bad machine code: .*|(LLVM ERROR|error): .*|Assertion .*|(?<=pass"
                r" )'.*'(?= on function)"
            ),
            done.stderr,
        )
        yield cells[0], "hang" if done.returncode == TIMED_OUT else "crash", (
            reason[0] if reason else ""
        )
    else:
        at = next(
            (at for at, cell in enumerate(rest) if f"'@{cell.name}'" in done.stderr),
            len(rest) // 2,
        )
        for part in filter(None, (rest[:at], rest[at : at + 1], rest[at + 1 :])):
            yield from build(target, llc, part, seconds, objects)


def trials(target: Target, cell: Cell, seed: int) -> list[Trial]:
    source, lanes = Source(f"{seed} {cell.name}"), max(
        kind.lanes for kind in cell.operands[:2]
    )
    source.flushes = target.triple.startswith("thumb") and lanes > 0
    return [
        cell.trial(source, number)
        for number in range(lanes + max(24, 192 // (lanes or 1)))
    ]


def call_record(cell: Cell, trial: Trial) -> str:
    """One element of `calls` in runtime.c."""
    inputs, expected = trial
    operands = [
        b"".join(kind.encode(value).to_bytes(kind.size, "little") for value in values)
        for kind, values in zip(cell.operands, inputs)
    ]
    data = "".join(
        f"{index}: .byte {','.join(map(str, operand))}\n"
        for index, operand in enumerate(operands)
    )
    fields = "".join(
        f", {index}b, {len(operands[index])}" if index < len(operands) else ", 0, 0"
        for index in range(5)
    )
    return (
        f".section .rodata\n{data}.data\n.dc.a {cell.name},"
        f" {len(expected) * cell.result.size + GUARD}, {len(operands)}{fields}\n"
    )


def mismatch(cell: Cell, trial: Trial, output: bytes) -> str:
    (inputs, expected), size = trial, cell.result.size
    if len(output) != len(expected) * size + GUARD:
        return "traps or never returns"
    for lane, value in enumerate(expected):
        if not cell.result.matches(value, data := output[lane * size :][:size]):
            shown = (
                [values[lane] for values in inputs]
                if all(len(values) == len(expected) for values in inputs)
                else inputs
            )
            return (
                f"lane {lane} is {cell.result.decode(int.from_bytes(data, 'little'))},"
                f" not {value}, given {shown}"
            )
    return (
        ""
        if output[len(expected) * size :] == FILL * GUARD
        else "writes past its result"
    )


def execute(
    target: Target, cells: list[Cell], objects: list[str], seed: int
) -> Iterator[Verdict]:
    """Starts afresh after a wrong cell, which may have trapped or damaged memory."""
    clang = [f"{STOCK}/clang", f"--target={target.triple}", f"-mcpu={target.cpu}"]
    if not Path("runtime.o").exists():
        subprocess.run(
            [
                *clang,
                "-O1",
                "-ffreestanding",
                "-c",
                Path(__file__).with_name("runtime.c"),
            ],
            check=True,
        )
    plans = [
        (
            cell,
            plan := trials(target, cell, seed),
            "".join(call_record(cell, trial) for trial in plan),
        )
        for cell in cells
    ]
    while plans:
        records = "".join(records for _, _, records in plans)
        Path("calls.s").write_text(
            f".data\n.balign 8\n.globl calls\ncalls:\n{records}.dc.a 0\n"
        )
        done = run(
            [
                *clang,
                "-fuse-ld=lld",
                "-Wl,--gc-sections",
                "runtime.o",
                "calls.s",
                *objects,
                *target.link.split(),
            ],
            60,
        )
        if done.returncode:
            missing = {
                name: symbol
                for symbol, name in re.findall(
                    r"undefined symbol: (\S+)\n.*\n.*:\((.*)\)", done.stderr
                )
            }
            if not (blamed := [cell for cell, _, _ in plans if cell.name in missing]):
                sys.exit(done.stderr)
            yield from (
                (cell, "wrong", f"calls {missing[cell.name]}, which no library has")
                for cell in blamed
            )
            plans = [plan for plan in plans if plan[0] not in blamed]
            continue
        done = run([*target.emulator.split(), "a.out"], 10)
        lines = map(
            bytes.fromhex,
            re.findall(r"(?m)^((?:[0-9a-f]{2})+)\n", done.stdout + done.stderr),
        )
        detail = ""
        while plans and not detail:
            cell, plan, _ = plans.pop(0)
            detail = next(
                filter(
                    None, (mismatch(cell, trial, next(lines, b"")) for trial in plan)
                ),
                "",
            )
            yield cell, "wrong" if detail else "ok", detail

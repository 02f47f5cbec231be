"""Compile a module with both selectors, and pair up its functions."""

import re
import subprocess
from dataclasses import dataclass

TIMEOUT_SECONDS = 600
GLOBAL_ISEL = ["-global-isel=1", "-global-isel-abort=2", "-pass-remarks-missed=^gisel"]


class CompileError(Exception):
    pass


@dataclass
class Function:
    name: str
    # Why GlobalISel fell back, or nothing if it did not.
    fallback: str
    global_isel: list[str]
    selection_dag: list[str]


def count_instructions(listing: list[str]) -> int:
    return sum(not line.endswith(":") for line in listing)


def run_llc(command: list[str], module: str) -> tuple[str, str]:
    try:
        done = subprocess.run(
            [*command, "-o", "-"],
            input=module,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=TIMEOUT_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise CompileError(error) from error
    if done.returncode:
        raise CompileError(done.stderr.strip() or f"llc ended with {done.returncode}")
    return done.stdout, done.stderr


def split_listings(assembly: str) -> dict[str, list[str]]:
    """Return each function's instructions and local labels."""
    bodies = re.findall(r"-- Begin function ([^\n]+)\n(.*?)-- End f", assembly, re.S)
    return {
        name: re.findall(r"(?m)^(\t[a-z].*|\.?LBB\w+:)", body) for name, body in bodies
    }


def list_fallbacks(messages: str) -> dict[str, str]:
    reasons, reason = {}, ""
    pattern = r"remark: .*?:\d+:\d+: (.*)|used fallback path for \x01?(.*)"
    for remark, name in re.findall(pattern, messages):
        if name:
            reasons[name] = reason or "no reason given"
        reason = remark
    return reasons


def compare(command: list[str], module: str = "") -> list[Function]:
    ours, messages = run_llc(command + GLOBAL_ISEL, module)
    reference = split_listings(run_llc(command + ["-global-isel=0"], module)[0])
    fallbacks = list_fallbacks(messages)
    return [
        Function(name, fallbacks.get(name, ""), listing, reference.get(name, []))
        for name, listing in split_listings(ours).items()
    ]

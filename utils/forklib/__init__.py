"""The parts of utils/fork, and the helpers that they share."""

import os
import subprocess
from pathlib import Path
from typing import Any

# The upstream folders that the repository mirrors.
MIRRORED = ("llvm", "clang")


class ForkError(Exception):
    """A failure that the user can correct."""


def run(*command: str | Path, accept: tuple[int, ...] = (0,), **options: Any) -> bytes:
    """Return a command's output, or raise ForkError with its messages."""
    result = subprocess.run(command, capture_output=True, **options)
    if result.returncode not in accept:
        messages = (result.stderr or result.stdout).decode(errors="replace")
        raise ForkError(f"{command[0]} failed: {messages.strip()}")
    return bytes(result.stdout)


def split_records(output: bytes) -> list[str]:
    """Split the output of a git command that was given -z."""
    return os.fsdecode(output).split("\0")[:-1]


def read_file(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def write_file(path: Path, content: bytes | None) -> None:
    """Replace a file in one step, or remove it if `content` is None."""
    if content is None:
        path.unlink(missing_ok=True)
    elif content != read_file(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(path.name + "~")
        partial.write_bytes(content)
        if path.exists():
            partial.chmod(path.stat().st_mode)
        partial.replace(path)

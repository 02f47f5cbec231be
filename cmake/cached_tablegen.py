#!/usr/bin/env python3
"""Run TableGen, or reuse its output for inputs with the same content.

The AMDGPU description takes minutes to process, so a new checkout, a branch
switch or an undone edit should not pay for it again.
"""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

INCLUDE = re.compile(rb'^\s*include\s+"([^"]+)"', re.MULTILINE)


def read_inputs(root: Path, include_dirs: list[Path]) -> dict[Path, bytes]:
    """Return the content of `root` and of every file that it can include."""
    inputs: dict[Path, bytes] = {}
    pending = [root]
    while pending:
        path = pending.pop()
        if path in inputs:
            continue
        inputs[path] = path.read_bytes()
        for name in INCLUDE.findall(inputs[path]):
            candidates = (folder / name.decode() for folder in include_dirs)
            pending += [found for found in candidates if found.exists()][:1]
    return inputs


def cache_entry(tool: Path, flags: list[str], inputs: dict[Path, bytes]) -> Path:
    digest = hashlib.sha256(repr(flags).encode())
    for content in (tool.read_bytes(), *inputs.values()):
        digest.update(hashlib.sha256(content).digest())
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return home / "surefoot" / "tablegen" / digest.hexdigest()


def escape_for_depfile(path: Path) -> str:
    return re.sub(r"([ #])", r"\\\1", str(path)).replace("$", "$$")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, required=True)
    parser.add_argument("--input", type=Path, required=True)
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--include", type=Path, nargs="+", required=True)
    parser.add_argument("flags", nargs="*")
    args = parser.parse_args()

    inputs = read_inputs(args.input, args.include)
    entry = cache_entry(args.tool, [args.output.name, *args.flags], inputs)
    if not entry.exists():
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=entry.parent) as scratch:
            # Some back ends write further files beside the one that is named.
            result = Path(scratch, "entry", args.output.name)
            result.parent.mkdir()
            includes = [f"-I{folder}" for folder in args.include]
            command = [args.tool, *args.flags, *includes, args.input, "-o", result]
            if status := subprocess.call(command):
                return status
            # Another build may have got there first.
            if not entry.exists():
                result.parent.replace(entry)

    # An unchanged output keeps its time stamp, so its users are not rebuilt.
    for cached in entry.iterdir():
        output, content = args.output.with_name(cached.name), cached.read_bytes()
        if not output.exists() or output.read_bytes() != content:
            output.write_bytes(content)
    dependencies = " ".join(map(escape_for_depfile, inputs))
    Path(f"{args.output}.d").write_text(
        f"{escape_for_depfile(args.output)}: {dependencies}\n"
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())

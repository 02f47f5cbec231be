#!/usr/bin/env python3
"""Find the packaged objects that were compiled from a file we have changed.

Linking one of them beside our code would corrupt memory without a word, so the
build compiles them anew and drops them from its copy of their library.
"""

import argparse
import json
import os
import re
import sys
from collections import defaultdict
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "utils"))
from forklib import read_file  # noqa: E402
from forklib.upstream import Upstream  # noqa: E402

INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*["<]([^">]+)', re.MULTILINE)
LIBRARY = re.compile(r"add_(?:llvm_component|clang|lld)_library\(\s*(\w+)")
SOURCE_SUFFIXES = (".c", ".cpp", ".def", ".h", ".inc")
INCLUDE_ROOTS = ("llvm/include", "clang/include", "lld/include")

# Nothing in the package is compiled from these.
UNPACKAGED = re.compile(
    r"llvm/(docs|test|tools|unittests|utils)/|clang/(docs|test|tools)/"
    r"|llvm/lib/(CodeGen/GlobalISel|Target/\w+)/|llvm/include/llvm/Target/.*\.td$"
)
# TargetParser's packaged headers are generated from these.
TARGET_PARSER_INPUT = re.compile(
    r"llvm/lib/Target/\w+/\w+(Architectures|Features|Processors|FMV)\.td$"
)


class UnsupportedChange(Exception):
    pass


def list_includers(tree: Path) -> dict[str, list[str]]:
    """Map each file to those that include it, under any preprocessor condition."""
    includers = defaultdict(list)
    for top in ("llvm/include", "llvm/lib", "clang/include", "clang/lib", "lld"):
        for folder, _, names in os.walk(tree / top):
            folder = os.path.relpath(folder, tree)
            for name in (f"{folder}/{name}" for name in names):
                if not name.endswith(SOURCE_SUFFIXES) or UNPACKAGED.match(name):
                    continue
                for included in INCLUDE.findall((tree / name).read_bytes()):
                    for base in (folder, os.path.dirname(folder), *INCLUDE_ROOTS):
                        path = os.path.normpath(f"{base}/{included.decode()}")
                        includers[path].append(name)
    return includers


def find_library(tree: Path, unit: str) -> str | None:
    for folder in Path(unit).parents:
        lists = tree / folder / "CMakeLists.txt"
        if lists.exists() and (library := LIBRARY.search(lists.read_text())):
            return library[1]
    return None


def find_stale_units(
    tree: Path, changes: list[str], libraries: list[str]
) -> list[tuple[str, str]]:
    """Return each library and unit of it that a changed file reaches."""
    for name in changes:
        # clang's public headers are the package's, with Debian's patches.
        if not (
            name.startswith(("llvm/", "clang/lib/")) and name.endswith(SOURCE_SUFFIXES)
        ):
            raise UnsupportedChange(f"{name} is an input of the package's own build")
    includers = list_includers(tree)
    reached, pending = set(changes), list(changes)
    while pending:
        new = set(includers[pending.pop()]) - reached
        reached |= new
        pending += new

    stale = []
    for unit in sorted(name for name in reached if name.endswith((".c", ".cpp"))):
        if (library := find_library(tree, unit)) and library in libraries:
            if unit in includers["llvm/include/llvm/Config/config.h"]:
                raise UnsupportedChange(f"{unit} needs the package's private config.h")
            stale.append((library, unit))
    return stale


def list_packaged_changes(upstream: Upstream) -> list[str]:
    # Debian changes what some units do, and ours have to agree with upstream.
    changes = upstream.list_changes() | set(upstream.pin["patched_by_debian"])
    return sorted(
        name
        for name in changes
        if TARGET_PARSER_INPUT.match(name) or not UNPACKAGED.match(name)
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, help="the repository")
    parser.add_argument("record", type=Path, help="where to keep the changed files")
    parser.add_argument("--libraries", nargs="+", help="print their stale units")
    args = parser.parse_args()

    upstream = Upstream(args.root)
    changes = list_packaged_changes(upstream)
    record = json.dumps(changes, indent=0)
    if not args.libraries:
        if read_file(args.record) == record.encode():
            return 0
        # CMake has to run again, and Ninja only does that before it starts.
        args.record.touch()
        print("error: the set of changed files is new; build again", file=sys.stderr)
        return 1

    try:
        stale = find_stale_units(upstream.tree, changes, args.libraries)
    except UnsupportedChange as error:
        print(f"{error}. Use a full build: see docs/building.md.", file=sys.stderr)
        return 1
    args.record.write_text(record)
    print(";".join(f"{library}={unit}" for library, unit in stale), end="")
    return 0


if __name__ == "__main__":
    sys.exit(main())

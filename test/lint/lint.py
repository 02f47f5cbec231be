"""Run a linter on our own files, and on none of upstream's."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TREE = ROOT / "build" / "llvm-project"
PYTHON_SOURCE = ["utils", "cmake"] + [
    f"utils/{name}"
    for name in ("benchmark", "check-programs", "fork", "regenerate", "report", "train")
]


def list_ours(*suffixes):
    """Return our files where they are compiled, in the patched tree."""
    return sorted(
        TREE / path.relative_to(ROOT)
        for folder in ("llvm", "clang")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in suffixes
    )


def write_database(folder):
    """Keep one command per file, or clang-tidy would check each twice."""
    commands = json.loads((ROOT / "build" / "compile_commands.json").read_text())
    # The profile exists only once build/bin has been built.
    commands = [entry for entry in commands if "-fprofile-use" not in entry["command"]]
    commands.sort(key=lambda entry: "-DNDEBUG" not in entry["command"])
    by_file = {entry["file"]: entry for entry in commands}
    Path(folder, "compile_commands.json").write_text(json.dumps([*by_file.values()]))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "linter", choices=["clang-format", "clang-tidy", "flake8", "mypy"]
    )
    parser.add_argument(
        "--part", type=int, nargs=2, default=(0, 1), metavar=("I", "OF")
    )
    args = parser.parse_args()

    if args.linter == "clang-format":
        others = [
            path
            for folder in ("cmake", "test")
            for path in (ROOT / folder).rglob("*")
            if path.suffix in (".c", ".cpp")
        ]
        command = ["clang-format-22", "--dry-run", "--Werror"]
        # lit's directives must stay on their lines.
        command += ["--style={BasedOnStyle: LLVM, CommentPragmas: '^ [A-Z-]+: '}"]
        command += list_ours(".cpp", ".h") + others
    elif args.linter == "clang-tidy":
        headers = "|".join(
            f"{path.parent.name}/{path.name}$" for path in list_ours(".h")
        )
        database = tempfile.TemporaryDirectory()
        write_database(database.name)
        command = ["clang-tidy-22", "--quiet", "-p", database.name]
        command += ["--warnings-as-errors=*", f"--header-filter={headers}"]
        command += list_ours(".cpp")[args.part[0] :: args.part[1]]
    elif args.linter == "flake8":
        command = ["flake8", "test", "llvm", *PYTHON_SOURCE]
    else:
        command = [
            "mypy",
            "--strict",
            "--cache-dir=build/mypy",
            "--scripts-are-modules",
            *PYTHON_SOURCE,
        ]
    return subprocess.call(command, cwd=ROOT)


if __name__ == "__main__":
    sys.exit(main())

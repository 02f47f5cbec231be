"""The patched tree, and the private git database of its pristine content."""

import fcntl
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from . import ForkError, read_file, run, split_records, write_file
from .download import fetch_archive

# What editors and tools leave behind, on either side.
LITTER = ("__pycache__", ".cache", "*~", "*.orig", "*.rej", ".*.sw?", ".#*", "#*#")


class Upstream:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.tree = root / "build" / "llvm-project"
        self.state = root / "build" / "fork"
        self.pin = json.loads((root / "cmake" / "upstream.json").read_bytes())

    @classmethod
    @contextmanager
    def open(cls, root: Path) -> Iterator["Upstream"]:
        """Lock the tree, and unpack it if there is none."""
        upstream = cls(root)
        upstream.state.parent.mkdir(exist_ok=True)
        with (upstream.state.parent / "fork.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not upstream.tree.exists():
                upstream.unpack()
            elif read_file(upstream.state / "sha256") != upstream.checksum():
                raise ForkError(
                    f"{upstream.tree} was not unpacked from the pinned archive; "
                    "move it away and run again"
                )
            yield upstream

    def checksum(self) -> bytes:
        return str(self.pin["sha256"]).encode()

    def git(self, *arguments: str | Path, **options: Any) -> bytes:
        # Neither the user's settings nor a calling git hook may reach in here.
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("GIT_")
        } | {
            "GIT_CONFIG_GLOBAL": os.devnull,
            "GIT_CONFIG_SYSTEM": os.devnull,
            "GIT_DIR": str(self.state / "upstream.git"),
            "GIT_WORK_TREE": ".",
            "GIT_LITERAL_PATHSPECS": "1",
            "GIT_COMMITTER_NAME": "Surefoot",
            "GIT_COMMITTER_EMAIL": "",
            "GIT_AUTHOR_NAME": "Surefoot",
            "GIT_AUTHOR_EMAIL": "",
        }
        environment |= options.pop("env", {})
        options.setdefault("cwd", self.tree)
        return run("git", *arguments, env=environment, **options)

    def unpack(self) -> None:
        archive = fetch_archive(self.pin)
        print(f"Unpacking {archive.name} into {self.tree}", flush=True)
        if self.state.exists():
            shutil.rmtree(self.state)
        # The tree gets its name last, so an interrupted run leaves none.
        partial = self.state / "partial"
        partial.mkdir(parents=True)
        members = [f"*/{name}" for name in self.pin["unpack"]]
        options = ["--touch", "--no-same-owner", "--strip-components=1"]
        patterns = ["--wildcards", "--no-wildcards-match-slash"]
        run("tar", "-xf", archive, "-C", partial, *options, *patterns, *members)

        self.git("init", cwd=partial)
        self.git("config", "--unset", "core.worktree", cwd=partial)
        self.git("config", "gc.auto", "0", cwd=partial)
        info = self.state / "upstream.git" / "info"
        write_file(info / "attributes", b"* -text -eol -ident -filter\n")
        # Treating every file as big streams them all into one pack.
        settings = ["-c", "core.bigFileThreshold=1", "-c", "core.compression=1"]
        self.git(*settings, "add", "--force", "--all", cwd=partial)
        self.git("commit", "--quiet", "--message", self.pin["version"], cwd=partial)
        write_file(self.state / "sha256", self.checksum())
        partial.replace(self.tree)

    def read_pristine(self, name: str) -> bytes | None:
        """Return upstream's version of a file, if it has one."""
        reply = self.git("cat-file", "--batch", input=os.fsencode(f"HEAD:{name}\n"))
        header, _, content = reply.partition(b"\n")
        return None if header.endswith(b" missing") else content[:-1]

    def list_changes(self) -> set[str]:
        """Return the files in which the tree differs from upstream."""
        self.git("update-index", "-q", "--refresh")
        excludes = [f"--exclude={pattern}" for pattern in LITTER]
        changed = self.git("diff-files", "-z", "--name-only")
        added = self.git("ls-files", "-z", "--others", *excludes)
        return set(split_records(changed + added))

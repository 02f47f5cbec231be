"""Replay the repository's commits on upstream, and write them as patches."""

import os
import tempfile
from pathlib import Path

from . import MIRRORED, ForkError, run, split_records
from .stored import SUFFIXES, decode, tree_name
from .upstream import Upstream


class Replay:
    """A line of commits on top of pristine upstream."""

    def __init__(self, upstream: Upstream, index: Path) -> None:
        self.upstream = upstream
        self.environment = {"GIT_INDEX_FILE": str(index)}
        self.head = self.git("rev-parse", "HEAD")
        self.stored: dict[str, str] = {}
        self.git("read-tree", "HEAD")

    def git(self, *arguments: str, input: bytes = b"") -> str:
        output = self.upstream.git(*arguments, input=input, env=self.environment)
        return output.decode().strip()

    def stage(self, revision: str) -> None:
        """Give the index the content that the repository had at `revision`."""
        root = self.upstream.root
        listing = ["ls-tree", "-rz", "--format=%(objectname) %(path)", revision]
        records = split_records(run("git", *listing, *MIRRORED, cwd=root))
        stored = {path: blob for blob, path in (r.split(" ", 1) for r in records)}
        changed = {tree_name(path) for path, _ in stored.items() ^ self.stored.items()}
        self.stored = stored

        entries = ""
        for name in changed:
            forms = {
                suffix: run("git", "cat-file", "blob", stored[name + suffix], cwd=root)
                for suffix in SUFFIXES
                if name + suffix in stored
            }
            content = decode(name, forms, self.upstream.read_pristine(name))
            mode = self.git("ls-tree", "--format=%(objectmode)", "HEAD", name)
            blob = self.git("hash-object", "-w", "--stdin", input=content or b"")
            entries += f"{0 if content is None else mode or 100644} {blob}\t{name}\0"
        self.git("update-index", "-z", "--index-info", input=os.fsencode(entries))

    def commit(self, revision: str, message: bytes) -> None:
        """Record the state at `revision`, unless it changes nothing upstream."""
        self.stage(revision)
        tree = self.git("write-tree")
        if tree == self.git("rev-parse", self.head + "^{tree}"):
            return
        author = describe(self.upstream, revision, "%an%n%ae%n%aI").decode()
        fields = ("GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_AUTHOR_DATE")
        self.environment.update(zip(fields, author.splitlines()))
        self.head = self.git("commit-tree", tree, "-p", self.head, input=message)


def describe(upstream: Upstream, revision: str, format: str) -> bytes:
    return run("git", "log", "-1", f"--format={format}", revision, cwd=upstream.root)


def write_cover_letter(upstream: Upstream, series: str, path: Path) -> None:
    """Summarize the series. `git am` would reject this, so it is no .patch."""
    subjects = upstream.git("log", "--reverse", "--format=  %s", series).decode()
    changes = upstream.git("diff", "--stat=79", series).decode()
    path.write_text(
        f"Subject: [PATCH 0/{len(subjects.splitlines())}] GlobalISel for AArch64, "
        "AMDGPU and Arm MVE\n\n"
        f"These patches apply in order to LLVM {upstream.pin['version']}, "
        f"with `git am -k *.patch`.\n\n{subjects}\n{changes}"
    )
    print(path)


def export(upstream: Upstream, revisions: str, output: Path, squash: bool) -> None:
    if output.exists() and any(output.iterdir()):
        raise ForkError(f"{output} is not empty; remove it or choose another with -o")
    query = ["rev-list", "--reverse", "--first-parent", "--end-of-options", revisions]
    listing = run("git", *query, "--", *MIRRORED, cwd=upstream.root)
    commits = listing.decode().split()
    if not commits:
        raise ForkError(f"no commit in {revisions} changes upstream's folders")

    with tempfile.TemporaryDirectory() as scratch:
        replay = Replay(upstream, Path(scratch, "index"))
        for parent in describe(upstream, commits[0], "%P").decode().split()[:1]:
            replay.commit(parent, b"Base")
        base = replay.head
        messages = [describe(upstream, commit, "%B") for commit in commits]
        if squash:
            replay.commit(commits[-1], b"".join(messages))
        else:
            for commit, message in zip(commits, messages):
                replay.commit(commit, message)

    # Without --keep-subject and `git am -k`, tags such as [AArch64] are lost.
    options = ["--keep-subject", "--zero-commit", "--no-signature", "-o", str(output)]
    series = f"{base}..{replay.head}"
    print(upstream.git("format-patch", *options, series).decode(), end="")
    if not squash:
        write_cover_letter(upstream, series, output / "0000-cover-letter.txt")

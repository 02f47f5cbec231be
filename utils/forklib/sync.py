"""Carry edits between the repository and the patched tree.

A record of both sides as they were last in step tells which one has changed.
"""

import hashlib
import json
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from . import MIRRORED, ForkError, read_file, run, write_file
from .stored import SUFFIXES, Stored, decode, encode, tree_name
from .upstream import LITTER, Upstream

# Hashes of the stored form and of the tree's content.
Record = list[str]


def fingerprint(stored: Stored, content: bytes | None) -> Record:
    stored_hash = hashlib.sha1()
    for suffix, data in stored.items():
        stored_hash.update(f"{suffix}\0".encode() + data)
    if content is None:
        return [stored_hash.hexdigest(), ""]
    # This is git's name for the content, which a later merge looks up.
    blob = hashlib.sha1(b"blob %d\0" % len(content) + content)
    return [stored_hash.hexdigest(), blob.hexdigest()]


@dataclass
class Update:
    """The state to which both sides of one file are brought."""

    name: str
    stored: Stored
    content: bytes | None
    overruled: bytes | None = None


def list_repository(root: Path) -> set[str]:
    return {
        tree_name(str(path.relative_to(root)))
        for folder in MIRRORED
        for path in (root / folder).rglob("*")
        if path.is_file() and not any(map(path.match, (*LITTER, "*.pyc")))
    }


def list_forms(upstream: Upstream, name: str) -> dict[str, Path]:
    """Return the paths at which the repository may store `name`, by suffix."""
    if name.partition("/")[0] not in MIRRORED:
        return {}
    return {suffix: upstream.root / (name + suffix) for suffix in SUFFIXES}


def merge(ours: bytes | None, base: bytes | None, theirs: bytes | None) -> bytes | None:
    """Return both sets of edits together, or None if they overlap."""
    if ours is None or theirs is None:
        return None
    with tempfile.TemporaryDirectory() as scratch:
        files = [Path(scratch, name) for name in ("ours", "base", "theirs")]
        for file, content in zip(files, (ours, base or b"", theirs)):
            file.write_bytes(content)
        try:
            return run("git", "merge-file", "--stdout", *files)
        except ForkError:
            return None


def plan(
    upstream: Upstream, name: str, record: Record | None, prefer: str | None
) -> Update | None:
    """Decide what becomes of one file, without changing it."""
    stored = {
        suffix: path.read_bytes()
        for suffix, path in list_forms(upstream, name).items()
        if path.is_file()
    }
    in_tree = read_file(upstream.tree / name)
    if fingerprint(stored, in_tree) == record:
        return None

    pristine = upstream.read_pristine(name)
    in_repository = decode(name, stored, pristine)
    base = upstream.git("cat-file", "blob", record[1]) if record else pristine
    if in_tree in (base, in_repository):
        return Update(name, stored, in_repository)
    deleted = in_tree is None and pristine is not None
    if deleted or not list_forms(upstream, name):
        if prefer == "repository":
            return Update(name, stored, in_repository, in_tree)
        raise ForkError(
            f"{name} was {'deleted' if deleted else 'edited'} in the tree, which "
            "the repository cannot store; `utils/fork sync --prefer repository` "
            "saves any edit and undoes it"
        )
    if in_repository == base:
        return Update(name, encode(name, in_tree, pristine), in_tree)
    if (merged := merge(in_tree, base, in_repository)) is not None:
        return Update(name, encode(name, merged, pristine), merged)
    if prefer == "repository":
        return Update(name, stored, in_repository, in_tree)
    if prefer == "tree":
        return Update(name, encode(name, in_tree, pristine), in_tree, in_repository)
    raise ForkError(
        f"{name} has conflicting edits in the repository and in the tree; make "
        "them agree, or run `utils/fork sync --prefer repository` or `--prefer tree`"
    )


def apply(upstream: Upstream, update: Update) -> None:
    if update.overruled is not None:
        saved = upstream.root / "build" / "saved" / str(time.time_ns()) / update.name
        write_file(saved, update.overruled)
        print(f"Saved the overruled version as {saved}")
    write_file(upstream.tree / update.name, update.content)
    for suffix, path in list_forms(upstream, update.name).items():
        write_file(path, update.stored.get(suffix))
    if update.stored:
        upstream.git("hash-object", "-w", "--stdin", input=update.content)


def sync(upstream: Upstream, prefer: str | None) -> None:
    state = upstream.state / "synced.json"
    records: dict[str, Record] = json.loads(read_file(state) or b"{}")
    names = list_repository(upstream.root) | upstream.list_changes() | set(records)

    # Nothing is written unless every file has an answer.
    updates, errors = [], []
    for name in sorted(names):
        try:
            if update := plan(upstream, name, records.get(name), prefer):
                updates.append(update)
        except ForkError as error:
            errors.append(str(error))
    if errors:
        more = [f"{len(errors) - 10} more"] if len(errors) > 10 else []
        raise ForkError("\nerror: ".join(errors[:10] + more))

    try:
        for update in updates:
            apply(upstream, update)
            records.pop(update.name, None)
            if update.stored:
                records[update.name] = fingerprint(update.stored, update.content)
    finally:
        write_file(state, json.dumps(records, indent=0, sort_keys=True).encode())

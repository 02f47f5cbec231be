"""Fetch the pinned source archive through the system's Debian mirror."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from . import ForkError, run


def list_source_repositories() -> str:
    """Return a deb-src line for each Debian repository that apt knows."""
    line = "deb-src $(REPO_URI) $(RELEASE) main"
    query = ["apt-get", "indextargets", "--format", line, "Origin: Debian"]
    if not run(*query):
        # Container images drop apt's lists once their packages are installed.
        query[-1] = "--no-release-info"
    lines = run(*query).decode().splitlines()
    return "".join(f"{line}\n" for line in sorted(set(lines)) if "/debian" in line)


def fetch_source_packages(names: list[str], folder: Path) -> bool:
    """Download Debian's source packages into `folder`, and say if that worked."""
    # Private lists leave the system's apt configuration untouched.
    (folder / "sources.list").write_text(list_source_repositories())
    (folder / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    apt = ["apt-get", "-q"] + [
        f"-o{setting}"
        for setting in (
            f"Dir::Etc::SourceList={folder}/sources.list",
            "Dir::Etc::SourceParts=-",
            f"Dir::State::Lists={folder}/lists",
            "Dir::Cache::pkgcache=",
            "Dir::Cache::srcpkgcache=",
            "APT::Sandbox::User=root",
        )
    ]
    subprocess.call(apt + ["update"])
    return not subprocess.call([*apt, "source", "--download-only", *names], cwd=folder)


def download(pin: dict[str, Any], archive: Path) -> None:
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=archive.parent) as scratch:
        is_done = fetch_source_packages([pin["source_package"]], Path(scratch))
        if not is_done or not Path(scratch, archive.name).exists():
            raise ForkError(
                f"could not download {archive.name}; run again, or fetch it "
                f"yourself and put it in {archive.parent}"
            )
        shutil.move(Path(scratch, archive.name), archive)


def fetch_archive(pin: dict[str, Any]) -> Path:
    """Return the archive from the user's cache, with its checksum verified."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    archive = cache / "surefoot" / str(pin["tarball"])
    if not archive.exists():
        print(f"Downloading {archive.name}", flush=True)
        download(pin, archive)
    with archive.open("rb") as stream:
        found = hashlib.file_digest(stream, "sha256").hexdigest()
    if found != pin["sha256"]:
        rejected = archive.replace(f"{archive}.rejected")
        raise ForkError(
            f"wrong checksum for {archive.name}: expected {pin['sha256']}, found "
            f"{found}. It is now {rejected}; run again to download it anew"
        )
    return archive

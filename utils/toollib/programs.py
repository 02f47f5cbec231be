"""Debian's sources of real programs."""

import subprocess
import sys
from pathlib import Path

from forklib.download import fetch_source_packages

from . import ROOT

WORK = ROOT / "build" / "programs"


def unpack(name: str) -> Path:
    folder = WORK / name
    if not folder.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        if not fetch_source_packages([name], WORK):
            sys.exit(f"error: could not download the source of {name}")
        description = max(WORK.glob(f"{name}_*.dsc"))
        subprocess.run(["dpkg-source", "-q", "-x", description, folder], check=True)
    return folder

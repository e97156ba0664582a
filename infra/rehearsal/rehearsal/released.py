"""The last release, built from this repository's history."""

import os
import shutil
import tarfile

from .binaries import Build, compiled, target_folder
from .processes import output_of
from .workspace import ROOT, SCRATCH

COMMIT = "1d6e93b"  # 0.2.0

# It serves a few dozen calls, so nothing is worth optimising.
QUICKLY = ["--config", 'profile.dev.package."*".opt-level=0', "--config", "profile.dev.debug=false"]


def build() -> Build:
    """Its files keep the commit's time, so Cargo compiles them only once."""
    folder = target_folder() / "rehearsal/released"
    source, archive = folder / "source", SCRATCH / "released.tar"
    output_of(["git", "archive", "--output", archive, COMMIT], os.environ, ROOT)
    shutil.rmtree(source, ignore_errors=True)
    with tarfile.open(archive) as files:
        files.extractall(source, filter="data")
    options = ["--package", "parlor-functions", "--bins", "--target-dir", str(folder / "target")]
    binaries = compiled(source, [*options, *QUICKLY], SCRATCH / "released")
    return Build(source / "template.yaml", binaries)

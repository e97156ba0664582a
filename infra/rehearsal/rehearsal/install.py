"""The two ways to install `parlor`, each tried from a folder that holds nothing else."""

import re
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from . import triggers
from .api import Client
from .binaries import cargo, target_folder
from .checks import passed, require
from .processes import free_ports, serving
from .workspace import LOOPBACK, ROOT, SCRATCH, sealed_environment


def run() -> None:
    """Installs the last commit with cargo install --git, and the crates of cargo package"""
    target = target_folder()
    # Outside the repository, where Cargo would take the crates for members of its workspace.
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def install(name: str, *source: str | Path) -> Path:
            cargo("install", "--debug", "--target-dir", target, "--root", folder / name, *source)
            return folder / name / "bin/parlor"

        try_out(install("git", "--git", ROOT.as_uri(), "--locked", "parlor"))
        passed("cargo install --git gives a parlor that serves the app and plays a match")

        cargo("package", "--workspace", "--no-verify", "--allow-dirty", "--target-dir", folder)
        for crate in folder.glob("package/*.crate"):
            with tarfile.open(crate) as archive:
                archive.extractall(folder / "crates", filter="data")
        crates = {re.split(r"-\d", it.name)[0]: it for it in (folder / "crates").iterdir()}
        main = crates.pop("parlor")
        # They are not published, so each stands in for its release.
        patches = [f'--config=patch.crates-io.{name}.path="{it}"' for name, it in crates.items()]
        cargo("update", "--workspace", "--manifest-path", main / "Cargo.toml", *patches)
        try_out(install("packaged", "--path", main, "--locked", *patches))
        passed("so do the crates from cargo package --workspace")


def try_out(parlor: Path) -> None:
    (port,) = free_ports(1)
    command = [str(parlor), "--listen", f"{LOOPBACK}:{port}"]
    with (
        TemporaryDirectory() as elsewhere,
        serving(command, sealed_environment(), port, SCRATCH / "installed.log", Path(elsewhere)),
    ):
        for path in ["/", "/app/service-worker.js"]:
            status, body = Client(port).send("GET", path)
            require(status == 200 and body, f"{path} answered {status}")
        triggers.rated_by_the_stream(Client(port))

"""The project that release 0.2.0's `parlor new` made, upgraded as the manual says."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from . import project
from .api import Client
from .binaries import cargo, compiled, target_folder
from .checks import passed
from .processes import free_ports, serving
from .workspace import LOOPBACK, ROOT, SCRATCH, sealed_environment

ORIGINAL = ROOT / "tests/released/0.2.0/my-game"


def run() -> None:
    """Builds, upgrades, tests and plays a project that release 0.2.0 made"""
    # Its dependencies have Parlor's versions and profile, so most are compiled already.
    target = ["--target-dir", str(target_folder())]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / ORIGINAL.name
        shutil.copytree(ORIGINAL, folder)
        manifest = folder / "Cargo.toml"
        manifest.write_text(manifest.read_text().replace("../../../..", str(ROOT)))

        cargo("run", *target, "--", "template", cwd=folder)
        cargo("test", *target, cwd=folder)
        passed("cargo run -- template, and then cargo test")
        host = compiled(folder, ["--workspace", *target], SCRATCH / "old-project")["parlor"]

        (port,) = free_ports(1)
        command = [str(host), "--listen", f"{LOOPBACK}:{port}"]
        with serving(command, sealed_environment(), port, SCRATCH / "old-project.log", folder):
            anyone = Client(port)
            (game,) = anyone.call("GET", "/api/play")["items"]
            project.load_the_app(anyone)
            project.play(anyone, game)

"""A project as `parlor new` makes it today, from its first test to its deployment."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from . import lint, project, sam_build, template
from .binaries import Build, binaries, cargo, target_folder
from .checks import passed, require
from .processes import output_of
from .subject import SUBJECT
from .workspace import PROCESSOR, ROOT, SCRATCH

GAME_CRATES = ["parlor-games", "parlor-memory", "parlor-squares", "parlor-sudoku"]


def run() -> None:
    """Makes a project, tests it, deploys what sam build makes of it, and adds a game"""
    # Its dependencies have Parlor's versions and profile, so most are compiled already.
    target = ["--target-dir", str(target_folder())]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / "my-game"
        output_of([binaries()["parlor"], "new", folder], os.environ)
        cargo("test", *target, cwd=folder)
        require(not games_built(folder), f"it builds {games_built(folder)}")
        passed("parlor new, and cargo test, which builds none of Parlor's games")

        SUBJECT.folder = folder
        try:
            lint.check_template()
            project.run(built_by_sam(folder))
        finally:
            SUBJECT.folder = ROOT

        features = ["--features", "memory,goofspiel"]
        cargo("add", "-p", "my-game", "parlor-functions", *features, cwd=folder)
        cargo("run", *target, "--", "template", cwd=folder)
        cargo("test", *target, cwd=folder)
        added = games_built(folder)
        require(added == ["parlor-games", "parlor-memory"], f"it builds {added}")
        functions = template.functions(folder / "template.yaml")
        require("MemoryFlipFunction" in functions, "its template has no Memory Flip")
        passed("cargo add and cargo run -- template add two games, and no other")


def games_built(folder: Path) -> list[str]:
    tree = cargo("tree", "--workspace", "--prefix=none", cwd=folder)
    return [name for name in GAME_CRATES if f"{name} v" in tree]


def built_by_sam(folder: Path) -> Build:
    """For this machine's processor, so that MiniStack can run it."""
    path = folder / "template.yaml"
    path.write_text(path.read_text().replace("[arm64]", f"[{PROCESSOR}]"))
    built = SCRATCH / "project-build"
    command: list[str | Path] = ["sam", "build", "--template", path, "--build-dir", built]
    bootstraps = sam_build.build(command, {}, built, PROCESSOR, folder)
    return Build(path, {"bootstrap": bootstraps["PlayFunction"]})

"""The real `sam build`, with Cargo Lambda and Zig."""

import os
from collections.abc import Mapping
from pathlib import Path

from . import template
from .checks import passed, require
from .processes import Command, output_of
from .workspace import REHEARSAL, ROOT, SCRATCH, sealed_environment

# The field e_machine of an ELF header, and its values.
MACHINE = slice(18, 20)
PROCESSORS = {b"\x3e\0": "x86_64", b"\xb7\0": "arm64"}


def build(
    command: Command, more_env: Mapping[str, str], folder: Path, processor: str, cwd: Path = ROOT
) -> dict[str, Path]:
    """Runs a command that builds in `folder`. Gives each function's bootstrap, by logical id."""
    output_of([REHEARSAL / "install-tools", "cargo-lambda"], os.environ)
    output_of(command, environment() | dict(more_env), cwd, seconds=2 * 3600)

    bootstraps = {}
    for name, function in template.functions(folder / "template.yaml").items():
        bootstraps[name] = folder / function["Properties"]["CodeUri"] / "bootstrap"
        with bootstraps[name].open("rb") as file:
            found = PROCESSORS.get(file.read(MACHINE.stop)[MACHINE])
        require(found == processor, f"{name} was built for {found}, not {processor}")
    passed(f"sam build made {len(bootstraps)} bootstraps for {processor}")
    return bootstraps


def environment() -> dict[str, str]:
    """Sealed against AWS, but with the user's toolchain, registry and caches."""
    sealed = sealed_environment()
    del sealed["HOME"]
    # Cargo Lambda finds Zig through the first python3. A user's own Cargo Lambda would be found
    # before the pinned one unless Cargo's folder is on the PATH, after it.
    cargo_home = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    path = [REHEARSAL / ".venv/cargo-lambda/bin", sealed["PATH"], cargo_home / "bin"]
    own = {"PATH": os.pathsep.join(map(str, path)), "__SAM_CLI_APP_DIR": str(SCRATCH / "sam")}
    return {**os.environ, **sealed, **own}

"""The command line."""

import argparse
import os
import shutil
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path

from . import (
    arm64,
    containers,
    install,
    lint,
    new_project,
    old_project,
    project,
    sam_local,
    stack,
    upgrade,
)
from .checks import Failure
from .subject import SUBJECT
from .workspace import SCRATCH, sealed_environment

STEPS: dict[str, Callable[[], None]] = {
    "lint": lint.run,
    "sam-local": sam_local.run,
    "stack": stack.run,
    "install": install.run,
    "containers": containers.run,
    "arm64": arm64.run,
    "upgrade": upgrade.run,
    "new-project": new_project.run,
    "old-project": old_project.run,
}
USUAL = ["lint", "sam-local", "stack"]
PROJECT_STEPS: dict[str, Callable[[], None]] = {"lint": lint.run, "stack": project.run}


def main() -> int:
    listing = "\n".join(f"  {name:11} {step.__doc__}" for name, step in STEPS.items())
    parser = argparse.ArgumentParser(
        prog="infra/rehearsal/run",
        epilog=f"steps:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("steps", nargs="*", metavar="STEP", help=f"default: {' '.join(USUAL)}")
    parser.add_argument(
        "--project",
        type=Path,
        metavar="DIR",
        help=f"rehearse a project from `parlor new`, whose steps are: {' '.join(PROJECT_STEPS)}",
    )
    arguments = parser.parse_args()
    steps, names = STEPS, arguments.steps or USUAL
    if arguments.project:
        SUBJECT.folder = arguments.project.resolve()
        steps, names = PROJECT_STEPS, arguments.steps or list(PROJECT_STEPS)
        if not (SUBJECT.template.is_file() and (SUBJECT.folder / "lambda").is_dir()):
            parser.error(f"{arguments.project} is not a project from `parlor new`")
    if unknown := [name for name in names if name not in steps]:
        parser.error(f"there is no step {unknown[0]}. Choose from: {', '.join(steps)}")

    # SAM's libraries run in this process too, and must not find the user's account.
    for name in [name for name in os.environ if name.startswith("AWS_")]:
        del os.environ[name]
    os.environ.update({k: v for k, v in sealed_environment().items() if k.startswith("AWS_")})
    # Unwinds, so that the servers are stopped.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))

    shutil.rmtree(SCRATCH, ignore_errors=True)
    (SCRATCH / "tmp").mkdir(parents=True)
    for name in names:
        print(f"== {name}")
        started = time.monotonic()
        try:
            steps[name]()
        except Failure as failure:
            print(f"FAILED: {failure}\nLogs are in {SCRATCH}", file=sys.stderr)
            return 1
        print(f"== {name} passed in {time.monotonic() - started:.0f} s")
    shutil.rmtree(SCRATCH)
    return 0


sys.exit(main())

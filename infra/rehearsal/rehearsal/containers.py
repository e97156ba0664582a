"""The SAM local loop of docs/deploy.md, command for command."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from . import engine, host, logs, sam_build, triggers
from .api import Client
from .binaries import binaries
from .checks import passed, require
from .processes import output_of, require_free, serving
from .workspace import LOOPBACK, PROCESSOR, ROOT, SCRATCH, sealed_environment

BUILD = "infra/sam-local/run build"
START_API = "infra/sam-local/run start-api"
INVOKE = (
    "infra/sam-local/run invoke RelayFunction --event infra/sam-local/events/sudoku-stream.json"
)
# A call costs half a second of CPU. With more at once, each would outlast the wait for a push.
SIMULATE = "simulate --players 4 --at-once 2"
PORT = 3000
LOG = SCRATCH / "start-api.log"


@dataclass(frozen=True)
class Loop:
    # What follows each `sam local` command.
    options: list[str]
    env: dict[str, str]
    # At the host's own port, and not SAM's.
    operator: Client
    secret: str


def run() -> None:
    """sam build, sam local invoke and sam local start-api, and every game through port 3000"""
    manual = (ROOT / "docs/deploy.md").read_text()
    for command in [BUILD, START_API, INVOKE]:
        require(command in manual, f"docs/deploy.md no longer gives `{command}`")
    sam_build.build(BUILD.split(), {}, ROOT / ".aws-sam/local", PROCESSOR)
    # Now, since Podman's network does not reach a registry.
    binaries()

    with prepared() as loop:
        invoke(loop)
        with serving([*START_API.split(), *loop.options], loop.env, PORT, LOG, ROOT):
            load_the_app(Client(PORT))
            search_at_once(Client(PORT))
            operator = Client(PORT, loop.operator.token)
            passed("parlor simulate:", operator.run(*SIMULATE.split(), seconds=2 * 3600))
        lines = LOG.read_text().splitlines() + host.LOG.read_text().splitlines()
        require(not logs.trouble(lines), f"the functions logged {logs.trouble(lines)[:5]}")
        logs.require_no_secrets(lines, [loop.secret])
        passed("the logs hold no error, secret or token")


@contextmanager
def prepared() -> Iterator[Loop]:
    with engine.running() as containers:
        passed(f"{containers.name} answers")
        gateway = containers.gateway
        require_free((LOOPBACK, PORT), (LOOPBACK, host.API_PORT), (gateway, host.AWS_PORT))
        options = ["--add-host", f"{host.NAME}:{gateway}", *containers.sam_options]
        env = sealed_environment() | {"DOCKER_HOST": containers.docker_host}
        with host.running(host.API_PORT, f"{gateway}:{host.AWS_PORT}") as (operator, secret):
            yield Loop(options, env, operator, secret)


def invoke(loop: Loop) -> None:
    def published() -> int:
        return int(loop.operator.call("GET", "/_local/meter")["events"])

    before = published()
    reply = output_of([*INVOKE.split(), *loop.options], loop.env, ROOT)
    require('{"batchItemFailures": []}' in reply, f"relay answered {reply}")
    require(published() > before, "relay published nothing")
    passed("sam local invoke: relay published a stream record on the host's bus")


def load_the_app(anyone: Client) -> None:
    """The page, and every file that it or its configuration names."""
    status, page = anyone.send("GET", "/")
    require(status == 200, f"/ answered {status}")
    paths = set(re.findall(r"""["'](/app/[^"']+)""", page.decode()))
    bundle = anyone.call("GET", "/app/config.json")["bundle"]
    require(bundle in paths, f"the page does not load {bundle}")
    for path in sorted(paths):
        # The host serves the same files without SAM, which must not mangle an image.
        through_sam, direct = anyone.send("GET", path), Client(host.API_PORT).send("GET", path)
        require(through_sam[0] == 200, f"{path} answered {through_sam[0]}")
        require(through_sam == direct, f"{path} is not what the host serves")
    passed(f"the app's page loads, and its {len(paths)} files arrive whole")


def search_at_once(anyone: Client) -> None:
    """With the default wait, after which each would get a bot."""
    players = [anyone.guest()[1], anyone.guest()[1]]
    match = triggers.paired(players, {"difficulty": "easy"})
    players[0].call("POST", f"/api/sudoku/matches/{match}/resign")
    passed("two plain searches made at once meet")

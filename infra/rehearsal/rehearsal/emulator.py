"""Each function under the runtime emulator that `sam local` puts in its containers."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

import samcli
from samcli.lib.providers.sam_function_provider import SamFunctionProvider
from samcli.local.lambdafn.env_vars import EnvironmentVariables

from . import host, logs, template, triggers
from .api import Client
from .checks import Failure, passed, require
from .processes import Command, free_ports, serving
from .subject import SUBJECT
from .template import Json
from .workspace import LOOPBACK, PROCESSOR, SAM_LOCAL, SCRATCH

EMULATOR = Path(samcli.__file__).parent / f"local/rapid/aws-lambda-rie-{PROCESSOR}"

# For each HTTP function, a call that reaches its tables: route, data, and the status to expect.
CALLS: dict[str, tuple[str, Json, int]] = {
    "account": ("GET /api/me/export", {}, 200),
    "audit": ("GET /api/admin/audit", {}, 200),
    "create-private-match": ("POST /createPrivateMatch", {"difficulty": "easy"}, 200),
    "enter-board": ("POST /enterBoard", {"boardId": "none", "selectedSquareIndexes": [0]}, 404),
    "import": ("POST /api/admin/import/players", {"players": [{"uid": "imported"}]}, 200),
    "join-private-match": ("POST /joinPrivateMatch", {"matchCode": "AAAAAA"}, 404),
    "matchmaking": ("POST /matchmaking", {"difficulty": "easy", "waitSeconds": 0}, 200),
    "memory-flip": ("POST /api/couples/invite", {}, 200),
    "operator": ("GET /api/admin/log", {}, 200),
    "play": ("POST /api/play/four-in-a-row/matches", {}, 200),
    "pools": ("GET /api/pools", {}, 200),
    "sessions": ("POST /api/auth/device-code", {}, 200),
    "squares": ("GET /api/games", {}, 200),
    "sudoku-play": ("GET /api/sudoku/matches", {}, 200),
    "update-elo": ("POST /updateElo", {"matchId": "none"}, 404),
    "wallet": ("POST /api/admin/users/none/adjustments", {"amountCents": 1, "reference": "r"}, 404),
    "web": ("GET /", {}, 200),
}


def exercise_all(program_of: Callable[[str], Command], more_env: Mapping[str, str]) -> None:
    """`program_of` gives the command that starts a function, from its logical id."""
    api_port, aws_port = free_ports(2)
    text = (SAM_LOCAL / "env.json").read_text()
    text = text.replace(f"{LOOPBACK}:{host.API_PORT}", f"{LOOPBACK}:{api_port}")
    text = text.replace(f"{host.NAME}:{host.AWS_PORT}", f"{LOOPBACK}:{aws_port}")
    overrides = json.loads(text)["Parameters"]
    parsed = SamFunctionProvider(template.as_sam_reads(SUBJECT.template, {}))

    def env_of(name: str) -> dict[str, str]:
        return environment_of(parsed.get(name), overrides) | dict(more_env)

    with host.running(api_port, f"{LOOPBACK}:{aws_port}") as (operator, secret):
        _, player = operator.guest()
        triggers.open_board(operator, "sample-game", "sample-board", price_cents=100)

        lines = []
        for name, function in template.functions().items():
            binary = template.binary_of(function)
            with emulated(binary, program_of(name), env_of(name)) as emulator:
                exercise(function, emulator, player, operator)
            lines += (SCRATCH / f"{binary}.log").read_text().splitlines()
        passed(f"{len(template.functions())} binaries answer under the runtime emulator")

        require(not logs.trouble(lines), f"the functions logged {logs.trouble(lines)}")
        lines += check_failure(program_of("PlayersFunction"), env_of("PlayersFunction"), player)
        logs.require_no_secrets(lines + host.LOG.read_text().splitlines(), [secret])
        passed("no secret or token reached a log")


def environment_of(function: Any, overrides: Json) -> dict[str, str]:
    """What `sam local` would give the function's container."""
    env: dict[str, str] = EnvironmentVariables(
        function.name,
        function.memory,
        function.timeout,
        function.handler,
        function.logging_config,
        variables=function.environment["Variables"],
        override_values=overrides,
    ).resolve()
    for name in ["PARLOR_AWS_ENDPOINT", "SOCKET_CALLBACK_URL"]:
        require(urlsplit(env[name]).hostname == LOOPBACK, f"env.json leaves {name} at {env[name]}")
    require("amazonaws" not in json.dumps(env), f"{function.name} has an address at AWS")
    return env | {"AWS_EC2_METADATA_DISABLED": "true"}


@contextmanager
def emulated(binary: str, program: Command, env: dict[str, str]) -> Iterator[Client]:
    port, runtime_port = free_ports(2)
    # Without both addresses it listens on every interface.
    command = [str(EMULATOR), "--runtime-interface-emulator-address", f"{LOOPBACK}:{port}"]
    command += ["--runtime-api-address", f"{LOOPBACK}:{runtime_port}", *map(str, program)]
    log = SCRATCH / f"{binary}.log"
    with serving(command, env, port, log):
        try:
            yield Client(port)
        except Failure as failure:
            raise Failure(f"{failure}\n{binary} logged:\n{log.read_text()[-2000:]}") from None


def invoke(emulator: Client, event: Json) -> Any:
    return emulator.call("POST", "/2015-03-31/functions/function/invocations", event)


def sample(name: str) -> Json:
    event: Json = json.loads((SAM_LOCAL / f"events/{name}.json").read_text())
    return event


def request(route: str, data: Json, token: str) -> Json:
    event = sample("http")
    method, path = route.split()
    body = data if path.startswith("/api/") else {"data": data}
    event.update(routeKey=route, rawPath=path, body=json.dumps(body))
    event["requestContext"]["http"].update(method=method, path=path)
    event["headers"]["authorization"] = f"Bearer {token}"
    return event


def exercise(function: Json, emulator: Client, player: Client, operator: Client) -> None:
    binary = template.binary_of(function)

    def expect(event: Json, wanted: Any) -> None:
        reply = invoke(emulator, event)
        got = reply.get("statusCode") if isinstance(wanted, int) else reply
        require(got == wanted, f"{binary} answered {reply}")

    if binary == "players":
        expect(sample("http"), 200)
    elif binary == "realtime":
        url = player.call("POST", "/api/realtime/ticket")["url"]
        connect = sample("socket-connect")
        expect(connect, 401)
        query = parse_qs(urlsplit(url).query)
        connect["queryStringParameters"] = {name: values[0] for name, values in query.items()}
        connect["multiValueQueryStringParameters"] = query
        for event in [connect, sample("socket-message"), sample("socket-disconnect")]:
            expect(event, 200)
    elif template.events_of(function, "HttpApi"):
        require(binary in CALLS, f"CALLS has no call for {binary}")
        route, data, status = CALLS[binary]
        expect(request(route, data, (operator if "/admin/" in route else player).token), status)

    for stream in template.events_of(function, "DynamoDB"):
        table = "".join(stream["Stream"]["Fn::GetAtt"]).split("Table")[0].lower()
        published = player.call("GET", "/_local/meter")["events"]
        expect(sample(f"{table}-stream"), {"batchItemFailures": []})
        is_announced = player.call("GET", "/_local/meter")["events"] > published
        require(is_announced or binary != "relay", f"relay published nothing for {table}")
    if template.events_of(function, "Schedule"):
        expect(sample("schedule"), None)
    if binary == "settle-boards":
        expect(sample("bus-game-updated"), None)
    if binary == "notify":
        event = sample("bus-match-finished")
        event["detail"]["players"][0] = player.call("GET", "/api/me")["uid"]
        expect(event, None)
        inbox = player.call("GET", "/api/me/notifications")["items"]
        require(any(it["type"] == "match_finished" for it in inbox), "notify filed nothing")


def check_failure(program: Command, env: dict[str, str], player: Client) -> list[str]:
    """A request that fails is where a token is likeliest to be logged."""
    with emulated("players", program, env | {"SIGNING_SECRET": ""}) as emulator:
        reply = invoke(emulator, request("GET /api/me", {}, player.token))
    require(reply["statusCode"] == 500, f"without a signing secret, players answered {reply}")
    lines = (SCRATCH / "players.log").read_text().splitlines()
    errors = [entry for entry in logs.entries(lines) if entry.get("level") == "ERROR"]
    require(errors and errors[0]["span"]["requestId"], f"the failure was logged as {lines}")
    passed("without its secret a function answers 500, and logs a JSON error with the request id")
    return lines

"""Just enough of a client for what `parlor simulate` does not do."""

import json
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from .checks import require
from .processes import output_of
from .workspace import LOOPBACK


@dataclass(frozen=True)
class Client:
    port: int
    token: str = ""

    def send(self, method: str, path: str, body: object = None) -> tuple[int, bytes]:
        headers = {"content-type": "application/json"}
        if self.token:
            headers["authorization"] = f"Bearer {self.token}"
        connection = HTTPConnection(LOOPBACK, self.port, timeout=60)
        try:
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            reply = connection.getresponse()
            return reply.status, reply.read()
        finally:
            connection.close()

    def call(self, method: str, path: str, body: object = None) -> Any:
        status, reply = self.send(method, path, body)
        require(status == 200, f"{method} {path} answered {status}: {reply!r}")
        return json.loads(reply)

    def guest(self) -> tuple[str, "Client"]:
        session = Client(self.port).call("POST", "/api/auth/guest", {})
        return session["uid"], Client(self.port, session["token"])


def operator_token(parlor: Path, secret: str) -> str:
    """Made as docs/deploy.md says to for a deployed stack."""
    return output_of([parlor, "token", "--operator", "--secret-stdin"], stdin=secret).strip()

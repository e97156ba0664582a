"""`parlor serve`, as the database, bus and sockets of functions that run outside it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

import boto3

from .api import Client, operator_token
from .binaries import binaries
from .processes import serving
from .workspace import LOOPBACK, SCRATCH, sealed_environment

# Where env.json expects it. A container knows it by NAME.
NAME = "host.docker.internal"
AWS_PORT = 4566
API_PORT = 8080
LOG = SCRATCH / "host.log"


@contextmanager
def running(api_port: int, aws_address: str) -> Iterator[tuple[Client, str]]:
    """Gives an operator and the signing secret. Each host starts with no data."""
    parlor = binaries()["parlor"]
    command: list[str | Path] = [parlor, "serve", "--data", mkdtemp(prefix="data-", dir=SCRATCH)]
    command += ["--listen", f"{LOOPBACK}:{api_port}", "--aws-listen", aws_address]
    with serving(command, sealed_environment(), api_port, LOG):
        secrets = boto3.client("secretsmanager", endpoint_url=f"http://{aws_address}")
        secret = secrets.get_secret_value(SecretId="SigningSecret")["SecretString"]
        yield Client(api_port, operator_token(secret)), secret

"""Stand-ins for what a stack reads from outside: a scoreboard, and an issuer of ID tokens."""

import base64
import hmac
import json
import secrets
import time
from http.server import BaseHTTPRequestHandler

from .workspace import NOWHERE

FEED_GAME = "401000001"
SHARED_SECRET = secrets.token_hex(32)
# Nothing is fetched from an issuer that signs with a shared secret.
ISSUER_PARAMETERS = {
    "OidcIssuers": f"{NOWHERE} rehearsal",
    "OidcSharedSecretIssuer": NOWHERE,
    "OidcSharedSecret": SHARED_SECRET,
}


class Scoreboard(BaseHTTPRequestHandler):
    """Lists one game, far in the future."""

    def do_GET(self) -> None:
        sides = [{"homeAway": it, "team": {"name": it}, "score": "0"} for it in ["home", "away"]]
        status = {"period": 0, "type": {"name": "STATUS_SCHEDULED", "state": "pre"}}
        competition = {"date": "2099-09-09T17:00Z", "status": status, "competitors": sides}
        body = json.dumps({"events": [{"id": FEED_GAME, "competitions": [competition]}]})
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(body.encode())


def id_token() -> str:
    """For a person whom no stack has seen."""

    def encode(data: bytes) -> str:
        return base64.urlsafe_b64encode(data).rstrip(b"=").decode()

    now = int(time.time())
    claims = {"iss": NOWHERE, "aud": "rehearsal", "sub": secrets.token_hex(8)}
    parts = [{"alg": "HS256", "typ": "JWT"}, {**claims, "iat": now, "exp": now + 3600}]
    signed = ".".join(encode(json.dumps(part).encode()) for part in parts)
    return f"{signed}.{encode(hmac.digest(SHARED_SECRET.encode(), signed.encode(), 'sha256'))}"

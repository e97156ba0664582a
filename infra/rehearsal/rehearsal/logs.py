"""What the functions logged."""

import json
import re
from collections.abc import Iterable

from .checks import require
from .template import Json

JWT = re.compile(r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}")


def entries(lines: Iterable[str]) -> list[Json]:
    """The functions' own lines. The emulators' are not JSON."""
    return [json.loads(line) for line in lines if line.startswith("{")]


def metrics(lines: Iterable[str]) -> set[str]:
    return {
        metric["Name"]
        for entry in entries(lines)
        for group in entry.get("_aws", {}).get("CloudWatchMetrics", [])
        for metric in group["Metrics"]
        if metric["Name"] in entry and all(name in entry for name in group["Dimensions"][0])
    }


def trouble(lines: Iterable[str]) -> list[str]:
    """Errors, and denials at any level: a denied push is only a warning."""
    signs = ['"level":"ERROR"', "AccessDenied", "not authorized", "panicked"]
    return [line for line in lines if any(sign in line for sign in signs)]


def require_no_secrets(lines: list[str], secrets: Iterable[str]) -> None:
    text = "\n".join(lines)
    require(not JWT.search(text), "a token reached a log")
    require(not any(secret in text for secret in secrets), "a secret reached a log")

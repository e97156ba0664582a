"""A project from `parlor new`. Its games are unknown here, so they are played by their lists of
legal actions."""

import random

from . import ministack, template, triggers
from .api import Client
from .binaries import Build
from .checks import passed, require
from .stack import check_logs, entered, tick_everything
from .template import Json

# No clock may run out, however slow the emulator is.
CLOCK = {"perTurnSeconds": 3600}


def run(build: Build | None = None) -> None:
    """Deploys a project to MiniStack with IAM enforced, and plays each game that is on"""
    with ministack.running() as aws:
        aws.deploy(aws.prepare({}, build), {})
        passed("sam deploy")
        with entered(aws) as stack:
            anyone = Client(stack.traffic.port)
            games = anyone.call("GET", "/api/play")["items"]
            require(games, "the default of Games switches on nothing that is written as a Game")
            load_the_app(anyone)
            for game in games:
                play(anyone, game)
                if game["ranked"]:
                    triggers.play_announced_through_the_bus(anyone, game["game"])
            _, leaver = anyone.guest()
            leaver.call("GET", "/api/me/export")
            leaver.call("DELETE", "/api/me")
            passed("a player was exported and deleted")
            functions = template.functions().items()
            tick_everything(aws, {name: it for name, it in functions if "Condition" not in it})
            check_logs(stack, set())
            passed("every schedule ran, and the logs hold no error, denial, secret or token")


def load_the_app(anyone: Client) -> None:
    modules = [game["module"] for game in anyone.call("GET", "/app/config.json")["play"]]
    for path in ["/", *filter(None, modules)]:
        status, body = anyone.send("GET", path)
        require(status == 200 and body, f"{path} answered {status}")
    passed("the app and the games' drawing modules are served")


def play(anyone: Client, game: Json) -> None:
    """Two guests play at random to the end. Bots take any other seats that the game needs."""
    players = [anyone.guest()[1], anyone.guest()[1]]
    matches, seats = f"/api/play/{game['game']}/matches", game["minSeats"]
    lobby = players[0].call("POST", matches, {"seats": seats, "bots": seats - 2, "clock": CLOCK})
    match = players[1].call("POST", "/api/play/join", {"code": lobby["code"]})
    path, dice, actions = f"{matches}/{match['matchId']}", random.Random(1), 0

    while match["status"] == "active":
        for player in players:
            match = player.call("GET", path)
            if match["legalActions"]:
                action = {"n": match["n"], "action": dice.choice(match["legalActions"])}
                match = player.call("POST", f"{path}/actions", action)
                actions += 1

    is_played_out = match["result"] and match["result"]["reason"] == "completion"
    require(is_played_out, f"{game['name']} ended as {match['status']}: {match['result']}")
    players[0].call("GET", f"{path}/replay")
    passed(f"{game['name']} was played to its end, in {actions} actions, and replayed")

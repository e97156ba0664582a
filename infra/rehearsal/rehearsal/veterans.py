"""Two players who begin each game under the last release, and go on under today's code."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from . import triggers
from .api import Client
from .checks import passed, require
from .template import Json

NAME = "Veteran"
FOUR = "/api/play/four-in-a-row/matches"
PUZZLES = "/api/sync/memory-flip"
STAKE_CENTS = 1000
SQUARE_CENTS = 10
HALF = 50


@dataclass(frozen=True)
class Veterans:
    uids: list[str]
    players: list[Client]
    match: str
    move: Json
    puzzle: str
    discs: str
    pool: str


def begin(operator: Client) -> Veterans:
    """Uses only routes that the release has."""
    guests = [operator.guest(), operator.guest()]
    uids, players = [uid for uid, _ in guests], [player for _, player in guests]
    one, other = players
    for uid, player in guests:
        player.call("PATCH", "/api/me", {"displayName": NAME})
        triggers.deposit(operator, uid, STAKE_CENTS)

    triggers.open_board(operator, "later", "half", SQUARE_CENTS)
    triggers.buy(one, "half", range(HALF))

    match = triggers.paired(players, triggers.PATIENT_SEARCH)
    move = triggers.make_a_move(one, match)
    triggers.make_a_move(other, match)

    lobby = one.call("POST", FOUR, {"clock": {"perTurnSeconds": 3600}})
    discs = f"{FOUR}/{other.call('POST', '/api/play/join', {'code': lobby['code']})['matchId']}"
    triggers.have_each_act(players, discs)

    kick_off = (datetime.now(UTC) + timedelta(days=1)).isoformat()
    office = {"name": "Office", "priceCents": 100, "game": {**triggers.GAME, "startTime": kick_off}}
    pool = f"/api/pools/{one.call('POST', '/api/pools', office)['code']}"
    other.call("POST", f"{pool}/squares", {"indexes": [0, 1]})
    one.call("POST", f"{pool}/paid", {"uid": uids[1]})

    invite = one.call("POST", "/api/couples/invite")
    other.call("POST", "/api/couples/join", {"code": invite["code"]})
    puzzle = one.call("POST", PUZZLES, {})["puzzle"]["id"]
    take_a_turn(players, puzzle, 1)
    passed("two players are in the middle of two matches, a puzzle, a board and a pool")
    return Veterans(uids, players, match, move, puzzle, discs, pool)


def go_on(veterans: Veterans) -> None:
    """With the tokens that the release gave them."""
    one, other = veterans.players
    outcome = triggers.outcome_of(one, veterans.match, veterans.move)
    require(outcome == "repeat", f"the match forgot a move, which is now {outcome}")
    other.call("POST", f"/api/sudoku/matches/{veterans.match}/resign")
    triggers.wait_for_a_win(one)

    triggers.have_each_act(veterans.players, veterans.discs)
    column = one.call("GET", veterans.discs)["state"]["columns"][0]
    require(column == [0, 1, 0, 1, None, None], f"after four discs, their column is {column}")

    take_a_turn(veterans.players, veterans.puzzle, 2)

    drawn = one.call("POST", f"{veterans.pool}/draw", {})
    people = [(it["squares"], it["paid"]) for it in drawn["people"]]
    require(drawn["numbers"] and people == [(2, True)], f"the pool is now {drawn}")

    triggers.buy(other, "half", range(HALF, 2 * HALF))
    triggers.wait_to_be_told(one, "board_full")
    for player in veterans.players:
        balance = player.call("GET", "/api/me/wallet")["balanceCents"]
        require(balance == STAKE_CENTS - HALF * SQUARE_CENTS, f"a wallet holds {balance} cents")
    passed("the same players play on in each, draw the pool and fill the board")


def take_a_turn(players: list[Client], puzzle: str, turn: int) -> None:
    (mover,) = [it for it in players if it.call("GET", f"{PUZZLES}/{puzzle}")["isMyTurn"]]
    cards = {"card1Id": f"card_{2 * turn}", "card2Id": f"card_{2 * turn + 1}"}
    mover.call("POST", f"{PUZZLES}/move", {"puzzleId": puzzle, "turnNumber": turn, **cards})
    moves = mover.call("GET", f"{PUZZLES}/{puzzle}")["moves"]
    require(len(moves) == turn, f"after turn {turn}, the puzzle has the moves {moves}")

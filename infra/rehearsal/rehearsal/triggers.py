"""Work that only a stream or the bus can have done.

The sweeps would do it too, a minute later, and so would a player who opened the match or the
board. So this runs with the schedules off, and watches only profiles, inboxes and wallets.
"""

from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

from .api import Client
from .checks import passed, require, wait_for
from .template import Json

# A period is paid once its score has stood this long.
SETTLING_SECONDS = 120
PATIENCE = 60
SHORT_TURN = 15
PATIENT_SEARCH = {"difficulty": "easy", "waitSeconds": 25, "allowBot": False}
GAME = {"homeTeam": "Home", "awayTeam": "Away", "startTime": "2099-09-09T17:00Z"}


def open_board(operator: Client, game: str, board: str, price_cents: int) -> None:
    """On a new game, far in the future."""
    operator.call("POST", "/api/admin/games", {"gameId": game, **GAME})
    terms = {"gameId": game, "boardId": board, "priceCents": price_cents}
    operator.call("POST", "/api/admin/boards", terms)


def deposit(operator: Client, uid: str, cents: int) -> None:
    adjustment = {"amountCents": cents, "reference": "deposit"}
    operator.call("POST", f"/api/admin/users/{uid}/adjustments", adjustment)


def buy(player: Client, board: str, squares: range) -> None:
    entry = {"boardId": board, "selectedSquareIndexes": list(squares)}
    player.call("POST", "/enterBoard", {"data": entry})


def rated_by_the_stream(anyone: Client) -> None:
    (_, winner), (_, loser) = anyone.guest(), anyone.guest()
    match = paired([winner, loser], PATIENT_SEARCH)
    for player in [winner, loser]:
        make_a_move(player, match)
    loser.call("POST", f"/api/sudoku/matches/{match}/resign")
    wait_for_a_win(winner)
    passed("a ranked match is rated by the stream")


def paired(players: list[Client], search: Json) -> str:
    """The Sudoku match of two players who search at once."""
    with ThreadPoolExecutor() as threads:
        found = threads.map(lambda it: it.call("POST", "/matchmaking", {"data": search}), players)
    one, other = (it["result"] for it in found)
    is_paired = one["matchId"] and one["matchId"] == other["matchId"]
    require(is_paired, f"two players who searched together were not paired: {one} {other}")
    return str(one["matchId"])


def make_a_move(player: Client, match: str) -> Json:
    """A guess at the player's first blank. A match counts only once both have moved."""
    view = player.call("GET", f"/api/sudoku/matches/{match}")
    rows = range(4) if view["you"] == 1 else range(5, 9)
    cells = view["gameState"]["board"]
    move = next({"row": r, "col": c, "value": 1} for r in rows for c in range(9) if not cells[r][c])
    require(outcome_of(player, match, move) in ["correct", "wrong"], "a first move did not count")
    return move


def outcome_of(player: Client, match: str, move: Json) -> str:
    reply = player.call("POST", f"/api/sudoku/matches/{match}/moves", {"moves": [move]})
    return str(reply["results"][0]["outcome"])


def have_each_act(players: list[Client], path: str) -> None:
    """Plays a turn-based match until every player has acted."""
    waiting = set(players)
    for player in cycle(players):
        match = player.call("GET", path)
        require(match["status"] == "active", f"{path} ended before all had acted")
        if match["legalActions"]:
            action = {"n": match["n"], "action": match["legalActions"][0]}
            player.call("POST", f"{path}/actions", action)
            waiting.discard(player)
        if not waiting:
            return


def wait_for_a_win(player: Client) -> None:
    def is_rated() -> bool:
        return bool(player.call("GET", "/api/me")["onlineStats"]["wins"] == 1)

    wait_for("rate-match", is_rated, PATIENCE, pause=1)


def wait_to_be_told(player: Client, kind: str) -> None:
    def is_told() -> bool:
        inbox = player.call("GET", "/api/me/notifications")["items"]
        return any(notification["type"] == kind for notification in inbox)

    wait_for(f"the notification {kind}", is_told, PATIENCE, pause=1)


def play_announced_through_the_bus(anyone: Client, game: str) -> None:
    (_, winner), (_, loser) = anyone.guest(), anyone.guest()
    routes, search = f"/api/play/{game}", {"waitSeconds": 25, "allowBot": False}
    with ThreadPoolExecutor() as threads:
        found = threads.map(lambda it: it.call("POST", f"{routes}/queue", search), [winner, loser])
    (match,) = {it["matchId"] for it in found}
    require(match, "two players who searched together were not paired")
    have_each_act([winner, loser], f"{routes}/matches/{match}")
    loser.call("POST", f"{routes}/matches/{match}/resign")

    def is_rated() -> bool:
        ratings = winner.call("GET", "/api/me/export")["play"]["ratings"]
        return any(rating["wins"] == 1 for rating in ratings)

    wait_for(f"{game} to be rated", is_rated, PATIENCE, pause=1)
    wait_to_be_told(winner, "play_finished")
    passed(f"a ranked match of {game} is rated, and its winner is told through the bus")


def absence_announced_through_the_bus(anyone: Client) -> None:
    """The relay passes over a fast match's actions, and must not pass over this one."""
    _, late = anyone.guest()
    _, partner = anyone.guest()
    terms = {"bots": 2, "settings": {"hands": 1}, "clock": {"perTurnSeconds": SHORT_TURN}}
    lobby = late.call("POST", "/api/play/spades/matches", terms)
    partner.call("POST", "/api/play/join", {"code": lobby["code"]})
    path = f"/api/play/spades/matches/{lobby['matchId']}"

    def is_away() -> bool:
        return bool(partner.call("GET", path)["players"][0]["isAway"])

    wait_for("the first bidder to be away", is_away, PATIENCE, pause=1)
    wait_to_be_told(late, "play_timed_out")
    passed("a late player of Spades is told through the bus that the bot has their seat")


def drawn_by_the_stream_and_paid_through_the_bus(operator: Client) -> None:
    uid, buyer = operator.guest()
    open_board(operator, "g", "b", price_cents=10)
    deposit(operator, uid, 1000)
    buy(buyer, "b", range(100))
    wait_to_be_told(buyer, "board_full")
    passed("a board is drawn by the stream, and its owner is told through the bus")

    score = {"status": "final", "periodsCompleted": 4, "home": [7, 0, 7, 3], "away": [0, 3, 0, 7]}
    operator.call("PUT", "/api/admin/games/g/score", score)

    def is_paid() -> bool:
        # Reading the game saves that its score has stood, and the relay announces that.
        buyer.call("GET", "/api/games/g")
        return bool(buyer.call("GET", "/api/me/wallet")["balanceCents"] == 1000)

    wait_for("settle-boards", is_paid, SETTLING_SECONDS + PATIENCE, pause=3)
    passed("the board is paid through the bus")

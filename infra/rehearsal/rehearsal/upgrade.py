"""A stack of the last release, with play under way, is updated to today's."""

from . import ministack, outside, released, template, triggers, veterans
from .api import Client
from .checks import passed, require, wait_for
from .ministack import MiniStack
from .stack import check_logs, entered, simulate, tick_everything
from .template import Json
from .veterans import Veterans

LONG_AGO = "2000-01-01T00:00:00Z"


def run() -> None:
    """Deploys the last release to MiniStack, plays, updates the stack to today's, and plays on"""
    release, parameters = released.build(), outside.ISSUER_PARAMETERS
    with ministack.running() as aws:
        old, new = aws.prepare(parameters, release), aws.prepare(parameters)
        check_indexes(old, new)
        aws.deploy(old, parameters)
        passed(f"sam deploy of the release, {released.COMMIT}")
        with entered(aws) as stack:
            leave_a_dispute(stack.operator)
            players = veterans.begin(stack.operator)
            tables = identities(aws, old)
            outsider = Client(stack.traffic.port, outside.id_token())
            uid = outsider.call("GET", "/api/me")["uid"]

            aws.deploy(new, parameters)
            is_signed_in = outsider.call("GET", "/api/me")["uid"] == uid
            require(is_signed_in, "a token under the shared secret is now another player's")
            now = identities(aws, old)
            replaced = [name for name in tables if now[name] != tables[name]]
            require(not replaced, f"the update replaced {replaced}")
            passed(f"sam deploy of today's template kept all {len(tables)} tables")

            veterans.go_on(players)
            finish_backfills(aws)
            check_lists(stack.operator, players)
            passed("parlor simulate:", simulate(stack))
            stack.operator.run("audit")
            check_logs(stack, set())
            passed("the books balance, and the logs hold no error, denial, secret or token")


def tables_of(plain: Json) -> dict[str, Json]:
    return template.of_type(plain, "AWS::DynamoDB::Table")


def check_indexes(old: Json, new: Json) -> None:
    """MiniStack makes any change of indexes. CloudFormation adds or removes one a table."""

    def indexes(table: Json) -> Json:
        return {it["IndexName"]: it for it in table["Properties"].get("GlobalSecondaryIndexes", [])}

    for name, table in tables_of(old).items():
        require(name in tables_of(new), f"today's template has no {name}")
        before, after = indexes(table), indexes(tables_of(new)[name])
        changed = [it for it in before if it in after and before[it] != after[it]]
        require(not changed, f"CloudFormation cannot change {name}'s indexes {changed}")
        different = set(before) ^ set(after)
        require(len(different) <= 1, f"one update cannot add or remove {name}'s {different}")


def identities(aws: MiniStack, plain: Json) -> dict[str, object]:
    """Not only names, since MiniStack gives a replacement the name of the old table."""
    describe = aws.client("dynamodb").describe_table
    tables = {it: describe(TableName=aws.physical_id(it))["Table"] for it in tables_of(plain)}
    return {name: (it["TableArn"], it["CreationDateTime"]) for name, it in tables.items()}


def leave_a_dispute(operator: Client) -> None:
    triggers.drawn_by_the_stream_and_paid_through_the_bus(operator)
    score = {"status": "final", "periodsCompleted": 4, "home": [7, 0, 7, 6], "away": [0, 3, 0, 7]}
    operator.call("PUT", "/api/admin/games/g/score", score)

    def is_disputed() -> bool:
        return bool(operator.call("GET", "/api/games/g")["disputed"])

    wait_for("the dispute", is_disputed, triggers.SETTLING_SECONDS + triggers.PATIENCE, pause=3)


def finish_backfills(aws: MiniStack) -> None:
    """The first run leaves a mark for each. Most then wait 15 minutes, so the marks are aged."""
    dynamodb, table = aws.client("dynamodb"), aws.physical_id("PlayersTable")

    def marks_after_a_run() -> list[Json]:
        tick_everything(aws, {"BackfillFunction": template.functions()["BackfillFunction"]})
        found = dynamodb.query(
            TableName=table,
            KeyConditionExpression="pk = :pk",
            ExpressionAttributeValues={":pk": {"S": "backfills"}},
            ConsistentRead=True,
        )
        return list(found["Items"])

    marks = marks_after_a_run()
    require(marks, "the backfill function left no marks")
    for mark in marks:
        dynamodb.update_item(
            TableName=table,
            Key={"pk": mark["pk"], "sk": mark["sk"]},
            UpdateExpression="SET body.startsAt = :time",
            ExpressionAttributeValues={":time": {"S": LONG_AGO}},
        )
    undone = [it["sk"]["S"] for it in marks_after_a_run() if not it["body"]["M"]["isDone"]["BOOL"]]
    require(not undone, f"these backfills are not done: {undone}")
    passed(f"all {len(marks)} backfills are done")


def check_lists(operator: Client, players: Veterans) -> None:
    found = operator.call("GET", f"/api/admin/users?name={veterans.NAME}")
    is_whole = found["complete"] and {it["uid"] for it in found["items"]} == set(players.uids)
    require(is_whole, f"a search for the release's players gives {found}")

    disputed = operator.call("GET", "/api/games?disputed=true")["items"]
    require(len(disputed) == 1, f"the release left one disputed game, and the list is {disputed}")
    passed("the release's players are found by name, and its dispute is listed")

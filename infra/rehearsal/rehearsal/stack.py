"""The rehearsal proper. It mostly waits for real deadlines, so two stacks run side by side."""

import json
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from . import logs, ministack, outside, template, triggers
from .api import Client, operator_token
from .binaries import binaries
from .checks import Failure, passed, require, wait_for
from .ministack import MiniStack
from .processes import started
from .recorder import Recording, recording, served
from .template import Json
from .workspace import LOOPBACK, SAM_LOCAL, SCRATCH, sealed_environment

# Needed only inside a transaction, and so the kind that is easy to forget.
WITHDRAWN = ("EnterBoardFunctionRole", "dynamodb:ConditionCheckItem")


@dataclass(frozen=True)
class Stack:
    aws: MiniStack
    traffic: Recording
    operator: Client


def run() -> None:
    """Deploys to MiniStack with IAM enforced, and plays every game through its gateway"""
    for function in template.functions().values():
        ministack.bundle(binaries()[template.binary_of(function)])
    # The pool is left last, so that after a failure its thread finds its stack gone and gives up.
    with ThreadPoolExecutor() as pool, ministack.running() as first, ministack.running() as second:
        aside = pool.submit(without_schedules, second)
        as_written(first)
        aside.result()


@contextmanager
def entered(aws: MiniStack) -> Iterator[Stack]:
    with recording(aws.port, f"/_aws/execute-api/{aws.physical_id('Api')}/$default") as traffic:
        token = operator_token(aws.signing_secret())
        try:
            yield Stack(aws, traffic, Client(traffic.port, token))
        except Failure as failure:
            raise Failure(
                "\n".join([str(failure), *logs.trouble(aws.function_logs())[:5]])
            ) from None


def as_written(aws: MiniStack) -> None:
    with served(outside.Scoreboard) as feed, served(outside.Google) as google:
        parameters = {**outside.ISSUER_PARAMETERS, "ScoreFeedUrl": f"http://{LOOPBACK}:{feed}/"}
        parameters |= phone_push_parameters(aws, f"http://{LOOPBACK}:{google}")
        aws.deploy(aws.prepare(parameters), parameters)
        passed("sam deploy")
        with entered(aws) as stack:
            passed("parlor simulate:", simulate(stack))
            check_twice(stack)
            check_environments(aws)

            stack.operator.send("GET", "/app/service-worker.js")
            stack.operator.send("GET", "/sudoku", accept="text/html")
            missed = stack.traffic.routes_never_served()
            require(not missed, f"these routes never answered 200: {sorted(missed)}")
            passed(f"all {len(template.routes())} routes answered 200")

            def is_listed() -> bool:
                return stack.operator.send("GET", f"/api/games/{outside.FEED_GAME}")[0] == 200

            wait_for("score-feed", is_listed, 90, pause=2)
            passed("a schedule fired, and score-feed listed the scoreboard's game")
            ring_a_phone(stack.operator)
            tick_everything(aws, template.functions())
            check_logs(stack, {"MatchmakingWait", "BotShare", "PayoutCents"})
            passed("the logs hold the metrics, and no error, denial, secret or token")


def phone_push_parameters(aws: MiniStack, google: str) -> dict[str, str]:
    account = outside.service_account(google)
    secret = aws.client("secretsmanager").create_secret(Name="fcm", SecretString=account)
    return {"FcmCredentialsArn": secret["ARN"], "FcmUrl": google}


def ring_a_phone(operator: Client) -> None:
    uid, player = operator.guest()
    player.call("PUT", "/api/me/devices/phone", {"token": "rehearsal"})
    triggers.deposit(operator, uid, 100)
    wait_for("phone-push", lambda: outside.Google.messages, 60, pause=1)
    passed("a deposit rang a phone, with the key from Secrets Manager")


def without_schedules(aws: MiniStack) -> None:
    parameters = outside.ISSUER_PARAMETERS
    plain = aws.prepare(parameters)
    for rule in template.of_type(plain, "AWS::Events::Rule").values():
        if "ScheduleExpression" in rule["Properties"]:
            rule["Properties"]["State"] = "DISABLED"
    aws.deploy(plain, parameters)
    with entered(aws) as stack:
        rotate_the_key(stack)
        triggers.rated_by_the_stream(stack.operator)
        triggers.play_announced_through_the_bus(stack.operator, "four-in-a-row")
        triggers.absence_announced_through_the_bus(stack.operator)
        triggers.drawn_by_the_stream_and_paid_through_the_bus(stack.operator)
        check_logs(stack, {"PayoutCents"})

    withdraw(plain, *WITHDRAWN)
    aws.deploy(plain, parameters)
    try:
        with entered(aws) as stack:
            simulate(stack)
    except Failure as failure:
        is_why = "POST /enterBoard" in str(failure) and WITHDRAWN[1] in str(failure)
        require(is_why, f"without {WITHDRAWN}, it failed for another reason: {failure}")
    else:
        raise Failure(f"the rehearsal passed without {WITHDRAWN}")
    passed(f"the rehearsal fails once {WITHDRAWN[0]} loses {WITHDRAWN[1]}")


def simulate(stack: Stack) -> str:
    """Stops at the first 500, which the simulation itself would retry."""
    log = SCRATCH / f"simulate-{stack.aws.port}.log"
    command = [str(binaries()["parlor"]), "simulate", "--url", stack.operator.url, "--players", "4"]
    tokens = {"PARLOR_TOKEN": stack.operator.token, "PARLOR_ID_TOKEN": outside.id_token()}

    def failures() -> set[str]:
        return {call for call, status in list(stack.traffic.calls) if status in (500, 502)}

    with started(command, sealed_environment() | tokens, log) as process:
        wait_for("parlor simulate", lambda: process.poll() is not None or failures(), 900)
    require(not failures(), f"these failed on the server: {sorted(failures())}")
    require(process.returncode == 0, f"parlor simulate failed:\n{log.read_text()}")
    return log.read_text()


def check_twice(stack: Stack) -> None:
    """It passes both times, and warns only until someone subscribes by hand."""
    report = stack.operator.run("check")
    require("WARNING  nobody is subscribed" in report, "parlor check gave no warning")
    sqs = stack.aws.client("sqs")
    url = sqs.create_queue(QueueName="on-call")["QueueUrl"]
    queue = sqs.get_queue_attributes(QueueUrl=url, AttributeNames=["QueueArn"])["Attributes"]
    topic = stack.aws.outputs()["AlarmTopicArn"]
    stack.aws.client("sns").subscribe(TopicArn=topic, Protocol="sqs", Endpoint=queue["QueueArn"])
    report = stack.operator.run("check")
    require("WARNING" not in report, f"with a subscriber, parlor check says:\n{report}")
    passed("parlor check:", report)


def check_environments(aws: MiniStack) -> None:
    for name in template.functions():
        settings = aws.client("lambda").get_function_configuration(
            FunctionName=aws.physical_id(name)
        )
        require(outside.SHARED_SECRET not in str(settings), f"{name} shows the issuer's secret")
    passed("no function's configuration holds the issuer's secret")


def rotate_the_key(stack: Stack) -> None:
    """As docs/operations.md says to. The operator's token stays under the previous key."""
    _, before = stack.operator.guest()
    secrets = stack.aws.client("secretsmanager")
    stack.traffic.secrets.add(stack.aws.signing_secret())
    key = secrets.get_random_password(PasswordLength=64, ExcludePunctuation=True)["RandomPassword"]
    secrets.put_secret_value(SecretId=stack.aws.outputs()["SigningSecretArn"], SecretString=key)

    after = Client(stack.traffic.port, operator_token(key))
    wait_for("the new key", lambda: after.send("GET", "/api/games")[0] == 200, 10)
    before.call("GET", "/api/games")
    passed("after a rotation, tokens under the new key and the previous one both work")


def tick_everything(aws: MiniStack, functions: dict[str, Json]) -> None:
    """Not every schedule comes round within a rehearsal."""
    event = (SAM_LOCAL / "events/schedule.json").read_bytes()
    for name, function in functions.items():
        if template.events_of(function, "Schedule"):
            reply = aws.client("lambda").invoke(FunctionName=aws.physical_id(name), Payload=event)
            require("FunctionError" not in reply, f"{name} failed: {reply['Payload'].read()}")


def check_logs(stack: Stack, metrics: set[str]) -> None:
    lines = stack.aws.function_logs()
    require(not logs.trouble(lines), "the functions logged errors or denials")
    require(metrics <= logs.metrics(lines), f"the logs lack {metrics - logs.metrics(lines)}")
    known = {stack.aws.signing_secret(), outside.SHARED_SECRET, *stack.traffic.secrets}
    logs.require_no_secrets(lines, known | {outside.ACCESS_TOKEN, "PRIVATE KEY"})


def withdraw(plain: Json, role: str, action: str) -> None:
    policies = plain["Resources"][role]["Properties"]["Policies"]
    require(action in json.dumps(policies), f"{role} has no {action} to withdraw")
    for policy in policies:
        for statement in policy["PolicyDocument"]["Statement"]:
            statement["Action"] = [it for it in statement["Action"] if it != action]

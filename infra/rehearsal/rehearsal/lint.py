"""The linters, and checks of what they do not look into."""

import json
import re

from . import settings, template
from .checks import passed, require
from .processes import output_of
from .subject import SUBJECT
from .template import Json
from .workspace import REGION, REHEARSAL, ROOT, SCRATCH

# Of Lambda's 20 KB, a statement takes about this much beside its source ARN.
STATEMENT_BYTES = 450
POLICY_BYTES = 20 * 1024


def run() -> None:
    """SAM's and CloudFormation's linters on the template; ruff and mypy on the Python"""
    check_template()
    for tool in [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]]:
        output_of([*tool, "rehearsal"], cwd=REHEARSAL)
    passed("ruff and mypy")


def check_template() -> None:
    output_of(["sam", "validate", "--lint", "--template", SUBJECT.template])
    passed("sam validate --lint")

    plain = template.transformed({})
    path = SCRATCH / "transformed.json"
    path.write_text(json.dumps(plain, indent=1))
    # SAM repeats dependencies that references already imply, which is W3005.
    output_of(["cfn-lint", "--regions", REGION, "--ignore-checks", "W3005", "--template", path])
    passed("cfn-lint on the transformed template")

    rules = ["--append-rules", "cfn_lint_serverless.rules"]
    output_of(["cfn-lint", *rules, "--template", SUBJECT.template])
    passed("cfn-lint-serverless")

    check_cors(plain)
    check_permissions(plain)
    check_embedded_json(plain)
    passed("CORS, invoke permissions and embedded JSON survive the transform")

    settings.check_architecture()
    settings.check_parameters()
    settings.check_retention(plain)
    settings.check_warnings(plain)
    settings.check_sam_config()
    passed("the processor, parameters, the tables' retention, FailOnWarnings and samconfig.toml")


def check_cors(plain: Json) -> None:
    cors = plain["Resources"]["Api"]["Properties"]["Body"]["x-amazon-apigateway-cors"]
    fields = set(cors["Fn::If"][1]) if "Fn::If" in cors else set(cors)
    wanted = {"allowOrigins", "allowMethods", "allowHeaders", "exposeHeaders", "maxAge"}
    require(fields == wanted, f"SAM turned the CORS configuration into {cors}")


def check_permissions(plain: Json) -> None:
    sizes: dict[str, int] = {}
    for name, permission in template.of_type(plain, "AWS::Lambda::Permission").items():
        source = json.dumps(permission["Properties"]["SourceArn"])
        require("+}" not in source, f"{name} names a greedy parameter instead of a wildcard")
        function = permission["Properties"]["FunctionName"]["Ref"]
        sizes[function] = sizes.get(function, 0) + STATEMENT_BYTES + len(source)
    for function, size in sizes.items():
        require(size < POLICY_BYTES, f"{function} has too many routes for one resource policy")

    stage = plain["Resources"]["ApiApiGatewayDefaultStage"]["Properties"]
    unknown = set(stage["RouteSettings"]) - set(template.routes())
    require(not unknown, f"API Gateway refuses settings for routes that do not exist: {unknown}")


def check_embedded_json(plain: Json) -> None:
    """Also that every metric that is watched is one that the code emits."""
    stage = plain["Resources"]["ApiApiGatewayDefaultStage"]["Properties"]
    json.loads(stage["AccessLogSettings"]["Format"])
    dashboard = json.loads(
        plain["Resources"]["Dashboard"]["Properties"]["DashboardBody"]["Fn::Sub"]
    )
    metrics = [
        it for widget in dashboard["widgets"] for it in widget["properties"].get("metrics", [])
    ]
    for alarm in template.of_type(plain, "AWS::CloudWatch::Alarm").values():
        metrics.append(
            [alarm["Properties"].get("Namespace"), alarm["Properties"].get("MetricName")]
        )
    watched = {metric[1] for metric in metrics if metric[0] == "Parlor"}

    files = [*ROOT.glob("functions/*/src/**/*.rs"), *ROOT.glob("shared/platform/src/**/*.rs")]
    emitted = {name for it in files for name in re.findall(r'\.metric\(\s*"(\w+)"', it.read_text())}
    require(watched <= emitted, f"nothing emits {watched - emitted}")

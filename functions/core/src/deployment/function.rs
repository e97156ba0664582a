//! A function's resource, and its role.

use std::collections::BTreeSet;

use parlor_platform::{Function, Handler, probe::Probe, store::Table};

use super::{Needs, events, ids::logical_id, table::TableNeeds, template::Template};

const READ: &str =
    "dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:Query";
const COMMIT: &str = "dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query";
const SIGNING_SECRET: &str = "!GetAtt SigningSecret.Id";
const BOTH_SECRETS: &str =
    "[!GetAtt SigningSecret.Id, !If [HasSharedSecret, !GetAtt OidcSecret.Id, !Ref AWS::NoValue]]";
const SOCKETS: &str = "!Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*";

/// How an app's functions are built.
#[derive(Clone, Copy, PartialEq)]
pub enum Packaging {
    /// Each is a binary of the crate in `functions`.
    BinaryEach,
    /// All are the binary `bootstrap` of the crate in `lambda`, and differ in their `Handler`.
    OneBinary,
}

impl Packaging {
    pub(super) fn set_globals(self, template: &str) -> String {
        match self {
            Self::BinaryEach => template.to_owned(),
            Self::OneBinary => template.replace(
                "    Handler: bootstrap\n    CodeUri: functions\n",
                "    CodeUri: lambda\n",
            ),
        }
    }
}

pub(super) struct Writer<'a> {
    pub needs: &'a Needs,
    pub function: &'a Function,
    pub tables: &'a [TableNeeds],
    pub packaging: Packaging,
}

impl Writer<'_> {
    pub(super) fn resources(&self, previous: &Template) -> String {
        let needs = self.needs;
        let id = needs.logical_id("Function");
        let mut text = format!("  {id}:\n    Type: AWS::Serverless::Function\n");
        text.extend(needs.condition.map(|name| format!("    Condition: {name}\n")));
        text += &self.metadata();
        text += "    Properties:\n";
        if self.packaging == Packaging::OneBinary {
            text += &format!("      Handler: {}\n", needs.name);
        }
        text += &format!("      Description: {}\n", scalar(needs.description));
        text += &format!("      Timeout: {}\n", needs.seconds);
        if let Some((size, why)) = &needs.memory {
            text += &format!("      # {why}\n      MemorySize: {size}\n");
        }
        text += events::invoke_config(needs);
        text += &block("      Environment:\n        Variables:\n", &self.settings());

        let mut triggers = events::routes(needs, self.function, previous.entry(&id));
        triggers += &events::background(needs, &self.streams(), self.has_check_rule());
        let triggers = block("      Events:\n", &triggers);
        if needs.streams.is_empty() {
            return text
                + &block("      Policies:\n        - Statement:\n", &self.policy(12))
                + &triggers;
        }
        let role = needs.logical_id("Role");
        format!("{text}      Role: !GetAtt {role}.Arn\n{triggers}  {role}:\n{}", self.stream_role())
    }

    fn metadata(&self) -> String {
        let binary = match self.packaging {
            Packaging::BinaryEach => self.needs.name,
            Packaging::OneBinary => "bootstrap",
        };
        let build =
            ["BuildMethod: rust-cargolambda", &format!("BuildProperties: {{Binary: {binary}}}")];
        let (why, checks) = match (self.needs.every_minutes, self.needs.keeps_failures) {
            (Some(_), true) => (
                "A tick that cannot be delivered is not kept, since the next one does the same work.",
                "ES4000",
            ),
            (Some(_), false) => (
                "A failed tick is neither retried nor kept, since the next one does the same work.",
                "ES1007, ES4000",
            ),
            (None, false) if self.has_check_rule() => {
                ("A check's event is not kept, since the check reports the loss.", "ES1007, ES4000")
            }
            (None, _) => return format!("    Metadata: {{{}}}\n", build.join(", ")),
        };
        format!(
            "    Metadata:
      {}
      # {why}
      cfn-lint: {{config: {{ignore_checks: [{checks}]}}}}
",
            build.join("\n      ")
        )
    }

    /// `parlor check` reaches a background function by the bus, and hears from it on a socket. The relay
    /// needs neither, since the check's write comes through it.
    fn is_probed(&self) -> bool {
        matches!(self.function.handler, Handler::Event(_) | Handler::Stream(_))
            && self.needs.name != "relay"
    }

    fn has_check_rule(&self) -> bool {
        let hears_probes =
            |types: &Vec<&str>| types.is_empty() || types.contains(&Probe::DETAIL_TYPE);
        self.is_probed() && !self.needs.rules.values().any(hears_probes)
    }

    fn checks_tokens(&self) -> bool {
        matches!(self.function.handler, Handler::Http(_)) && !self.used_tables().is_empty()
    }

    fn used_tables(&self) -> Vec<Table> {
        self.in_order(&(&self.needs.committed | &self.needs.read))
    }

    fn streams(&self) -> Vec<Table> {
        self.in_order(&self.needs.streams.keys().copied().collect())
    }

    fn in_order(&self, tables: &BTreeSet<Table>) -> Vec<Table> {
        let mut tables = Vec::from_iter(tables.iter().copied());
        tables.sort_by_key(|&table| self.tables.iter().position(|it| it.table == table));
        tables
    }

    fn settings(&self) -> String {
        let line = |name: &str, value: &str| format!("          {name}: {value}\n");
        let mut text = String::new();
        if self.checks_tokens() {
            text += &line("OIDC_SECRET_ARN", r#"!If [HasSharedSecret, !Ref OidcSecret, ""]"#);
        }
        for table in self.used_tables() {
            text += &line(table.0, &format!("!Ref {}", logical_id(table)));
        }
        text.extend(self.needs.settings.iter().map(|(name, value)| line(name, value)));
        text
    }

    fn policy(&self, indent: usize) -> String {
        let needs = self.needs;
        let arns = |tables| attribute_of_each(&self.in_order(tables), "Arn");
        let only_read = &needs.read - &needs.committed;
        let mut statements = vec![
            (COMMIT, arns(&needs.committed)),
            (READ, arns(&only_read)),
            ("dynamodb:Query", self.indexes()),
            ("dynamodb:Scan", arns(&needs.scanned)),
        ];
        if self.checks_tokens() {
            statements.push(("secretsmanager:GetSecretValue", BOTH_SECRETS.to_owned()));
        } else if matches!(self.function.handler, Handler::Socket(_)) {
            statements.push(("secretsmanager:GetSecretValue", SIGNING_SECRET.to_owned()));
        }
        if needs.pushes || self.is_probed() {
            statements.push(("execute-api:ManageConnections", SOCKETS.to_owned()));
        }
        statements.extend(needs.allowed.iter().map(|&(action, on)| (action, on.to_owned())));

        let pad = " ".repeat(indent);
        let statement = |(action, on): (&str, String)| {
            format!("{pad}- Effect: Allow\n{pad}  Action: [{action}]\n{pad}  Resource: {on}\n")
        };
        statements.into_iter().filter(|(_, on)| on != "[]").map(statement).collect()
    }

    fn indexes(&self) -> String {
        let mut arns = Vec::new();
        for TableNeeds { table, indexes, .. } in self.tables {
            let queried = indexes.iter().filter(|&&it| self.needs.queried.contains(&(*table, it)));
            let id = logical_id(*table);
            arns.extend(queried.map(|it| format!(r#"!Sub "${{{id}.Arn}}/index/{}""#, it.name())));
        }
        format!("[{}]", arns.join(", "))
    }

    /// The role that SAM would make may read every stream in the account.
    fn stream_role(&self) -> String {
        let (work, streams) = (self.policy(14), attribute_of_each(&self.streams(), "StreamArn"));
        format!(
            r#"    Type: AWS::IAM::Role
    Properties:
      AssumeRolePolicyDocument:
        Version: "2012-10-17"
        Statement: [{{Effect: Allow, Principal: {{Service: lambda.amazonaws.com}}, Action: "sts:AssumeRole"}}]
      ManagedPolicyArns:
        - !Sub arn:${{AWS::Partition}}:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole
        - !If [IsTraced, !Sub "arn:${{AWS::Partition}}:iam::aws:policy/AWSXRayDaemonWriteAccess", !Ref AWS::NoValue]
      Policies:
        - PolicyName: work
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
{work}        - PolicyName: stream
          PolicyDocument:
            Version: "2012-10-17"
            Statement:
              - Effect: Allow
                Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
                Resource: {streams}
              - {{Effect: Allow, Action: "dynamodb:ListStreams", Resource: "*"}}
              - {{Effect: Allow, Action: "sqs:SendMessage", Resource: !GetAtt StreamDeadLetters.Arn}}
"#
        )
    }
}

fn attribute_of_each(tables: &[Table], attribute: &str) -> String {
    let each = tables.iter().map(|&table| format!("!GetAtt {}.{attribute}", logical_id(table)));
    format!("[{}]", Vec::from_iter(each).join(", "))
}

/// YAML would read a heading with nothing under it as null.
fn block(heading: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("{heading}{body}") }
}

/// Text as YAML: bare if it is plain words, and otherwise quoted.
fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphabetic)
        && text.chars().all(|it| it.is_alphanumeric() || " ,.'-".contains(it));
    if is_plain { text.to_owned() } else { serde_json::json!(text).to_string() }
}

//! A table's resource.

use parlor_platform::store::Table;

use super::ids::logical_id;

/// An index that a table may have. CloudFormation adds one to a table in an update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Index {
    /// Items by their next deadline, for a sweep.
    Due,
    /// Items by their `lookup_key`.
    Lookup,
    /// Items that have a status and a lookup key, by that status. It needs [`Index::Lookup`].
    Status,
}

impl Index {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Due => "due",
            Self::Lookup => "lookup",
            Self::Status => "status",
        }
    }

    /// The attributes that it adds to the table's, each with its type.
    fn attributes(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Due => &[("dueShard", r#""N""#), ("dueAt", r#""N""#)],
            Self::Lookup => &[("lookupPk", "S"), ("lookupSk", "S")],
            Self::Status => &[("status", "S")],
        }
    }

    fn definition(self) -> String {
        let (keys, projection) = match self {
            Self::Due => (key_schema("dueShard", "dueAt"), "INCLUDE, NonKeyAttributes: [kind]"),
            Self::Lookup => (key_schema("lookupPk", "lookupSk"), "ALL"),
            Self::Status => (key_schema("status", "lookupSk"), "ALL"),
        };
        format!(
            "        - IndexName: {}
          {keys}
          Projection: {{ProjectionType: {projection}}}
",
            self.name()
        )
    }
}

pub(super) struct TableNeeds {
    pub table: Table,
    pub indexes: &'static [Index],
    pub has_ttl: bool,
}

impl TableNeeds {
    pub(super) fn resource(&self, has_stream: bool) -> String {
        let mut text = format!(
            "  {}:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {{PointInTimeRecoveryEnabled: true}}
",
            logical_id(self.table)
        );
        if self.has_ttl {
            text += "      TimeToLiveSpecification: {AttributeName: ttl, Enabled: true}\n";
        }
        if has_stream {
            text += "      StreamSpecification: {StreamViewType: NEW_AND_OLD_IMAGES}\n";
        }
        text += "      AttributeDefinitions:\n";
        let indexed = self.indexes.iter().flat_map(|index| index.attributes());
        for (name, kind) in [("pk", "S"), ("sk", "S")].iter().chain(indexed) {
            text += &format!("        - {{AttributeName: {name}, AttributeType: {kind}}}\n");
        }
        text += &format!("      {}\n", key_schema("pk", "sk"));
        if !self.indexes.is_empty() {
            text += "      GlobalSecondaryIndexes:\n";
        }
        text.extend(self.indexes.iter().map(|index| index.definition()));
        text
    }
}

fn key_schema(hash: &str, range: &str) -> String {
    format!(
        "KeySchema: [{{AttributeName: {hash}, KeyType: HASH}}, {{AttributeName: {range}, KeyType: RANGE}}]"
    )
}

//! TypeScript's types, and how they are written.

use std::fmt::{self, Display};

use serde_json::Value;

#[derive(Clone, PartialEq)]
pub(super) enum Type {
    /// A keyword, a literal or a name.
    Word(String),
    Array(Box<Type>),
    Tuple(Vec<Type>),
    /// Its fields, and the type of any others.
    Object(Vec<Field>, Option<Box<Type>>),
    /// Each member, with its comment.
    Union(Vec<(Comment, Type)>),
    Intersection(Vec<Type>),
}

#[derive(Clone, PartialEq)]
pub(super) struct Field {
    pub comment: Comment,
    pub name: String,
    pub is_required: bool,
    pub value: Type,
}

/// The text of a doc comment, which may be empty.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Comment(pub String);

impl Type {
    pub(super) fn word(word: impl Display) -> Self {
        Self::Word(word.to_string())
    }

    pub(super) fn unknown() -> Self {
        Self::word("unknown")
    }

    pub(super) fn any_of(members: impl IntoIterator<Item = Self>) -> Self {
        Self::union(members.into_iter().map(|member| (Comment::default(), member)))
    }

    pub(super) fn union(members: impl IntoIterator<Item = (Comment, Self)>) -> Self {
        let mut distinct: Vec<(Comment, Self)> = Vec::new();
        for (comment, member) in members {
            let inner = match member {
                Self::Union(inner) if comment.0.is_empty() => inner,
                member => vec![(comment, member)],
            };
            for member in inner {
                if distinct.iter().all(|(_, other)| *other != member.1) {
                    distinct.push(member);
                }
            }
        }
        match distinct.as_slice() {
            [] => Self::word("never"),
            [(comment, only)] if comment.0.is_empty() => only.clone(),
            _ => Self::Union(distinct),
        }
    }

    pub(super) fn all_of(mut parts: Vec<Self>) -> Self {
        parts.retain(|part| *part != Self::unknown());
        match parts.as_slice() {
            [] => Self::unknown(),
            [only] => only.clone(),
            _ => Self::Intersection(parts),
        }
    }

    /// As it follows `=` or `:`, which is on the same line unless it starts its own.
    pub(super) fn spaced(&self) -> String {
        let text = self.to_string();
        if text.starts_with('\n') { text } else { format!(" {text}") }
    }

    /// As an operand of `&` or `[]`.
    fn enclosed(&self) -> String {
        match self {
            Self::Union(_) | Self::Intersection(_) => format!("({self})"),
            _ => self.to_string(),
        }
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Word(word) => word.clone(),
            Self::Array(item) => format!("{}[]", item.enclosed()),
            Self::Tuple(items) => format!("[{}]", join(items.iter(), ", ")),
            Self::Intersection(parts) => join(parts.iter().map(Self::enclosed), " & "),
            Self::Object(fields, others) => {
                let index = others.iter().map(|value| format!("[key: string]:{}", value.spaced()));
                let members: Vec<_> = fields.iter().map(Field::to_string).chain(index).collect();
                match on_one_line(&members, "; ") {
                    Some(line) => format!("{{ {line} }}"),
                    None => format!("{{{};\n}}", indented(&members.join(";\n"))),
                }
            }
            Self::Union(members) => {
                let plain = members.iter().map(|(comment, member)| format!("{comment}{member}"));
                on_one_line(&plain.collect::<Vec<_>>(), " | ").unwrap_or_else(|| {
                    let lines = members.iter().map(|(comment, member)| {
                        format!("{comment}|{}", member.spaced().replace('\n', "\n  "))
                    });
                    indented(&join(lines, "\n"))
                })
            }
        })
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { comment, name, is_required, value } = self;
        let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_$".contains(letter));
        let name = if is_identifier { name.clone() } else { Value::from(&**name).to_string() };
        let mark = if *is_required { "" } else { "?" };
        write!(f, "{comment}{name}{mark}:{}", value.spaced())
    }
}

/// With a line break after it, unless it is empty.
impl Display for Comment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.0.replace("*/", "*\\/");
        match text.lines().collect::<Vec<_>>().as_slice() {
            [] => Ok(()),
            [line] => writeln!(f, "/** {line} */"),
            lines => {
                let starred = lines.iter().map(|line| format!(" * {line}").trim_end().to_owned());
                writeln!(f, "/**\n{}\n */", join(starred, "\n"))
            }
        }
    }
}

fn on_one_line(members: &[String], separator: &str) -> Option<String> {
    Some(members.join(separator)).filter(|line| line.len() <= 72 && !line.contains('\n'))
}

fn indented(lines: &str) -> String {
    format!("\n{lines}").replace('\n', "\n  ")
}

fn join(items: impl Iterator<Item = impl Display>, separator: &str) -> String {
    items.map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

//! Rust types of every ordinary shape, and values of them.

use std::collections::BTreeMap;

use parlor_rules::play::{JsonSchema, schemars};
use serde::Serialize;
use serde_json::{Value, json};

/// A comment that holds */ and
///
/// two paragraphs.
#[derive(Serialize, JsonSchema)]
pub struct View {
    external: Vec<External>,
    internal: Vec<Internal>,
    adjacent: Vec<Adjacent>,
    untagged: Vec<Untagged>,
    containers: Containers,
    flattened: Vec<Flattened>,
    open: Open,
    open_variants: OpenVariants,
    odd: Odd,
    tree: Tree,
    pile: Pile,
    /// Its name is also that of a whole schema.
    history: Vec<Action>,
    earlier: Option<Box<View>>,
}

#[derive(Serialize, JsonSchema)]
pub enum Action {
    Lay(sent::Pile),
    Point(Point),
}

#[derive(Serialize, JsonSchema)]
pub struct Point {
    x: i8,
}

#[derive(Serialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord)]
enum Colour {
    Red,
    Black,
}

#[derive(Serialize, JsonSchema)]
struct Empty {}

#[derive(Serialize, JsonSchema)]
enum External {
    Unit,
    /// One with a comment.
    Told,
    Newtype(u8),
    Tuple(u8, String),
    Struct {
        count: u8,
    },
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Internal {
    JustUnit,
    Newtype(Point),
    Empty(Empty),
    Map(BTreeMap<String, u8>),
    Struct { count: u8 },
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "t", content = "c")]
enum Adjacent {
    Unit,
    Tuple(u8, bool),
    Struct { count: u8 },
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Untagged {
    Unit,
    Number(f64),
    Colour(Colour),
    Struct { count: u8 },
}

#[derive(Serialize, JsonSchema)]
struct Containers {
    unit: (),
    letter: char,
    anything: Value,
    tuple: (u8, Option<Colour>, (String,)),
    none: [u8; 0],
    pair: [Option<u8>; 2],
    board: [[Option<bool>; 5]; 5],
    by_name: BTreeMap<String, Vec<u8>>,
    by_number: BTreeMap<u8, Point>,
    by_colour: BTreeMap<Colour, u8>,
    result: Result<u8, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    absent: Option<u8>,
}

#[derive(Serialize, JsonSchema)]
struct Flattened {
    own: bool,
    #[serde(flatten)]
    point: Point,
    #[serde(flatten)]
    variant: Adjacent,
    #[serde(flatten)]
    perhaps: Option<Either>,
}

#[derive(Serialize, JsonSchema)]
enum Either {
    Left(u8),
    Right(String),
}

#[derive(Serialize, JsonSchema)]
struct Open {
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    flag: Option<bool>,
    #[serde(flatten)]
    rest: BTreeMap<String, u8>,
}

#[derive(Serialize, JsonSchema)]
struct OpenVariants {
    #[serde(flatten)]
    either: Either,
    #[serde(flatten)]
    rest: BTreeMap<String, bool>,
}

#[derive(Default, Serialize, JsonSchema)]
#[schemars(rename = "odd / näme~1 %41")]
struct Odd {
    #[serde(rename = "kebab-case")]
    kebab: u8,
    #[serde(rename = "1st")]
    first: u8,
    #[serde(rename = "")]
    empty: u8,
    #[serde(rename = "say \"hi\"\\\n")]
    quoted: u8,
    #[serde(rename = "$ref")]
    keyword: u8,
    r#type: u8,
    größe: u8,
}

#[derive(Serialize, JsonSchema)]
struct Tree {
    branches: BTreeMap<String, Tree>,
}

/// It reads the same as the action's, but holds another `Card`.
#[derive(Serialize, JsonSchema)]
struct Pile(Vec<Card>);

#[derive(Serialize, JsonSchema)]
struct Card {
    rank: u8,
}

mod sent {
    use super::{JsonSchema, Serialize, schemars};

    /// It reads the same as the action's, but holds another `Card`.
    #[derive(Serialize, JsonSchema)]
    pub struct Pile(pub Vec<Card>);

    #[derive(Serialize, JsonSchema)]
    pub struct Card(pub String);
}

#[derive(Serialize, JsonSchema)]
pub struct Settings {
    /// # Rounds
    /// How many to play.
    #[schemars(extend("default" = "*/"))]
    rounds: Option<String>,
    #[schemars(extend("deprecated" = true))]
    fast: bool,
}

pub fn actions() -> Vec<Action> {
    vec![Action::Lay(sent::Pile(vec![sent::Card("QS".into())])), Action::Point(Point { x: 1 })]
}

pub fn view() -> View {
    let point = || Point { x: -1 };
    let counts = || BTreeMap::from([("a".to_owned(), 1)]);
    let flattened = |variant, perhaps| Flattened { own: true, point: point(), variant, perhaps };
    View {
        external: vec![
            External::Unit,
            External::Told,
            External::Newtype(1),
            External::Tuple(1, "a".into()),
            External::Struct { count: 1 },
        ],
        internal: vec![
            Internal::JustUnit,
            Internal::Newtype(point()),
            Internal::Empty(Empty {}),
            Internal::Map(counts()),
            Internal::Struct { count: 1 },
        ],
        adjacent: vec![Adjacent::Unit, Adjacent::Tuple(1, true), Adjacent::Struct { count: 1 }],
        untagged: vec![
            Untagged::Unit,
            Untagged::Number(0.5),
            Untagged::Colour(Colour::Red),
            Untagged::Struct { count: 1 },
        ],
        containers: Containers {
            unit: (),
            letter: 'a',
            anything: json!([1, {"a": null}]),
            tuple: (1, None, ("a".into(),)),
            none: [],
            pair: [Some(1), None],
            board: [[None, None, Some(true), None, None]; 5],
            by_name: BTreeMap::from([("a".into(), vec![1])]),
            by_number: BTreeMap::from([(7, point())]),
            by_colour: BTreeMap::from([(Colour::Black, 1)]),
            result: Ok(1),
            absent: None,
        },
        flattened: vec![
            flattened(Adjacent::Unit, None),
            flattened(Adjacent::Tuple(1, true), Some(Either::Left(1))),
        ],
        open: Open { name: "a".into(), flag: None, rest: counts() },
        open_variants: OpenVariants {
            either: Either::Right("a".into()),
            rest: BTreeMap::from([("b".into(), true)]),
        },
        odd: Odd::default(),
        tree: Tree { branches: BTreeMap::from([("a".into(), Tree { branches: BTreeMap::new() })]) },
        pile: Pile(vec![Card { rank: 1 }]),
        history: actions(),
        earlier: None,
    }
}

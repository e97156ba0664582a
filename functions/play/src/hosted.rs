//! An app's list of games.

use parlor_core::area::{GamePage, Switch, joined};
use parlor_platform::{Error, Result, input};
use parlor_rules::play::{
    Game,
    engine::{MOST_SETTINGS_BYTES, MatchError, Rules, Setup},
};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use super::errors::refusal;

const MOST_GAMES: usize = 32;
/// Words that the `Games` parameter, a report or a route has another use for.
const RESERVED_IDS: [&str; 10] = [
    "all",
    "none",
    "sudoku",
    "squares",
    "memory",
    "pools",
    "invites",
    "join",
    "unfinished",
    "watch",
];

/// The games of an app, for `WithGames`.
pub trait Games: 'static {
    /// Up to 32. To retire one, switch it off, and leave it here for its matches to be read.
    const ALL: &'static [HostedGame];
}

impl Games for () {
    const ALL: &'static [HostedGame] = &[];
}

/// The games of one list, and then those of another, which is not empty.
impl<A: Games, B: Games> Games for (A, B) {
    const ALL: &'static [HostedGame] =
        const { &joined::<_, MOST_GAMES>(A::ALL, B::ALL, B::ALL[0]) }
            .split_at(A::ALL.len() + B::ALL.len())
            .0;
}

/// A game, as an app lists it.
#[derive(Clone, Copy)]
pub struct HostedGame {
    pub(super) rules: Rules,
    module: Option<&'static str>,
    read_settings: Read,
    read_action: Read,
}

type Read = fn(&str, &Value) -> Result<Value>;

impl HostedGame {
    /// The game `G`, which the browser app plays on its plain page.
    pub const fn of<G: Game>() -> Self {
        Self {
            rules: Rules::of::<G>(),
            module: None,
            read_settings: read::<G::Settings>,
            read_action: read::<G::Action>,
        }
    }

    /// Gives it the source of a JavaScript module that draws it.
    pub const fn drawn_by(self, module: &'static str) -> Self {
        Self { module: Some(module), ..self }
    }

    pub(super) const fn switch(&self) -> Switch {
        Switch { id: self.rules.id, title: self.rules.name }
    }

    /// The game with the `settings` of a request. None at all, or `{}`, are its default ones.
    pub(super) fn setup(&self, settings: Option<&Value>) -> Result<Setup> {
        let given = settings.filter(|&settings| *settings != json!({}));
        if given.is_some_and(|it| it.to_string().len() > MOST_SETTINGS_BYTES) {
            return Err(refusal(MatchError::SettingsTooLarge));
        }
        let settings = given.map(|it| (self.read_settings)("settings", it)).transpose()?;
        Setup::new(&self.rules, settings).map_err(refusal)
    }

    /// The `action` of a request, as the game itself would write it.
    pub(super) fn action(&self, sent: &Value) -> Result<Value> {
        (self.read_action)("action", sent)
    }
}

/// What `T` writes is always read back, whatever its shape. Anything else is forgiven as other input
/// is, or refused by the name of its field.
fn read<T: Serialize + DeserializeOwned>(field: &str, sent: &Value) -> Result<Value> {
    let value = T::deserialize(sent).or_else(|_| input::read_field(field, sent))?;
    serde_json::to_value(value).map_err(Error::internal)
}

/// What the `web` function needs of the games. It is picked at compile time, so `web` links no rules.
pub(super) const fn pages(games: &[HostedGame]) -> [Option<GamePage>; MOST_GAMES] {
    assert!(games.len() <= MOST_GAMES, "an app may have at most 32 games");
    let (mut pages, mut taken, mut nth) = ([None; MOST_GAMES], [""; MOST_GAMES], 0);
    while nth < games.len() {
        let (switch, module) = (games[nth].switch(), games[nth].module);
        assert!(!contains(&taken, switch.id), "each game needs an ID of its own");
        assert!(
            !contains(&RESERVED_IDS, switch.id),
            "a game's ID cannot be all, none, sudoku, squares, memory, pools, invites, join, unfinished or watch"
        );
        (pages[nth], taken[nth]) = (Some(GamePage { switch, module }), switch.id);
        nth += 1;
    }
    pages
}

const fn contains(words: &[&str], word: &str) -> bool {
    match words {
        [first, others @ ..] => first.eq_ignore_ascii_case(word) || contains(others, word),
        [] => false,
    }
}

/// The games that a function holds.
#[derive(Clone, Copy)]
pub(super) struct Catalogue(pub &'static [HostedGame]);

impl Catalogue {
    /// The game that a request names.
    pub(crate) fn find(self, id: &str) -> Result<&'static HostedGame> {
        let found = self.0.iter().find(|game| game.rules.id == id);
        found.ok_or_else(|| Error::not_found("There is no such game. `GET /api/play` lists them."))
    }
}

//! TypeScript declarations of games' settings, actions and views, from their JSON Schemas.

mod names;
mod syntax;
mod translate;

use parlor_rules::play::Schemas;

use self::{names::Names, translate::Translator};

const HEADING: &str = "// Generated from the games' Rust types by `parlor types`. Do not edit.\n";

/// A module that exports, for the game `tic-tac-toe`, the types `TicTacToeSettings`, `TicTacToeAction`
/// and `TicTacToeView`, and those that they are made of.
pub fn declarations(games: &[(&str, Schemas)]) -> String {
    let mut names = Names::default();
    // These are named first, so that no game's inner type can take one of their names.
    let roots: Vec<_> = games.iter().map(|(id, schemas)| names.roots(id, schemas)).collect();
    let mut module = HEADING.to_owned();
    for mut documents in roots {
        let definitions = names.definitions(&mut documents);
        for (nth, document) in documents.iter().enumerate() {
            let translator = Translator(document);
            module += &translator.declaration(&document.name, document.schema);
            for definition in definitions.iter().filter(|it| it.document == nth) {
                module += &translator.declaration(&definition.name, definition.schema);
            }
        }
    }
    module
}

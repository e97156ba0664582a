//! What a commit does once it has landed, and what of that outlives an attempt.

use std::{any::TypeId, collections::HashSet};

use futures::future::{BoxFuture, join_all};

type Work = BoxFuture<'static, ()>;

/// The effects of one attempt. Each is known by the type of its future, that is, by its place in the code.
#[derive(Default)]
pub(super) struct Effects {
    /// These are run even if a later attempt lands without them.
    standing: Vec<(TypeId, Work)>,
    /// These show state, so only those of the attempt that lands are run.
    showing: Vec<(TypeId, Work)>,
}

/// What is left of the attempts whose writes may have landed.
#[derive(Default)]
pub(super) struct Owed {
    standing: Vec<(TypeId, Work)>,
    showing: HashSet<TypeId>,
}

impl Effects {
    pub(super) fn add_standing<F: Future<Output = ()> + Send + 'static>(&mut self, effect: F) {
        self.standing.push((TypeId::of::<F>(), Box::pin(effect)));
    }

    pub(super) fn add_showing<F: Future<Output = ()> + Send + 'static>(&mut self, effect: F) {
        self.showing.push((TypeId::of::<F>(), Box::pin(effect)));
    }
}

impl Owed {
    pub(super) fn is_to_show<F: 'static>(&self) -> bool {
        self.showing.contains(&TypeId::of::<F>())
    }

    /// Keeps the effects of an attempt whose outcome is unknown.
    pub(super) fn keep(&mut self, effects: Effects) {
        self.showing.extend(effects.showing.iter().map(|(place, _)| *place));
        self.replace(effects.standing);
    }

    /// Runs what is owed, with the effects of the attempt that landed.
    pub(super) async fn run(mut self, landed: Effects) {
        self.replace(landed.standing);
        let all = self.standing.into_iter().chain(landed.showing);
        join_all(all.map(|(_, work)| work).collect::<Vec<_>>()).await;
    }

    fn replace(&mut self, newer: Vec<(TypeId, Work)>) {
        self.standing.retain(|(place, _)| newer.iter().all(|(other, _)| other != place));
        self.standing.extend(newer);
    }
}

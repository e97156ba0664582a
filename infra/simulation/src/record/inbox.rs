use std::{cell::RefCell, collections::BTreeMap};

/// A type of notification, and what it is about.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct News {
    pub kind: String,
    pub about: String,
    pub period: Option<String>,
}

/// How often each piece of news reaches each player.
pub(crate) type Counts = BTreeMap<News, BTreeMap<String, usize>>;

/// The notifications that the games call for.
#[derive(Default)]
pub(crate) struct Expected {
    pub due: RefCell<Counts>,
    /// Those that there may be besides, depending on who won a race.
    pub possible: RefCell<Counts>,
}

impl Expected {
    /// `uid` is to have `times` notifications of this kind about a match, board or puzzle.
    pub(crate) fn set(
        &self,
        uid: &str,
        kind: &str,
        about: &str,
        period: Option<&str>,
        times: usize,
    ) {
        let news = News { kind: kind.into(), about: about.into(), period: period.map(Into::into) };
        self.due.borrow_mut().entry(news).or_default().insert(uid.to_owned(), times);
    }

    /// `uid` may have one more notification of this kind.
    pub(crate) fn allow(&self, uid: &str, kind: &str, about: &str) {
        let news = News { kind: kind.into(), about: about.into(), period: None };
        *self.possible.borrow_mut().entry(news).or_default().entry(uid.to_owned()).or_default() +=
            1;
    }
}

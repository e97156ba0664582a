//! The functions that serve a player across areas.

mod deletion;
mod export;
mod export_limit;
mod overview;
mod sweep;

use std::sync::Arc;

use parlor_platform::{Function, Handler, store::Kind};

use crate::{
    area::{Area, Areas, Hook, PersonalData, Section, captions, each},
    notify,
    operator::OperatorJobs,
    people, players, realtime, wallet,
};

const PERSONAL_DATA: PersonalData =
    PersonalData::new(&[], |ctx, uid| Box::pin(export_limit::forget(ctx, uid)));

pub(crate) const fn area<A: Areas>() -> Area {
    Area::storing(const { &[Kind::of::<export_limit::Allowance>()] }, PERSONAL_DATA)
        .functions(const { &[players_function::<A>(), account_function::<A>(), finish_deletions_function::<A>()] })
}

/// Sign-in, profile, saved documents, wallet, leaderboards and inbox.
const fn players_function<A: Areas>() -> Function {
    let routes = || {
        let sections = each!(A, personal_data.overview).flatten().copied().collect();
        players::routes()
            .merge(wallet::routes(captions::<A>()))
            .merge(notify::routes::<A>())
            .merge(realtime::routes())
            .merge(overview::routes(sections))
    };
    Function { name: "players", handler: Handler::Http(routes) }
}

/// Export, deletion and people. It is apart from `players` because its role reaches every table.
const fn account_function<A: Areas>() -> Function {
    let routes = || {
        let contents =
            export::Contents { sections: export_sections::<A>(), captions: captions::<A>() };
        let people = people::routes(each!(A, company).flatten().collect());
        export::routes(contents).merge(people).merge(deletion::routes(deletion::Hooks {
            prepare: each!(A, personal_data.prepare_deletion).flatten().collect(),
            guard: each!(A, personal_data.guard_deletion).flatten().collect(),
            forfeit_excess: each!(A, personal_data.forfeit_excess).flatten().collect(),
            end_play: each!(A, personal_data.end_play).flatten().collect(),
            forget: forgetters::<A>(),
        }))
    };
    Function { name: "account", handler: Handler::Http(routes) }
}

/// Finishes the deletions, suspensions and renames that were cut off, and adds up the statistics.
const fn finish_deletions_function<A: Areas>() -> Function {
    let handler = Handler::Event(|ctx, _| {
        Box::pin(sweep::sweep(ctx, forgetters::<A>(), OperatorJobs::of::<A>()))
    });
    Function { name: "finish-deletions", handler }
}

/// The inbox is made from the list of areas, so it cannot be in that list.
fn export_sections<A: Areas>() -> Arc<[Section]> {
    let inbox = const { notify::area::<A>().personal_data.export };
    each!(A, personal_data.export).chain([inbox]).flatten().copied().collect()
}

fn forgetters<A: Areas>() -> Arc<[Hook]> {
    let inbox = const { notify::area::<A>().personal_data.forget };
    each!(A, personal_data.forget).chain([inbox, PERSONAL_DATA.forget]).flatten().collect()
}

//! One call's search, from joining the queue to its match.

use std::time::Duration;

use chrono::TimeDelta;
use parlor_platform::{Code, Context, Result, input::Bounded, store::Tx};
use parlor_rules::{
    PlayerId,
    queue::{LONGEST_WAIT, Search, USUAL_WAIT},
};
use rand::RngExt;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    call::{Call, Pairing, Progress},
    index,
    repeats::Repeats,
    ticket::{Bucket, Entrant, Place, Queue, QueueTicket},
    waiting_room::{Entry, WaitingRoom},
};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// Kept back from the invocation's time, to leave the queue and answer.
const RESERVE: Duration = Duration::from_secs(3);
/// How many blocked neighbours one look reads past.
const MOST_BLOCKED_NEIGHBOURS: usize = 100;

/// How long a caller may ask to wait.
pub type WaitSeconds = Bounded<i64, 0, { LONGEST_WAIT.num_seconds() }>;

/// What a caller is looking for.
pub struct SearchRequest<Bucket> {
    pub uid: PlayerId,
    pub bucket: Bucket,
    pub wait_seconds: Option<WaitSeconds>,
    pub allow_bot: Option<bool>,
    /// Whether the call stays open while the search lasts.
    pub hold: Option<bool>,
    /// A search to ask after, in place of starting one.
    pub search_id: Option<String>,
}

/// What a call came to. With neither part, the search has ended without a match.
pub struct Outcome<Match> {
    pub found: Option<Match>,
    pub search: Option<OpenSearch>,
}

/// A search that goes on with no call waiting for it. Others can pick it, and its match is pushed.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OpenSearch {
    /// Send the same request with this as `searchId`, to learn how it stands.
    id: String,
    /// The first call after this long ends the search, with a bot if that call allows one.
    ends_in_ms: i64,
}

enum Admission<'a, Q: Queue> {
    Queued(Call<'a, Q>),
    Seated(Q::Match),
    LastPlayed(String),
}

/// An earlier attempt of this commit has tried to pair the caller on arrival.
#[derive(Clone)]
struct TriedOnArrival;

impl<Bucket> SearchRequest<Bucket> {
    /// A call that waits for the usual time, and then takes a bot.
    pub fn new(uid: PlayerId, bucket: Bucket) -> Self {
        Self { uid, bucket, wait_seconds: None, allow_bot: None, hold: None, search_id: None }
    }

    fn holds(&self) -> bool {
        self.hold.unwrap_or(true)
    }

    fn allows_bot(&self) -> bool {
        self.allow_bot.unwrap_or(true)
    }
}

/// Finds the caller's running ranked match, or searches for a new one.
pub async fn find_match<Q: Queue>(
    ctx: &Context,
    queue: &Q,
    request: &SearchRequest<Bucket<Q>>,
) -> Result<Outcome<Q::Match>> {
    if let Some(search_id) = &request.search_id {
        return ask_after(ctx, queue, request, search_id).await;
    }
    let room = match request.holds() {
        true => Some(WaitingRoom::of_account(ctx).await),
        false => None,
    };
    let (id, mut finished) = (ctx.new_id(), None);
    let call = loop {
        match ctx
            .commit(async |tx| admit(&tx, queue, request, &id, finished.as_deref()).await)
            .await?
        {
            Admission::Queued(call) => break call,
            Admission::Seated(made) => return outcome(ctx, queue, Progress::Made(made)).await,
            Admission::LastPlayed(last) => match queue.running(ctx, &last).await? {
                Some(running) => return outcome(ctx, queue, Progress::Made(running)).await,
                None => finished = Some(last),
            },
        }
    };
    let progress = match room {
        Some(room) => hold(ctx, room, &call, &id, request.allows_bot()).await?,
        None => look_once(ctx, &call, request.allows_bot()).await?,
    };
    outcome(ctx, queue, progress).await
}

/// Carries on the search `id`. It starts none, so a search that was cancelled stays cancelled.
async fn ask_after<Q: Queue>(
    ctx: &Context,
    queue: &Q,
    request: &SearchRequest<Bucket<Q>>,
    id: &str,
) -> Result<Outcome<Q::Match>> {
    let ticket = ctx.get::<Q::Ticket>(queue.ticket_key(&request.uid)).await?;
    let progress = match ticket.as_ref().map(QueueTicket::place) {
        Some(Place::Seated(id)) => Progress::Seated(id),
        // A match is made on the request's settings, so they must be those that the ticket offers.
        Some(Place::Waiting(mine) | Place::Lapsed(mine))
            if mine.search_id == id && mine.bucket == request.bucket =>
        {
            look_once(ctx, &Call::resume(queue, mine), request.allows_bot()).await?
        }
        _ => Progress::Ended,
    };
    outcome(ctx, queue, progress).await
}

async fn outcome<Q: Queue>(
    ctx: &Context,
    queue: &Q,
    progress: Progress<Q>,
) -> Result<Outcome<Q::Match>> {
    let (found, search) = match progress {
        Progress::Made(made) => (Some(made), None),
        Progress::Seated(id) => (queue.read(ctx, &id).await?, None),
        Progress::Open(Entrant { search_id: id, until, .. }) => {
            let ends_in_ms = (until - ctx.now()).num_milliseconds().max(0);
            (None, Some(OpenSearch { id, ends_in_ms }))
        }
        Progress::Ended => (None, None),
    };
    Ok(Outcome { found, search })
}

/// Joins the queue as the call `id`, unless the caller was last seated in a match other than `finished`.
async fn admit<'a, Q: Queue>(
    tx: &Tx,
    queue: &'a Q,
    request: &SearchRequest<Bucket<Q>>,
    id: &str,
    finished: Option<&str>,
) -> Result<Admission<'a, Q>> {
    let uid = &request.uid;
    let ((name, rating), ticket) =
        futures::try_join!(queue.searcher(tx), tx.load::<Q::Ticket>(queue.ticket_key(uid)))?;
    let before = match ticket.as_ref().map(QueueTicket::place) {
        Some(Place::Seated(last)) if Some(last.as_str()) != finished => {
            return Ok(Admission::LastPlayed(last));
        }
        before => before,
    };
    queue.switch().require_on(tx.ctx())?;
    let (bucket, since) = (request.bucket.clone(), tx.now());
    let new = Entrant {
        uid: uid.clone(),
        search_id: id.to_owned(),
        name,
        rating,
        bucket,
        since,
        until: since + request.wait_seconds.map_or(USUAL_WAIT, |it| TimeDelta::seconds(it.get())),
    };
    let call = Call::enqueue(queue, tx, new, before)?;
    if let Some(made) = pair_on_arrival(tx, &call).await? {
        return Ok(Admission::Seated(made));
    }
    if request.holds() && call.entrant.search_id != id {
        Repeats::admit(tx, uid, id).await?;
    }
    Ok(Admission::Queued(call))
}

/// Seats the caller in the commit that admits them, if someone is waiting. Their ticket then never
/// enters the indexes, which saves six write units. It is tried once, since in a crowd everyone
/// would go on chasing the same ticket.
async fn pair_on_arrival<Q: Queue>(tx: &Tx, call: &Call<'_, Q>) -> Result<Option<Q::Match>> {
    if tx.noted::<TriedOnArrival>().is_some() {
        return Ok(None);
    }
    tx.note(TriedOnArrival);
    let mine = call.entrant.search();
    let others = index::neighbours::<Q::Ticket>(tx.ctx(), &mine, 0, tx.now()).await?;
    let Some(other) = mine.best(&others, tx.now()) else { return Ok(None) };
    Ok(match call.pair_with(tx, &other.player).await? {
        Pairing::Decided(Progress::Made(made)) => Some(made),
        _ => None,
    })
}

/// One round of a search that no call waits for.
async fn look_once<Q: Queue>(
    ctx: &Context,
    call: &Call<'_, Q>,
    allow_bot: bool,
) -> Result<Progress<Q>> {
    match look(ctx, call, &mut PassedOver::new()).await? {
        Some(decided) => Ok(decided),
        None if ctx.now() < call.deadline => Ok(Progress::Open(call.entrant.clone())),
        None => ctx.commit(async |tx| call.stop(&tx, allow_bot).await).await,
    }
}

/// Waits for the search to end, if there is room for one more call that does.
async fn hold<Q: Queue>(
    ctx: &Context,
    room: WaitingRoom,
    call: &Call<'_, Q>,
    id: &str,
    allow_bot: bool,
) -> Result<Progress<Q>> {
    match room.enter(ctx, id, call.deadline).await? {
        Entry::Free => wait(ctx, call, id, allow_bot).await,
        Entry::Seated(chair) => {
            let progress = wait(ctx, call, id, allow_bot).await;
            chair.leave(ctx).await;
            progress
        }
        Entry::Full => without_waiting(ctx, call, allow_bot).await,
    }
}

/// A caller who expects a match from this one call gets their bot early. One who wants only a human
/// stays in the queue, where two who were both turned away can still meet.
async fn without_waiting<Q: Queue>(
    ctx: &Context,
    call: &Call<'_, Q>,
    allow_bot: bool,
) -> Result<Progress<Q>> {
    tracing::warn!("a search could not wait, for want of Lambda concurrency");
    match look(ctx, call, &mut PassedOver::new()).await? {
        Some(decided) => Ok(decided),
        None if allow_bot => ctx.commit(async |tx| call.stop(&tx, true).await).await,
        None => Err(Code::RESOURCE_EXHAUSTED.because(
            "No more calls can wait just now. The search goes on: ask again to learn its match, or send `hold: false`.",
        )),
    }
}

async fn wait<Q: Queue>(
    ctx: &Context,
    call: &Call<'_, Q>,
    id: &str,
    allow_bot: bool,
) -> Result<Progress<Q>> {
    let mut pause = FIRST_PAUSE;
    let mut passed = PassedOver::new();
    loop {
        if let Some(decided) = look(ctx, call, &mut passed).await? {
            return Ok(decided);
        }
        // The jitter keeps those who arrived together from colliding again.
        let jittered = pause.mul_f64(ctx.rng().random_range(0.5..1.0));
        let left = (call.deadline - ctx.now()).to_std().unwrap_or_default();
        tokio::time::sleep(jittered.min(left)).await;
        pause = LONGEST_PAUSE.min(pause * 2);

        if ctx.now() >= call.deadline || ctx.time_left() < RESERVE {
            return ctx.commit(async |tx| call.stop(&tx, allow_bot).await).await;
        }
        match call.progress(ctx.get(call.ticket_key()).await?.as_ref()) {
            Progress::Open(_) => {}
            decided => return Ok(decided),
        }
        if call.entrant.search_id != id {
            Repeats::require_place(ctx, &call.entrant.uid, id).await?;
        }
    }
}

/// The neighbours that a call has tried in vain.
struct PassedOver<Bucket> {
    /// Those that were gone when tried, which a lagging index may go on listing.
    lost: Vec<Search<Bucket>>,
    blocked: Vec<PlayerId>,
}

impl<Bucket: PartialEq> PassedOver<Bucket> {
    fn new() -> Self {
        Self { lost: Vec::new(), blocked: Vec::new() }
    }

    fn has(&self, other: &Search<Bucket>) -> bool {
        self.lost.contains(other) || self.blocked.contains(&other.player)
    }

    /// How many more tickets to read, so that blocked ones hide nobody behind them.
    fn further(&self) -> usize {
        self.blocked.len().min(MOST_BLOCKED_NEIGHBOURS)
    }
}

/// Tries the neighbours in the queue until the search is decided or none is left.
async fn look<Q: Queue>(
    ctx: &Context,
    call: &Call<'_, Q>,
    passed: &mut PassedOver<Bucket<Q>>,
) -> Result<Option<Progress<Q>>> {
    let mine = call.entrant.search();
    loop {
        let further = passed.further();
        let others = index::neighbours::<Q::Ticket>(ctx, &mine, further, ctx.now()).await?;
        let decided = try_each(ctx, call, others, passed).await?;
        if decided.is_some() || passed.further() == further {
            return Ok(decided);
        }
    }
}

async fn try_each<Q: Queue>(
    ctx: &Context,
    call: &Call<'_, Q>,
    mut others: Vec<Search<Bucket<Q>>>,
    passed: &mut PassedOver<Bucket<Q>>,
) -> Result<Option<Progress<Q>>> {
    let mine = call.entrant.search();
    loop {
        others.retain(|other| !passed.has(other));
        let pick = if passed.lost.is_empty() {
            mine.best(&others, ctx.now())
        } else {
            mine.any(&others, ctx.now(), &mut ctx.rng())
        };
        let Some(other) = pick else { return Ok(None) };
        match ctx.commit(async |tx| call.pair_with(&tx, &other.player).await).await? {
            Pairing::Decided(progress) => return Ok(Some(progress)),
            Pairing::Lost => passed.lost.push(other.clone()),
            Pairing::Blocked => passed.blocked.push(other.player.clone()),
        }
    }
}

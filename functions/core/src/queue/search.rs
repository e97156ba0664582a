//! One call's search, from joining the queue to its match.

use std::time::Duration;

use chrono::TimeDelta;
use parlor_platform::{Code, Context, Result, input::Bounded, store::Tx};
use parlor_rules::{
    PlayerId,
    queue::{LONGEST_WAIT, USUAL_WAIT},
};
use rand::RngExt;
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    call::{Call, Progress},
    look::Lookout,
    repeats::Repeats,
    ticket::{Bucket, Entrant, Place, Queue, QueueTicket},
    waiting_room::{Entry, WaitingRoom},
};

const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// Kept back from the invocation's time, to leave the queue and answer.
const RESERVE: Duration = Duration::from_secs(3);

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

/// An earlier attempt of this commit has tried to seat the caller on arrival.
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
        allows_bot: (queue.seats() > 2).then_some(request.allows_bot()),
    };
    let call = Call::enqueue(queue, tx, new, before)?;
    if let Some(made) = seat_on_arrival(tx, &call).await? {
        return Ok(Admission::Seated(made));
    }
    if request.holds() && call.entrant.search_id != id {
        Repeats::admit(tx, uid, id).await?;
    }
    Ok(Admission::Queued(call))
}

/// Seats the caller in the commit that admits them, if enough are waiting. Their ticket then never
/// enters the indexes, which saves six write units. It is tried once, since in a crowd everyone
/// would go on chasing the same tickets.
async fn seat_on_arrival<Q: Queue>(tx: &Tx, call: &Call<'_, Q>) -> Result<Option<Q::Match>> {
    if tx.noted::<TriedOnArrival>().is_some() {
        return Ok(None);
    }
    tx.note(TriedOnArrival);
    Lookout::new(call).try_best(tx).await
}

/// One round of a search that no call waits for.
async fn look_once<Q: Queue>(
    ctx: &Context,
    call: &Call<'_, Q>,
    allow_bot: bool,
) -> Result<Progress<Q>> {
    let mut lookout = Lookout::new(call);
    match lookout.look(ctx).await? {
        Some(decided) => Ok(decided),
        None if ctx.now() < call.deadline => Ok(Progress::Open(call.entrant.clone())),
        None => lookout.finish(ctx, allow_bot).await,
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
    let mut lookout = Lookout::new(call);
    match lookout.look(ctx).await? {
        Some(decided) => Ok(decided),
        None if allow_bot => lookout.finish(ctx, true).await,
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
    let mut lookout = Lookout::new(call);
    loop {
        if let Some(decided) = lookout.look(ctx).await? {
            return Ok(decided);
        }
        // The jitter keeps those who arrived together from colliding again.
        let jittered = pause.mul_f64(ctx.rng().random_range(0.5..1.0));
        let left = (call.deadline - ctx.now()).to_std().unwrap_or_default();
        tokio::time::sleep(jittered.min(left)).await;
        pause = LONGEST_PAUSE.min(pause * 2);

        if ctx.now() >= call.deadline || ctx.time_left() < RESERVE {
            return lookout.finish(ctx, allow_bot).await;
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

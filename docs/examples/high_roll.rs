//! High Roll: the queue pairs two players, each is rolled a die, and wins go on a leaderboard.

use axum::Json;
use chrono::TimeDelta;
use parlor_functions::{
    area::{Area, Areas, PersonalData, Section, Switch, json},
    deployment::{Deployment, Index},
    leaderboard::{Bands, Board, Position, Ranked, Reader, Recount},
    players::{self, Caller},
    queue::{self, Entrant, Place, Queue, QueueTicket, SearchRequest},
};
use parlor_platform::{
    Context, Function, Handler, Result,
    http::{Params, Routes},
    store::{Due, Key, Kind, Page, Paging, Record, Table, Tx},
};
use parlor_rules::{PlayerId, Time};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

const TABLE: Table = Table("HIGH_ROLL_TABLE");
const SWITCH: Switch = Switch { id: "high-roll", title: "High Roll" };
const WINS: Board = Board::new("high-roll", "wins", Bands::Doubling);

const AREA: Area = Area::storing(KINDS, PERSONAL_DATA)
    .game(SWITCH)
    .functions(&[
        Function { name: "high-roll", handler: Handler::Http(routes) },
        Function {
            name: "high-roll-sweep",
            handler: Handler::Event(|ctx, _| Box::pin(sweep(ctx))),
        },
    ])
    .deployment(declare);

const KINDS: &[Kind] = &[Kind::of::<Ticket>(), Kind::of::<Duel>(), Kind::of::<Wins>()];

const PERSONAL_DATA: PersonalData = PersonalData::new(
    &[Section::new::<u32>("highRollWins", |ctx, uid, _| json(wins_of(ctx, uid)))],
    |ctx, uid| Box::pin(forget(ctx, uid)),
);

pub struct HighRoll;

impl Areas for HighRoll {
    const ALL: &'static [Area] = &[AREA];
}

fn declare(stack: &mut Deployment) {
    stack.table(TABLE, &[Index::Due, Index::Lookup]);
    stack.function("high-roll").does("Rolls dice").searches_queue(TABLE);
    stack.function("high-roll-sweep").every(1).commits(&[TABLE]).queries(Index::Due, &[TABLE]);
}

fn routes() -> Routes {
    Routes::new().routes(routes!(roll, list_high_rollers))
}

/// Waits five seconds for an opponent, and then rolls against the house.
#[utoipa::path(post, path = "/api/high-roll", responses((status = 200, body = Option<Duel>)))]
async fn roll(ctx: Context, caller: Caller) -> Result<Json<Option<Duel>>> {
    let request = SearchRequest::new(caller.uid.clone(), "high-roll".to_owned());
    Ok(Json(queue::find_match(&ctx, &Search(caller), &request).await?.found))
}

/// Those who have won most.
#[utoipa::path(get, path = "/api/high-roll", responses((status = 200, body = Page<HighRoller>)))]
async fn list_high_rollers(
    ctx: Context,
    Params(paging): Params<Paging>,
) -> Result<Json<Page<HighRoller>>> {
    let board = Reader::open(&ctx, WINS).await?;
    let Page { items, cursor } = board.page::<Wins>(&paging).await?;
    let names = players::names(&ctx, items.iter().map(|it| it.uid.clone()).collect()).await?;
    let line = |it: &Wins| HighRoller {
        rank: board.rank(it.count),
        name: names.of(&it.uid).to_owned(),
        wins: it.count,
    };
    Ok(Json(Page { items: items.iter().map(line).collect(), cursor }))
}

#[derive(Serialize, ToSchema)]
struct HighRoller {
    rank: u32,
    name: String,
    wins: u32,
}

struct Search(Caller);

impl Queue for Search {
    type Ticket = Ticket;
    type Match = Duel;

    fn switch(&self) -> Switch {
        SWITCH
    }

    fn ticket_key(&self, uid: &PlayerId) -> Key {
        Key::new(uid.as_str(), Ticket::KIND)
    }

    fn ticket(&self, uid: &PlayerId, place: Place<String>) -> Ticket {
        Ticket { uid: uid.clone(), place }
    }

    /// Everyone has the same rating, so anyone is paired with anyone.
    async fn searcher(&self, tx: &Tx) -> Result<(String, u32)> {
        let profile = players::require_unsuspended(tx, &self.0).await?;
        Ok((profile.display_name.to_string(), 1000))
    }

    async fn seat(
        &self,
        tx: &Tx,
        first: &Entrant<String>,
        second: Option<&Entrant<String>>,
    ) -> Result<(String, Duel)> {
        let dice = [(); 2].map(|()| tx.ctx().rng().random_range(1..=6));
        let duel = Duel { id: tx.ctx().new_id(), dice, at: tx.now() };
        tx.put(&duel)?;
        for (seat, entrant) in [first].into_iter().chain(second).enumerate() {
            if dice[seat] > dice[1 - seat] {
                add_win(tx, &entrant.uid).await?;
            }
        }
        Ok((duel.id.clone(), duel))
    }

    async fn read(&self, ctx: &Context, id: &str) -> Result<Option<Duel>> {
        ctx.get(Key::new(id, Duel::KIND)).await
    }

    /// For ten seconds, so that a request that is sent again gets the same dice.
    async fn running(&self, ctx: &Context, id: &str) -> Result<Option<Duel>> {
        let duel = self.read(ctx, id).await?;
        Ok(duel.filter(|duel| ctx.now() < duel.at + TimeDelta::seconds(10)))
    }
}

async fn add_win(tx: &Tx, uid: &PlayerId) -> Result<()> {
    let before = tx.load::<Wins>(Key::new(uid.as_str(), Wins::KIND)).await?;
    let after = Wins { uid: uid.clone(), count: before.as_ref().map_or(1, |it| it.count + 1) };
    tx.put(&after)?;
    let mut recount = Recount::default();
    recount.moved(WINS, before.map(|it| it.position()), Some(after.position()));
    recount.save(tx).await
}

/// Loading a ticket whose time is up takes it out of the queue.
async fn sweep(ctx: Context) -> Result<()> {
    let lapse = async |ctx: Context, due: Due| {
        ctx.commit(async |tx| tx.load::<Ticket>(due.key()).await.map(drop)).await
    };
    ctx.sweep(TABLE, lapse).await.map(drop)
}

async fn wins_of(ctx: &Context, uid: &PlayerId) -> Result<u32> {
    let wins = ctx.get::<Wins>(Key::new(uid.as_str(), Wins::KIND)).await?;
    Ok(wins.map_or(0, |it| it.count))
}

async fn forget(ctx: &Context, uid: &PlayerId) -> Result<()> {
    ctx.commit(async |tx| {
        if let Some(ticket) = tx.load::<Ticket>(Key::new(uid.as_str(), Ticket::KIND)).await? {
            tx.delete(&ticket)?;
        }
        let mut recount = Recount::default();
        if let Some(wins) = tx.load::<Wins>(Key::new(uid.as_str(), Wins::KIND)).await? {
            tx.delete(&wins)?;
            recount.moved(WINS, Some(wins.position()), None);
        }
        recount.save(&tx).await
    })
    .await
}

/// A player's search, or the duel that it led to.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Ticket {
    uid: PlayerId,
    place: Place<String>,
}

impl QueueTicket for Ticket {
    type Bucket = String;

    fn place(&self) -> Place<String> {
        self.place.clone()
    }
}

impl Record for Ticket {
    const TABLE: Table = TABLE;
    const KIND: &'static str = "highRollTicket";

    fn key(&self) -> Key {
        Key::new(self.uid.as_str(), Self::KIND)
    }

    fn advance(&mut self, now: Time) {
        self.place.advance(now);
    }

    fn next_deadline(&self) -> Option<Time> {
        self.place.next_deadline()
    }

    fn lookup_key(&self) -> Option<Key> {
        self.place.lookup_key()
    }
}

/// It names nobody, so deletion need not find it.
#[derive(Clone, PartialEq, Serialize, Deserialize, ToSchema)]
struct Duel {
    id: String,
    /// Whoever waited longer has the first.
    dice: [u8; 2],
    #[schema(value_type = String)]
    at: Time,
}

impl Record for Duel {
    const TABLE: Table = TABLE;
    const KIND: &'static str = "highRollDuel";

    fn key(&self) -> Key {
        Key::new(&self.id, Self::KIND)
    }

    fn discard_at(&self) -> Option<Time> {
        Some(self.at + TimeDelta::hours(1))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Wins {
    uid: PlayerId,
    count: u32,
}

impl Ranked for Wins {
    fn position(&self) -> Position {
        Position { score: self.count, tie_break: 0, uid: self.uid.clone() }
    }
}

impl Record for Wins {
    const TABLE: Table = TABLE;
    const KIND: &'static str = "highRollWins";

    fn key(&self) -> Key {
        Key::new(self.uid.as_str(), Self::KIND)
    }

    fn lookup_key(&self) -> Option<Key> {
        Some(WINS.place(&self.position()))
    }
}

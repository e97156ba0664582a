//! Areas whose declarations cannot work are refused when the template is written.

use parlor::template::TEMPLATE;
use parlor_functions::{
    App,
    area::{Area, Areas, Backfill, PersonalData, Section, Switch, Walk, json},
    areas::Kit,
    deployment::Packaging,
    players::Profile,
};
use parlor_platform::{
    Function, Handler,
    http::Routes,
    store::{Kind, Table},
};
use utoipa_axum::routes;

macro_rules! refused {
    ($area:expr, $words:expr) => {{
        struct Own;
        impl Areas for Own {
            const ALL: &'static [Area] = &[$area];
        }
        let app = App::new::<Kit<(), Own>>("");
        let written = app.write_template(TEMPLATE, &[], Packaging::OneBinary);
        let message = written.err().expect($words).to_string();
        assert!(message.starts_with($words), "{message}");
    }};
}

#[utoipa::path(get, path = "/api/me/data/{mine}")]
async fn a_document() {}

#[utoipa::path(get, path = "/api/first", operation_id = "list")]
async fn first() {}

#[utoipa::path(get, path = "/api/second", operation_id = "list")]
async fn second() {}

const fn serving(name: &'static str, routes: fn() -> Routes) -> Function {
    Function { name, handler: Handler::Http(routes) }
}

#[test]
fn a_function_or_a_route_cannot_take_the_place_of_another() {
    refused!(
        Area::EMPTY.functions(&[serving("notify", Routes::new)]),
        "two functions are called `notify`"
    );
    refused!(
        Area::EMPTY.functions(&[serving("play_sweep", Routes::new)]),
        "two functions are called `play-sweep`"
    );
    refused!(
        Area::EMPTY.functions(&[serving("own", || Routes::new().routes(routes!(a_document)))]),
        "two routes are called `GET /api/me/data/{"
    );
    refused!(
        Area::EMPTY
            .functions(&[serving("own", || {
                Routes::new().routes(routes!(first)).routes(routes!(second))
            })])
            .deployment(|stack| _ = stack.function("own")),
        "two handlers of `own` are called `list`"
    );
}

#[test]
fn what_an_area_stores_cannot_be_mixed_up_with_anothers() {
    const fn exporting(field: &'static str) -> Section {
        Section::new::<u32>(field, |_, _, _| json(async { Ok(1) }))
    }
    const WALK: Walk = Walk { name: "own", step: |_, _, _| Box::pin(async { Ok(None) }) };
    const BACKFILL: Backfill = Backfill::rewrite::<Profile>("own");

    refused!(
        Area::EMPTY.deployment(|stack| stack.table(Table("WALLETS_TABLE"), &[])),
        "two tables are called `WALLETS_TABLE`"
    );
    refused!(
        Area::storing(&[Kind::of::<Profile>()], PersonalData::NONE),
        "two kinds of item in one table are called `profile`"
    );
    refused!(
        Area::storing(&[], PersonalData::outliving(&[exporting("profile")])),
        "two fields of the export are called `profile`"
    );
    refused!(
        Area::storing(&[], PersonalData::outliving(&[exporting("cursor")])),
        "two fields of the export are called `cursor`"
    );
    refused!(
        Area::storing(&[], PersonalData::NONE.overview(&[exporting("balanceCents")])),
        "two fields of the overview are called `balanceCents`"
    );
    refused!(
        Area::storing(&[], PersonalData::NONE.on_rename(WALK).on_suspension(WALK)),
        "two walks are called `own`"
    );
    refused!(Area::EMPTY.backfills(&[BACKFILL, BACKFILL]), "two backfills are called `own`");
}

#[test]
fn two_games_cannot_share_a_switch() {
    struct Twice;
    impl Areas for Twice {
        const ALL: &'static [Area] = &[Area::EMPTY.game(Switch { id: "race", title: "Race" }); 2];
    }

    let written =
        App::new::<Kit<(), Twice>>("").write_template(TEMPLATE, &[], Packaging::OneBinary);

    assert!(written.unwrap_err().to_string().starts_with("two games are called `race`"));
}

#[test]
fn a_name_that_stands_for_nothing_or_that_aws_would_refuse_is_named() {
    refused!(
        Area::EMPTY.deployment(|stack| _ = stack.function("notfy")),
        "no area has a function called notfy"
    );
    refused!(
        Area::EMPTY.deployment(|stack| _ = stack.function("notify").reads(&[Table("OWN_TABLE")])),
        "the function `notify` uses OWN_TABLE, which no area declares"
    );
    refused!(
        Area::EMPTY.deployment(|stack| stack.table(Table("high-roll"), &[])),
        "`high-roll` cannot name a table"
    );
    refused!(
        Area::EMPTY.deployment(|stack| stack.table(Table("BUS"), &[])),
        "`BUS` cannot name a table"
    );
}

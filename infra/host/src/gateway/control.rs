//! The meter, the test clock, and the switches for faults and indexes. They exist in the local host only.

use std::sync::Arc;

use axum::{
    Json, Router,
    extract::State,
    http::Uri,
    middleware::map_response,
    response::Response,
    routing::{get, post},
};
use chrono::TimeDelta;
use parlor_platform::{Clock, Error, Result, Time, http::Body};
use serde::{Deserialize, Serialize};

use crate::{
    delivery::Deliveries,
    services::{ClockMode, IndexState, Losses, MeterReading, Services},
};

#[derive(Clone)]
struct Control {
    services: Arc<Services>,
    deliveries: Arc<Deliveries>,
    has_faults: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Advance {
    advance_seconds: f64,
}

#[derive(Serialize)]
struct Now {
    now: Time,
}

#[derive(Serialize, Deserialize)]
struct Switch {
    enabled: bool,
}

#[derive(Serialize, Deserialize)]
struct Index {
    index: String,
    state: IndexState,
}

pub(super) fn router(services: &Arc<Services>, deliveries: &Arc<Deliveries>) -> Router {
    let control = Control {
        services: services.clone(),
        deliveries: deliveries.clone(),
        has_faults: services.faults.are_enabled(),
    };
    Router::new()
        .route("/_local/meter", get(meter))
        .route("/_local/clock", post(clock))
        .route("/_local/faults", post(faults))
        .route("/_local/indexes", post(indexes))
        .route_layer(map_response(envelope))
        .with_state(control)
}

async fn envelope(uri: Uri, mut response: Response) -> Response {
    response
        .extensions_mut()
        .remove::<Error>()
        .map_or(response, |error| error.response_at(uri.path()))
}

async fn meter(State(Control { services, .. }): State<Control>) -> Result<Json<MeterReading>> {
    let losses = Losses::read(&services.database).await.map_err(Error::unavailable)?;
    let throttles = services.concurrency.throttles();
    Ok(Json(MeterReading { usage: services.meter.read(), losses, throttles }))
}

async fn clock(
    State(Control { services, deliveries, .. }): State<Control>,
    Body(request): Body<Advance>,
) -> Result<Json<Now>> {
    if services.clock.mode == ClockMode::System {
        return Err(Error::not_found("The clock moves only under `parlor serve --test-clock`."));
    }
    let time = TimeDelta::try_milliseconds((request.advance_seconds * 1000.0) as i64)
        .filter(|&time| services.clock.can_skip(time));
    let time = time.ok_or_else(|| {
        Error::invalid("`advanceSeconds` must be 0 or more, and 100 years at most in all.")
    })?;
    let advanced = services.spawn(async move { deliveries.advance(time).await }).await;
    advanced
        .ok()
        .flatten()
        .ok_or_else(|| Error::unavailable("the host is stopping"))?
        .map_err(Error::internal)?;
    Ok(Json(Now { now: services.clock.now() }))
}

async fn faults(
    State(control): State<Control>,
    Body(switch): Body<Switch>,
) -> Result<Json<Switch>> {
    if !control.has_faults {
        return Err(Error::not_found("There are faults only under `parlor serve --faults SEED`."));
    }
    control.services.faults.enable(switch.enabled);
    Ok(Json(switch))
}

async fn indexes(
    State(Control { services, .. }): State<Control>,
    Body(request): Body<Index>,
) -> Result<Json<Index>> {
    if !services.indexes.were_set() {
        return Err(Error::not_found(
            "Indexes change only under `parlor serve --filling-index TABLE/INDEX`.",
        ));
    }
    services.indexes.set(&request.index, request.state).map_err(Error::invalid)?;
    Ok(Json(request))
}

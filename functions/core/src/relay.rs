//! Turns committed changes into events. Because it reads the streams, no event is lost between a
//! write and a publish, and none announces a write that failed.

use parlor_platform::{Context, Function, Handler, Result, store::Change};

use crate::area::{Area, Areas, each};

pub(crate) const fn area<A: Areas>() -> Area {
    Area::EMPTY.functions(const { &[function::<A>()] })
}

const fn function<A: Areas>() -> Function {
    Function {
        name: "relay",
        handler: Handler::Stream(|ctx, change| Box::pin(relay::<A>(ctx, change))),
    }
}

async fn relay<A: Areas>(ctx: Context, change: Change) -> Result<()> {
    let Some(time) = change.time()? else {
        return Ok(());
    };
    let mut entries = Vec::new();
    for events in each!(A, events).flatten() {
        entries.extend(events(&change, time)?);
    }
    ctx.publish(entries).await
}

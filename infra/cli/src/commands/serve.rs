//! `parlor serve`.

use std::{
    net::{SocketAddr, ToSocketAddrs},
    num::NonZeroUsize,
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use parlor_core::App;

use crate::host::{ClockMode, Host, IndexState, Options};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder that holds the database and the signing key
    #[arg(long, value_name = "DIR", default_value = ".parlor")]
    pub data: PathBuf,
    /// Where to serve. Port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    /// Set a parameter of the template. May be repeated
    #[arg(long = "param", value_name = "NAME=VALUE", value_parser = parameter)]
    pub parameters: Vec<(String, String)>,
    /// Also serve DynamoDB, the bus, pushes and the secrets here, with no authentication, for `sam local`
    #[arg(long, value_name = "ADDRESS", value_parser = address)]
    aws_listen: Option<SocketAddr>,
    /// Let POST /_local/clock move game time
    #[arg(long)]
    test_clock: bool,
    /// Inject the faults that real AWS produces
    #[arg(long, value_name = "SEED")]
    faults: Option<u64>,
    /// Run at most this many invocations at once, and throttle the rest as Lambda does. A new AWS account may have 10
    #[arg(long, value_name = "N")]
    concurrency: Option<NonZeroUsize>,
    /// Refuse to read this index, as DynamoDB does while it fills a new one, until POST /_local/indexes says otherwise. May be repeated
    #[arg(long, value_name = "TABLE/INDEX")]
    filling_index: Vec<String>,
    /// Ring phones through Firebase Cloud Messaging, with this service account's key
    #[arg(long, value_name = "FILE")]
    fcm_credentials: Option<String>,
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let addresses =
        text.trim().to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    addresses.ok_or("expected a host and a port, such as 127.0.0.1:8080")
}

fn parameter(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

pub(super) async fn run(app: &App, args: Args) -> Result<ExitCode> {
    let host = start(app, args).await?;
    interrupted().await;
    host.stop().await;
    Ok(ExitCode::SUCCESS)
}

/// Starts the host and says so.
pub(super) async fn start(app: &App, mut args: Args) -> Result<Host> {
    args.parameters.extend(args.fcm_credentials.map(|file| ("FcmCredentialsArn".into(), file)));
    let host = Host::start_app(
        app,
        Options {
            listen: args.listen,
            aws_listen: args.aws_listen,
            parameters: args.parameters,
            clock: if args.test_clock { ClockMode::Adjustable } else { ClockMode::System },
            faults: args.faults,
            ..Options::new(args.data)
        },
    )
    .await?;
    if let Some(limit) = args.concurrency {
        host.limit_concurrency(limit.get());
    }
    for index in &args.filling_index {
        host.set_index(index, IndexState::Filling)?;
    }
    if let Some(url) = host.aws_url() {
        tracing::info!("AWS services are at {url}");
    }
    println!("Parlor is ready at {}", host.url());
    Ok(host)
}

/// Waits for Ctrl-C. Any other end is safe too, since nothing is acknowledged before it is on disk.
pub(super) async fn interrupted() {
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending::<()>().await;
    }
}

//! `parlor token`.

use std::{io, path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Context, Result, anyhow};
use parlor_platform::tokens::SigningKey;

use crate::host::{DataFolder, operator_token};

#[derive(clap::Args)]
pub struct Args {
    /// Make an operator's token, the only kind that this command makes
    #[arg(long, required = true)]
    operator: bool,
    /// The data folder of the local host that should accept it
    #[arg(long, value_name = "DIR", default_value = ".parlor")]
    data: PathBuf,
    /// For a deployed stack: read its signing secret from standard input
    #[arg(long, conflicts_with = "data")]
    secret_stdin: bool,
    /// How long it is good for, such as 15m, 12h or 30d
    #[arg(long, value_name = "TIME", default_value = "12h", value_parser = humantime::parse_duration)]
    expires_in: Duration,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let secret = if args.secret_stdin {
        io::read_to_string(io::stdin()).context("cannot read the secret from standard input")?
    } else {
        DataFolder::open(&args.data)?.signing_secret()?
    };
    let key = SigningKey::new(&secret)
        .map_err(|_| anyhow!("the signing secret must have at least 32 characters"))?;
    println!("{}", operator_token(&key, args.expires_in)?);
    Ok(ExitCode::SUCCESS)
}

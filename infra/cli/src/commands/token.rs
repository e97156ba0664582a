//! `parlor token`.

use std::{io, path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Context, Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use parlor_platform::tokens::SigningKey;

use crate::host::{DataFolder, OperatorName, Role, operator_token};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Make an operator's token, the only kind that this command makes
    #[arg(long, required = true)]
    operator: bool,
    /// What the log calls its holder, and what an admin can revoke. The role's own name unless given
    #[arg(long)]
    name: Option<OperatorName>,
    /// What its holder may do. An admin unless given
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Role::NAMES).try_map(|role| role.parse::<Role>()))]
    role: Option<Role>,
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

pub(super) fn run(args: &Args) -> Result<ExitCode> {
    let secret = if args.secret_stdin {
        io::read_to_string(io::stdin()).context("cannot read the secret from standard input")?
    } else {
        let is_new = !args.data.exists();
        let secret = DataFolder::open(&args.data)?.signing_secret()?;
        if is_new {
            eprintln!(
                "parlor: made the data folder {}. A host that is already running will refuse this token: name its folder with --data",
                args.data.display()
            );
        }
        secret
    };
    let key = SigningKey::new(&secret)
        .map_err(|_| anyhow!("the signing secret must have at least 32 characters"))?;
    let (role, life) = (args.role.unwrap_or(Role::Admin), args.expires_in);
    let name = args.name.clone().or_else(|| args.role?.to_string().parse().ok());
    let token = operator_token(&key, name.map(|name| (name, role)), life)?;
    println!("{token}");
    Ok(ExitCode::SUCCESS)
}

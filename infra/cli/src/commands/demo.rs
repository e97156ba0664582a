//! `parlor demo`.

use std::process::ExitCode;

use anyhow::Result;
use parlor_core::App;
use parlor_simulation::demo::Demo;

use super::serve;

const GUIDE: &str = "
Open it in a browser. Players called \"(stand-in)\" are scripts, and the money is not real.

  Sudoku Duo     A stand-in waits in each ranked queue, and takes a rematch.
  Four in a Row  A stand-in waits in the queue, and takes a rematch.
  Goofspiel      The same. For a table of three or four, add bots.
  Spades         Three stand-ins wait for a fourth, at a game to 500.
  Squares        You have $100. A game kicks off every three minutes, and stand-ins buy what you
                 leave. Each quarter pays two to three minutes after it ends.
  Memory Flip    You are paired with a stand-in. Leave the couple to invite someone else, or the
                 stand-in is back in half a minute. Flips come back after 15 seconds.
";

pub(super) async fn run(app: &App, mut args: serve::Args) -> Result<ExitCode> {
    args.parameters.insert(0, ("MemoryRechargeSeconds".to_owned(), "15".to_owned()));
    let data = args.data.clone();
    let host = serve::start(app, args).await?;
    {
        let demo = Demo::new(&host, &data, 1.0)?;
        eprintln!("{GUIDE}");
        tokio::select! {
            () = demo.run() => {}
            () = serve::interrupted() => {}
        }
    }
    host.stop().await;
    Ok(ExitCode::SUCCESS)
}

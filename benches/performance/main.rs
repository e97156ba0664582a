//! Start-up, latency and scale. `benches/run` builds what this needs; name sections to run only those.

#![expect(unreachable_pub, reason = "nothing links to this program")]

mod capacity;
mod cold_start;
mod duel;
mod figures;
mod heavy_work;
mod history;
mod lambda;
mod marathon;
mod moves;
mod play;
mod round_trips;
mod scale;
mod sign_in;
mod stage;
mod table;
mod tls;

use anyhow::{Result, bail};

const SECTIONS: [&str; 14] = [
    "cold-start",
    "heavy-work",
    "move",
    "action",
    "table",
    "marathon",
    "push",
    "round-trips",
    "sign-in",
    "capacity",
    "four-in-a-row",
    "scale",
    "history",
    "memory",
];

#[tokio::main]
async fn main() -> Result<()> {
    let named: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let sections = if named.is_empty() { SECTIONS.map(String::from).to_vec() } else { named };
    for section in sections {
        println!("\n## {section}\n");
        match section.as_str() {
            "cold-start" => cold_start::run().await?,
            "heavy-work" => heavy_work::run().await?,
            "move" => moves::warm_move().await?,
            "action" => play::action_units().await?,
            "table" => table::run().await?,
            "marathon" => marathon::run().await?,
            "push" => moves::push_latency().await?,
            "round-trips" => round_trips::run().await?,
            "sign-in" => sign_in::run().await?,
            "capacity" => capacity::run().await?,
            "four-in-a-row" => capacity::four_in_a_row().await?,
            "scale" => scale::ten_times_the_data().await?,
            "history" => history::run().await?,
            "memory" => scale::memory_over_time().await?,
            _ => bail!("there is no section {section}: choose from {}", SECTIONS.join(", ")),
        }
    }
    Ok(())
}

//! A Sudoku Duo match between two players who know the answer.

use anyhow::{Context, Result, ensure};
use parlor::client::{Client, Method, Socket};
use parlor_rules::puzzle::{Cell, Grid, Seat, solve};
use serde_json::{Value, json};

pub struct Duel {
    pub path: String,
    /// By seat.
    pub players: [Client; 2],
    /// What each seat sends as `X-Socket-Id`.
    socket_ids: [String; 2],
    /// The right moves that are left, last first. The seats take turns, and the first seat ends the match.
    script: Vec<(usize, Value)>,
}

impl Duel {
    /// An unranked match between two new guests.
    pub async fn private(client: &Client, difficulty: &str, name: &str) -> Result<Self> {
        let ((_, host), (_, guest)) =
            (client.guest(Some(name)).await?, client.guest(Some(name)).await?);
        let lobby =
            host.call("createPrivateMatch", json!({"difficulty": difficulty})).await.result()?;
        guest.call("joinPrivateMatch", json!({"matchCode": lobby["matchCode"]})).await.result()?;
        Self::open(&lobby["matchId"], [host, guest]).await
    }

    /// Reads a match that has begun, once for each player, as their apps would.
    pub async fn open(match_id: &Value, mut players: [Client; 2]) -> Result<Self> {
        let path =
            format!("/api/sudoku/matches/{}", match_id.as_str().context("there is no match")?);
        players[1].get(&path).await.result()?;
        let view = players[0].get(&path).await.result()?;
        if view["you"] == 2 {
            players.reverse();
        }
        let rows: Vec<Vec<u8>> = serde_json::from_value(view["gameState"]["initialBoard"].clone())?;
        let givens: Grid = rows.concat().iter().map(u8::to_string).collect::<String>().parse()?;
        let solution = solve(&givens)?;
        let blanks = |seat: Seat| {
            Cell::all()
                .filter(|&cell| givens.get(cell).is_none())
                .filter(move |&cell| seat.owns(cell))
        };
        let entry = |seat, cell: Cell| {
            (
                seat,
                json!({"row": cell.row(), "col": cell.col(), "value": solution.get(cell).map(|digit| digit.get())}),
            )
        };
        let mut script: Vec<_> = blanks(Seat::One)
            .zip(blanks(Seat::Two))
            .flat_map(|(one, two)| [entry(0, one), entry(1, two)])
            .collect();
        script.pop();
        script.reverse();
        Ok(Self { path, players, socket_ids: Default::default(), script })
    }

    /// Opens a socket for each seat.
    pub async fn sockets(&mut self) -> Result<[Socket; 2]> {
        let sockets = [self.players[0].open_socket().await?, self.players[1].open_socket().await?];
        self.socket_ids = [sockets[0].id.clone(), sockets[1].id.clone()];
        Ok(sockets)
    }

    pub fn moves_left(&self) -> usize {
        self.script.len()
    }

    /// Drops the second seat's last move, so that the match is one move shorter.
    pub fn shorten(&mut self) {
        self.script.remove(1);
    }

    /// Plays the next move, and returns the seat that made it.
    pub async fn play(&mut self) -> Result<usize> {
        let (seat, entry) = self.script.pop().context("the match is over")?;
        ensure!(self.send(seat, entry).await? == "correct");
        Ok(seat)
    }

    /// Has each seat make the two mistakes that it can afford.
    pub async fn blunder(&mut self) -> Result<()> {
        for (seat, mut entry) in self.script[..4].iter().cloned() {
            entry["value"] = (entry["value"].as_u64().unwrap_or(0) % 9 + 1).into();
            ensure!(self.send(seat, entry).await? == "wrong");
        }
        Ok(())
    }

    pub async fn finish(&mut self) -> Result<()> {
        while self.moves_left() > 0 {
            self.play().await?;
        }
        Ok(())
    }

    async fn send(&self, seat: usize, entry: Value) -> Result<Value> {
        let request = self.players[seat].request(Method::POST, &format!("{}/moves", self.path));
        let request =
            request.header("x-socket-id", &self.socket_ids[seat]).json(&json!({"moves": [entry]}));
        Ok(self.players[seat].send(request).await.result()?["results"][0]["outcome"].take())
    }
}

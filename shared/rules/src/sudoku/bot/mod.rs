//! Opponents that play on the server.

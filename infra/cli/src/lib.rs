//! Parlor on one machine: the host that runs the deployment's own handlers from its own template,
//! a client for the API, and the `parlor` command.

mod app;
mod aws;
pub mod check;
pub mod client;
pub mod commands;
mod delivery;
pub mod demo;
mod gateway;
pub mod host;
mod import;
mod lambdas;
pub mod project;
mod services;
pub mod simulation;
pub mod template;

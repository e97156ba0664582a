//! The host and the platform under it.

mod command;
mod commits;
mod lifecycle;
mod pages;
mod realtime;
mod rotation;
mod template;

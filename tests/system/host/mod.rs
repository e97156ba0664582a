//! The host and the platform under it.

mod command;
mod commits;
mod input;
mod lifecycle;
mod pages;
mod realtime;
mod rotation;
mod stored;
mod template;
mod world;

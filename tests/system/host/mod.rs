//! The host and the platform under it.

mod aws_calls;
mod backfills;
mod check;
mod command;
mod commits;
mod concurrency;
mod data_folder;
mod declarations;
mod input;
mod lifecycle;
mod new_indexes;
mod new_project;
mod openapi;
mod own_app;
mod own_area;
mod packed;
mod pages;
mod paths;
mod quota;
mod realtime;
mod rotation;
mod stored;
mod switches;
pub mod template;
mod typescript;
pub mod worlds;

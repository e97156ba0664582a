//! Parlor on one machine: runs an app's own handlers from its own template, behind a stand-in for
//! API Gateway and the AWS services.

mod aws;
mod delivery;
mod gateway;
mod host;
mod lambdas;
mod services;
pub mod template;

pub use host::{Host, operator_token};
pub use services::{
    ClockMode, DataFolder, Fault, Faults, IndexState, Intercepted, Losses, MeterReading, Options,
    Usage,
};

//! Black-box tests: the real binary, through real sockets and pipes.
//!
//! Those that need `redis-server` are ignored by plain `cargo test`. `.ci/run` runs them.

#![cfg(unix)]

#[macro_use]
mod support;

mod backups;
mod codes;
mod command_line;
mod documents;
mod duels;
mod errors;
mod events;
mod fairness;
mod faults;
mod feedback;
mod formats;
mod games;
mod guards;
mod mounted;
mod pages;
mod positions;
mod puzzles;
mod redis_changes;
mod redis_faults;
mod released;
mod rooms;
mod rules;
mod solver;
mod sqlite_faults;
mod stores;
mod terminal;
mod watching;

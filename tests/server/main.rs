//! Black-box tests. Most call an `App` in this process. What needs sockets, signals or a terminal
//! starts a `Server`, which is the real binary.
//!
//! Those that need `redis-server` are ignored by plain `cargo test`. `.ci/run` runs them.

#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

#[macro_use]
mod support;

mod analyses;
#[cfg(unix)]
mod backups;
mod codes;
mod command_line;
mod connections;
#[cfg(unix)]
mod curl;
#[cfg(unix)]
mod defaults;
#[cfg(unix)]
mod documents;
mod duels;
mod errors;
mod events;
#[cfg(unix)]
mod export;
mod fairness;
#[cfg(unix)]
mod faults;
mod feedback;
mod formats;
mod forms;
mod games;
mod guards;
mod keys;
mod leading_zero;
mod lifetimes;
mod mounted;
mod ordinary_http;
mod pages;
mod positions;
mod private;
mod properties;
mod puzzles;
#[cfg(unix)]
mod redis_changes;
#[cfg(unix)]
mod redis_faults;
mod released;
mod rooms;
mod rules;
mod shares;
mod solver;
#[cfg(unix)]
mod sqlite_faults;
mod stores;
mod terminal;
mod watching;

//! The Game of Life engine of the dusklife screensaver.
//!
//! [`next_generation`] takes a matrix to its next generation. For anything more, make a
//! [`Board`] with a [`Rule`] and its [`Edges`], and step it.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no commands")
)]
#![cfg_attr(feature = "internals", allow(missing_docs, reason = "those are not the interface"))]

// The layers. Each imports only from those above it; see `docs/contributing/architecture.md`.
mod base;

mod automata;

mod formats;

mod world;

mod render;

mod app;

mod store;

#[cfg(not(target_family = "wasm"))]
mod platform;

mod ui;

mod hosts;

#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(any(test, feature = "internals"))]
mod testing;

pub use automata::engine::{Board, BoardError, Cell, next_generation};
pub use automata::rule::{Rule, RuleError};
pub use base::geometry::Edges;
#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use cli::main;
#[doc(hidden)]
#[cfg(target_family = "wasm")]
pub use hosts::page::main;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub use testing::internals;

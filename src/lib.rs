//! The Game of Life engine of the dusklife screensaver.
//!
//! [`next_generation`] takes a matrix to its next generation. For anything more, make a
//! [`Board`] with a [`Rule`] and its [`Edges`], and step it.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no commands")
)]

// The core, which knows nothing of files, clocks or windows.
mod activity;
mod camera;
mod editor;
mod engine;
mod frame;
mod geometry;
mod launcher;
mod limits;
mod monitors;
mod panes;
mod pattern;
mod raster;
mod rule;
mod saver;
mod settings;
mod simulation;
mod specimen;
mod text;
mod theme;
mod volume;
mod world;

// Adapters. A browser has its own of two.
#[cfg_attr(target_family = "wasm", path = "page/clock.rs")]
mod clock;
mod config;
mod export;
mod files;
mod host;
mod library;
mod session;
#[cfg_attr(target_family = "wasm", path = "page/storage.rs")]
mod storage;
mod window;

// Adapters for a desktop.
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(not(target_family = "wasm"))]
mod idle;
#[cfg(not(target_family = "wasm"))]
mod install;
#[cfg(not(target_family = "wasm"))]
mod platform;
#[cfg(not(target_family = "wasm"))]
mod preview;
#[cfg(not(target_family = "wasm"))]
mod relatives;
#[cfg(not(target_family = "wasm"))]
mod signals;

// Wiring.
#[cfg(not(target_family = "wasm"))]
mod arguments;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
#[cfg(target_family = "wasm")]
mod page;

#[cfg(test)]
mod testing;

#[doc(hidden)]
#[cfg(not(target_family = "wasm"))]
pub use commands::main;
pub use engine::{Board, BoardError, Cell, next_generation};
pub use geometry::Edges;
#[doc(hidden)]
#[cfg(target_family = "wasm")]
pub use page::main;
pub use rule::{Rule, RuleError};

//! The Game of Life engine of the dusklife screensaver.
//!
//! [`next_generation`] takes a matrix to its next generation. For anything more, make a
//! [`Board`] with a [`Rule`] and its [`Edges`], and step it.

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

// Adapters.
mod config;
mod export;
mod files;
mod host;
mod idle;
mod install;
mod library;
mod platform;
mod preview;
mod relatives;
mod session;
mod signals;
mod window;

// Wiring.
mod arguments;
mod cli;
mod commands;

#[cfg(test)]
mod testing;

#[doc(hidden)]
pub use commands::main;
pub use engine::{Board, BoardError, Cell, next_generation};
pub use geometry::Edges;
pub use rule::{Rule, RuleError};

//! Reads and writes the config, saved boards, patterns and pictures, on disk or in a browser.

pub mod boards;
#[cfg(target_family = "wasm")]
pub mod bridge;
pub mod clock;
#[cfg(not(target_family = "wasm"))]
pub mod colours;
pub mod config;
#[cfg(not(target_family = "wasm"))]
pub mod export;
pub mod files;
#[cfg(not(target_family = "wasm"))]
pub mod fonts;
pub mod library;
pub mod own_files;
pub mod sightings;
pub mod still;
/// Low-level file access, on a disk or in a browser's local storage.
#[cfg_attr(target_family = "wasm", path = "storage/browser.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "storage/disk.rs")]
pub mod storage;

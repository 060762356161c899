//! The real binary, as users and scripts meet it.

mod config;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod golly;
mod render;
mod simulate;
mod step;
mod user;
#[cfg(target_os = "linux")]
mod window;

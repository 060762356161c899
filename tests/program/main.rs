//! The real binary, as users and scripts meet it.

mod config;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod golly;
#[cfg(target_os = "linux")]
mod hosts;
#[cfg(target_os = "linux")]
mod idle;
#[cfg(target_os = "linux")]
mod install;
#[cfg(target_os = "linux")]
mod monitors;
#[cfg(target_os = "linux")]
mod playing;
mod render;
mod simulate;
mod step;
mod user;
mod volume;
#[cfg(target_os = "linux")]
mod window;

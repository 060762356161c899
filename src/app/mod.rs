//! Settings, playback and editing: the state machine.

pub mod board;
pub mod dismissal;
pub mod editor;
pub mod idle;
pub mod monitors;
pub mod saver;
pub mod settings;
pub mod simulation;

//! `dusklife [PATTERN]`

use anyhow::{Error, Result, anyhow};

use super::Context;
use crate::cli::Show;
use crate::host::{Request, Waiting};
use crate::window::{self, Options, WITHOUT_A_WINDOW};
use crate::{limits, platform, signals};

pub fn run(show: &Show, context: Context) -> Result<()> {
    let window = show.window.map(limits::picture).transpose().map_err(Error::msg)?;
    let opening = context.opening(show.pattern.as_deref())?;
    platform::check_display().map_err(|error| anyhow!("{error:#}\n{WITHOUT_A_WINDOW}"))?;
    signals::listen()?;
    let Context { folder, overrides, fresh, .. } = context;
    let request = Request { folder, overrides, opening, fresh: fresh || show.pattern.is_some() };
    window::run(Options { window, saver: show.saver }, Waiting::new(request)?)
}

//! The display in a browser: the same scene and host, in a loop that the page's script paces.

pub mod bridge;

use std::process::ExitCode;

use anyhow::{Error, Result};
use bridge::{ask, call, number};
use macroquad::miniquad::window::screen_size;
use macroquad::window::{Conf, next_frame};

use crate::camera::Screen;
use crate::clock::Instant;
use crate::config::Folder;
use crate::geometry::Size;
use crate::host::{Board, Host, Request, Waiting};
use crate::saver::Event;
use crate::settings::Overrides;
use crate::simulation::Opening;
use crate::text::{decode, quoted};
use crate::window::input::{Happening, Inbox};
use crate::window::interface::{Errand, Interface, Manners};
use crate::window::scene::{Renderer, Scene};
use crate::{library, limits, storage};

/// The seconds between frames while nothing changes. Input brings the next one at once.
const RESTING_SECONDS: f64 = 1.0;
const VISITING: &str = "This came with a link, and is not saved. Esc goes to your own board.";

/// The page's program. This is no part of the library's interface.
#[doc(hidden)]
pub fn main() -> ExitCode {
    macroquad::Window::from_config(Conf { high_dpi: true, icon: None, ..Conf::default() }, async {
        if let Err(error) = show().await {
            ask("fail", &format!("{error:#}"));
        }
    });
    ExitCode::SUCCESS
}

fn screen() -> Screen {
    let side = |pixels: f32| (pixels as u32).clamp(1, limits::PICTURE_SIDE);
    let (width, height) = screen_size();
    Screen {
        pixels: Size::new(side(width), side(height)),
        density: number("density").clamp(0.25, 16.0),
    }
}

fn wait(overrides: Overrides, opening: Opening, board: Board) -> Result<Waiting> {
    let overrides = Overrides { reduced_motion: ask("reducedMotion", "").is_some(), ..overrides };
    Waiting::new(Request { folder: Folder::find(None), overrides, opening, fresh: false, board })
}

/// What the page's address asks for, if anything. The visitor's own board is not touched.
fn follow_link(seed: u64) -> Option<Result<Waiting>> {
    let [pattern, rule, theme] = ["pattern", "rule", "theme"].map(|part| ask("linked", part));
    pattern.as_ref().or(rule.as_ref()).or(theme.as_ref())?;
    let follow = || {
        let flags = rule
            .as_deref()
            .map_or(Ok(Overrides::default()), Overrides::with_rule)
            .map_err(Error::msg)?;
        let opening = match pattern {
            Some(text) => {
                Opening::of(&library::read_pattern("the link", text.into(), &flags)?, None, seed)
            }
            None => Ok(Opening::New { seed }),
        };
        wait(Overrides { theme, ..flags }, opening.map_err(Error::msg)?, Board::None)
    };
    Some(follow())
}

async fn show() -> Result<()> {
    let seed = number("random") as u64;
    let own = || wait(Overrides::default(), Opening::New { seed }, Board::Saved(None));
    let (waiting, remark) = match follow_link(seed) {
        Some(Ok(waiting)) => (waiting, Some(VISITING.to_owned())),
        Some(Err(error)) => (own()?, Some(format!("Cannot open the link: {error:#}"))),
        None => (own()?, None),
    };
    let command_key = if ask("isApple", "").is_some() { "Cmd" } else { "Ctrl" };
    let mut scene =
        Scene::new(Manners { command_key, wheel_notch: 100.0, is_page: true }, Renderer::Card);
    let (mut inbox, mut shown, mut last_frame) = (Inbox::new(), screen(), Instant::now());
    let mut host = waiting.start(shown.into());
    host.saver.handle(Event::Attended);
    scene.interface.wake();
    remark.into_iter().for_each(|remark| scene.interface.say(remark));
    loop {
        if std::mem::replace(&mut shown, screen()) != shown {
            host.saver.handle(Event::Resized(shown.into()));
        }
        listen(&mut inbox, &mut scene.interface, &mut host);
        host.attend();
        let fps = scene.frame_rate(&host.saver.setup().settings, false);
        host.saver.handle(Event::FrameRate(fps));
        host.saver.advance(std::mem::replace(&mut last_frame, Instant::now()).elapsed());
        scene.draw(&mut host)?;
        let is_resting = host.saver.is_at_rest() && !scene.interface.is_busy();
        ask("rest", &if is_resting { RESTING_SECONDS } else { 1.0 / fps }.to_string());
        next_frame().await;
    }
}

fn listen(inbox: &mut Inbox, interface: &mut Interface, host: &mut Host) {
    for &happening in inbox.collect() {
        if let Happening::Pointer(_) = happening {
            interface.wake();
        }
        interface.handle(happening, host);
    }
    while let Some(kind) = ask("nextNews", "") {
        let outcome = call("newsBytes", "", &[])
            .map_err(Error::from)
            .and_then(|bytes| receive(&kind, bytes.unwrap_or_default(), interface, host));
        interface.report(outcome);
    }
    for errand in std::mem::take(&mut interface.errands) {
        let outcome = run(errand, interface, host);
        interface.report(outcome);
    }
}

/// What the script has to tell: a kind, or a dropped file's name after a slash.
fn receive(kind: &str, bytes: Vec<u8>, interface: &mut Interface, host: &mut Host) -> Result<()> {
    match kind {
        "save" => host.save(true),
        "motion" => host.reload(&Overrides {
            reduced_motion: ask("reducedMotion", "").is_some(),
            ..host.saver.setup().overrides.clone()
        }),
        "paste" => interface.paste(&decode(&bytes), host)?,
        "remark" => interface.say(decode(&bytes)),
        name => {
            let name = quoted(name.trim_start_matches('/'));
            interface.open(&library::read_pattern(&name, bytes, &Overrides::default())?, host)?;
        }
    }
    Ok(())
}

fn run(errand: Errand, interface: &mut Interface, host: &Host) -> Result<()> {
    match errand {
        Errand::Copy(text) => drop(call("copy", &text, &[])?),
        Errand::Download(name, text) => drop(storage::deliver(&name, text.as_bytes(), None)?),
        Errand::Link(text) => {
            // The visitor has only the built-in themes.
            let theme = &host.saver.setup().theme().name;
            let is_built_in = crate::theme::BUILT_IN.iter().any(|it| it.0 == theme);
            call("copyLink", if is_built_in { theme } else { "" }, text.as_bytes())?;
            interface.show(None, host);
            interface.say("Copied a link.".into());
        }
        Errand::Fullscreen => drop(call("fullscreen", "", &[])?),
        Errand::Quit => drop(ask("leaveLink", "")),
        // The browser pastes by itself, and that comes as news.
        Errand::Paste => {}
    }
    Ok(())
}

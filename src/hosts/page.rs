//! The display in a browser: the same scene and host, in a loop that the page's script paces.

use std::process::ExitCode;

use anyhow::{Error, Result};
use macroquad::miniquad::window::screen_size;
use macroquad::window::{Conf, next_frame};

use crate::app::saver::Event;
use crate::app::settings::Overrides;
use crate::app::simulation::BoardSource;
use crate::base::geometry::Size;
use crate::base::limits;
use crate::base::text::{decode, quoted};
use crate::hosts::host::{BoardStorage, Host, HostBuilder, HostOptions};
use crate::render::camera::Screen;
use crate::store::bridge::{ask, call, number};
use crate::store::clock::Instant;
use crate::store::config::Folder;
use crate::store::{library, storage};
use crate::ui::input::{InputEvent, InputQueue};
use crate::ui::interface::{Conventions, Interface, Request};
use crate::ui::renderer::{GlDriver, Renderer};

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

fn wait(overrides: Overrides, source: BoardSource, board: BoardStorage) -> Result<HostBuilder> {
    let overrides = Overrides { reduced_motion: ask("reducedMotion", "").is_some(), ..overrides };
    HostBuilder::new(HostOptions {
        folder: Folder::find(None),
        overrides,
        source,
        fresh: false,
        board,
    })
}

/// What the page's address asks for, if anything. The visitor's own board is not touched.
fn follow_link(seed: u64) -> Option<Result<HostBuilder>> {
    let [pattern, rule, theme] = ["pattern", "rule", "theme"].map(|part| ask("linked", part));
    pattern.as_ref().or(rule.as_ref()).or(theme.as_ref())?;
    let follow = || {
        let flags = rule
            .as_deref()
            .map_or(Ok(Overrides::default()), Overrides::with_rule)
            .map_err(Error::msg)?;
        let source = match pattern {
            Some(text) => BoardSource::of(
                &library::read_pattern("the link", text.into(), &flags)?,
                None,
                seed,
            ),
            None => Ok(BoardSource::New { seed }),
        };
        wait(Overrides { theme, ..flags }, source.map_err(Error::msg)?, BoardStorage::None)
    };
    Some(follow())
}

async fn show() -> Result<()> {
    let seed = number("random") as u64;
    let own = || wait(Overrides::default(), BoardSource::New { seed }, BoardStorage::Saved(None));
    let (waiting, remark) = match follow_link(seed) {
        Some(Ok(waiting)) => (waiting, Some(VISITING.to_owned())),
        Some(Err(error)) => (own()?, Some(format!("Cannot open the link: {error:#}"))),
        None => (own()?, None),
    };
    let command_key = if ask("isApple", "").is_some() { "Cmd" } else { "Ctrl" };
    let mut renderer = Renderer::new(
        Conventions { command_key, wheel_notch: 100.0, is_page: true },
        GlDriver::Card,
    );
    let (mut input, mut shown, mut last_frame) = (InputQueue::new(), screen(), Instant::now());
    let mut host = waiting.start(shown.into());
    host.saver.handle(Event::Attended);
    renderer.interface.wake();
    remark.into_iter().for_each(|remark| renderer.interface.say(remark));
    loop {
        if std::mem::replace(&mut shown, screen()) != shown {
            host.saver.handle(Event::Resized(shown.into()));
        }
        listen(&mut input, &mut renderer.interface, &mut host);
        host.attend();
        let fps = renderer.frame_rate(&host.saver.setup().settings, false);
        host.saver.handle(Event::FrameRate(fps));
        host.saver.advance(std::mem::replace(&mut last_frame, Instant::now()).elapsed());
        renderer.draw(&mut host)?;
        let is_resting = host.saver.is_at_rest() && !renderer.interface.is_busy();
        ask("rest", &if is_resting { RESTING_SECONDS } else { 1.0 / fps }.to_string());
        next_frame().await;
    }
}

fn listen(input: &mut InputQueue, interface: &mut Interface, host: &mut Host) {
    for &event in input.collect() {
        if let InputEvent::Pointer(_) = event {
            interface.wake();
        }
        interface.handle(event, host);
    }
    while let Some(kind) = ask("nextNews", "") {
        let outcome = call("newsBytes", "", &[])
            .map_err(Error::from)
            .and_then(|bytes| receive(&kind, bytes.unwrap_or_default(), interface, host));
        interface.report(outcome);
    }
    for request in std::mem::take(&mut interface.requests) {
        let outcome = run(request, interface, host);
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

fn run(request: Request, interface: &mut Interface, host: &Host) -> Result<()> {
    match request {
        Request::Copy(text) => drop(call("copy", &text, &[])?),
        Request::Download(name, text) => drop(storage::deliver(&name, text.as_bytes(), None)?),
        Request::Link(text) => {
            // The visitor has only the built-in themes.
            let theme = &host.saver.setup().theme().name;
            let is_built_in = crate::render::theme::BUILT_IN.iter().any(|it| it.0 == theme);
            call("copyLink", if is_built_in { theme } else { "" }, text.as_bytes())?;
            interface.show(None, host);
            interface.say("Copied a link.".into());
        }
        Request::Fullscreen => drop(call("fullscreen", "", &[])?),
        Request::Quit => drop(ask("leaveLink", "")),
        // The browser pastes by itself, and that comes as news.
        Request::Paste => {}
    }
    Ok(())
}

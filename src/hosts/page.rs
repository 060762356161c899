//! The WebAssembly program of the web page. It runs the same [`GlHost`] as the desktop program, but
//! the page's JavaScript schedules the frames.

use std::process::ExitCode;

use anyhow::{Error, Result};
use macroquad::miniquad::window::screen_size;
use macroquad::window::{Conf, next_frame};

use crate::app::graphics::GlDriver;
use crate::app::saver::Event;
use crate::app::settings::{Assignment, Key, Overrides};
use crate::app::simulation::BoardSource;
use crate::automata::AnyRule;
use crate::base::geometry::Size;
use crate::base::limits;
use crate::base::text::{capitalised, decode, quoted};
use crate::hosts::gl::GlHost;
use crate::hosts::host::{Audience, BoardStorage, HostBuilder, HostOptions};
use crate::render::camera::Screen;
use crate::store::bridge::{ask, call, number};
use crate::store::config::Folder;
use crate::store::library;
use crate::ui::input::{InputEvent, InputQueue};
use crate::ui::interface::{Conventions, SystemRequest};

/// The settings that the page's URL may set, as (URL parameter, config key). They are meant for
/// wall displays, and none can turn off a safety limit.
const LINKED_SETTINGS: [(&str, &str); 6] = [
    ("clock", "clock.show"),
    ("format", "clock.format"),
    ("brightness", "look.brightness"),
    ("night", "look.night"),
    ("night_brightness", "look.night_brightness"),
    ("keep_awake", "idle.keep_awake"),
];

/// The web page's entry point. It is not part of the library's public API.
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
    let density = number("density").clamp(0.25, 16.0);
    Screen { pixels: Size::new(side(width), side(height)), density }
}

fn prepare(
    overrides: Overrides,
    source: BoardSource,
    storage: BoardStorage,
) -> Result<HostBuilder> {
    let overrides = Overrides { reduced_motion: ask("reducedMotion", "").is_some(), ..overrides };
    HostBuilder::new(HostOptions {
        folder: Folder::find(None),
        overrides,
        source,
        seed: number("random") as u64,
        fresh: false,
        resume: None,
        storage,
        audience: Audience::Player,
    })
}

/// Prepares the board that the URL asks for, if any, with a warning about its pattern. The visitor's
/// own board is not touched.
fn follow_link(seed: u64) -> Option<Result<(HostBuilder, Option<String>)>> {
    let [pattern, rule, theme] = ["pattern", "rule", "theme"].map(|part| ask("linked", part));
    let setting = |&(part, key): &(&str, &str)| Some(format!("{key}={}", ask("linked", part)?));
    let settings: Vec<String> = LINKED_SETTINGS.iter().filter_map(setting).collect();
    pattern.as_ref().or(rule.as_ref()).or(theme.as_ref()).or(settings.first())?;
    let follow = || {
        let rule: Option<AnyRule> = rule.map(|it| it.parse()).transpose().map_err(Error::msg)?;
        let mut assignments: Vec<Assignment> =
            settings.iter().map(|it| it.parse()).collect::<Result<_, _>>().map_err(Error::msg)?;
        assignments
            .extend(rule.as_ref().map(|it| Assignment::named("rule", Key::Rule, &[it.name()])));
        assignments.extend(theme.map(|it| Assignment::named("theme", Key::Theme, &[it])));
        let mut warning = None;
        let source = match pattern.and(ask("link", "")) {
            Some(link) => {
                let file = library::read_pattern("its pattern", link.into(), rule.as_ref())?;
                warning = file.warning().map(|it| capitalised(&it) + ".");
                BoardSource::of(&file, None, seed).map_err(Error::msg)?
            }
            None => BoardSource::New { seed },
        };
        let overrides = Overrides { assignments, ..Overrides::default() };
        Ok((prepare(overrides, source, BoardStorage::Link)?, warning))
    };
    Some(follow())
}

async fn show() -> Result<()> {
    let seed = number("random") as u64;
    let own =
        || prepare(Overrides::default(), BoardSource::New { seed }, BoardStorage::Saved(None));
    let (builder, remark) = match follow_link(seed) {
        Some(Ok(linked)) => linked,
        Some(Err(error)) => (own()?, Some(format!("Cannot open the link: {error:#}"))),
        None => (own()?, None),
    };
    let command_key = if ask("isApple", "").is_some() { "Cmd" } else { "Ctrl" };
    let conventions = Conventions { command_key, wheel_notch: 100.0, is_page: true };
    let mut input = InputQueue::new();
    let mut shown = screen();
    let mut gl = GlHost::new(builder.start(shown.into()), conventions, GlDriver::Card);
    gl.interface.wake();
    if let Some(remark) = remark {
        gl.interface.say(remark);
    }
    let mut is_link = gl.host.status().slot.try_out().is_some();
    loop {
        if std::mem::replace(&mut shown, screen()) != shown {
            gl.host.saver.handle(Event::Resized(shown.into()));
        }
        let is_leaving = listen(&mut input, &mut gl);
        if is_link && gl.host.status().slot.try_out().is_none() {
            is_link = false;
            ask("forgetLink", "");
        }
        // Do not run a hidden tab: it has saved its board and released the lock on it.
        if ask("isHidden", "").is_none() {
            ask("rest", &gl.tick(false, true)?.wait.as_secs_f64().to_string());
        }
        if let Some(controls) = gl.interface.take_controls() {
            ask("controls", &controls);
        }
        if is_leaving {
            // Ignore an error: the toolbar shows it if the user returns to the page.
            let _ = gl.host.finish();
            ask("hasUnsavedEdits", if gl.host.save_edits() { "" } else { "yes" });
        }
        next_frame().await;
    }
}

/// Handles input and the script's messages. Returns whether the page is being hidden or closed.
fn listen(input: &mut InputQueue, gl: &mut GlHost) -> bool {
    for &event in input.collect() {
        if let InputEvent::Pointer(_) = event {
            gl.interface.wake();
        }
        gl.handle(event);
    }
    let mut is_leaving = false;
    while let Some(kind) = ask("nextNews", "") {
        is_leaving |= kind == "leave";
        let bytes = call("newsBytes", "", &[]).map_err(Error::from);
        let outcome = bytes.and_then(|bytes| receive(&kind, bytes.unwrap_or_default(), gl));
        gl.interface.report(outcome);
    }
    for request in std::mem::take(&mut gl.system_requests) {
        let outcome = serve(request, gl);
        gl.interface.report(outcome);
    }
    is_leaving
}

/// Handles a message from JavaScript. `kind` is a keyword, or `/` and a dropped file's name.
fn receive(kind: &str, bytes: Vec<u8>, gl: &mut GlHost) -> Result<()> {
    let GlHost { host, interface, .. } = gl;
    match kind {
        "leave" => {}
        "save" => host.save(),
        "motion" => host.reload(&Overrides {
            reduced_motion: ask("reducedMotion", "").is_some(),
            ..host.overrides()
        }),
        "paste" => gl.paste(&decode(&bytes)),
        "keyboard" => interface.set_keyboard_height(decode(&bytes).parse().unwrap_or(0.0)),
        "remark" => interface.say(decode(&bytes)),
        name => {
            let name = quoted(name.trim_start_matches('/'));
            interface.open(&library::read_pattern(&name, bytes, None)?, &mut host.saver)?;
        }
    }
    Ok(())
}

fn serve(request: SystemRequest, GlHost { host, interface, .. }: &mut GlHost) -> Result<()> {
    match request {
        SystemRequest::Copy(text) => drop(call("copy", &text, &[])?),
        SystemRequest::Download(name, text) => drop(call("download", &name, text.as_bytes())?),
        SystemRequest::Link(text) => {
            // Link only to a built-in theme, since the link's recipient has no others.
            let theme = &host.saver.player().own.setup.theme().name;
            let is_built_in = crate::render::theme::BUILT_IN.iter().any(|it| it.0 == theme);
            call("copyLink", if is_built_in { theme } else { "" }, text.as_bytes())?;
            interface.show(None);
            interface.say("Copied a link.".into());
        }
        SystemRequest::Fullscreen => drop(call("fullscreen", "", &[])?),
        SystemRequest::PickFile => drop(call("pickFile", "", &[])?),
        SystemRequest::Quit => drop(ask("leaveLink", "")),
        // The text arrives later, as a "paste" message.
        SystemRequest::Paste => drop(call("paste", "", &[])?),
        // Only the desktop program makes these requests.
        SystemRequest::Install(_) | SystemRequest::QuitUnsaved => {}
    }
    Ok(())
}

//! `Dusklife.saver`: views that macOS loads into a sandboxed process of its own.
//! `app::saver_views` decides what each view shows, and this module draws it, on the main thread.

mod view;

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use dispatch2::{DispatchQueue, DispatchTime};
use objc2::rc::{Weak, autoreleasepool};
use view::DusklifeView;

use crate::app::saver_views::{Call, Duty, Role, Session, ViewId, Views};
use crate::app::simulation::BoardSource;
use crate::hosts::host::{Audience, BoardStorage, HostBuilder, HostOptions};
use crate::hosts::software::{MOST_FPS, SoftwareHost};
use crate::platform::{self, LayerSurface};
use crate::store::config::Folder;
use crate::store::files;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

struct Process {
    loaded_at: Instant,
    polled_at: Instant,
    views: Views,
    members: Vec<Member>,
    is_scheduled: bool,
}

struct Member {
    id: ViewId,
    view: Weak<DusklifeView>,
    surface: LayerSurface,
    shown: Option<(Role, SoftwareHost)>,
}

thread_local! {
    static PROCESS: RefCell<Process> = RefCell::new(Process {
        loaded_at: Instant::now(),
        polled_at: Instant::now(),
        views: Views::default(),
        members: Vec::new(),
        is_scheduled: false,
    });
}

fn adopt(id: ViewId, view: &DusklifeView) {
    let member =
        Member { id, view: Weak::new(view), surface: LayerSurface::fill(view), shown: None };
    PROCESS.with_borrow_mut(|process| process.members.push(member));
    hear(Call::Init(id));
}

/// Handles a call from macOS. Any board that the call stops is saved before this returns, since
/// macOS may kill the process afterwards.
fn hear(call: Call) {
    PROCESS.with(|process| {
        let Ok(mut process) = process.try_borrow_mut() else {
            // AppKit has re-entered our code, so handle the call later.
            return DispatchQueue::main().exec_async(move || hear(call));
        };
        let Process { views, members, loaded_at, .. } = &mut *process;
        views.hear(call, loaded_at.elapsed());
        for member in members {
            member.keep_only(views.duty(member.id, loaded_at.elapsed()).as_ref());
        }
        process.schedule(Duration::ZERO);
    });
}

impl Process {
    fn schedule(&mut self, wait: Duration) {
        if !std::mem::replace(&mut self.is_scheduled, true) {
            let turn = || autoreleasepool(|_| PROCESS.with_borrow_mut(Self::turn));
            let _ =
                DispatchQueue::main().after(DispatchTime::NOW.time(wait.as_nanos() as i64), turn);
        }
    }

    fn turn(&mut self) {
        let began = Instant::now();
        let now = self.loaded_at.elapsed();
        self.is_scheduled = false;
        if self.polled_at.elapsed() >= POLL_INTERVAL {
            self.polled_at = began;
            self.poll_system(now);
        }
        let mut wait = POLL_INTERVAL;
        for member in &mut self.members {
            let duty = self.views.duty(member.id, now);
            member.keep_only(duty.as_ref());
            let Some(duty) = duty else { continue };
            match member.show(duty) {
                Ok(next) => wait = wait.min(next),
                Err(error) => files::report(format_args!("{error:#}")),
            }
        }
        if self.views.should_exit(now) {
            std::process::exit(0);
        }
        if !self.views.is_at_rest() {
            self.schedule(wait.saturating_sub(began.elapsed()));
        }
    }

    fn poll_system(&mut self, now: Duration) {
        for mut gone in self.members.extract_if(.., |it| it.view.load().is_none()) {
            gone.keep_only(None);
            self.views.hear(Call::Dealloc(gone.id), now);
        }
        let session = Session {
            idle_time: platform::idle_time(),
            is_locked: platform::is_locked(),
            has_system_settings: view::system_settings_is_running(),
            has_program_in_front: view::has_program_in_front(),
        };
        let view = |id| self.members.iter().find(|it| it.id == id)?.view.load();
        self.views.look(session, |id| view(id).map(|it| it.sight()).unwrap_or_default(), now);
    }
}

impl Member {
    /// Saves and closes this view's board, unless `duty` asks for the same one.
    fn keep_only(&mut self, duty: Option<&Duty>) {
        if let Some((_, mut software)) =
            self.shown.take_if(|(role, _)| Some(&*role) != duty.map(|it| &it.role))
        {
            self.surface.clear();
            software.host.finish().unwrap_or_else(|error| files::report(format_args!("{error:#}")));
        }
    }

    /// Draws a frame, and returns the time until the next.
    fn show(&mut self, Duty { role, screen, is_seen }: Duty) -> Result<Duration> {
        let (_, software) = match &mut self.shown {
            Some(shown) => shown,
            shown => {
                let software =
                    SoftwareHost::new(HostBuilder::new(options(&role))?, screen.into(), MOST_FPS);
                shown.insert((role, software))
            }
        };
        software.tick(screen.into(), is_seen, |area, draw| self.surface.paint(area.size(), draw))
    }
}

/// The options for a view. The sandbox redirects the home folder to a container. The config is read
/// from the real home, but the board is saved in the container, which is writable.
fn options(role: &Role) -> HostOptions {
    let sandboxed = Folder::find(None);
    let home = sandboxed.path().and_then(|it| it.to_str()?.split_once("/Library/Containers/"));
    let real =
        home.map(|(home, _)| PathBuf::from(home).join("Library/Application Support/dusklife"));
    HostOptions {
        folder: Folder::find(real),
        overrides: Default::default(),
        source: BoardSource::New { seed: rand::random() },
        seed: rand::random(),
        fresh: false,
        resume: None,
        storage: match role {
            Role::Preview => BoardStorage::None,
            Role::Saver { board } => BoardStorage::SavedIn(sandboxed, board.clone()),
        },
        audience: Audience::Onlooker,
    }
}

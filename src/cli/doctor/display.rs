//! Checks that the saver can be shown: the display, the monitors and both ways of drawing.

use anyhow::Result;

use super::{Finding, Report, Verdict, trials};
use crate::app::monitors::{Monitor, WindowPlacement};
use crate::base::geometry::{Rect, Size};
use crate::cli::arguments::Trial;
use crate::platform::{self, Desktop, SaverInput, Screens, SurfaceSupport, Surfaces};

pub fn examine(report: &mut Report) {
    let connected = Desktop::connect().and_then(|mut it| it.become_saver().map(|()| it));
    let mut desktop = match connected {
        Ok(desktop) => desktop,
        Err(cause) => {
            return report.add(
                "display",
                Finding::bad(Verdict::Failure, cause, "Run this from a terminal on your desktop."),
            );
        }
    };
    report.add("display", Finding::good(desktop.description()));
    let monitors = desktop.monitors();
    let describe = |it: &Monitor| format!("{} at scale {}", it.area.size(), it.density);
    let Some(main) = monitors.first() else {
        return report.add(
            "monitors",
            Finding::bad(Verdict::Failure, "none was found", "Plug one in, or wake it."),
        );
    };
    report.add(
        "monitors",
        Finding::good(monitors.iter().map(describe).collect::<Vec<_>>().join(", ")),
    );

    let mut has_surface = false;
    let support = desktop.surface_support();
    if support != SurfaceSupport::None {
        let outcome = try_surface(&mut desktop, main.area);
        has_surface = outcome.is_ok();
        let verdict =
            if support == SurfaceSupport::Possible { Verdict::Warning } else { Verdict::Failure };
        report.add("surface", Finding::of(outcome, verdict, "Please report this."));
    }
    drop(desktop);
    let (verdict, without) = match has_surface {
        true => (Verdict::Warning, "The saver does without it, but you cannot play. "),
        false => (Verdict::Failure, ""),
    };
    report.add(
        "OpenGL",
        Finding::of(
            trials::run_in_child(Trial::Opengl),
            verdict,
            &format!("{without}{}", platform::OPENGL_ADVICE),
        ),
    );
}

fn try_surface(desktop: &mut Desktop, monitor: Rect) -> Result<String> {
    let dot = Size::new(1, 1);
    // A Wayland layer surface always covers a whole monitor.
    let area = if desktop.abilities().spans { Rect::new(monitor.corner(), dot) } else { monitor };
    desktop.open_surface(&WindowPlacement::Cover(area))?;
    desktop.paint(0, dot.into(), &mut |_, damage| damage.push(dot.into()))?;
    desktop.hide(false);
    Ok("the saver can draw with no OpenGL".into())
}

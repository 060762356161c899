//! Checks that may crash or hang, and so run in a child process.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use crate::app::graphics::GlDriver;
use crate::app::monitors::WindowPlacement;
use crate::cli::arguments::Trial;
use crate::hosts::desktop::opengl::{self, FIRST_SIZE, Graphics};
use crate::platform::{Desktop, process};

const TIMEOUT: Duration = Duration::from_secs(15);

pub fn run_in_child(trial: Trial) -> Result<String> {
    let name = trial.to_possible_value().context("it has no name")?;
    let mut command = Command::new(process::program()?);
    command.args(["doctor", "--only", name.get_name()]).stdin(Stdio::null());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let start = Instant::now();
    while child.try_wait()?.is_none() {
        if start.elapsed() > TIMEOUT {
            child.kill()?;
            bail!("it gave no answer in {} seconds", TIMEOUT.as_secs());
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    let output = child.wait_with_output()?;
    let results = String::from_utf8_lossy(&output.stdout);
    let messages = String::from_utf8_lossy(&output.stderr);
    let cause = messages.lines().find_map(|it| it.strip_prefix("dusklife: "));
    ensure!(
        output.status.success(),
        "{}",
        cause.map_or(format!("it failed ({})", output.status), String::from)
    );
    Ok(results.lines().last().unwrap_or_default().to_owned())
}

pub fn run_here(trial: Trial) -> Result<String> {
    match trial {
        Trial::Opengl => try_opengl(),
        #[cfg(target_os = "macos")]
        Trial::SaverBundle => try_saver_bundle(),
    }
}

fn try_opengl() -> Result<String> {
    let configuration =
        opengl::configuration(&Desktop::connect()?, &WindowPlacement::Window(FIRST_SIZE));
    let tried = opengl::open(configuration, None, async {
        let graphics = Graphics::current();
        let remark = match graphics.driver() {
            GlDriver::Card => crate::ui::renderer::try_shader().map(|()| "")?,
            GlDriver::Llvmpipe | GlDriver::OtherSoftware => {
                "; that is software, so the processor draws"
            }
            GlDriver::TooOld => "; that is too old for the shader, so the processor draws",
        };
        let Graphics { renderer, version, longest_side } = graphics;
        Ok(format!("{version} on {renderer}, up to {longest_side} pixels{remark}\n"))
    });
    tried?.context("its window was closed")?
}

#[cfg(target_os = "macos")]
fn try_saver_bundle() -> Result<String> {
    let path = crate::hosts::install::Places::find()?.installed_saver_bundle();
    let pixels = crate::platform::try_saver_bundle(&path)?;
    ensure!(
        pixels.iter().any(|pixel| *pixel != pixels[0] && pixel[3] != 0),
        "it drew a blank picture"
    );
    Ok(format!("{} loads and draws\n", path.display()))
}

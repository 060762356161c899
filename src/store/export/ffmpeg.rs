//! MP4 and WebM, by piping Y4M to the user's ffmpeg.

use std::ffi::OsString;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Batches, Format, INTERRUPTED, y4m};
use crate::base::text::decode;

const INPUT: &str = "-hide_banner -loglevel error -f yuv4mpegpipe -i pipe:0 -y";
/// Tags the video as sRGB, which has BT.709's primaries. Newer versions of ffmpeg read the
/// `setparams` filter, and older ones the `-color*` options.
const COLOURS: &str = "-vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 \
    -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -pix_fmt yuv420p";
/// These options name codecs rather than encoders, since ffmpeg builds have different encoders.
const MP4: &str = "-c:v h264 -crf 20 -movflags +faststart+write_colr -f mp4";
const WEBM: &str = "-c:v vp9 -crf 30 -b:v 0 -cpu-used 4 -row-mt 1 -f webm";

pub fn check() -> Result<()> {
    match Command::new("ffmpeg").arg("-version").stdin(Stdio::null()).output() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let command = match std::env::consts::OS {
                "macos" => "brew install ffmpeg",
                "windows" => "winget install ffmpeg",
                _ => "apt install ffmpeg",
            };
            bail!(
                "a video needs ffmpeg, and there is none on your PATH. Install it, as with \
                 `{command}`, or render a .gif, a .png, or Y4M to -"
            )
        }
        outcome => outcome.map(drop).context("cannot run ffmpeg"),
    }
}

pub fn write(path: &Path, format: Format, batches: &mut Batches) -> Result<()> {
    let codec = if format == Format::Mp4 { MP4 } else { WEBM };
    // The `file:` prefix stops ffmpeg from taking the name for an option or a URL.
    let mut output = OsString::from("file:");
    output.push(path);
    let mut command = Command::new("ffmpeg");
    let mut log = tempfile::tempfile()?;
    command.args([INPUT, COLOURS, codec].iter().flat_map(|it| it.split_whitespace())).arg(output);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log.try_clone()?);
    let mut ffmpeg = command.spawn().context("cannot run ffmpeg")?;
    let written = y4m::write(&mut ffmpeg.stdin.take().context("ffmpeg has no input")?, batches);
    let status = wait(&mut ffmpeg, batches)?;
    let mut said = Vec::new();
    log.rewind().and_then(|()| log.take(1 << 16).read_to_end(&mut said))?;
    // Replace a broken-pipe error, which `main` would take for a closed standard output and ignore.
    ensure!(
        status.success() && written.is_ok(),
        "ffmpeg has failed ({status})\n{}",
        decode(&said).lines().take(6).collect::<Vec<_>>().join("\n")
    );
    Ok(())
}

/// Waits for ffmpeg to encode its remaining frames, and kills it if the user interrupts.
fn wait(ffmpeg: &mut Child, batches: &Batches) -> Result<ExitStatus> {
    loop {
        let status = ffmpeg.try_wait()?;
        if (batches.is_interrupted)() {
            let _ = ffmpeg.kill();
            ffmpeg.wait()?;
            bail!(INTERRUPTED);
        }
        match status {
            Some(status) => return Ok(status),
            None => std::thread::sleep(Duration::from_millis(20)),
        }
    }
}

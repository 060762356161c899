//! The settings that are about the time of day.

use std::str::FromStr;

use jiff::civil::Time;
use jiff::fmt::strtime::{BrokenDownTime, Config, PosixCustom};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::base::limits::{CLOCK_CHARACTERS, CLOCK_LINES};
use crate::base::text::{folded, quoted};
use crate::render::lettering;
use crate::render::theme::colour::ease;

/// How long the night's dimming takes to fade in, and to fade out.
const DUSK_SECONDS: f32 = 120.0;
const DAY_SECONDS: f32 = 86_400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ClockStyle {
    Off,
    Corner,
    Cells,
}

/// A strftime format, checked to produce only characters that the font has.
#[derive(Clone, Debug, PartialEq)]
pub struct ClockFormat(String);

impl ClockFormat {
    /// Replaces `text` with the time. Fractions of a second are zero, as they would only flicker.
    pub fn write(&self, time: &ZonedDateTime, text: &mut String) -> Result<(), jiff::Error> {
        let mut fields = BrokenDownTime::from(time);
        fields.set_subsec_nanosecond(Some(0))?;
        text.clear();
        fields.format_with_config(&Config::new().custom(PosixCustom::new()), &self.0, text)
    }
}

impl FromStr for ClockFormat {
    type Err = String;

    fn from_str(format: &str) -> Result<Self, String> {
        /// A Wednesday in September: the longest names of a day and of a month.
        const SAMPLE: Timestamp = Timestamp::constant(1_790_808_000, 0);
        const EXAMPLES: &str = r#""%H:%M", "%-I:%M %p" or "%A %-d %B""#;
        let too_long =
            || format!("a clock has at most {CLOCK_CHARACTERS} characters, in {CLOCK_LINES} lines");
        if format.chars().count() > CLOCK_CHARACTERS {
            return Err(too_long());
        }
        if ["hh:mm", "h:mm"].iter().any(|it| format.to_lowercase().contains(it)) {
            return Err(format!(
                "that would show those very letters; use strftime, as in {EXAMPLES}"
            ));
        }
        let format = Self(format.to_owned());
        let mut text = String::new();
        format.write(&SAMPLE.to_zoned_datetime(TimeZone::UTC), &mut text).map_err(|cause| {
            format!("{cause}; write it like {EXAMPLES}, and a percent sign as %%")
        })?;
        if text.trim().is_empty() {
            return Err(format!("it shows nothing; write it like {EXAMPLES}"));
        }
        if text.chars().count() > CLOCK_CHARACTERS || text.trim().lines().count() > CLOCK_LINES {
            return Err(too_long());
        }
        match text.chars().find(|&it| !lettering::can_write(it)) {
            Some(lacking) => Err(format!(
                "the font has no {} (U+{:04X}); it has Latin, Greek and Cyrillic letters",
                quoted(&lacking.to_string()),
                u32::from(lacking)
            )),
            None => Ok(format),
        }
    }
}

/// The hours of the night, in seconds since midnight. The end may be on the next day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Night {
    start: f32,
    end: f32,
}

impl Night {
    /// Parses hours such as `23:00-07:00`. Returns `None` if the text asks for no night.
    pub fn read(text: &str) -> Result<Option<Self>, String> {
        if ["", "off", "none"].contains(&folded(text).as_str()) {
            return Ok(None);
        }
        let text = text.to_lowercase().replace(" to ", "-");
        let (start, end) = text
            .split_once(['-', '–', '—'])
            .and_then(|(start, end)| read_time(start).zip(read_time(end)))
            .ok_or(r#"write it like "23:00-07:00" or "11pm-7am", or "" for none"#)?;
        if start == end {
            return Err("it ends when it starts; to dim the whole day, set `brightness`".into());
        }
        Ok(Some(Self { start, end }))
    }

    /// How far night has fallen at this time, from 0 by day to 1. Night fades in after its start,
    /// and fades out after its end.
    pub fn depth(self, time: Time) -> f32 {
        let since_start = |seconds: f32| (seconds - self.start).rem_euclid(DAY_SECONDS);
        let passed = since_start(seconds_of(time));
        let length = since_start(self.end);
        let fade = DUSK_SECONDS.min(length).min(DAY_SECONDS - length);
        ease(passed / fade) - ease((passed - length) / fade)
    }
}

fn seconds_of(time: Time) -> f32 {
    time.duration_since(Time::midnight()).as_secs_f32()
}

/// Parses a time such as `7`, `07:30`, `7.30` or `7:30 pm` into seconds since midnight.
fn read_time(text: &str) -> Option<f32> {
    let text = text.replace([' ', '\u{a0}'], "").replace('.', ":");
    let text = if text == "24" || text == "24:00" { "0" } else { &text };
    ["%H:%M", "%H", "%I:%M%p", "%I%p"]
        .iter()
        .find_map(|format| Time::strptime(format, text).ok())
        .map(seconds_of)
}

//! `sightings.toml`: the log of the kinds of object (gliders, blinkers and so on) seen on any
//! board. All running displays add to it. `docs/contributing/formats.md` has the format.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use toml::value::Datetime;

use crate::app::sightings::{Sighting, Sightings, Species};
use crate::automata::rule::Rule;
use crate::base::limits;
use crate::base::text::{Mistake, decode, shortened};
use crate::formats::toml_syntax;
use crate::store::{files, storage};

const VERSION: i64 = 1;

#[derive(Deserialize)]
struct Versioned {
    version: i64,
}

#[derive(Serialize, Deserialize)]
struct Document {
    version: i64,
    #[serde(default)]
    species: Vec<SpeciesTable>,
}

#[derive(Serialize, Deserialize)]
struct SpeciesTable {
    rule: String,
    apgcode: String,
    count: u64,
    first_seen: Datetime,
    generation: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    new: bool,
}

fn write(sightings: &Sightings) -> Result<String> {
    let table = |(Species { rule, code }, sighting): (Species, Sighting)| {
        let Sighting { count, first_seen, generation, is_news: new } = sighting;
        let first_seen =
            Timestamp::from_second(first_seen).map_err(Error::msg)?.to_string().parse()?;
        Ok(SpeciesTable { rule, apgcode: code.to_string(), count, first_seen, generation, new })
    };
    let species = sightings.iter().map(table).collect::<Result<_>>()?;
    let text = toml::to_string(&Document { version: VERSION, species })?;
    Ok(format!("# dusklife rewrites this file. `dusklife sightings` lists it.\n{text}"))
}

fn parse(text: &str) -> Result<Sightings> {
    let table = toml::de::Deserializer::from(toml_syntax::parse(text)?);
    let Document { version, species } = Document::deserialize(table).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        Mistake::at(text, offset, shortened(error.message(), 120))
    })?;
    ensure!(version == VERSION, "there is no format {version}");
    let mut checked_rule = String::new();
    let entry = |table: SpeciesTable| {
        let SpeciesTable { rule, apgcode, count, first_seen, generation, new: is_news } = table;
        if rule != checked_rule {
            rule.parse::<Rule>()?;
            checked_rule.clone_from(&rule);
        }
        let first_seen: Timestamp = first_seen.to_string().parse().map_err(Error::msg)?;
        let first_seen = first_seen.as_second();
        let generation = generation.min(limits::GENERATION);
        let species = Species { rule, code: apgcode.parse().map_err(Error::msg)? };
        Ok((species, Sighting { count, first_seen, generation, is_news }))
    };
    let mut sightings = Sightings::default();
    sightings.extend(species.into_iter().map(entry).collect::<Result<Vec<_>>>()?);
    Ok(sightings)
}

/// The outer error means that the file is unreadable or from a newer version, and must be left
/// alone. The inner error means that it is damaged.
fn read(path: &Path) -> Result<Result<Sightings>> {
    let text = match files::read_file(path, limits::SIGHTINGS_BYTES) {
        Err(error) if files::is_absent(&error) => return Ok(Ok(Sightings::default())),
        read => decode(&read.with_context(files::cannot("read", path))?),
    };
    let parsed = parse(&text);
    if parsed.is_err()
        && let Ok(Versioned { version }) = toml::from_str(&text)
        && version > VERSION
    {
        bail!("{} is from a newer dusklife (format {version})", path.display());
    }
    Ok(parsed.with_context(|| format!("{} is damaged", path.display())))
}

/// The sightings file, and the sightings that this display has not yet added to it.
#[derive(Default)]
pub struct SightingsFile {
    /// `None` if nothing is saved: in a screensaver preview, or with no config folder.
    folder: Option<PathBuf>,
    pub unsaved: Sightings,
    has_failed: bool,
    /// The number of bytes saved since the caller last reset this.
    pub written: usize,
}

impl SightingsFile {
    pub fn new(folder: Option<&Path>) -> Self {
        Self { folder: folder.map(Path::to_owned), ..Self::default() }
    }

    /// Returns the saved and unsaved sightings together. It changes no file.
    pub fn load(&self) -> Result<Sightings> {
        let saved = self.folder.as_ref().map(|it| read(&path(it, "toml"))).transpose()?;
        let mut sightings = saved.unwrap_or(Ok(Sightings::default())).map_err(|cause| {
            anyhow!("{cause:#}\nMend it, or the next save will set it aside and use its backup.")
        })?;
        sightings.extend(self.unsaved.iter());
        Ok(sightings)
    }

    /// Adds the unsaved sightings to the file. Returns any message for the user; of several
    /// failures in a row, only the first is reported.
    pub fn save(&mut self) -> Option<String> {
        let folder = self.folder.as_ref()?;
        if self.unsaved.is_empty() {
            return None;
        }
        let outcome = update(folder, |saved| saved.extend(self.unsaved.iter()));
        let has_failed_before = std::mem::replace(&mut self.has_failed, outcome.is_err());
        match outcome {
            Ok((bytes, remark)) => {
                self.written += bytes;
                self.unsaved = Sightings::default();
                remark
            }
            Err(_) if has_failed_before => None,
            Err(error) => Some(format!("The sightings are not saved: {error:#}")),
        }
    }

    /// Lists the newly sighted species and marks them as seen. The next save reports any error.
    pub fn take_news(&self) -> Option<String> {
        let folder = self.folder.as_ref()?;
        if !self.load().is_ok_and(|it| it.has_news()) {
            return None;
        }
        let mut news = None;
        let _ = update(folder, |saved| news = saved.take_news());
        news
    }
}

fn path(folder: &Path, ending: &str) -> PathBuf {
    folder.join(format!("sightings.{ending}"))
}

/// Reads, changes and replaces the file under its lock. Returns the number of bytes written, and a
/// message if a damaged file had to be renamed.
fn update(folder: &Path, change: impl FnOnce(&mut Sightings)) -> Result<(usize, Option<String>)> {
    let _lock = files::lock(&path(folder, "lock"), true)?;
    let file = path(folder, "toml");
    let backup = path(folder, "backup.toml");
    storage::sweep(&file);
    let (mut sightings, remark) = match read(&file)? {
        Ok(sightings) => (sightings, None),
        Err(cause) => {
            let aside = files::vacant(|number| path(folder, &format!("damaged-{number}.toml")));
            storage::rename(&file, &aside).with_context(|| format!("{cause:#}"))?;
            let sightings = read(&backup).flatten().unwrap_or_default();
            let next = if sightings.is_empty() { "a new one starts" } else { "its backup is used" };
            (sightings, Some(format!("{cause:#}\nIt is kept as {}, and {next}.", aside.display())))
        }
    };
    change(&mut sightings);
    let bytes = files::update(&file, &[write(&sightings)?], Some(&backup), &Vec::new)?;
    Ok((bytes, remark))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::app::sightings::Report;

    fn save_block(file: &mut SightingsFile) -> Option<String> {
        let counts = vec![("xs4_33".parse().unwrap(), 1)];
        let report = Report { rule: Rule::default(), generation: 64, counts, is_witnessed: false };
        file.unsaved.take_in(report, 1_800_000_000);
        file.save()
    }

    fn blocks(folder: &Path) -> u64 {
        SightingsFile::new(Some(folder)).load().unwrap().iter().map(|it| it.1.count).sum()
    }

    #[test]
    fn format_1_is_as_the_manual_shows_it() {
        let manual = include_str!("../../docs/contributing/formats.md").replace('\r', "");
        let (_, example) = manual.split_once("```toml\nversion").unwrap();
        let example = format!("version{}", example.split_once("```").unwrap().0);
        assert!(write(&parse(&example).unwrap()).unwrap().ends_with(&example));
    }

    #[test]
    fn writers_at_the_same_time_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                let mut file = SightingsFile::new(Some(folder.path()));
                scope.spawn(move || {
                    for _ in 0..10 {
                        assert_eq!(save_block(&mut file), None);
                    }
                });
            }
        });
        assert_eq!(blocks(folder.path()), 40);
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_its_backup_used() {
        let folder = tempfile::tempdir().unwrap();
        let file = &mut SightingsFile::new(Some(folder.path()));
        let own = path(folder.path(), "toml");
        for _ in 0..3 {
            drop(save_block(file));
        }
        let damaged = fs::read_to_string(&own).unwrap().replace("xs4_33", "xs4_3");
        fs::write(&own, &damaged).unwrap();
        assert!(format!("{:#}", file.load().unwrap_err()).contains("should have 4 cells"));
        assert!(save_block(file).unwrap().contains("its backup is used"));
        assert_eq!(fs::read_to_string(path(folder.path(), "damaged-1.toml")).unwrap(), damaged);
        assert_eq!(blocks(folder.path()), 3);
    }

    #[test]
    fn a_newer_file_is_left_alone_and_the_counts_wait() {
        let folder = tempfile::tempdir().unwrap();
        let file = &mut SightingsFile::new(Some(folder.path()));
        let own = path(folder.path(), "toml");
        fs::write(&own, "version = 2\nspecies = 7").unwrap();
        assert!(save_block(file).unwrap().contains("newer dusklife"));
        assert_eq!(save_block(file), None);
        assert_eq!(fs::read_to_string(&own).unwrap(), "version = 2\nspecies = 7");
        fs::remove_file(&own).unwrap();
        save_block(file);
        assert_eq!(blocks(folder.path()), 3);
    }

    #[test]
    fn the_largest_file_that_is_written_can_be_read() {
        let rule = format!("MAP{}", "A".repeat(86));
        let code = |period| format!("xp{period}_{}", "1".repeat(193)).parse().unwrap();
        let count = u64::MAX;
        let generation = limits::GENERATION;
        let sighting = Sighting { count, first_seen: 0, generation, is_news: true };
        let mut sightings = Sightings::default();
        sightings.extend(
            (1..5_000).map(|it| (Species { rule: rule.clone(), code: code(it) }, sighting)),
        );
        let text = write(&sightings).unwrap();
        assert!((700_000..limits::SIGHTINGS_BYTES).contains(&text.len()));
        assert_eq!(parse(&text).unwrap(), sightings);
    }
}

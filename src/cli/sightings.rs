//! `dusklife sightings`

use anyhow::Result;

use super::{Context, print};
use crate::app::sightings::{Sighting, Species};
use crate::base::text::printable;
use crate::store::sightings::SightingsFile;
use crate::store::{clock, files};

const HEADINGS: [&str; 6] = ["count", "name", "first seen", "generation", "rule", "apgcode"];

pub fn run(context: &Context) -> Result<()> {
    let sightings = SightingsFile::new(Some(context.folder.require()?)).load()?;
    if sightings.is_empty() {
        files::report(
            "nothing is sighted yet; the display and `simulate --session` gather sightings",
        );
        return Ok(());
    }
    let row = |(Species { rule, code }, sighting): (Species, Sighting)| {
        let time = clock::local(sighting.first_seen).strftime("%Y-%m-%d %H:%M").to_string();
        let count = sighting.count.to_string();
        let generation = sighting.generation.to_string();
        [count, code.name_or_description(), time, generation, printable(&rule), code.to_string()]
    };
    let mut rows = vec![HEADINGS.map(String::from)];
    rows.extend(sightings.rarest_first().into_iter().map(row));
    let widths: [usize; 5] =
        std::array::from_fn(|column| rows.iter().map(|it| it[column].len()).max().unwrap_or(0));
    let line = |[count, name, time, generation, rule, code]: &[String; 6]| {
        let [a, b, c, d, e] = widths;
        format!("{count:>a$}  {name:b$}  {time:c$}  {generation:>d$}  {rule:e$}  {code}\n")
    };
    print(&rows.iter().map(line).collect::<String>())
}

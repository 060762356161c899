//! `dusklife list`

use anyhow::{Error, Result};

use super::{Context, print};
use crate::app::monitors::Monitor;
use crate::app::settings::{Library, themes};
use crate::automata::named_rules;
use crate::base::text::printable;
use crate::cli::arguments::Listing;
use crate::platform::{Desktop, Screens};
use crate::render::theme::{BUILT_IN_SCHEMES, Material};
use crate::store::library;
use crate::store::library::Entry;

pub fn run(what: Listing, Context { folder, .. }: &Context) -> Result<()> {
    let rows: Vec<Vec<String>> = match what {
        Listing::Rules => named_rules()
            .map(|rule| [rule.name, rule.spelling, rule.description].map(String::from).into())
            .collect(),
        Listing::Screens => {
            let row = |monitor: Monitor| {
                let area = monitor.area;
                let role = if monitor.is_main { "main" } else { "" };
                let place = format!("{}{:+}{:+}", area.size(), area.left, area.top);
                vec![monitor.name, place, format!("scale {}", monitor.density), role.to_owned()]
            };
            Desktop::connect()?.monitors().into_iter().map(row).collect()
        }
        Listing::Themes => described(library::themes(folder.path()), |entry| {
            let library = folder.library();
            themes::load(&entry.name, &library, &mut Vec::new()).map_err(Error::msg)?;
            Ok(library
                .theme(&entry.name, false)
                .map_err(Error::msg)?
                .style
                .description
                .unwrap_or_default())
        }),
        Listing::Materials => {
            Material::ALL.iter().map(|it| vec![it.name().into(), it.description().into()]).collect()
        }
        Listing::Palettes => {
            BUILT_IN_SCHEMES.iter().map(|it| vec![it.name.into(), it.credit.into()]).collect()
        }
        Listing::Scenes => described(library::scenes(folder.path()), |entry| {
            let scene = entry.scene(&folder.library())?;
            Ok(scene.settings.description.unwrap_or_default())
        }),
        Listing::Patterns => described(library::patterns(folder.path()), |entry| {
            Ok(entry.preview()?.map_or(library::TOO_LARGE_TO_PREVIEW.into(), |it| it.description()))
        }),
    };
    print(&table(&rows))
}

fn described(entries: Vec<Entry>, describe: impl Fn(&Entry) -> Result<String>) -> Vec<Vec<String>> {
    let row = |entry: Entry| {
        let description = describe(&entry).unwrap_or_else(|error| format!("{error:#}"));
        let whose = if entry.is_built_in() { "" } else { "Yours. " };
        vec![entry.name, format!("{whose}{}", description.lines().next().unwrap_or_default())]
    };
    entries.into_iter().map(row).collect()
}

fn table(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let cell =
            |(column, text): (usize, &String)| format!("{:1$}  ", printable(text), width(column));
        row.iter().enumerate().map(cell).collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

//! `dusklife census`: counts the objects on a board by kind, and prints them as CSV.

use anyhow::{Context as _, Error, Result, bail};

use super::arguments::CensusOptions;
use super::running::{Flat, Input, Running};
use super::{Context, print, saved_board};
use crate::automata::engine::{Cells, Universe};
use crate::automata::{AnyRule, Feature};
use crate::base::text::grouped;
use crate::formats::species::tally;
use crate::store::boards::Keeper;
use crate::store::files;
use crate::world::census::{Census, Object, Recogniser};

const NO_CELLS: &str = "there are no flat cells to count";

pub fn run(options: &CensusOptions, context: &Context) -> Result<()> {
    let running = Running { generations: options.generations, size: options.size };
    let cells = if options.session {
        Flat::Universe(saved_cells(context)?)
    } else {
        match running.open(options.file.as_deref(), context)? {
            Input::Tree(tree) => Flat::Tree(tree),
            Input::File(file) => {
                check_has_census(&file.rule())?;
                Flat::Universe(running.place(file.pattern().context(NO_CELLS)?, context)?)
            }
        }
    };
    // Refuse a rule that has no census before the long run, and not after it.
    Recogniser::new(cells.rule()).map_err(Error::msg)?;
    let universe = running.advance(cells)?.into_universe()?;

    let census = Census::take(&universe).map_err(Error::msg)?;
    let unsettled = census.unsettled();
    let mut rows = "apgcode,name,kind,period,count\n".to_owned();
    for (code, count) in tally(census.into_objects().iter().map(Object::species)) {
        let name = code.name_or_description();
        let kind = code.kind();
        let period = code.period();
        rows += &format!("{code},{name},{kind},{period},{count}\n");
    }
    print(&rows)?;
    if unsettled > 0 {
        files::report(format_args!(
            "{} of {} cells have not settled into objects, and are not counted; -g runs them further",
            grouped(unsettled),
            grouped(universe.population().max(unsettled)),
        ));
    }
    Ok(())
}

/// The saved board's cells, unaffected by the current config.
fn saved_cells(Context { folder, rule, topology, .. }: &Context) -> Result<Universe> {
    if rule.is_some() || topology.is_some() {
        bail!("your own board has its rule and edges already; leave out --rule and --edges");
    }
    let world = saved_board(&mut Keeper::new(folder.path(), None))?.world;
    check_has_census(&world.content().rule())?;
    world.content().universe().cloned().context(NO_CELLS)
}

fn check_has_census(rule: &AnyRule) -> Result<()> {
    rule.capabilities().objection(Feature::Census).map_or(Ok(()), |objection| bail!(objection))
}

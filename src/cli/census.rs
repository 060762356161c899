//! `dusklife census`

use anyhow::{Context as _, Error, Result, bail};

use super::arguments::CensusOptions;
use super::step::Running;
use super::{Context, print};
use crate::automata::engine::{Cells, Universe};
use crate::base::text::grouped;
use crate::formats::pattern_file::PatternFile;
use crate::formats::species::tally;
use crate::store::boards::Keeper;
use crate::store::files;
use crate::world::Snapshot;
use crate::world::census::{Census, Object, Recogniser};

const NO_VOLUMES: &str = "there is no census of a volume, only of flat boards";
const NO_LENIA: &str = "there is no census in Lenia, only where cells are alive or dead";

pub fn run(options: &CensusOptions, context: &Context) -> Result<()> {
    let running = Running { generations: options.generations, size: options.size };
    let mut universe = if options.session {
        saved_board(context)?
    } else {
        match running.open(options.file.as_deref(), context)? {
            PatternFile::Flat(pattern) => running.place(&pattern, context)?,
            PatternFile::Volume(..) => bail!(NO_VOLUMES),
            PatternFile::Lenia(_) => bail!(NO_LENIA),
        }
    };
    // Before a long run, and not after it.
    Recogniser::new(universe.rule()).map_err(Error::msg)?;
    running.advance(&mut universe)?;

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

/// As it was saved, whatever the config says now.
fn saved_board(Context { folder, overrides, .. }: &Context) -> Result<Universe> {
    if overrides.rule.is_some() || overrides.topology.is_some() {
        bail!("the saved board has its own rule and edges; leave out --rule and --edges");
    }
    let mut keeper = Keeper::new(folder.path(), None);
    let saved = keeper.read_everyday()?;
    keeper.remarks.iter().for_each(files::report);
    match saved.context("there is no saved board; leave out --session")?.world {
        Snapshot::Flat(snapshot) => Ok(snapshot.universe),
        Snapshot::Volume(_) => bail!(NO_VOLUMES),
        Snapshot::Lenia(_) => bail!(NO_LENIA),
    }
}

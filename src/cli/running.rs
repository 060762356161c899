//! Opens a pattern and runs it by its rule alone, adding no gliders, for `step` and `census`.

use std::io::IsTerminal;
use std::path::Path;

use anyhow::{Error, Result, anyhow, ensure};

use super::{Context, progress_bar};
use crate::automata::AnyRule;
use crate::automata::engine::hashlife::{Tree, TreeError};
use crate::automata::engine::{PlaneForm, Room, Runner, Universe};
use crate::automata::rule::Rule;
use crate::base::extent::Sides;
use crate::base::geometry::Topology;
use crate::base::limits;
use crate::formats::pattern::{Pattern, Placement, macrocell};
use crate::formats::pattern_file::PatternFile;
use crate::store::files;
use crate::store::library::{self, PatternText};

pub enum Input {
    File(PatternFile),
    /// A macrocell file for the infinite plane, which is not expanded.
    Tree(Box<Tree>),
}

/// The cells of a flat pattern, before or after a run.
pub enum Flat {
    Universe(Universe),
    Tree(Box<Tree>),
}

impl Flat {
    pub fn rule(&self) -> &Rule {
        match self {
            Self::Universe(universe) => universe.rule(),
            Self::Tree(tree) => tree.rule(),
        }
    }

    fn generation(&self) -> u64 {
        match self {
            Self::Universe(universe) => universe.generation(),
            Self::Tree(tree) => tree.generation(),
        }
    }

    pub fn into_universe(self) -> Result<Universe, TreeError> {
        match self {
            Self::Universe(universe) => Ok(universe),
            Self::Tree(tree) => Ok(Universe::Infinite(tree.to_plane()?.into())),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Running {
    pub generations: u64,
    pub size: Option<Sides>,
}

impl Running {
    /// Reads a pattern from `file`, or else from standard input.
    pub fn open(self, file: Option<&Path>, context: &Context) -> Result<Input> {
        let sized_plane = self.size.is_some() && context.topology == Some(Topology::Infinite);
        ensure!(!sized_plane, "the infinite plane has no size; leave out --size or --edges");
        if file.is_none() && std::io::stdin().is_terminal() {
            files::report(
                "reading a pattern from the keyboard; end it with Ctrl-D (Ctrl-Z on Windows)",
            );
        }
        let path = file.unwrap_or(Path::new("-"));
        let text = library::open_pattern_text(path, context.folder.path())?;
        if let Some(tree) = self.read_tree(&text, context)? {
            return Ok(Input::Tree(tree.into()));
        }
        let file = text.pattern(context.rule.as_ref())?;
        files::report_all(file.warning());
        Ok(Input::File(file))
    }

    /// The pattern as a tree, if it is a macrocell file that will run on the infinite plane.
    fn read_tree(self, text: &PatternText, context: &Context) -> Result<Option<Tree>> {
        let rule = match &context.rule {
            None => None,
            Some(AnyRule::Flat(rule)) => Some(rule),
            Some(_) => return Ok(None),
        };
        if self.size.is_some() || matches!(context.topology, Some(Topology::Finite(_))) {
            return Ok(None);
        }
        match text.parse(|text| macrocell::read_tree(text, rule))? {
            Some((tree, header)) if context.topology.is_some() || header.rule.grid().is_none() => {
                files::report_all(header.doubts.warning());
                Ok(Some(tree))
            }
            _ => Ok(None),
        }
    }

    pub fn place(self, pattern: &Pattern, context: &Context) -> Result<Universe> {
        let place = if self.generations == 0 { Pattern::place } else { Pattern::place_to_run };
        place(pattern, self.placement(context)?).map_err(Error::msg)
    }

    pub fn placement(self, context: &Context) -> Result<Placement> {
        let size = self.size.map(Sides::flat).transpose().map_err(Error::msg)?;
        Ok(Placement { topology: context.topology, size })
    }

    pub fn advance(self, cells: Flat) -> Result<Flat> {
        check_generation(cells.generation() + self.generations)?;
        let progress = progress_bar(self.generations, "generations");
        let start = match cells {
            Flat::Universe(Universe::Finite(mut board)) => {
                for done in 1..=self.generations {
                    board.step();
                    if done % 64 == 0 {
                        progress.set_position(done);
                    }
                }
                return Ok(Flat::Universe(Universe::Finite(board)));
            }
            Flat::Universe(Universe::Infinite(plane)) => PlaneForm::Tiles(plane),
            Flat::Tree(tree) => PlaneForm::Tree(tree),
        };
        let report = &mut |done| progress.set_position(done);
        match Runner::run(start, self.generations, Room::LIMITS, report) {
            Ok(PlaneForm::Tiles(plane)) => Ok(Flat::Universe(Universe::Infinite(plane))),
            Ok(PlaneForm::Tree(tree)) => Ok(Flat::Tree(tree)),
            Err(outgrown) => Err(anyhow!("{outgrown}; run fewer, or on a board with --size")),
        }
    }
}

pub fn check_generation(last: u64) -> Result<()> {
    ensure!(
        last <= limits::GENERATION,
        "generation {last} is beyond {}, the limit; run fewer, or take Gen= or #G out of the file",
        limits::GENERATION
    );
    Ok(())
}

//! The TOML table that holds a Lenia world in a saved board's file.

use anyhow::{Context, Error, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{cache, pack, unpack};
use crate::automata::AnyRule;
use crate::automata::lenia::{LeniaBoard, Values};
use crate::base::geometry::{Size, Topology};
use crate::base::limits;
use crate::world::BoardSettings;
use crate::world::lenia::{Fade, FadeKind, LeniaSnapshot, LeniaState, Trial};

/// The most `fades` that are read from a file. A running world never has this many.
const MOST_FADES: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct LeniaTable {
    generation: u64,
    living: ValuesTable,
    #[serde(default, deserialize_with = "cache")]
    launcher: LeniaState,
    #[serde(default, deserialize_with = "cache")]
    trial: Option<TrialTable>,
    #[serde(default, deserialize_with = "cache", skip_serializing_if = "Vec::is_empty")]
    fades: Vec<FadeTable>,
}

#[derive(Serialize, Deserialize)]
struct FadeTable {
    kind: FadeKind,
    age: u32,
    values: ValuesTable,
}

#[derive(Serialize, Deserialize)]
struct TrialTable {
    age: u32,
    candidate: ValuesTable,
    values: ValuesTable,
}

#[derive(Serialize, Deserialize)]
struct ValuesTable {
    width: u32,
    height: u32,
    /// A bitmap of the non-zero cells, followed by their values as 32-bit floats, all compressed.
    /// The values are exact so that a resumed run matches an uninterrupted one.
    cells: String,
}

impl ValuesTable {
    fn new(values: &Values) -> Result<Self> {
        let Size { width, height } = values.size();
        let cells = values.cells();
        let bits =
            |cells: &[f32]| cells.iter().rev().fold(0, |bits, &it| bits << 1 | u8::from(it > 0.0));
        let floats = cells.iter().filter(|&&it| it > 0.0).flat_map(|it| it.to_le_bytes());
        let bytes: Vec<u8> = cells.chunks(8).map(bits).chain(floats).collect();
        Ok(Self { width, height, cells: pack([bytes])? })
    }

    fn read(&self) -> Result<Values> {
        const CUT_SHORT: &str = "the cells are cut short";
        let size = Size::new(self.width, self.height);
        let area = limits::shown_lenia_board(size).map_err(Error::msg)?.area();
        let bytes =
            unpack(&self.cells, area.div_ceil(8) + 4 * area).context("the cells are garbled")?;
        let (bits, floats) = bytes.split_at_checked(area.div_ceil(8)).context(CUT_SHORT)?;
        let mut values = Values::empty(size);
        let mut floats = floats.chunks(4);
        for (index, cell) in values.cells_mut().iter_mut().enumerate() {
            if bits[index / 8] >> (index % 8) & 1 == 1 {
                let float = floats.next().and_then(<[u8]>::first_chunk).context(CUT_SHORT)?;
                *cell = f32::from_le_bytes(*float);
                ensure!((0.0..=1.0).contains(cell), "a cell is not from 0 to 1");
            }
        }
        ensure!(floats.next().is_none(), "there are more cells than a {size} board has");
        Ok(values)
    }
}

impl LeniaTable {
    pub fn new(snapshot: &LeniaSnapshot) -> Result<Self> {
        let mut launcher = snapshot.state;
        launcher.launches = launcher.launches.min(limits::GENERATION);
        let fade = |it: &Fade| {
            Ok(FadeTable { kind: it.kind, age: it.age, values: ValuesTable::new(&it.values)? })
        };
        let trial = |it: &Trial| {
            let candidate = ValuesTable::new(&it.candidate)?;
            let values = ValuesTable::new(&it.values)?;
            anyhow::Ok(TrialTable { age: it.age, candidate, values })
        };
        Ok(Self {
            generation: snapshot.shown.generation,
            living: ValuesTable::new(&snapshot.living)?,
            launcher,
            trial: snapshot.trial.as_ref().map(trial).transpose()?,
            fades: snapshot.fades.iter().map(fade).collect::<Result<_>>()?,
        })
    }

    pub fn read(&self, settings: &BoardSettings) -> Result<LeniaSnapshot> {
        let (AnyRule::Lenia(rule), Topology::Finite(edges)) =
            (settings.rule.clone(), settings.effective_topology())
        else {
            bail!("{} is no Lenia rule", settings.rule)
        };
        ensure!(self.generation <= limits::GENERATION, "the generation is out of range");
        let living = self.living.read()?;
        // The board can run without its fades and its trial creature, so corrupt ones are dropped.
        let fade = |it: &FadeTable| {
            let values = it.values.read().ok().filter(|values| values.size() == living.size())?;
            Some(Fade { kind: it.kind, age: it.age, values })
        };
        let fades = self.fades.iter().take(MOST_FADES).filter_map(fade).collect();
        let trial = self.trial.as_ref().and_then(|it| {
            let candidate = it.candidate.read().ok()?;
            Some(Trial { age: it.age, candidate, values: it.values.read().ok()? })
        });
        let mut launcher = self.launcher;
        launcher.launches = launcher.launches.min(limits::GENERATION);
        let board = LeniaBoard { rule, edges, generation: self.generation, values: living };
        Ok(LeniaSnapshot::new(board, fades, trial, launcher))
    }
}

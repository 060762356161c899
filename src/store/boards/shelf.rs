//! The shelf: boards that are kept so that the user can return to them. Each is a file
//! `boards/ID.toml`, which starts with a label (a summary for lists).

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::format::{self, Stored};
use super::session::{Spare, read_board};
use crate::app::board::{BoardId, Label, Saved, surplus};
use crate::store::storage::Lock;
use crate::store::{files, storage};

pub struct ShelfFolder(PathBuf);

/// A shelved board's ID, and its `order` when last seen, which changes if the board is rewritten.
#[derive(Clone, Copy)]
pub struct Place {
    pub id: BoardId,
    order: u64,
}

impl Place {
    pub fn of(label: &Label) -> Self {
        Self { id: label.id, order: label.order }
    }
}

fn id_of(path: &Path) -> Option<BoardId> {
    let id: u32 = path.file_name()?.to_str()?.strip_suffix(".toml")?.parse().ok()?;
    Some(id.into())
}

impl ShelfFolder {
    pub fn new(config_folder: &Path) -> Self {
        Self(config_folder.join("boards"))
    }

    pub fn path(&self, id: BoardId) -> PathBuf {
        self.0.join(format!("{id}.toml"))
    }

    fn ids(&self) -> impl Iterator<Item = BoardId> {
        files::list(&self.0).into_iter().filter_map(|path| id_of(&path))
    }

    pub fn label(&self, id: BoardId) -> Option<Label> {
        format::read_label(id, BufReader::new(storage::open(&self.path(id)).ok()?.0))
    }

    /// The board's label, unless the board has been rewritten or pinned since `place` was taken.
    fn label_if_unchanged(&self, place: Place) -> Option<Label> {
        self.label(place.id).filter(|now| now.order == place.order && !now.is_pinned)
    }

    /// The files named `ID.toml` whose label is missing or unreadable.
    pub fn unlabelled(&self) -> Vec<PathBuf> {
        self.ids().filter(|&id| self.label(id).is_none()).map(|id| self.path(id)).collect()
    }

    /// The labels of all shelved boards, newest first. Files without a readable label are skipped.
    pub fn labels(&self) -> Vec<Label> {
        let mut labels: Vec<Label> = self.ids().filter_map(|id| self.label(id)).collect();
        labels.sort_by_key(|label| std::cmp::Reverse(label.order));
        labels
    }

    pub fn load(&self, id: BoardId) -> Result<Stored> {
        let path = self.path(id);
        let read = read_board(&path)?
            .with_context(|| format!("there is no board {id}; see `dusklife boards`"))?;
        read.with_context(|| format!("cannot open {}", path.display()))
    }

    /// Whether the shelf has a board with the same cells, rule and generation, ranked no lower.
    pub fn has_twin(&self, saved: &Saved) -> bool {
        let content = saved.world.content();
        let counts = (content.generation(), content.population());
        self.labels()
            .iter()
            .filter(|it| (it.generation, it.population) == counts)
            .filter(|it| it.record.standing() >= saved.record.standing())
            .filter_map(|it| self.load(it.id).ok())
            .any(|it| it.saved.world.content().to_file() == content.to_file())
    }

    fn take_turn(&self) -> Result<Option<Lock>> {
        let turn = files::lock(&self.0.join("shelf.lock"), true)?;
        storage::sweep_folder(&self.0);
        Ok(turn)
    }

    /// Writes a board over `replacing` if that is unchanged, or else under a new ID, and then
    /// deletes any boards beyond the shelf's limits. Returns its place and the bytes written.
    pub fn put(
        &self,
        saved: &Saved,
        label: &Label,
        replacing: Option<Place>,
        spare: Spare,
    ) -> Result<(Place, usize)> {
        let _turn = self.take_turn()?;
        let old = replacing.and_then(|it| self.label_if_unchanged(it));
        if let Some(old) = &old
            && old.generation == label.generation
        {
            let as_before = Label { order: old.order, kept_at: old.kept_at, ..label.clone() };
            if files::holds(&self.path(old.id), &format::encode(saved, Some(&as_before))?.pieces) {
                return Ok((Place::of(old), 0));
            }
        }
        let id = old.map_or_else(|| self.next_id(spare), |it| Ok(it.id))?;
        let order = self.labels().first().map_or(0, |newest| newest.order.saturating_add(1));
        let bytes = self.write(saved, &Label { id, order, ..label.clone() }, spare)?;
        for id in surplus(&self.labels()) {
            self.remove(id);
        }
        Ok((Place { id, order }, bytes))
    }

    /// Pins or unpins a board. The shelf is not trimmed here, so an unpinning can be undone.
    pub fn set_pinned(&self, id: BoardId, is_pinned: bool, spare: Spare) -> Result<()> {
        let _turn = self.take_turn()?;
        let saved = self.load(id)?.saved;
        let label = self.label(id).with_context(|| format!("{id} is no kept board"))?;
        self.write(&saved, &Label { is_pinned, ..label }, spare).map(drop)
    }

    fn write(&self, saved: &Saved, label: &Label, spare: Spare) -> Result<usize> {
        let pieces = format::encode(saved, Some(label))?.pieces;
        files::update(&self.path(label.id), &pieces, None, spare)
    }

    /// Allocates an ID. IDs are never reused, since another process may still refer to an old one.
    fn next_id(&self, spare: Spare) -> Result<BoardId> {
        let path = self.0.join("last-id");
        let text = files::read_file(&path, 64).ok().and_then(|it| String::from_utf8(it).ok());
        let noted = text.and_then(|it| it.trim().parse::<u32>().ok()).map(BoardId::from);
        let id = self.ids().chain(noted).max().unwrap_or(0) + 1;
        files::update(&path, &[format!("{id}\n")], None, spare)?;
        Ok(id)
    }

    /// Removes a board, unless another process has rewritten or pinned it.
    pub fn vacate(&self, place: Place) {
        let _turn = self.take_turn();
        if self.label_if_unchanged(place).is_some() {
            self.remove(place.id);
        }
    }

    fn remove(&self, id: BoardId) {
        // A failure is harmless: it only leaves an extra board on the shelf.
        let _ = storage::remove(&self.path(id));
    }
}

//! The shelf as files: `boards/ID.toml`, each a session with a label at its top.

use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::format::{self, Stored};
use super::session::read_board;
use crate::app::board::{BoardId, Label, Saved, surplus};
use crate::store::{files, storage};

pub struct ShelfFolder(PathBuf);

/// A board on the shelf as it was last read or written. Another process may rewrite it.
#[derive(Clone, Copy)]
pub struct Place {
    pub id: BoardId,
    order: u64,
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

    fn label(&self, id: BoardId) -> Option<Label> {
        format::read_label(id, BufReader::new(storage::open(&self.path(id)).ok()?.0))
    }

    pub fn place(&self, id: BoardId) -> Option<Place> {
        Some(Place { id, order: self.label(id)?.order })
    }

    fn is_unchanged(&self, place: &Place) -> bool {
        self.place(place.id).is_some_and(|now| now.order == place.order)
    }

    /// The files that are named like kept boards, and have no label.
    pub fn unlabelled(&self) -> Vec<PathBuf> {
        self.ids().filter(|&id| self.label(id).is_none()).map(|id| self.path(id)).collect()
    }

    /// The newest first. A file that is no kept board is left alone.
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

    /// Writes a board in place of `replacing` if that is unchanged, or else under a new ID.
    pub fn put(
        &self,
        saved: &Saved,
        label: &Label,
        replacing: Option<Place>,
        spare: &dyn Fn() -> Vec<PathBuf>,
    ) -> Result<Place> {
        let _turn = files::lock(&self.0.join("shelf.lock"), true)?;
        storage::sweep_folder(&self.0);
        let replacing = replacing.filter(|it| self.is_unchanged(it));
        let id = replacing.map_or_else(|| self.next_id(spare), |it| Ok(it.id))?;
        let order = self.labels().first().map_or(0, |newest| newest.order.saturating_add(1));
        let label = Label { id, order, ..label.clone() };
        files::replace_with_room(&self.path(id), spare, |file| {
            format::write(saved, Some(&label), file).map(drop)
        })?;
        for id in surplus(&self.labels()) {
            self.remove(id);
        }
        Ok(Place { id, order })
    }

    /// None is used twice, since another process may still know a board by its ID.
    fn next_id(&self, spare: &dyn Fn() -> Vec<PathBuf>) -> Result<BoardId> {
        let path = self.0.join("last-id");
        let text = files::read_file(&path, 64).ok().and_then(|it| String::from_utf8(it).ok());
        let noted = text.and_then(|it| it.trim().parse::<u32>().ok()).map(BoardId::from);
        let id = self.ids().chain(noted).max().unwrap_or(0) + 1;
        files::replace_with_room(&path, spare, |file| Ok(writeln!(file, "{id}")?))?;
        Ok(id)
    }

    /// Removes a board, unless another process has rewritten it.
    pub fn vacate(&self, place: Place) {
        if self.is_unchanged(&place) {
            self.remove(place.id);
        }
    }

    fn remove(&self, id: BoardId) {
        // One that stays is a copy too many, and no loss.
        let _ = storage::remove(&self.path(id));
    }
}

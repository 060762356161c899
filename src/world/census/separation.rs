//! Separates cells into groups that would each evolve the same way alone.
//!
//! Cells belong together if they touch, if one is a parent of the other, or if one prevents a birth
//! that the other's group would cause. So Life's bi-block is two objects, and its aircraft carrier
//! is one.

use crate::automata::rule::Table;
use crate::base::geometry::Point;

/// One generation's cells, in reading order.
pub type Phase = Vec<Point>;

pub fn reading_order(cell: &Point) -> (i64, i64) {
    (cell.y, cell.x)
}

/// A live cell's number in [`Groups`], and its bit in the 3x3 neighbourhood being examined.
#[derive(Clone, Copy)]
struct Neighbour {
    cell: u32,
    bit: u16,
}

/// A disjoint-set forest over the cells of all phases, numbered one phase after another.
pub struct Groups {
    parents: Vec<u32>,
    /// The number of each phase's first cell.
    firsts: Vec<u32>,
}

impl Groups {
    /// `tables` are the rule for even and for odd phases. `repeats` says that the last phase is the
    /// first again, perhaps moved.
    pub fn of(phases: &[Phase], tables: &[Table; 2], repeats: bool) -> Self {
        let mut firsts = Vec::new();
        let mut count = 0;
        for phase in phases {
            firsts.push(count);
            count += phase.len() as u32;
        }
        let mut groups = Self { parents: (0..count).collect(), firsts };
        let last = groups.firsts[phases.len() - 1];
        if repeats {
            for cell in last..count {
                groups.join(cell, cell - last);
            }
        }
        let mut gaps = Vec::new();
        for (time, [now, next]) in phases.array_windows().enumerate() {
            let shared = groups.link(time, now, next);
            gaps.extend(shared.into_iter().map(|neighbours| (&tables[time % 2], neighbours)));
        }
        // A gap is a dead cell that borders several groups. Handle gaps between just two groups
        // first, since there it is clear which groups to join.
        let mut most_groups = 2;
        loop {
            let mut has_joined = false;
            for (table, neighbours) in &gaps {
                has_joined |= groups.join_if_needed(table, neighbours, most_groups);
            }
            match (has_joined, most_groups) {
                (true, _) => most_groups = 2,
                (false, 2) => most_groups = usize::MAX,
                (false, _) => return groups,
            }
        }
    }

    /// Joins the cells that touch, and joins the next phase's cells to their parents. Returns the
    /// live neighbours of each cell that stays dead and borders several groups.
    fn link(&mut self, time: usize, now: &Phase, next: &Phase) -> Vec<Vec<Neighbour>> {
        let mut seen = Vec::with_capacity(9 * now.len());
        // Nine sorted runs, which a stable sort merges quickly.
        for bit in 0..9 {
            let step = Point::new(bit % 3 - 1, bit / 3 - 1);
            let cells = (self.firsts[time]..).zip(now);
            seen.extend(cells.map(|(cell, &at)| (at + step, Neighbour { cell, bit: 1 << bit })));
        }
        seen.sort_by_key(|it| reading_order(&it.0));
        let mut children = (self.firsts[time + 1]..).zip(next).peekable();
        let mut gaps = Vec::new();
        for around in seen.chunk_by(|a, b| a.0 == b.0) {
            let (place, first) = around[0];
            let child = children.next_if(|it| *it.1 == place).map(|it| it.0);
            if child.is_some() || around.iter().any(|it| usize::from(it.1.bit) == Table::CENTRE) {
                let cells = around.iter().map(|it| it.1.cell).chain(child);
                for cell in cells {
                    self.join(first.cell, cell);
                }
            } else if around.len() > 1 {
                gaps.push(around);
            }
        }
        gaps.retain(|it| it.iter().any(|other| self.root(other.1.cell) != self.root(it[0].1.cell)));
        gaps.iter().map(|around| around.iter().map(|it| it.1).collect()).collect()
    }

    /// Joins the groups round a dead cell if one of them alone would bring it to life. Returns
    /// whether it joined any.
    fn join_if_needed(&mut self, table: &Table, around: &[Neighbour], most_groups: usize) -> bool {
        // Each group's root, and its part of the neighbourhood.
        let mut parts = [(0, 0); 8];
        let mut count = 0;
        for &Neighbour { cell, bit } in around {
            let root = self.root(cell);
            let index = parts[..count].iter().position(|it| it.0 == root).unwrap_or(count);
            parts[index] = (root, parts[index].1 | usize::from(bit));
            count = count.max(index + 1);
        }
        let parts = &parts[..count];
        let is_needed =
            (2..=most_groups).contains(&count) && parts.iter().any(|it| table.lives(it.1));
        if is_needed {
            for part in parts {
                self.join(parts[0].0, part.0);
            }
        }
        is_needed
    }

    fn root(&mut self, mut cell: u32) -> u32 {
        while self.parents[cell as usize] != cell {
            let grandparent = self.parents[self.parents[cell as usize] as usize];
            self.parents[cell as usize] = grandparent;
            cell = grandparent;
        }
        cell
    }

    fn join(&mut self, first: u32, second: u32) {
        let first = self.root(first);
        let second = self.root(second);
        self.parents[first.max(second) as usize] = first.min(second);
    }

    /// One phase's cells by group, sorted by a group number that is the same in all phases.
    pub fn split(&mut self, phases: &[Phase], time: usize) -> Vec<(u32, Phase)> {
        let cells = (self.firsts[time]..).zip(&phases[time]);
        let mut cells: Vec<(u32, Point)> = cells.map(|(cell, &at)| (self.root(cell), at)).collect();
        cells.sort_by_key(|it| it.0);
        let groups = cells.chunk_by(|a, b| a.0 == b.0);
        groups.map(|group| (group[0].0, group.iter().map(|it| it.1).collect())).collect()
    }
}

//! Whose turn it is: of scenes, of the tour's patterns, or of rotating themes.

use rand::seq::SliceRandom;

use crate::world::random;

#[derive(Clone, Debug, PartialEq)]
pub struct Playlist {
    length: usize,
    /// `None` plays them in order.
    seed: Option<u64>,
    /// How many have had their turn. Going back from the first makes it negative.
    turn: i64,
    index: usize,
    /// The seconds of this turn so far.
    pub seconds: f64,
}

impl Playlist {
    /// `length` is at least 1.
    pub fn new(length: usize, seed: Option<u64>, turn: i64) -> Self {
        let mut playlist = Self { length, seed, turn, index: 0, seconds: 0.0 };
        playlist.go(0);
        playlist
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn turn(&self) -> i64 {
        self.turn
    }

    pub fn is_single(&self) -> bool {
        self.length == 1
    }

    /// Moves on by so many turns, or back.
    pub fn go(&mut self, turns: i64) {
        self.turn = self.turn.wrapping_add(turns);
        let length = self.length as i64;
        self.index =
            self.order(self.turn.div_euclid(length))[self.turn.rem_euclid(length) as usize];
        self.seconds = 0.0;
    }

    /// Goes to the turn that `index` has in this round.
    pub fn seek(&mut self, index: usize) {
        let length = self.length as i64;
        let place = self.order(self.turn.div_euclid(length)).iter().position(|&it| it == index);
        self.go(place.unwrap_or(0) as i64 - self.turn.rem_euclid(length));
    }

    /// A round has each once, and does not begin with the one that ended the round before.
    fn order(&self, round: i64) -> Vec<usize> {
        let shuffled = |round: i64| {
            let mut order: Vec<usize> = (0..self.length).collect();
            if let Some(seed) = self.seed {
                // Two can only take turns.
                let round = if self.length > 2 { round } else { 0 };
                order.shuffle(&mut random::rng(seed, round.cast_unsigned()));
            }
            order
        };
        let mut order = shuffled(round);
        if self.length > 2 && shuffled(round.wrapping_sub(1)).last() == order.first() {
            order.swap(0, 1);
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(mut playlist: Playlist, turns: usize, by: i64) -> Vec<usize> {
        let next = |_| {
            let index = playlist.index();
            playlist.go(by);
            index
        };
        (0..turns).map(next).collect()
    }

    #[test]
    fn each_round_has_every_one_and_none_plays_twice_in_a_row() {
        for (length, seed) in (2..8).flat_map(|length| (0..20).map(move |seed| (length, seed))) {
            let order = played(Playlist::new(length, Some(seed), 0), 30 * length, 1);
            assert!(order.windows(2).all(|pair| pair[0] != pair[1]), "{order:?}");
            assert!(order.chunks(length).all(|round| (0..length).all(|it| round.contains(&it))));
        }
    }

    #[test]
    fn going_back_retraces_the_way_and_unshuffled_is_in_order() {
        let mut back = played(Playlist::new(5, Some(1), 11), 20, -1);
        back.reverse();
        assert_eq!(back, played(Playlist::new(5, Some(1), -8), 20, 1));
        assert_eq!(played(Playlist::new(3, None, 0), 5, 1), [0, 1, 2, 0, 1]);
    }
}

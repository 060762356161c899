//! The shuffled order of a playlist.

use rand::seq::SliceRandom;

use crate::world::random;

/// An endless sequence of the indices below `length`, in rounds that have each index once.
#[derive(Clone, Copy)]
pub struct Order {
    /// The number of entries, at least 1.
    pub length: usize,
    /// The seed of the shuffle, or `None` for no shuffle.
    pub seed: Option<u64>,
}

impl Order {
    /// The index at position `turn` of the sequence. `turn` may be negative.
    pub fn at(self, turn: i64) -> usize {
        let length = self.length as i64;
        self.round(turn.div_euclid(length))[turn.rem_euclid(length) as usize]
    }

    /// The position of `index` within the round that contains the position `near`.
    pub fn turn_of(self, index: usize, near: i64) -> i64 {
        let length = self.length as i64;
        let place = self.round(near.div_euclid(length)).iter().position(|&it| it == index);
        near.wrapping_add(place.unwrap_or(0) as i64 - near.rem_euclid(length))
    }

    /// The indices of one round. It never begins with the index that ended the round before.
    fn round(self, number: i64) -> Vec<usize> {
        let shuffled = |number: i64| {
            let mut order: Vec<usize> = (0..self.length).collect();
            if let Some(seed) = self.seed {
                // Two entries must alternate, so every round uses the same shuffle.
                let number = if self.length > 2 { number } else { 0 };
                order.shuffle(&mut random::rng(seed, number.cast_unsigned()));
            }
            order
        };
        let mut order = shuffled(number);
        if self.length > 2 && shuffled(number.wrapping_sub(1)).last() == order.first() {
            order.swap(0, 1);
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_round_has_every_index_and_none_comes_twice_in_a_row() {
        for (length, seed) in (2..8).flat_map(|length| (0..20).map(move |seed| (length, seed))) {
            let order = Order { length, seed: Some(seed) };
            let rounds = 15 * length as i64;
            let played: Vec<usize> = (-rounds..rounds).map(|turn| order.at(turn)).collect();
            assert!(played.windows(2).all(|pair| pair[0] != pair[1]), "{played:?}");
            assert!(played.chunks(length).all(|round| (0..length).all(|it| round.contains(&it))));
        }
    }

    #[test]
    fn an_index_is_found_in_its_round_and_unshuffled_is_in_order() {
        let order = Order { length: 5, seed: Some(1) };
        for turn in -8..12 {
            assert_eq!(order.turn_of(order.at(turn), 5 * turn.div_euclid(5)), turn);
        }
        let plain = Order { length: 3, seed: None };
        assert_eq!([0, 1, 2, 3, 4].map(|turn| plain.at(turn)), [0, 1, 2, 0, 1]);
    }
}

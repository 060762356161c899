//! The dying states of Generations rules.
//!
//! States are stored as layers, each with one bit for every cell. Layer 0 marks the live cells
//! (state 1). The other layers hold a dying cell's age (its state minus one) in binary.

use super::{Block, EMPTY, SIDE};

/// How many layers a rule with this many states needs.
pub fn layers(states: u16) -> usize {
    1 + (u16::BITS - (states - 2).leading_zeros()) as usize
}

/// The bit that represents `state` in one layer.
pub fn bit(state: u8, layer: usize) -> bool {
    match layer {
        0 => state == 1,
        _ => state.saturating_sub(1) >> (layer - 1) & 1 == 1,
    }
}

/// Decodes a state from its bit in each layer.
pub fn state(mut bits: impl Iterator<Item = bool>) -> u8 {
    let alive = bits.next() == Some(true);
    let age: u8 = bits.enumerate().map(|(place, bit)| u8::from(bit) << place).sum();
    if age == 0 { alive.into() } else { age + 1 }
}

/// Masks read before a step: a block's dying cells, and those that are in the last dying state.
pub struct Ageing {
    dying: Block,
    expiring: Block,
}

impl Ageing {
    #[inline(always)]
    pub fn read<'a>(states: u16, layers: impl Iterator<Item = &'a Block>) -> Self {
        let mut ageing = Self { dying: EMPTY, expiring: [u64::MAX; SIDE] };
        for (place, layer) in layers.enumerate() {
            let invert = if (states - 2) >> place & 1 == 1 { 0 } else { u64::MAX };
            for (row, word) in layer.iter().enumerate() {
                ageing.dying[row] |= word;
                ageing.expiring[row] &= word ^ invert;
            }
        }
        ageing
    }

    /// Cancels births on dying cells, and adds one to the age of dying cells and of cells that have
    /// just died.
    #[inline(always)]
    pub fn apply<'a>(
        &self,
        alive: &Block,
        next: &mut Block,
        layers: impl Iterator<Item = &'a mut Block>,
    ) {
        let mut carry = EMPTY;
        for row in 0..SIDE {
            next[row] &= !self.dying[row];
            carry[row] = self.dying[row] | (alive[row] & !next[row]);
        }
        for layer in layers {
            for row in 0..SIDE {
                let before = layer[row];
                layer[row] = (before ^ carry[row]) & !self.expiring[row];
                carry[row] &= before;
            }
        }
    }
}

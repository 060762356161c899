//! Facts about a kind of automaton that hold under any of its rules.

/// Something that only some kinds of automaton support.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    InfiniteEdges,
    CellSize,
    /// The views other than the flat one.
    Views,
    Rain,
    Kaleidoscope,
    Census,
}

/// The name and the features of a kind of automaton. Each kind's folder defines its own, as
/// `CAPABILITIES`.
#[derive(Debug, PartialEq)]
pub struct Capabilities {
    /// The adjective in a message such as "B3/S23 is a flat rule".
    pub name: &'static str,
    /// A clause that tells the user that a pattern is of this kind.
    pub pattern_clause: &'static str,
    pub is_3d: bool,
    /// Whether a cell holds a value from 0 to 1, and not one of a few states.
    pub is_continuous: bool,
    /// The features that this kind lacks, each with an explanation for the user.
    pub unsupported: &'static [(Feature, &'static str)],
    /// The error message for running this kind on the infinite plane; `None` if it can run there.
    pub infinite_error: Option<&'static str>,
}

impl Capabilities {
    /// The explanation of why `feature` is not supported, or `None` if it is.
    pub fn objection(&self, feature: Feature) -> Option<&'static str> {
        self.unsupported.iter().find(|it| it.0 == feature).map(|it| it.1)
    }

    pub fn supports(&self, feature: Feature) -> bool {
        self.objection(feature).is_none()
    }
}

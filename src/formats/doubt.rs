//! Warnings about a pattern that could be read, but perhaps not as its author meant.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    CutShort,
    /// RLE with no `!` that is larger than its header says.
    Overlong,
    BoundaryCells,
    IgnoredRule,
    EmptyColumn,
    /// A picture's first or last line may be an ornament.
    LineOfStars,
}

impl Doubt {
    pub fn warning(self) -> &'static str {
        match self {
            Self::CutShort => "this pattern may be cut short: it stops without a !",
            Self::Overlong => {
                "this pattern has no ! and is larger than its header says, so words after it may have been read as cells"
            }
            Self::BoundaryCells => {
                "this pattern's boundary cells (state 6) are ignored; in Golly they kill their neighbours"
            }
            Self::IgnoredRule => {
                "this pattern runs as Life, though its words mention another rule; a line such as \"#r B36/S23\" states one"
            }
            Self::EmptyColumn => {
                "this table's empty column is left out; if its cells are dead, write 0 in them"
            }
            Self::LineOfStars => "the line of * beside this picture is read as live cells",
        }
    }
}

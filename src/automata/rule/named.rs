//! Rules that have names. A rule's *spelling* is its notation, such as `B3/S23`.

use crate::base::text::folded;

pub struct NamedRule {
    pub name: &'static str,
    pub spelling: &'static str,
    pub description: &'static str,
}

/// The name of the rule among `rules` that has this spelling, or else the spelling itself.
pub fn name_of<'a>(spelling: String, rules: impl IntoIterator<Item = &'a NamedRule>) -> String {
    rules.into_iter().find(|it| it.spelling == spelling).map_or(spelling, |it| it.name.to_owned())
}

pub const fn named(
    name: &'static str,
    spelling: &'static str,
    description: &'static str,
) -> NamedRule {
    NamedRule { name, spelling, description }
}

pub const NAMED_RULES: &[NamedRule] = &[
    named("life", "B3/S23", "Conway's own: gliders, guns and long-burning sparks"),
    named("highlife", "B36/S23", "Life with a small replicator"),
    named(
        "day-and-night",
        "B3678/S34678",
        "Continents with boiling coasts; live and dead behave alike",
    ),
    named("seeds", "B2/S", "Every cell dies at once, yet nearly everything explodes"),
    named("maze", "B3/S12345", "Grows into a labyrinth"),
    named("mazectric", "B3/S1234", "A labyrinth with long, straight corridors"),
    named("life-without-death", "B3/S012345678", "Frost that sends out ladders"),
    named("replicator", "B1357/S1357", "Every pattern makes copies of itself"),
    named("2x2", "B36/S125", "Small oscillators, and blocks that stay blocks"),
    named("morley", "B368/S245", "Slow ships and puffers"),
    named("pedestrian-life", "B38/S23", "Life with natural guns and longer fires"),
    named("drylife", "B37/S23", "Life that smoulders and slowly spreads"),
    named("diamoeba", "B35678/S5678", "Diamonds with restless outlines"),
    named("coral", "B3/S45678", "A reef that grows very slowly"),
    named("anneal", "B4678/S35678", "Blots that round themselves off"),
    named("coagulations", "B378/S235678", "A fire that clots behind its front"),
    named("walled-cities", "B45678/S2345", "Busy towns inside still walls"),
    named("tlife", "B3/S2-i34q", "A near relative of Life with a common T-shaped ship"),
    named("just-friends", "B2-a/S12", "Sparse, with many small oscillators"),
    named("hexlife", "B2/S34H", "Life's cousin on six neighbours"),
    named("brians-brain", "/2/3", "Swarms of ships at the speed of light"),
    named("star-wars", "345/2/4", "Fleets that build and bombard stations"),
    named("frogs", "12/34/3", "Hopping, bubbling colonies"),
    named("fireworks", "2/13/21", "Bursts with long afterglows"),
    named("bloomerang", "234/34678/24", "Soft, rolling blooms"),
    named("lava", "12345/45678/8", "Flows with a glowing crust"),
];

/// Normalises a name for comparison. A name that starts or ends with a symbol is left alone, since
/// "Conway++" is not Conway's rule.
pub fn name_key(name: &str) -> String {
    let name = name.trim_matches(|it: char| it.is_whitespace() || "\"'“”‘’.,;".contains(it));
    let is_bare = name.starts_with(char::is_alphanumeric) && name.ends_with(char::is_alphanumeric);
    if is_bare { folded(name) } else { name.to_owned() }
}

pub fn spelling_of_name(name: &str) -> Option<&'static str> {
    let name = name_key(name);
    let name = match name.as_str() {
        "conway" | "conwayslife" | "gameoflife" | "conwaysgameoflife" => "life",
        "daynight" => "dayandnight",
        "move" => "morley",
        name => name,
    };
    NAMED_RULES.iter().find(|named| folded(named.name) == name).map(|named| named.spelling)
}

//! The rules of the built-in species. Each has a creature in `assets/creatures`.

use crate::automata::rule::{NamedRule, named};

#[rustfmt::skip]
pub const NAMED_LENIA_RULES: &[NamedRule] = &[
    named("orbium", "Lenia:R13,T10,m0.15,s0.015,b1", "Lenia: Orbium unicaudatus, the glider"),
    named("synorbium", "Lenia:R13,T10,m0.122,s0.0106,b1", "Lenia: Synorbium solidus, two Orbia joined"),
    named("gyrorbium", "Lenia:R13,T10,m0.156,s0.0224,b1", "Lenia: Gyrorbium gyrans, which swims in a tight circle"),
    named("scutium", "Lenia:R13,T10,m0.29,s0.045,b1", "Lenia: Scutium solidus, a slow shield"),
    named("triscutium", "Lenia:R13,T10,m0.4,s0.0797,b1", "Lenia: Triscutium solidus, three shields joined"),
    named("paraptera", "Lenia:R13,T10,m0.347,s0.057,b1", "Lenia: Paraptera arcus labens, a wide wing"),
    named("gyropteron", "Lenia:R13,T10,m0.283,s0.0481,b1", "Lenia: Gyropteron arcus, a wing that circles"),
    named("helicium", "Lenia:R13,T10,m0.35,s0.06,b1", "Lenia: Helicium solidus, a spinning screw"),
    named("kronium", "Lenia:R18,T10,m0.24,s0.029,b1;1/3", "Lenia: Kronium solidus, a ring within a ring"),
    named("ferrokronium", "Lenia:R18,T10,m0.26,s0.038,b1;1", "Lenia: Ferrokronium solidus, a ring with a core"),
    named("hydrogeminium", "Lenia:R18,T10,m0.26,s0.036,b1;1;1", "Lenia: Hydrogeminium limus, a creeping pair of cells"),
    named("aerogeminium", "Lenia:R18,T10,m0.32,s0.051,b1;11/12", "Lenia: Aerogeminium volitans, a wavering pair"),
    named("octadentium", "Lenia:R18,T10,m0.27,s0.035,b1;1", "Lenia: Octadentium rotans, a wheel with eight teeth"),
    named("nivium", "Lenia:R18,T10,m0.2,s0.027,b1/2;0;1", "Lenia: Nivium incarceratus, a snowflake in a cage"),
];

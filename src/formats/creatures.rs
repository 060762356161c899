//! The built-in creatures of Lenia, from Bert Chan's catalogue.

macro_rules! creatures {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../assets/creatures/", $name, ".rle")))),*]
    };
}

/// Each creature's name and RLE. A creature's rule has the same name as the creature.
pub const CREATURES: &[(&str, &str)] = creatures! {
    "orbium" "synorbium" "gyrorbium" "scutium" "triscutium" "paraptera" "gyropteron"
    "helicium" "kronium" "ferrokronium" "hydrogeminium" "aerogeminium" "octadentium" "nivium"
};

//! The built-in creatures of Lenia, from Bert Chan's catalogue.

macro_rules! creatures {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../assets/creatures/", $name, ".rle")))),*]
    };
}

/// Names and texts. Each name is also that of its rule.
pub const CREATURES: &[(&str, &str)] = creatures! {
    "orbium" "synorbium" "gyrorbium" "scutium" "triscutium" "paraptera" "gyropteron"
    "helicium" "kronium" "ferrokronium" "hydrogeminium" "aerogeminium" "octadentium" "nivium"
};

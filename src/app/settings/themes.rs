//! A theme from its files, and back to one.

use super::Library;
use super::reading::{choose, read_theme};
use crate::base::names;
use crate::base::text::quoted;
use crate::render::theme::{self, Shape, Style, Theme};

pub struct ThemeFile {
    pub style: Style,
    /// Of keys in it that do not belong in a theme.
    pub warning: Option<String>,
}

pub fn default_theme() -> Theme {
    static THEME: std::sync::LazyLock<Theme> = std::sync::LazyLock::new(|| {
        let (name, text) = theme::BUILT_IN[0];
        let theme =
            read_theme(text, None).ok().and_then(|it| Theme::complete(name, it.settings.style));
        theme.expect("the default theme is complete")
    });
    THEME.clone()
}

pub fn is_path(name: &str) -> bool {
    name.contains(['/', '\\']) || name.to_lowercase().ends_with(".toml")
}

/// A path as it is, or a name as the library spells it.
pub fn identify(name: &str, library: &dyn Library) -> Result<String, String> {
    let names = library.theme_names();
    Ok(if is_path(name) { name } else { names[choose(name, &names)?] }.to_owned())
}

/// A theme with all that it extends. Adds to `warnings`.
pub fn load(
    name: &str,
    library: &dyn Library,
    warnings: &mut Vec<String>,
) -> Result<Theme, String> {
    let first = identify(name, library)
        .map_err(|remedy| format!("there is no theme {}; {remedy}", quoted(name)))?;
    let mut chain = Vec::new();
    let mut styles = Vec::new();
    let mut next = Some((first.clone(), false));
    while let Some((name, is_built_in)) = next {
        if chain.contains(&(name.clone(), is_built_in)) {
            let names: Vec<String> =
                chain.iter().map(|it| &it.0).chain([&name]).map(|it| quoted(it)).collect();
            return Err(format!(
                "themes extend each other in a loop: {}; remove one `extends`, or `theme` from a copy of a config",
                names.join(" extends ")
            ));
        }
        let ThemeFile { style, warning } = library.theme(&name, is_built_in)?;
        warnings.extend(warning.filter(|it| !warnings.contains(it)));
        // A theme that hides a built-in one may extend that.
        let hides = |parent: &str| {
            parent == name
                && theme::BUILT_IN.iter().any(|it| names::key(it.0) == names::key(parent))
        };
        next = style.extends.as_ref().map(|parent| (parent.clone(), hides(parent)));
        chain.push((name, is_built_in));
        styles.push(style);
    }
    Ok(styles.into_iter().rev().fold(Theme { name: first, ..default_theme() }, Theme::restyled))
}

/// Words for the colours of a config, if they change those of a theme.
pub fn hidden_by(style: &Style, theme: Theme) -> Option<String> {
    let palette = style.scheme.as_ref().map(|_| "palette");
    let singles = style.colours().into_iter().filter_map(|(key, it)| it.and(Some(key)));
    let keys: Vec<&str> = palette.into_iter().chain(singles).collect();
    let under = |style: Style| to_toml(&theme.clone().restyled(style), "");
    (!keys.is_empty() && under(style.clone()) != under(style.clone().without_colours())).then(
        || {
            format!(
                "[colours] hides the colours of the theme {}. To see them, remove {} there.",
                quoted(&theme.name),
                keys.join(", ")
            )
        },
    )
}

/// A file that says all of a theme, so that it looks the same wherever it goes.
pub fn to_toml(theme: &Theme, description: &str) -> String {
    let Theme { speed, cell_size, glow_strength, trail_length, curtains, scanlines, .. } = theme;
    let material = theme.material.name();
    let shape = if theme.shape == Shape::Round { "round" } else { "square" };
    let mut text = format!(
        "description = {}\n\n[life]\nspeed = {speed}\n\n[look]\nmaterial = \"{material}\"\ncell_size = {cell_size}\n\
         shape = \"{shape}\"\nglow = {glow_strength}\ntrail = {trail_length}\ncurtains = {curtains}\n\
         scanlines = {scanlines}\n\n[colours]\n",
        toml::Value::from(description)
    );
    let Theme { sky, day_sky, afterglow, newborn, settled, trail, glow, dying, families, .. } =
        theme.clone();
    let [sky, newborn, settled, trail] = [sky, newborn, settled, trail].map(Some);
    let style = Style {
        sky,
        day_sky,
        afterglow,
        newborn,
        settled,
        trail,
        glow,
        dying,
        families,
        ..Style::default()
    };
    for (key, colours) in style.colours() {
        text.extend(colours.map(|it| format!("{key} = {}\n", toml::Value::from(it.to_hex()))));
    }
    text
}

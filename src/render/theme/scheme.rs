//! A colour scheme, such as a terminal's, and the style derived from it. Settings call it a
//! palette.

use super::colour::{Oklab, Ramp, contrast, mix_each};
use super::{Style, derive};
use crate::base::text::folded;

pub struct BuiltInScheme {
    pub name: &'static str,
    pub credit: &'static str,
    /// Hexadecimal colours separated by spaces, with the background first.
    colours: &'static str,
}

const fn built_in(
    name: &'static str,
    credit: &'static str,
    colours: &'static str,
) -> BuiltInScheme {
    BuiltInScheme { name, credit, colours }
}

#[rustfmt::skip]
pub const BUILT_IN_SCHEMES: &[BuiltInScheme] = &[
    built_in("catppuccin", "Catppuccin Mocha, by the Catppuccin community", "1e1e2e f38ba8 a6e3a1 f9e2af 89b4fa cba6f7 94e2d5 cdd6f4"),
    built_in("catppuccin-macchiato", "Catppuccin Macchiato, by the Catppuccin community", "24273a ed8796 a6da95 eed49f 8aadf4 c6a0f6 8bd5ca cad3f5"),
    built_in("catppuccin-frappe", "Catppuccin Frappé, by the Catppuccin community", "303446 e78284 a6d189 e5c890 8caaee ca9ee6 81c8be c6d0f5"),
    built_in("catppuccin-light", "Catppuccin Latte, by the Catppuccin community", "eff1f5 d20f39 40a02b df8e1d 1e66f5 8839ef 179299 4c4f69"),
    built_in("nord", "Nord, by Sven Greb", "2e3440 bf616a a3be8c ebcb8b 81a1c1 b48ead 88c0d0 d8dee9"),
    built_in("nord-light", "Nord on its Snow Storm, by Sven Greb", "eceff4 bf616a a3be8c ebcb8b 5e81ac b48ead 88c0d0 2e3440"),
    built_in("gruvbox", "Gruvbox, by Pavel Pertsev", "282828 fb4934 b8bb26 fabd2f 83a598 d3869b 8ec07c ebdbb2"),
    built_in("gruvbox-light", "Gruvbox light, by Pavel Pertsev", "fbf1c7 9d0006 79740e b57614 076678 8f3f71 427b58 3c3836"),
    built_in("tokyo-night", "Tokyo Night, by enkia", "1a1b26 f7768e 9ece6a e0af68 7aa2f7 bb9af7 7dcfff c0caf5"),
    built_in("tokyo-night-light", "Tokyo Night Day, by Folke Lemaitre after enkia", "e1e2e7 f52a65 587539 8c6c3e 2e7de9 9854f1 007197 3760bf"),
    built_in("dracula", "Dracula, by Zeno Rocha", "282a36 ff5555 50fa7b f1fa8c bd93f9 ff79c6 8be9fd f8f8f2"),
    built_in("dracula-light", "Alucard, Dracula's light form, by Zeno Rocha", "fffbeb cb3a2a 14710a 846e15 644ac9 a3144d 036a96 1f1f1f"),
    built_in("solarized", "Solarized dark, by Ethan Schoonover", "002b36 dc322f 859900 b58900 268bd2 d33682 2aa198 839496"),
    built_in("solarized-light", "Solarized light, by Ethan Schoonover", "fdf6e3 dc322f 859900 b58900 268bd2 d33682 2aa198 657b83"),
    built_in("rose-pine", "Rosé Pine, by the Rosé Pine project", "191724 eb6f92 31748f f6c177 9ccfd8 c4a7e7 ebbcba e0def4"),
    built_in("rose-pine-moon", "Rosé Pine Moon, by the Rosé Pine project", "232136 eb6f92 3e8fb0 f6c177 9ccfd8 c4a7e7 ea9a97 e0def4"),
    built_in("rose-pine-light", "Rosé Pine Dawn, by the Rosé Pine project", "faf4ed b4637a 286983 ea9d34 56949f 907aa9 d7827e 575279"),
];

/// Hues in Oklab, in degrees.
const YELLOW: f32 = 85.0;
const RED: f32 = 22.0;
const MAGENTA: f32 = 325.0;
const BLUE: f32 = 255.0;
const GREEN: f32 = 150.0;

/// A list of colours: the background first, then at least one other.
#[derive(Clone, Debug, PartialEq)]
pub struct Scheme {
    /// The name, if the scheme is built in.
    pub name: Option<&'static str>,
    colours: Ramp,
}

impl Scheme {
    /// Finds a built-in scheme by our name for it or by its makers' name, such as "Rosé Pine Dawn".
    pub fn named(name: &str) -> Option<Self> {
        let plain =
            |text: &str| folded(text).replace('é', "e").replace("dark", "").replace("mocha", "");
        let is_meant = |it: &&BuiltInScheme| {
            [it.name, it.credit.split(',').next().unwrap_or_default()]
                .map(plain)
                .contains(&plain(name))
        };
        let scheme = BUILT_IN_SCHEMES.iter().find(is_meant)?;
        let colours = Self::of_list(&scheme.colours.split(' ').collect::<Vec<_>>()).ok()?.colours;
        Some(Self { name: Some(scheme.name), colours })
    }

    pub fn of_list(colours: &[&str]) -> Result<Self, String> {
        if colours.len() < 2 {
            return Err("give the background, and then at least one more colour".into());
        }
        Ok(Self { name: None, colours: Ramp::parse(colours)? })
    }

    /// `colours` has the background first, and at least one more.
    pub fn of_colours(colours: Vec<Oklab>) -> Self {
        Self { name: None, colours: Ramp::of(colours) }
    }

    pub fn colours(&self) -> &Ramp {
        &self.colours
    }

    /// The scheme's best match for a hue: close to it, saturated, and distinct from the background.
    fn nearest(&self, hue: f32) -> Oklab {
        let stops = self.colours.stops();
        let fault = |&colour: &Oklab| {
            let [_, a, b] = colour;
            let turn = (b.atan2(a).to_degrees() - hue + 540.0).rem_euclid(360.0) - 180.0;
            let greyness = (1.0 - a.hypot(b) / 0.04).max(0.0);
            let faintness = (3.0 - contrast(colour, stops[0])).max(0.0);
            turn.abs() * (1.0 - greyness)
                + 190.0 * greyness
                + 15.0 * faintness
                + if faintness > 1.8 { 400.0 } else { 0.0 }
        };
        stops[1..].iter().copied().min_by(|a, b| fault(a).total_cmp(&fault(b))).unwrap_or(stops[0])
    }

    /// Derives a style. Newborn cells get the scheme's warm colours, and settled cells a cool one.
    pub fn style(&self, has_families: bool) -> Style {
        let background = self.colours.stops()[0];
        let [yellow, red, magenta, blue, green] =
            [YELLOW, RED, MAGENTA, BLUE, GREEN].map(|it| self.nearest(it));
        let toward = |colour, amount| mix_each(background, colour, amount);
        let is_light = derive::is_light(background);
        let sky = sky(background, blue, magenta, red);
        let clear =
            |colours: &[Oklab], ratio| derive::legible(&Ramp::of(colours.to_vec()), &sky, ratio);
        let newborn = if is_light {
            [red, red, magenta]
        } else {
            [mix_each(yellow, [1.0, 0.0, 0.0], 0.4), yellow, red]
        };
        let hazes = if is_light { [mix_each(red, yellow, 0.5), yellow] } else { [red, magenta] };
        let trail = vec![toward(hazes[0], 0.42), toward(hazes[1], 0.22), toward(blue, 0.08)];
        let newborn = clear(&newborn, 4.5);
        let settled = clear(&[blue], 5.0);
        let hues = [mix_each(red, yellow, 0.3), mix_each(red, magenta, 0.7)];
        Style {
            afterglow: afterglow(&sky, hues, &newborn.followed_by(&settled)),
            newborn: Some(newborn),
            settled: Some(settled),
            trail: Some(Ramp::of(trail)),
            glow: Some(Ramp::of(vec![mix_each(mix_each(yellow, red, 0.5), background, 0.2)])),
            dying: Some(clear(&[red, magenta, blue], 3.0)),
            families: has_families.then(|| clear(&[red, yellow, green, blue, magenta], 5.5)),
            sky: Some(sky),
            ..Style::default()
        }
    }
}

/// The colour of this lightness that has the hue of another, and `strength` times its chroma.
fn tinted(lightness: f32, [_, a, b]: Oklab, strength: f32) -> Oklab {
    // The limit keeps a dark colour from turning garish, or leaving the range of a screen.
    let strength = strength.min(0.24 * lightness / a.hypot(b).max(1e-3));
    [lightness, a * strength, b * strength]
}

/// A sky with the background in its middle, a cool zenith and a warm foot. Black stays black.
fn sky(background: Oklab, blue: Oklab, magenta: Oklab, red: Oklab) -> Ramp {
    if derive::is_black(background) {
        return Ramp::of(vec![background]);
    }
    let [lightness, ..] = background;
    let shifted = |by: f32, hue: Oklab, strength: f32, amount: f32| {
        let [_, a, b] = mix_each(background, tinted(lightness + by, hue, strength), amount);
        [lightness + by, a, b]
    };
    let violet = mix_each(blue, magenta, 0.55);
    Ramp::of(if derive::is_light(background) {
        let top = shifted(-0.045, blue, 0.4, 0.8);
        vec![
            top,
            mix_each(top, background, 0.7),
            background,
            background,
            shifted(-0.03, red, 0.25, 0.8),
        ]
    } else {
        // A middling background has no contrast to spare, so it is not made lighter.
        let room = (1.0 - (lightness - 0.3) / 0.15).clamp(0.0, 1.0);
        let top = shifted(-0.45 * lightness, mix_each(blue, magenta, 0.25), 0.4, 0.7);
        let low = shifted(0.015 * room, violet, 0.6, 0.6);
        vec![
            top,
            mix_each(top, background, 0.55),
            background,
            low,
            shifted(0.045 * room, magenta, 0.9, 0.9),
        ]
    })
}

/// The strongest afterglow in these hues, from its heart to its rim, that `cells` still show against.
fn afterglow(sky: &Ramp, hues: [Oklab; 2], cells: &Ramp) -> Option<Ramp> {
    let foot = sky.stops()[sky.stop_count() - 1];
    if derive::is_black(foot) {
        return None;
    }
    let [rise, strength] = if derive::is_light(foot) { [-0.05, 0.6] } else { [0.17, 1.2] };
    let is_clear = |colour: &Oklab| cells.stops().iter().all(|&it| contrast(it, *colour) >= 3.3);
    let strongest = |hue: Oklab, rise: f32| {
        let full = tinted(foot[0] + rise, hue, strength);
        (0..=10).rev().map(|step| mix_each(foot, full, step as f32 / 10.0)).find(is_clear)
    };
    Some(Ramp::of(vec![strongest(hues[0], rise)?, strongest(hues[1], 0.6 * rise)?]))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::render::theme::colour::luminance;
    use crate::render::theme::{Moment, Palette, Shading, Sky};
    use crate::testing::setup;

    /// Asserts that the sky's middle is the background, and that cells have a contrast of 3 with
    /// all of the sky.
    fn check(scheme: Scheme) {
        let background = scheme.colours.stops()[0];
        let colours = scheme.colours.to_hex();
        let theme =
            setup("").theme().clone().restyled(Style { scheme: Some(scheme), ..Style::default() });
        let palette = Palette::new(&theme, Shading::Plain, Moment::default());
        assert_eq!(derive::middle(&theme.sky), background, "{colours:?}");
        for sky in palette.sky.colours.into_iter().rev().step_by(4) {
            for warmth in (0..=255).step_by(15) {
                let [red, green, blue, _] = palette.cell(warmth, 0).map(|it| f32::from(it) / 255.0);
                let [cell, sky] = [[red, green, blue], sky].map(|it| luminance(it) + 0.05);
                assert!(cell.max(sky) / cell.min(sky) >= 3.0, "{colours:?} at {warmth}");
            }
        }
    }

    #[test]
    fn any_scheme_keeps_its_background_and_has_cells_that_stand_out() {
        for built_in in BUILT_IN_SCHEMES {
            check(Scheme::named(built_in.name).unwrap());
        }
        let rng = &mut crate::world::random::rng(1, 0);
        for count in (2..10).cycle().take(300) {
            let colours: Vec<String> =
                (0..count).map(|_| format!("#{:06x}", rng.random_range(0..1 << 24))).collect();
            check(
                Scheme::of_list(&colours.iter().map(String::as_str).collect::<Vec<_>>()).unwrap(),
            );
        }
        check(Scheme::of_list(&["#777", "#777"]).unwrap());
    }

    fn sky_of(scheme: Scheme, evening: Option<f32>) -> Sky {
        let style = Style { scheme: Some(scheme), ..Style::default() };
        Sky::new(
            &setup("").theme().clone().restyled(style),
            Moment { evening, ..Moment::default() },
        )
    }

    #[test]
    fn every_built_in_scheme_has_a_gradient_and_an_afterglow() {
        let apart = |a: [f32; 3], b: [f32; 3]| (0..3).map(|it| (a[it] - b[it]).abs()).sum::<f32>();
        for built_in in BUILT_IN_SCHEMES {
            let sky = sky_of(Scheme::named(built_in.name).unwrap(), None);
            let foot = sky.gradient[Sky::ROWS - 1];
            assert!(apart(sky.gradient[0], foot) > 0.12, "{}", built_in.name);
            let lowest = &sky.colours[Sky::COLUMNS * (Sky::ROWS - 1)..];
            assert!(lowest.iter().any(|&it| apart(it, foot) > 0.12), "{}", built_in.name);
        }
    }

    #[test]
    fn a_true_black_background_stays_black_all_evening() {
        for evening in [None, Some(0.0), Some(0.5), Some(1.0)] {
            let sky = sky_of(Scheme::of_list(&["#000", "#f44", "#48f"]).unwrap(), evening);
            assert!(sky.colours.iter().all(|&it| it == [0.0; 3]), "{evening:?}");
        }
    }

    #[test]
    fn a_scheme_goes_by_its_makers_names_too() {
        for (typed, name) in [
            ("Rosé Pine Dawn", "rose-pine-light"),
            ("catppuccin-mocha", "catppuccin"),
            ("Catppuccin Latte", "catppuccin-light"),
            ("solarized_dark", "solarized"),
            ("TokyoNight", "tokyo-night"),
        ] {
            assert_eq!(Scheme::named(typed).and_then(|it| it.name), Some(name), "{typed}");
        }
    }
}

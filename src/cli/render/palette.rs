//! The page's colours, as plain values that every SVG program reads.

use clap::ValueEnum;

/// The design tokens of `www/styles/base.css`, light and dark.
const TOKENS: [(&str, [&str; 2]); 17] = [
    ("canvas", ["#f4f6fa", "#0e121a"]),
    ("surface", ["#ffffff", "#171d29"]),
    ("sunken", ["#f2f4f8", "#1f2635"]),
    ("line", ["#dde2eb", "#2c3548"]),
    ("line-strong", ["#c3cad8", "#414c64"]),
    ("edge", ["#97a1b5", "#5d6a86"]),
    ("text", ["#172033", "#e6eaf3"]),
    ("muted", ["#566178", "#9ea9c0"]),
    ("accent", ["#3355d8", "#8aa2ff"]),
    ("on-accent", ["#ffffff", "#0d1430"]),
    ("accent-soft", ["#e8edfd", "#232f57"]),
    ("green", ["#136c40", "#6ed6a0"]),
    ("green-soft", ["#e2f4ea", "#15342a"]),
    ("red", ["#b42c24", "#ff958c"]),
    ("red-soft", ["#fdeae8", "#402125"]),
    ("amber", ["#7d5500", "#f0c661"]),
    ("amber-soft", ["#fdf3d8", "#382f17"]),
];

/// The text and the ground of each semantic group's chip, light and dark.
const GROUPS: [[(&str, &str); 2]; 8] = [
    [("#405000", "#e0eac8"), ("#d0e0a4", "#3b4516")],
    [("#00488a", "#cfe8ff"), ("#b0dcff", "#204263")],
    [("#58307f", "#ebdefd"), ("#e4cbff", "#48365d")],
    [("#005c51", "#c4efe8"), ("#99e9de", "#004b45")],
    [("#792d00", "#fdddc9"), ("#ffcaa5", "#5c3518")],
    [("#772151", "#fdd9e9"), ("#ffc2df", "#5b2f45")],
    [("#005477", "#c5ecfa"), ("#9be4fc", "#004859")],
    [("#005a1c", "#d0eed5"), ("#b2e7bc", "#214a2b")],
];

#[derive(Clone, Copy, ValueEnum)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    /// The value of a design token such as `accent`. What is no token, such as a colour of a group, stays as it is.
    pub fn colour(self, token: &'static str) -> &'static str {
        TOKENS.iter().find(|known| known.0 == token).map_or(token, |known| known.1[self as usize])
    }

    pub fn group(self, colour: u8) -> (&'static str, &'static str) {
        GROUPS[usize::from(colour) % GROUPS.len()][self as usize]
    }
}

/// The ink and the ground that go with the class of a row or a badge.
pub fn tone(class: &str) -> (&'static str, &'static str) {
    match class {
        "green" | "written" => ("green", "green-soft"),
        "passed" => ("green", "none"),
        "red" | "error" => ("red", "red-soft"),
        "amber" | "held" => ("amber", "amber-soft"),
        "running" | "corrected" => ("accent", "accent-soft"),
        "read" => ("accent", "none"),
        "gone" => ("muted", "sunken"),
        _ => ("muted", "none"),
    }
}

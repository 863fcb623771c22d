//! The scripts, the stylesheet and the icon that a page loads.

use std::borrow::Cow;

/// A file that a page loads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its name.
    pub name: &'static str,
    /// Its media type.
    pub media: &'static str,
    /// What it holds.
    pub text: Cow<'static, str>,
}

/// The name and text of each of these files in the calling crate's `assets` folder.
#[macro_export]
macro_rules! assets {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $name)))),*]
    };
}

/// All that a page loads from one folder, given its own [`assets!`]: those scripts, `dom.js` and
/// `form.js` for them to import, `icon.svg`, and every stylesheet joined as `style.css`.
pub fn files(own: &[(&'static str, &'static str)]) -> Vec<File> {
    let shared = assets!["base.css", "parts.css", "dom.js", "form.js", "icon.svg"];
    let (styles, others): (Vec<_>, Vec<_>) =
        shared.iter().chain(own).partition(|(name, _)| name.ends_with(".css"));
    let styles = [howwell_view::STYLESHEET].into_iter().chain(styles.iter().map(|(_, text)| *text));
    let style =
        File { name: "style.css", media: "text/css; charset=utf-8", text: styles.collect() };
    let file = |(name, text): (&'static str, &'static str)| {
        let is_script = name.ends_with(".js");
        let media = if is_script { "text/javascript; charset=utf-8" } else { "image/svg+xml" };
        File { name, media, text: text.into() }
    };
    others.into_iter().map(file).chain([style]).collect()
}

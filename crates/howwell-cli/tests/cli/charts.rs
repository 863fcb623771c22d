//! `--chart` and `--format svg`, and the charts that the docs show.

use std::fs;

use crate::{run, workspace};

#[test]
fn a_chart_of_another_kind_can_be_asked_for() {
    let text = run("odds 3d6 --chart=at-least").text();
    assert!(text.starts_with("Chance of each total or more"), "{text}");
    let page = run("odds 3d6 --chart=at-least --format html").text();
    assert!(page.contains("aria-label=\"Chance of each total or more\""), "{page}");
}

#[test]
fn a_chart_that_does_not_fit_is_refused_with_those_that_do() {
    run("odds 3d6 --chart=heat").fails_with("try --chart=bars or --chart=at-least");
    run("roll 3d6 --format svg").fails_with("this answer has no chart");
}

/// A page that shows `images/NAME.svg` must give `howwell ... > NAME.svg`, which must make it.
/// `TRYCMD=overwrite` draws them all again.
#[test]
fn each_picture_is_what_its_command_makes() {
    let (docs, mut checked) = (workspace().join("docs"), 0);
    for page in fs::read_dir(&docs).unwrap() {
        let page = fs::read_to_string(page.unwrap().path()).unwrap_or_default();
        let links = page.split("](images/").skip(1).filter_map(|rest| rest.split(')').next());
        for name in links.filter(|name| name.ends_with(".svg")) {
            let command =
                |line| str::strip_prefix(line, "howwell ")?.strip_suffix(name)?.strip_suffix("> ");
            let command =
                page.lines().find_map(command).unwrap_or_else(|| panic!("no command makes {name}"));
            let (file, drawn) = (docs.join("images").join(name), run(command).text());
            if std::env::var("TRYCMD").is_ok_and(|mode| mode == "overwrite") {
                fs::write(&file, &drawn).unwrap();
            }
            let saved = fs::read_to_string(file).unwrap();
            assert!(
                saved.lines().eq(drawn.lines()),
                "{name} is not what `howwell {command}` makes"
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}

use howwell::{Rulebook, Value};
use howwell_sheet::Sheet;

use crate::refusal;

fn import(text: &str) -> howwell::Result<String> {
    Sheet::from_text(text)?.rulebook("Untitled")
}

/// Each grade at one level, with the highest roll that earns it and `!` if it is a failure.
#[track_caller]
fn bands(sheet: &str, input: &str, level: impl Into<Value>) -> String {
    let rulebook = Rulebook::parse("imported", &import(sheet).unwrap()).unwrap();
    let bands = rulebook.prepare("check", [(input, level)]).unwrap().odds().unwrap().bands;
    let bands = bands
        .iter()
        .map(|band| format!("{}{} {}", band.grade, if band.success { "" } else { "!" }, band.to));
    bands.collect::<Vec<_>>().join(", ")
}

#[test]
fn the_table_may_lie_any_way_round() {
    for sheet in [
        "level,-X,-1,0,1,+X\nvery good,0,2,5,9,20\nFair,0,30,45,60,100",
        "```csv\nlevel,-X,-1,0,1,+X\nVeryGood,0,2,5,9,20\nFair,0,30,45,60,100\nTotal,0,32,50,69,120\n```",
        "level,very good,Fair\n-X,0,0\n-1,2,30\n0,5,45\n1,9,60\n+X,20,100",
        "Level;+X;1;0;−1;−X\nFair;100%;60%;45%;30%;0%\nVery good;20%;9%;5%;2%;0%",
        "Result \\ Level,-X,-1,0,1,+X\nVeryGood,,01-02,01-05,01–09,01-20\nFair,-,3-30,6-45,10-60,21-00",
    ] {
        assert_eq!(bands(sheet, "level", 0), "VeryGood 5, Fair 45, Failure! 100");
        assert_eq!(bands(sheet, "level", -1), "VeryGood 2, Fair 30, Failure! 100");
        assert_eq!(bands(sheet, "level", "+X"), "VeryGood 20, Fair 100");
        assert_eq!(bands(sheet, "level", 40), "VeryGood 20, Fair 100");
        assert_eq!(bands(sheet, "level", -2), "Failure! 100");
    }
}

#[test]
fn levels_may_be_ranges_or_have_gaps_or_names() {
    let ranges = "Skill,1-3,4-6,7+\nHit,20,40,60";
    assert_eq!(bands(ranges, "skill", 5), "Hit 40, Failure! 100");
    assert_eq!(bands(ranges, "skill", 12), "Hit 60, Failure! 100");
    assert_eq!(bands("ease;0,5;1;2\nHit;20;40;60", "ease", "1/2"), "Hit 20, Failure! 100");
    assert_eq!(
        bands("grade,Novice,Old hand\nHit,20,70", "level", "old hand"),
        "Hit 70, Failure! 100"
    );
    assert_eq!(
        bands("grade,10,20\n1,5,9\n2,30,50", "level", 20),
        "Grade1 9, Grade2 50, Failure! 100"
    );
    assert_eq!(bands("if,3\nHit,30", "level", 3), "Hit 30, Failure! 100");
}

#[test]
fn failures_on_the_sheet_are_failures() {
    assert_eq!(
        bands(",1,2\nHit,20,40\nMiss,95,98\nBotch,100,100", "level", 1),
        "Hit 20, Miss! 95, Botch! 100"
    );
    assert_eq!(
        bands(",1,2\nHit,20,40\nFailure,95,98", "level", 2),
        "Hit 40, Failure! 98, Otherwise! 100"
    );
}

#[test]
fn the_sheet_may_name_other_dice_and_want_them_high() {
    let low = "Traps (d20 or less)\nskill,1,2\nCrit,1,2\nHit,8,10\nMiss,19,19";
    assert_eq!(bands(low, "skill", 2), "Crit 2, Hit 10, Miss! 19, Failure! 20");
    for high in [
        "Traps\nRoll a D20: this or higher\nskill,1,2\nCrit,-,19\nHit,12,10",
        "d20,1,2\nHit,12+,10+\nCrit,,19+",
        "d20 or more\nlevel,1,2\nFailure,1-11,1-9\nHit,12-20,10-18\nCrit,0,19-20",
    ] {
        let input = if high.contains("skill") { "skill" } else { "level" };
        assert_eq!(bands(high, input, 1), "Failure! 11, Hit 20");
        assert_eq!(bands(high, input, 2), "Failure! 9, Hit 18, Crit 20");
    }

    let summed = import("2d6 or more\nstat,0,1\nStrong,10,9\nWeak,7,6").unwrap();
    let rulebook = Rulebook::parse("imported", &summed).unwrap();
    let odds = rulebook.prepare("check", [("stat", 0)]).unwrap().odds().unwrap();
    let ways = ["Strong", "Weak", "Failure"].map(|it| (odds.chance("grade", it) * 36.0).round());
    assert_eq!(ways, [6.0, 15.0, 15.0]);
}

#[test]
fn a_table_that_would_be_misread_as_d100_limits_is_refused() {
    for (sheet, cause) in [
        ("skill,1,2\nCrit,20,19\nHit,12,-", "may not be for a d100"),
        ("d20\nskill,1,2\nCrit,20,19\nHit,12,10", "whether the d20 should be low or high"),
        ("skill,1,2\nCrit,5%,10%\nHit,30%,40%\nMiss,65%,50%", "these are chances"),
    ] {
        assert!(refusal(import(sheet)).contains(cause), "{sheet}");
    }
    assert_eq!(bands("d100\nskill,1,2\nHit,5,9", "skill", 2), "Hit 9, Failure! 100");
}

#[test]
fn a_space_after_the_separator_does_not_hide_an_exported_apostrophe() {
    assert_eq!(
        bands("level, '-X, 0, 1, '+X\nHit, 5, 30, 40, 90", "level", "+X"),
        "Hit 90, Failure! 100"
    );
}

#[test]
fn the_title_is_the_sheets_own_if_it_has_one() {
    let titled = import("The \"Big\" Table\nlevel,1,2\nHit,20,40").unwrap();
    assert!(titled.starts_with("rulebook \"The 'Big' Table\"\n"));
    assert!(import("level,1,2\nHit,20,40").unwrap().starts_with("rulebook \"Untitled\"\n"));
}

#[test]
fn a_bad_cell_is_named_where_it_is_on_the_sheet() {
    for (sheet, message) in [
        ("Title\n\n,level,1,2\n,Hit,20,4O", "row 4, column D: `4O` is not a roll of a d100"),
        ("level,Hit\n1,20\n2,40.5", "row 3, column B: `40.5` is not a roll of a d100"),
        ("level,1,2\nHit,-5,40", "row 2, column B: `-5` is not a roll of a d100"),
        ("level,1,2,3\nHit,20,,60", "row 2, column C: the empty cell needs a roll"),
        (
            "skill,1,2,3,4\nFlawless,2,5,9,12\nSteady,15,,,45",
            "row 3, column C: the empty cell needs a roll",
        ),
        ("skill,1,2,Notes\nGood,5,10,\nFair,25,35,", "row 1, column D: `Notes` has no rolls"),
        ("skill,Good,Fair\n1,5,25\n2,10,35\nNotes,,", "row 4, column A: `Notes` has no rolls"),
        ("level,1,2\nHit,20,40\nDraft", "row 3, column A: `Draft` has no rolls"),
        ("level,#REF!,2\nHit,20,40", "row 1, column B: `#REF!` is a formula that failed"),
        ("level,1,2,3x,4\nHit,20,30,40,50", "row 1, column D: `3x` is not a level"),
        (
            "level,1,2\nHit,1-20,1-40\nMiss,21+,41+",
            "row 3, column B: `21+` is not a roll of a d100",
        ),
        ("level,1,+1\nHit,20,40", "row 1, column C: `+1` is in the table twice"),
        ("level,1,2\nHit,20,40\nhit,30,50", "row 3, column A: `hit` is in the table twice"),
    ] {
        assert_eq!(refusal(import(sheet)), message);
    }
    assert!(refusal(import("a,b,c\nd,1,2")).contains("which side"));
}

const HIGH: &str = "skill,1,2,3\nCritical,96,91,86\nHit,61,51,41";
const LOW: &str = "skill,1,2,3\nCritical,5,10,15\nHit,30,40,50";

#[test]
fn a_title_or_a_note_says_the_direction_in_whole_words() {
    for sheet in [
        format!("{HIGH}\n\nRoll d100 or more"),
        format!("Attack: d100 or above\n{HIGH}"),
        format!("Attack - d% or more\n{HIGH}\nA hit does 2d6 damage"),
        format!("d100 - roll-over\n{HIGH}\nA roll of 5 or less always misses"),
    ] {
        assert_eq!(bands(&sheet, "skill", 1), "Failure! 60, Hit 95, Critical 100", "{sheet}");
    }
    for sheet in [
        format!("Climbing (see p. 12 for more)\n{LOW}"),
        format!("Troll overlords\n{LOW}"),
        format!("Table 2 (d100 or below)\n{LOW}\nA roll of 96 or more always fails"),
        "d100 or less\nskill,1,2\nHit,30,40\nCritical,5,10".into(),
    ] {
        assert_eq!(bands(&sheet, "skill", 1), "Critical 5, Hit 30, Failure! 100", "{sheet}");
    }
}

#[test]
fn a_table_that_may_be_upside_down_is_refused() {
    for sheet in [
        HIGH,
        "skill,1,2,3\nCrit,96-00,91-00,86-00\nHit,61-95,51-90,41-85\nMiss,01-60,01-50,01-40",
        "d100\ndifficulty,1,2\nCrit,86,91\nHit,41,51",
        "skill,1,2\nCrit,96%,91%\nHit,61%,51%",
        &format!("Roll under\n{LOW}\nRoll over"),
    ] {
        assert!(refusal(import(sheet)).contains("the d100 should be low or high"), "{sheet}");
    }
    for note in ["A roll of 96 or more always fails", "Add 10 for two or more allies"] {
        assert!(refusal(import(&format!("{LOW}\n{note}"))).contains(note));
    }
}

#[test]
fn the_sheet_names_one_plain_roll() {
    let titled = |title: &str| import(&format!("{title} or less\nskill,1,2\nCrit,3,4\nHit,5,6"));
    assert_eq!(refusal(titled("Melee (d6 damage) d100")), "the sheet names both d6 and d100");
    for roll in [
        "2d6+3",
        "(2d6) - 1",
        "d20+d4",
        "d20 + d20",
        "skill+d20",
        "2 d10",
        "two d10",
        "2xd10",
        "d6 x10",
        "4d6kh3",
        "d66",
    ] {
        assert!(refusal(titled(roll)).contains("is not a plain roll"), "{roll}");
    }
    assert!(titled("The d20 table: 1d20").unwrap().contains("let roll = d20\n"));
}

#[test]
fn a_cell_is_a_roll_that_the_dice_can_make() {
    for (dice, cell) in [("d20 or less", "21"), ("2d6 or more", "13"), ("3d6 or less", "2")] {
        let message = refusal(import(&format!("{dice}\nskill,1,2\nHit,{cell},10")));
        assert!(message.starts_with(&format!("row 3, column B: `{cell}` is not a roll")));
    }
    let summed = "d20 or less\nskill,1,2\nCrit,0,5\nHit,12,20\nTotal,12,25";
    assert_eq!(bands(summed, "skill", 2), "Crit 5, Hit 20");
    let summed = "d20 or more\nskill,1,2\nCrit,0,19\nHit,12,10\nTotal,12,29";
    assert_eq!(bands(summed, "skill", 2), "Failure! 9, Hit 18, Crit 20");
}

/// The chance of success at skill 1, as a number of ways out of `all`.
#[track_caller]
fn successes(sheet: &str, all: u32) -> u32 {
    let rulebook = Rulebook::parse("imported", &import(sheet).unwrap()).unwrap();
    let odds = rulebook.prepare("check", [("skill", 1)]).unwrap().odds().unwrap();
    (odds.chance("success", true) * f64::from(all)).round() as u32
}

#[test]
fn nine_rolls_of_ten_are_counted_by_chance() {
    // 3d6 is 10 or less in 108 ways of 216, 13 or less in 181, and 14 or less in 196.
    // 2d10 is 10 or less in 45 ways of 100, and 16 or less in 90.
    for (dice, poor, ways, all) in [
        ("3d6 or less", 14, 108, 216),
        ("3d6 or less", 13, 181, 216),
        ("3d6 or more", 7, 135, 216),
        ("3d6 or more", 8, 181, 216),
        ("2d10 or less", 16, 45, 100),
        ("d100", 90, 10, 100),
        ("d100", 89, 89, 100),
    ] {
        let sheet = format!("{dice}\nskill,1,2\nGood,10,11\nPoor,{poor},{poor}");
        assert_eq!(successes(&sheet, all), ways, "{sheet}");
    }
}

#[test]
fn a_grade_named_for_failure_is_never_a_success() {
    let attack =
        "Attack 3d6 or less\nskill,1,2,3\nCrit,4,4,4\nHit,10,11,12\nMiss,16,16,16\nFumble,18,18,18";
    assert_eq!(successes(attack, 216), 108);
    for name in ["NearMiss", "FAILED", "Botch"] {
        let sheet = format!("skill,1\nHit,20\nMission,40\n{name},60\nRuin,80");
        let read = format!("Hit 20, Mission 40, {name}! 60, Ruin! 80, Failure! 100");
        assert_eq!(bands(&sheet, "skill", 1), read);
    }
    let rolled_high = "skill,1,2\nFumble,1-5,1-3\nMiss,6-60,4-50\nHit,61-100,51-100";
    assert!(refusal(import(rolled_high)).contains("`Fumble` would be the best grade"));
}

//! The games that roll from 1 to 100. Each rule gives its grade's place, where 0 is the best.

use crate::referee::{Game, Roll, grade, higher, lower};

const COC: [&str; 6] = ["Critical", "Extreme", "Hard", "Regular", "Failure", "Fumble"];

fn coc(skill: i64, bonus: i64, difficulty: usize, d: Roll) -> (usize, i64) {
    let tens: Vec<i64> = (0..=bonus.abs()).map(|_| d(10) % 10).collect();
    let units = d(10) % 10;
    let rolls = tens.iter().map(|tens| (10 * tens + units + 99) % 100 + 1);
    let roll = if bonus < 0 { rolls.max() } else { rolls.min() }.unwrap();
    let needed = skill / [1, 2, 5][difficulty];
    let place = match roll {
        1 => 0,
        100 => 5,
        96.. if needed < 50 => 5,
        _ if roll > needed => 4,
        _ if roll * 5 <= skill => 1,
        _ if roll * 2 <= skill => 2,
        _ => 3,
    };
    (place, roll)
}

#[test]
fn call_of_cthulhu() {
    let game = Game::new("coc7");
    let plain = (0..=105).chain([245, 249, 250, 600]).flat_map(|s| [0, 1, 2].map(|d| (s, 0, d)));
    let extra = [-2, -1, 1, 2].into_iter().flat_map(|bonus| [(49, bonus, 0), (99, bonus, 1)]);
    for (skill, bonus, difficulty) in plain.chain(extra).chain([(70, 12, 0), (70, -12, 0)]) {
        let trial = game.check(&[("skill", skill), ("bonus", bonus), ("difficulty", difficulty)]);
        let rule = |d: Roll| {
            let (place, roll) = coc(skill, bonus, difficulty as usize, d);
            vec![("grade", COC[place].into()), ("roll", roll.into())]
        };
        if bonus.abs() <= 2 { trial.every_roll(rule) } else { trial.sample(500, rule) }
    }
    game.refuses("skill", -1);
    game.refuses("difficulty", 3);
}

#[test]
fn call_of_cthulhu_opposed() {
    let game = Game::new("coc7");
    for (a, b, bonus) in [(20, 70, 0), (55, 54, 0), (0, 0, 0), (60, 60, 1), (45, 80, -2)] {
        // The difficulty is there to be ignored.
        let first = [("skill", a), ("bonus", bonus), ("difficulty", 2)];
        let trial = game.oppose(&first, &[("skill", b)]);
        let rule = |d: Roll| match ((coc(a, bonus, 0, d).0, -a), (coc(b, 0, 0, d).0, -b)) {
            (first, second) if first == second => lower(d(100), d(100)),
            (first, second) => lower(first, second),
        };
        if a != b && bonus == 0 { trial.every_roll(rule) } else { trial.sample(3_000, rule) }
    }
    game.by_grades(&COC, lower, (&[("skill", 60)], |d: Roll| COC[coc(60, 0, 0, d).0]));

    // At skill 0 the grades have chances 1%, 94% and 5%, and two fresh d100s match 1% of the time.
    let tie = (0.01 * 0.01 + 0.94 * 0.94 + 0.05 * 0.05) * 0.01;
    let unskilled = game.oppose(&[("skill", 0)], &[("skill", 0)]);
    unskilled
        .has_odds([(("winner", "Tie".into()), tie), (("winner", "First".into()), 0.5 - tie / 2.0)]);
}

const RUNEQUEST: [&str; 5] = ["Critical", "Special", "Success", "Failure", "Fumble"];

fn runequest(skill: i64, roll: i64) -> usize {
    let skill = skill.max(0);
    let rounded = |number: i64, by: i64| (2 * number + by).div_euclid(2 * by);
    match roll {
        _ if roll > 100 - rounded(100 - skill, 20).max(1) => 4,
        _ if roll > skill.clamp(5, 95) => 3,
        _ if roll <= rounded(skill, 20).max(1) => 0,
        _ if roll <= rounded(skill, 5) => 1,
        _ => 2,
    }
}

#[test]
fn runequest_and_its_opposed_roll() {
    let game = Game::new("runequest");
    for skill in (-12..=135).chain([480, 2_500]) {
        game.check(&[("skill", skill)]).every_roll(|d| grade(RUNEQUEST[runequest(skill, d(100))]));
    }
    let winner = |a: usize, b: usize| lower(a.min(3), b.min(3));
    for (a, b) in [(40, 70), (101, 50), (120, 150), (20, 180), (-10, 100)] {
        let excess = (a.max(b) - 100).max(0);
        game.oppose(&[("skill", a)], &[("skill", b)])
            .every_roll(|d| winner(runequest(a - excess, d(100)), runequest(b - excess, d(100))));
    }
    let cut_to_100 = |d: Roll| RUNEQUEST[runequest(100, d(100))];
    game.by_grades(&RUNEQUEST, winner, (&[("skill", 160)], cut_to_100));
}

const WFRP: [&str; 8] = [
    "AstoundingSuccess",
    "ImpressiveSuccess",
    "Success",
    "MarginalSuccess",
    "MarginalFailure",
    "Failure",
    "ImpressiveFailure",
    "AstoundingFailure",
];

fn wfrp(target: i64, roll: i64) -> (usize, i64) {
    let sl = target / 10 - roll / 10;
    let (passed, sl) = match roll {
        1..=5 => (true, sl.max(1)),
        96.. => (false, sl.min(-1)),
        _ => (roll <= target, sl),
    };
    let size = (sl.unsigned_abs() as usize / 2).min(3);
    (if passed { 3 - size } else { 4 + size }, sl)
}

#[test]
fn warhammer_and_its_opposed_test() {
    let game = Game::new("wfrp4");
    for target in 0..=170 {
        game.check(&[("target", target)]).every_roll(|d| {
            let roll = d(100);
            let (place, sl) = wfrp(target, roll);
            let double = roll / 10 == roll % 10 || roll == 100;
            vec![("grade", WFRP[place].into()), ("sl", sl.into()), ("double", double.into())]
        });
    }
    for (a, b) in [(41, 45), (30, 30), (115, 0)] {
        game.oppose(&[("target", a)], &[("target", b)])
            .every_roll(|d| higher((wfrp(a, d(100)).1, a), (wfrp(b, d(100)).1, b)));
    }
    game.by_grades(&WFRP, lower, (&[("target", 62)], |d: Roll| WFRP[wfrp(62, d(100)).0]));
    game.refuses("target", -1);
}

const BOND: [&str; 5] = ["Excellent", "VeryGood", "Good", "Acceptable", "Failure"];

fn bond(chance: i64, roll: i64) -> usize {
    let step = (chance + 9) / 10;
    let bands = [step, 2 * step, 5 * step, chance];
    bands.iter().position(|&top| roll <= top.min(chance).min(99)).unwrap_or(4)
}

#[test]
fn james_bond() {
    let game = Game::new("bond007");
    for chance in 1..=300 {
        game.check(&[("chance", chance)]).every_roll(|d| grade(BOND[bond(chance, d(100))]));
    }
    game.by_grades(&BOND, lower, (&[("chance", 80)], |d: Roll| BOND[bond(80, d(100))]));
    game.refuses("chance", 0);
    game.refuses("chance", 301);
}

const ECLIPSE: [&str; 6] = [
    "CriticalSuccess",
    "ExcellentSuccess",
    "Success",
    "Failure",
    "SevereFailure",
    "CriticalFailure",
];

fn eclipse(target: i64, face: i64) -> (usize, i64) {
    let roll = face % 100;
    let passed = match roll {
        0 => true,
        99 => false,
        _ => roll <= target,
    };
    let margin = if passed { roll } else { (roll - target).max(0) };
    let size = if roll / 10 == roll % 10 { 2 } else { usize::from(margin >= 30) };
    (if passed { 2 - size } else { 3 + size }, margin)
}

#[test]
fn eclipse_phase_and_its_opposed_test() {
    let game = Game::new("eclipse");
    for target in -40..=130 {
        game.check(&[("target", target)]).every_roll(|d| {
            let (place, margin) = eclipse(target, d(100));
            vec![("grade", ECLIPSE[place].into()), ("margin", margin.into())]
        });
    }
    let standing = |target, face| {
        let place = eclipse(target, face).0;
        (place < 3).then_some((place == 0, face % 100))
    };
    for (a, b) in [(60, 60), (25, 120), (-5, 40)] {
        game.oppose(&[("target", a)], &[("target", b)])
            .every_roll(|d| higher(standing(a, d(100)), standing(b, d(100))));
    }
    let rule = |d: Roll| ECLIPSE[eclipse(50, d(100)).0];
    game.by_grades(&ECLIPSE, |a, b| lower(a.min(3), b.min(3)), (&[("target", 50)], rule));
}

const HARN: [&str; 4] =
    ["CriticalSuccess", "MarginalSuccess", "MarginalFailure", "CriticalFailure"];

fn harn(skill: i64, roll: i64) -> usize {
    match (roll <= skill.clamp(5, 95), roll % 5) {
        (true, 0) => 0,
        (true, _) => 1,
        (false, 0) => 3,
        (false, _) => 2,
    }
}

#[test]
fn harnmaster() {
    let game = Game::new("harnmaster");
    for skill in -10..=120 {
        game.check(&[("skill", skill)]).every_roll(|d| grade(HARN[harn(skill, d(100))]));
    }
    game.oppose(&[("skill", 30)], &[("skill", 77)])
        .every_roll(|d| lower(harn(30, d(100)), harn(77, d(100))));
}

//! The games that add dice up. Each rule gives its grade's place, where 0 is the best.

use crate::referee::{Game, Roll, higher, lower};

const DEGREES: [&str; 4] = ["CriticalSuccess", "Success", "Failure", "CriticalFailure"];
const HITS: [&str; 3] = ["StrongHit", "WeakHit", "Miss"];

fn gurps(skill: i64, d: Roll) -> (usize, i64) {
    let total = d(6) + d(6) + d(6);
    let margin = skill - total;
    let place = match (total, skill) {
        (..=4, _) | (5, 15..) | (6, 16..) => 0,
        (18, _) | (17, ..=15) => 3,
        _ if margin <= -10 => 3,
        _ if total == 17 || margin < 0 => 2,
        _ => 1,
    };
    (place, margin)
}

#[test]
fn gurps_and_its_quick_contest() {
    let game = Game::new("gurps");
    for skill in 3..=30 {
        game.check(&[("skill", skill)]).every_roll(|d| {
            let (place, margin) = gurps(skill, d);
            vec![("grade", DEGREES[place].into()), ("margin", margin.into())]
        });
    }
    let standing = |(place, margin)| (place < 2, margin);
    for (a, b) in [(3, 22), (12, 11)] {
        game.oppose(&[("skill", a)], &[("skill", b)])
            .every_roll(|d| higher(standing(gurps(a, d)), standing(gurps(b, d))));
    }
    let rule = |d: Roll| DEGREES[gurps(10, d).0];
    game.by_grades(&DEGREES, |a, b| higher(a < 2, b < 2), (&[("skill", 10)], rule));
    game.refuses("skill", 2);
}

fn pathfinder(modifier: i64, dc: i64, die: i64) -> (usize, i64) {
    let margin = die + modifier - dc;
    let place = [10, 0, -9].iter().filter(|&&least| margin < least).count();
    match die {
        20 => (place.saturating_sub(1), margin),
        1 => ((place + 1).min(3), margin),
        _ => (place, margin),
    }
}

#[test]
fn pathfinder_degrees() {
    let game = Game::new("pf2e");
    for (modifier, dc) in (-20..=40).flat_map(|modifier| [-3, 15, 28].map(|dc| (modifier, dc))) {
        game.check(&[("modifier", modifier), ("dc", dc)]).every_roll(|d| {
            let (place, margin) = pathfinder(modifier, dc, d(20));
            vec![("grade", DEGREES[place].into()), ("margin", margin.into())]
        });
    }
    game.oppose(&[("modifier", 9)], &[])
        .every_roll(|d| lower(pathfinder(9, 15, d(20)).0, pathfinder(0, 15, d(20)).0));
}

fn apocalypse(total: i64) -> usize {
    usize::from(total < 10) + usize::from(total < 7)
}

#[test]
fn powered_by_the_apocalypse() {
    let game = Game::new("pbta");
    for stat in -12..=12 {
        game.check(&[("stat", stat)]).every_roll(|d| {
            let total = d(6) + d(6) + stat;
            vec![("grade", HITS[apocalypse(total)].into()), ("total", total.into())]
        });
    }
    game.by_grades(&HITS, lower, (&[], |d: Roll| HITS[apocalypse(d(6) + d(6))]));
}

#[test]
fn ironsworn() {
    let game = Game::new("ironsworn");
    for momentum in -6..=10 {
        for (stat, adds, burn) in [(2, 0, 0), (1, 0, 1), (4, 3, 0), (3, 2, 1), (-2, -1, 1)] {
            let inputs = [("stat", stat), ("adds", adds), ("momentum", momentum), ("burn", burn)];
            game.check(&inputs).every_roll(|d| {
                let action = Some(d(6)).filter(|&face| face != -momentum).unwrap_or(0);
                let score = (action + stat + adds).min(10);
                let challenge = [d(10), d(10)];
                let is_beaten = |&&die: &&i64| die < score || (burn == 1 && die < momentum);
                vec![
                    ("grade", HITS[2 - challenge.iter().filter(is_beaten).count()].into()),
                    ("score", score.into()),
                    ("match", (challenge[0] == challenge[1]).into()),
                ]
            });
        }
    }
    game.refuses("momentum", -7);
    game.refuses("momentum", 11);
}

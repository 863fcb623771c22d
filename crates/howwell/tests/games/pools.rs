//! The games that roll a pool of dice. Each rule gives its grade's place, where 0 is the best.

use crate::referee::{Game, Roll, grade, higher, lower};

const BLADES: [&str; 4] = ["Critical", "Success", "Partial", "Failure"];

fn blades(pool: i64, d: Roll) -> usize {
    let dice: Vec<i64> =
        if pool < 1 { vec![d(6).min(d(6))] } else { (0..pool).map(|_| d(6)).collect() };
    match dice.iter().filter(|&&face| face == 6).count() {
        2.. => 0,
        1 => 1,
        0 if dice.iter().any(|&face| face >= 4) => 2,
        0 => 3,
    }
}

#[test]
fn blades_in_the_dark() {
    let game = Game::new("blades");
    for pool in -2..=5 {
        game.check(&[("pool", pool)]).every_roll(|d| grade(BLADES[blades(pool, d)]));
    }
    let large = game.check(&[("pool", 25)]);
    large.sample(300, |d| grade(BLADES[blades(25, d)]));
    let one_six = 25.0 / 6.0 * (5.0f64 / 6.0).powi(24);
    large.has_odds([
        (("grade", "Success".into()), one_six),
        (("grade", "Failure".into()), 0.5f64.powi(25)),
    ]);
    game.oppose(&[("pool", 0)], &[("pool", 2)]).every_roll(|d| lower(blades(0, d), blades(2, d)));
}

const DARKNESS: [&str; 4] = ["ExceptionalSuccess", "Success", "Failure", "DramaticFailure"];

fn darkness(pool: i64, again: i64, d: Roll) -> (usize, i64) {
    if pool <= 0 {
        return match d(10) {
            10 => (1, 1),
            1 => (3, 0),
            _ => (2, 0),
        };
    }
    let (mut left, mut successes) = (pool, 0);
    while left > 0 {
        let dice: Vec<i64> = (0..left).map(|_| d(10)).collect();
        successes += dice.iter().filter(|&&face| face >= 8).count() as i64;
        left = dice.iter().filter(|&&face| face >= again).count() as i64;
    }
    (usize::from(successes < 5) + usize::from(successes < 1), successes)
}

/// The chance of each count of successes from 0 to 59, one die of the pool after another.
fn successes(pool: i64, again: i64) -> Vec<f64> {
    let adds = (11 - again) as f64 / 10.0;
    let mut die = vec![0.7, 0.3 - adds + adds * 0.7];
    (2..60).for_each(|count| die.push(adds * die[count - 1]));
    (1..pool).fold(die.clone(), |so_far, _| {
        (0..60).map(|sum| (0..=sum).map(|part| so_far[part] * die[sum - part]).sum()).collect()
    })
}

#[test]
fn chronicles_of_darkness() {
    let game = Game::new("cofd");
    for (pool, again) in
        [-3, 0, 1, 2, 5, 12, 30].into_iter().flat_map(|p| [8, 9, 10].map(|a| (p, a)))
    {
        let trial = game.check(&[("pool", pool), ("again", again)]);
        let rule = |d: Roll| {
            let (place, successes) = darkness(pool, again, d);
            vec![("grade", DARKNESS[place].into()), ("successes", successes.into())]
        };
        if pool <= 0 {
            trial.every_roll(rule);
            continue;
        }
        trial.sample(300, rule);
        let chances = successes(pool, again);
        trial.has_odds((0i64..).zip(&chances).map(|(count, &p)| (("successes", count.into()), p)));
        trial.has_odds([(("grade", "Success".into()), chances[1..5].iter().sum())]);
    }
    game.refuses("again", 7);
    game.refuses("again", 11);
}

#[test]
fn chronicles_of_darkness_contested() {
    let game = Game::new("cofd");
    for (a, b) in [(0, 0), (0, 2), (4, 6), (20, 18)] {
        game.oppose(&[("pool", a), ("again", 9)], &[("pool", b)])
            .sample(500, |d| higher(darkness(a, 9, d).1, darkness(b, 10, d).1));
    }
    let tie = successes(4, 9).iter().zip(successes(6, 10)).map(|(a, b)| a * b).sum();
    game.oppose(&[("pool", 4), ("again", 9)], &[("pool", 6)])
        .has_odds([(("winner", "Tie".into()), tie)]);

    let rule = |d: Roll| DARKNESS[darkness(7, 10, d).0];
    game.by_grades(&DARKNESS, |a, b| lower(a.min(2), b.min(2)), (&[("pool", 7)], rule));
}

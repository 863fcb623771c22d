use howwell::answer::Band;
use howwell_view::words;

#[test]
fn figures_keep_what_matters() {
    let numbers = [100.0, 3.5, 1.0 / 3.0, -0.004_56, 99.999, 0.0];
    assert_eq!(numbers.map(words::decimal), ["100", "3.5", "0.33", "-0.0046", "100", "0"]);
    assert_eq!([999, 1000, 1_002_003].map(words::count), ["999", "1,000", "1,002,003"]);
    assert_eq!(words::percent([0.1; 10].iter().sum()), "100%");
}

/// The faces of each grade, for a d100 graded by `grade`.
fn faces(grade: impl Fn(u32) -> &'static str) -> Vec<String> {
    let faces: Vec<u32> = (1..=100).collect();
    let runs = faces.chunk_by(|a, b| grade(*a) == grade(*b));
    let band = |run: &[u32]| Band {
        grade: grade(run[0]).into(),
        success: true,
        from: run[0],
        to: run[run.len() - 1],
    };
    words::bands(&runs.map(band).collect::<Vec<_>>()).into_iter().map(|it| it.faces).collect()
}

#[test]
fn scattered_faces_are_put_briefly() {
    let tens_above = |chance| {
        move |face| match face {
            _ if face <= chance => "hit",
            _ if face % 10 == 0 => "fumble",
            _ => "miss",
        }
    };
    assert_eq!(faces(tens_above(68)), ["1–68", "rest of 69–99", "70, 80, 90, 100"]);
    assert_eq!(faces(tens_above(5)), ["1–5", "rest of 6–99", "10, 20 … 100"]);
    assert_eq!(faces(tens_above(88)), ["1–88", "89, 91–99", "90, 100"]);
}

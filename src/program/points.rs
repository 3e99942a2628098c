//! Scores, as the judges of testlib and CMS give them. Less than full is a rejection.

/// Scores are printed in decimal, and often computed in single precision.
const ROUNDING: f64 = 1e-6;
/// What is taken for full where nothing shows the scale: a fraction, or a percentage.
const USUAL_FULL: [f64; 2] = [1.0, 100.0];

/// What the expected answer gets, when it is judged as an output.
#[derive(Debug, Clone, Copy)]
pub enum Best {
    Points(f64),
    Accepted,
    Unknown,
}

/// From `points 0.4 MESSAGE`, which testlib's `quitp` prints.
pub fn of_testlib(stderr: &str) -> Option<f64> {
    stderr.lines().rev().find_map(|line| number(line.strip_prefix("points ")?.split(' ').next()?))
}

/// From the first line of stdout.
pub fn of_cms(stdout: &[u8]) -> Option<f64> {
    number(String::from_utf8_lossy(stdout).lines().next()?.trim())
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether they are less than full on any scale.
pub fn is_surely_partial(points: f64) -> bool {
    points < 1.0
}

/// `None` where that cannot be told.
pub fn is_full(points: f64, best: Best) -> Option<bool> {
    match best {
        _ if is_surely_partial(points) => Some(false),
        Best::Points(best) => Some(points >= best * (1.0 - ROUNDING)),
        Best::Accepted => Some(USUAL_FULL.contains(&points)),
        Best::Unknown => USUAL_FULL.contains(&points).then_some(true),
    }
}

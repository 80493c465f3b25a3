mod epicycles;
mod escape;
mod grammar;
mod lsystem;
mod mutations;
mod outlines;
mod reaction;
mod stills;
mod walk;

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} is not {expected}");
}

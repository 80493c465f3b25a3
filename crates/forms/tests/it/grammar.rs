use rorschach_forms::{FormError, Lsystem};

fn grown(axiom: &str, rules: &[&str]) -> Result<Vec<u8>, FormError> {
    Ok(Lsystem { generations: 3, ..Lsystem::new(axiom, rules) }.grow(0)?.string().to_vec())
}

#[track_caller]
fn fault(axiom: &str, rule: &str) -> (&'static str, usize, String) {
    match grown(axiom, &[rule]) {
        Err(FormError::Grammar { part, position, problem, .. }) => (part, position, problem),
        other => panic!("{rule}: {other:?}"),
    }
}

#[test]
fn rules_are_read_however_they_were_typed() {
    let plain = grown("FX", &["X=X+YF+", "Y=-FX-Y"]).unwrap();
    for rules in [
        &["X->X+YF+", "Y->-FX-Y"][..],
        &["X → X+YF+", "Y → −FX−Y"],
        &[" X  =  X + Y F + ", "Y\t-->\u{a0}- F X - Y\r"],
        &["X ⇒ X+YF+", "Y −> –FX–Y"],
        &["X: X+YF+", "Y => -FX-Y"],
        &["X -> X+YF+, Y -> -FX-Y"],
        &["(X → X+YF+), (Y → −FX−Y)"],
        &["\u{feff}X=X+YF+;\r\n\r\nY=-FX-Y;\r\n"],
    ] {
        assert_eq!(grown(" F X ", rules).unwrap(), plain, "{rules:?}");
    }
}

#[test]
fn a_turn_can_be_rewritten_and_a_letter_erased() {
    assert_eq!(grown("+FX", &["+=-", "-->+", "X="]).unwrap(), b"-F");
}

#[test]
fn unbalanced_brackets_name_their_position_as_typed() {
    let (part, position, problem) = fault("F", "F → F[+F[−F]");
    assert_eq!((part, position), ("rule", 6));
    assert!(problem.contains("never closed"));
    let (part, position, problem) = fault("F[F]]F", "F=FF");
    assert_eq!((part, position), ("axiom", 5));
    assert!(problem.contains("closes nothing"));
    assert_eq!(fault("F", "F=]F[").1, 3);
}

#[test]
fn what_cannot_be_a_rule_says_why() {
    for (rule, position, words) in [
        ("F+F--F", 2, "expected = or ->"),
        ("FF=F", 2, "one symbol"),
        ("F", 2, "expected"),
        ("[=F", 1, "bracket"),
        ("X=F[+X] F=FF", 10, "commas"),
        ("F=F(0.5)F", 4, "parameters"),
        ("F=F+F—F+F", 6, "one minus or two"),
        ("F=Fω", 4, "ASCII"),
    ] {
        let (_, found, problem) = fault("F", rule);
        assert_eq!(found, position, "{rule}");
        assert!(problem.contains(words), "{rule}: {problem}");
    }
    assert!(fault(" ", "F=FF").2.contains("empty"));
    assert!(matches!(grown(&"F".repeat(5000), &[]), Err(FormError::GrammarTooLong { .. })));
}

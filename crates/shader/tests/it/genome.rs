use rorschach_core::{Feature, Measures};

use crate::{PEBBLES, gather, read, toy};

#[test]
fn each_feature_counts_its_own_words_per_thousand_characters() {
    let text = "float f ( float x ) ; float f ( float x ) { return x > 0. ? sin ( x ) : mod ( x , 2. ) ; } \
        void mainImage ( out vec4 c , vec2 p ) { for ( int i = 0 ; i < 3 ; i ++ ) \
        if ( p . x < iTime ) c = vec4 ( vec3 ( pow ( length ( p ) , 1e1 ) ) , abs ( f ( iTime ) ) ) ; }";
    let per_thousand = 1000.0 / text.replace(' ', "").len() as f64;
    let mut expected = [3.0, 1.0, 1.0, 1.0, 3.0, 1.0, 1.0, 2.0, 2.0, 3.0];
    expected[2..].iter_mut().for_each(|count| *count *= per_thousand);
    assert_eq!(read(text).measures(), Measures(expected));
}

#[test]
fn text_with_no_tokens_has_a_genome_of_zeros() {
    for text in ["", " \n\t", "// sin(1.0)\n/* for(;;) */", "#define X sin(1.0)\n", "\u{feff}"] {
        assert_eq!(read(text).measures(), Measures::default(), "{text:?}");
    }
}

#[test]
fn saving_it_another_way_changes_neither_genome_nor_alleles() {
    let crammed: String = PEBBLES
        .lines()
        .map(|line| match line.starts_with(['#', '/']) {
            true => format!("\n{line}\n"),
            false => line.trim().replace(", ", ",").replace(" = ", "="),
        })
        .collect();
    let variants = [
        PEBBLES.replace('\n', "\r\n"),
        PEBBLES.replace('\n', "\r"),
        format!("\u{feff}{PEBBLES}\0"),
        PEBBLES.replace("    ", "\u{a0}\t"),
        PEBBLES.replace(";\n", "; // caf\u{fffd} sin(2.0)\n\n"),
        PEBBLES.replace(", ", " , \\\r\n"),
        PEBBLES.replace("#define", "  #  define /* a\nb */"),
        PEBBLES.replace("length", "le\\\nng\\\r\nth"),
        crammed,
    ];
    let summary = |text: &str| {
        let shader = read(text);
        let alleles = shader.alleles(7).into_iter().map(|it| (it.text, it.sensitivity, it.band));
        (shader.measures(), alleles.collect::<Vec<_>>(), shader.fault().cloned())
    };
    for variant in variants {
        assert_eq!(summary(&variant), summary(PEBBLES), "{variant}");
    }
}

#[test]
fn loops_count_their_trips() {
    let globals = "#define N 12\n#define TWICE(x) (2 * (x))\n#define ZERO min(iFrame, 0)\nconst int M = N / 5 + 1;";
    let cases = [
        ("for (int i = 0; i < 40; i++)", 40),
        ("for (int i = -2; i <= 2; ++i)", 5),
        ("for (int i = 10; i > 0; i -= 3)", 4),
        ("for (int i = 9; i >= 0; i = i - 1)", 10),
        ("for (int i = 0; 6 > i; i += 2)", 3),
        ("for (int i = 0; i != 7; i++)", 7),
        ("for (int i = 0; i < TWICE(N); i++)", 24),
        ("for (int i = 0; i < M; i++)", 3),
        ("const int M = 50; for (int i = 0; i < M; i++)", 50),
        ("for (int i = ZERO; i < 90 && p.x < 3.; i++)", 90),
        ("for (float x = 0.; x < 1.; x += .1)", 10),
        ("for (float x = 0.; x <= 1.; x += 1. / float(N))", 13),
        ("for (float s = 1.; s < 64.; s *= 2.)", 6),
        ("for (float s = 8.; s > .9; s /= 2.)", 4),
        ("for (float i, d; i++ < 1e2; d += .1)", 100),
        ("for (float i; ++i < 5.;)", 4),
        ("for (int i = 0; i < 0x10; i++) for (int j = 0; j < 4; j++)", 20),
        ("int n = 3; for (int i = 0; i < n; i++)", 8),
        ("for (;;)", 8),
        ("for (int i = 0; i < 5; i += 0)", 8),
    ];
    for (header, trips) in cases {
        let counted = toy(globals, &format!("{header} c += .1;")).measures().genome().counts;
        assert_eq!(counted.iterations, trips, "{header}");
    }
}

#[test]
fn motion_counts_the_dialects_own_clock() {
    let uses = |text: &str| read(text).evidence(Feature::Motion).len();
    assert_eq!(
        uses("uniform float time; void main() { gl_FragColor = vec4(time, time, 0, 1); }"),
        2
    );
    assert_eq!(uses("uniform float time; void main() { float time = time; float x = time; }"), 1);
    assert_eq!(
        uses("#define T iTime\nvoid mainImage(out vec4 c, vec2 p) { float t = T; c += t; }"),
        1
    );
    assert_eq!(uses("for (float t; t < 2.; t++) o += t; o *= t;"), 1);
}

#[test]
fn dialects_are_told_from_the_text() {
    let cases = [
        ("void mainImage(out vec4 c, vec2 p) {}", "shadertoy"),
        ("void main() { gl_FragColor = vec4(iTime); }", "shadertoy"),
        ("uniform vec2 resolution; void main() {}", "sandbox"),
        ("varying vec2 surfacePosition; void main() {}", "sandbox"),
        ("uniform float u_time; void main() { float time; }", "bookofshaders"),
        ("#version 410 core\nuniform float fGlobalTime; void main() {}", "bonzomatic"),
        ("// licence\n/* {\"INPUTS\": [],} */ void main() {}", "isf"),
        ("o += FC.x / r.x;", "twigl"),
        ("void main() { o = vec4(t); }", "twigl"),
        ("void main() { o = vec4(1); }", "twigl"),
        ("// iTime mainImage\nvoid main() { float t, r; gl_FragColor = vec4(t); }", "plain"),
    ];
    for (text, dialect) in cases {
        assert_eq!(read(text).dialect().name(), dialect, "{text}");
    }
}

#[test]
fn only_the_included_functions_that_are_called_count() {
    let main = "void mainImage(out vec4 c, vec2 p) { c = vec4(used(p.x)); }";
    let used = "float inner(float x) { return sin(x); } float used(float x) { return inner(x); }";
    let library =
        format!("const float K = 2.; {used} float spare(float x) {{ return mod(x, K); }}");
    let split =
        gather(&[("a.glsl", &format!("#include \"lib.glsl\"\n{main}")), ("lib.glsl", &library)]);
    assert_eq!(split.unwrap().measures(), read(&format!("{used} {main}")).measures());
}

#[test]
fn evidence_points_at_the_code() {
    let shader = read(PEBBLES);
    for feature in Feature::ALL {
        assert!(!shader.evidence(feature).is_empty(), "{feature:?}");
        for evidence in shader.evidence(feature) {
            let line = PEBBLES.lines().nth(evidence.line as usize - 1).unwrap();
            assert!(
                line[evidence.column as usize - 1..].starts_with(&evidence.text),
                "{evidence:?}"
            );
        }
    }
    let names: Vec<_> = shader.evidence(Feature::Functions).iter().map(|it| &it.text).collect();
    assert_eq!(names, ["scatter", "pebble"]);
}

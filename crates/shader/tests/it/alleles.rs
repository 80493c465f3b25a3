use std::collections::BTreeSet;

use rorschach_core::Band;
use rorschach_shader::Shader;

use crate::{PEBBLES, read, toy};

/// Every literal that some id would choose.
fn free(shader: &Shader) -> Vec<String> {
    let all: BTreeSet<_> =
        (0..20).flat_map(|seed| shader.alleles(seed)).map(|it| it.text).collect();
    all.into_iter().collect()
}

#[test]
fn delicate_literals_are_left_alone() {
    let hash = "float h(vec2 q) { return fract(sin(dot(q, vec2(3.7, 9.1))) * 4375.5); }";
    let cases = [
        ("", "for (float x = .1; x < 2.; x += .3) c += x;"),
        ("", "while (c.x < 2.5) c++; do c++; while (c.x < 3.5);"),
        ("", "const float a = 1.5, b = sin(\n2.5); c += a + b;"),
        ("", "float v[int(2.5)]; c += v[int(p.x * .5)];"),
        ("", "c += .00009 + 0. + 1e-6;"),
        ("float g = 1.5; float unused() { return 2.5; }", "c += g;"),
        ("#define K 1.5\n#define F(x) (x * 2.5)", "c += F(K); /* 3.5 */\n#if 0\nc += 4.5;\n#endif"),
        ("#define BOTH(x) const float k = x; c += x + k", "BOTH(1.5);"),
        (
            "const bool DEBUG = false;",
            "if (DEBUG) c += 1.5; if (!DEBUG) { } else if (p.x < 2.5) c += 3.5;",
        ),
        ("", "switch (int(p.x)) { case int(1.5): c++; }"),
        ("", "c += textureOffset(iChannel0, p, ivec2(1.5, 2.5));"),
        ("", "c += pow(p.x, 2.) + pow(c, vec4(3.0)) + pow(p.y, -(4.f));"),
        ("", "float n = 2.; c += pow(p.x, n);"),
        ("float power(float x, float n) { return pow(x, n); }", "c += power(p.x, 4.);"),
        ("", "c.xy += mod(p, 2.) + mod(p, vec2(3., 4.));"),
        ("", "if (p.x * 1.5 == 2.5 || vec2(3.5) != p) c++;"),
        ("vec2 map(vec2 q) { return vec2(q.x, 2.); }", "if (map(p).y == 2.) c++;"),
        (hash, "c += h(p * 1.5);"),
        (hash, "vec2 cell = floor(p) + vec2(1., 2.); c += h(cell);"),
        ("", "float s = sin(p.x * 12.5); c += fract(s * 43758.5);"),
        (
            "float h(vec3 q) { q = fract(q * .13); q += dot(q, q.yzx + 31.3); return fract(q.x * q.y); }",
            "c += h(p.xyx);",
        ),
        ("float h(uint n) { n ^= n >> 13u; return float(n) / 4294967295.; }", "c += h(uint(p.x));"),
        ("", "p = fract(p); c.xy += p * p * (3. - 2. * p);"),
        ("", "c += sin(p.x * 6.28 + 1.5708) + 3.14159265 + acos(-1.);"),
        (
            "const float PI = acos(-1.);\n#define TAU 6.2832",
            "c += 2. * PI + PI / 3. + .5 * p.x * TAU;",
        ),
        ("", "c = vec4(p, p.x, .8); c.a = .7;"),
        ("", "c += 1.5; // rorschach: still"),
        ("", "c += 1.5 /* Rorschach: still */;"),
    ];
    for (globals, body) in cases {
        assert_eq!(
            free(&toy(globals, &format!("{body}\nc *= 0.77;"))),
            ["0.77"],
            "{globals} {body}"
        );
    }
}

#[test]
fn the_rules_take_no_more_than_they_must() {
    let hash = "float h(vec2 q) { return fract(sin(q.x) * 4375.5); }";
    let cases = [
        (
            "float f(const float x, const in float y) { return x * 1.5; }",
            "c += f(p.x, p.y);",
            "1.5",
        ),
        (
            "float f(float x) { return 1.5; } float f(float x, float y) { return 2.5; }",
            "c += f(p.x);",
            "1.5",
        ),
        ("#define F(x) (x * x)", "c += F(1.5);", "1.5"),
        ("", "for (int i = 0; i < 3; i++) c += 1.5e0F;", "1.5e0F"),
        ("", "c += pow(2., p.x);", "2."),
        ("", "c += pow(p.x, 2.2);", "2.2"),
        ("", "c += mod(p.x, .5);", ".5"),
        ("", "if (p.x == p.y && p.x < 1.5) c++;", "1.5"),
        ("", "c += 11.;", "11."),
        (hash, "c += h(floor(p * 8.));", "8."),
        ("", "c = vec4(.5);", ".5"),
    ];
    for (globals, body, literal) in cases {
        assert_eq!(free(&toy(globals, body)), [literal], "{globals} {body}");
    }
}

#[test]
fn some_bodies_are_left_unchanged() {
    for text in [
        "",
        "void main() { gl_FragColor = vec4(1, 0, 0, 1); }",
        "void main() { gl_FragColor = vec4(.5 * u_gene[0]); }",
    ] {
        assert_eq!(read(text).alleles(1), []);
    }
    assert_eq!(toy("// u_gene", "c += .5;").alleles(1).len(), 1);
}

#[test]
fn twelve_alleles_spread_over_the_body() {
    // Most literals crowd the top, and every twelfth of the body has at least one.
    let crowd = "c += 1.1 + 1.2 + 1.3 + 1.4;\n".repeat(10);
    let sparse = "c += p.x + p.y + p.x + 2.5;\n".repeat(110);
    let shader = toy("", &(crowd + &sparse));
    for seed in 0..20 {
        let lines: Vec<u32> = shader.alleles(seed).iter().map(|allele| allele.line).collect();
        assert_eq!(lines.len(), 12);
        assert!(
            lines.iter().zip(0..).all(|(line, part)| line.abs_diff(part * 10 + 8) <= 10),
            "{lines:?}"
        );
    }
}

#[test]
fn the_id_decides_the_choice() {
    let shader = read(PEBBLES);
    assert_eq!(shader.alleles(4), read(PEBBLES).alleles(4));
    assert_ne!(shader.alleles(4), shader.alleles(5));
    for allele in (0..50).flat_map(|seed| shader.alleles(seed)) {
        assert!((0.3..=1.0).contains(&allele.sensitivity));
    }
}

#[test]
fn large_numbers_lean_to_the_bass_and_small_ones_to_the_highs() {
    let count = |literal: &str, band: Band| {
        let shader = toy("", &format!("c += {literal};"));
        (0..300).filter(|&seed| shader.alleles(seed)[0].band == band).count()
    };
    assert!(count("40.", Band::Bass) > 5 * count("40.", Band::High));
    assert!(count(".02", Band::High) > 5 * count(".02", Band::Bass));
}

#[test]
fn the_declaration_follows_the_directives_and_each_allele_is_multiplied() {
    let shader = read(
        "// note\n#version 400\n#extension GL_ARB_texture_gather : require\nout vec4 c; void main() { c.xy = vec2(.5f, 2.5); }",
    );
    let text = shader.plan().programs[0].fragment.instrumented(&shader.alleles(1), 460);
    assert!(text.starts_with("#version 400 core\n"));
    assert!(text.rfind("#extension") < text.find("uniform float u_gene[12];"));
    assert!(text.contains("(.5f * u_gene[0]) , (2.5 * u_gene[1])"), "{text}");
}

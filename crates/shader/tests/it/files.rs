use std::io;

use rorschach_core::Feature;
use rorschach_shader::Shader;

use crate::{gather, read};

const MAIN: &str = "void main() { gl_FragColor = vec4(wave(1.5)); }";
const WAVE: &str = "float wave(float x) { return sin(x * 2.5); }";

#[test]
fn includes_are_found_from_the_file_that_names_them() {
    let main = format!(
        "#include \"lib\\a.glsl\"\n#include <lib/b.glsl>\n#if 0\n#include \"no.glsl\"\n#endif\n{MAIN}"
    );
    let up = "#include \"../wave.glsl\"";
    let files = [
        ("x/m.frag", &*main),
        ("lib/a.glsl", up),
        ("lib/b.glsl", up),
        ("wave.glsl", WAVE),
        ("no.glsl", ""),
    ];
    let shader = gather(&files).unwrap();
    assert_eq!(shader.fault(), None);
    assert!(shader.sources().includes.keys().eq(["lib/a.glsl", "lib/b.glsl", "wave.glsl"]));
    assert_eq!(shader.measures()[Feature::Functions], 1.0, "a file without a guard is read once");
    assert_eq!(&*shader.evidence(Feature::Oscillation)[0].file, "x/wave.glsl");
}

#[test]
fn an_include_saved_as_utf16_or_latin1_reads_the_same() {
    let with = |bytes: Vec<u8>| {
        let main = format!("#include \"w.glsl\"\n{MAIN}");
        Shader::gather("a.frag", &main, &mut |_| Ok(bytes.clone())).unwrap().measures()
    };
    let utf16 = format!("\u{feff}{WAVE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(with(utf16), with(WAVE.into()));
    assert_eq!(with([b"// caf\xe9\r\n", WAVE.as_bytes()].concat()), with(WAVE.into()));
}

#[test]
fn only_relative_shaders_and_images_are_ever_asked_for() {
    let names = [
        "/tmp/a.glsl",
        "C:\\\\a.glsl",
        "\\\\\\\\host\\\\a.glsl",
        "~/a.glsl",
        "notes.txt",
        "../.env",
        "a.glsl/",
        "/tmp/a.png",
    ];
    for name in names {
        let sampled = "void main() { gl_FragColor = texture(iChannel0, vec2(0)); }";
        let imported = format!("/*{{\"IMPORTED\": {{\"a\": {{\"PATH\": \"{name}\"}}}}}}*/");
        for line in
            [format!("#include \"{name}\""), format!("#iChannel0 \"file://{name}\""), imported]
        {
            let mut open = |path: &str| {
                assert_eq!(path, "a.vs", "only an ISF's vertex shader may be looked for");
                Err(io::ErrorKind::NotFound.into())
            };
            let shader = Shader::gather("a.fs", &format!("{line}\n{sampled}"), &mut open).unwrap();
            let fault = shader.fault();
            assert!(fault.is_some_and(|it| it.message.contains("is not loaded")), "{line}");
        }
    }
}

#[test]
fn a_missing_include_stops_the_picture_but_not_the_genome() {
    let shader = gather(&[("a.frag", &format!("\n#include \"gone.glsl\"\n{MAIN}"))]).unwrap();
    assert_eq!(shader.measures(), read(MAIN).measures());
    assert_eq!(
        shader.fault().unwrap().to_string(),
        "a.frag:2: cannot find gone.glsl\n    2 | #include \"gone.glsl\""
    );
}

#[test]
fn an_unreadable_include_is_an_error() {
    let mut open = |_: &str| Err(io::ErrorKind::PermissionDenied.into());
    let error = Shader::gather("a.frag", "#include \"b.glsl\"", &mut open).unwrap_err();
    assert_eq!(error.to_string(), "cannot read b.glsl, which a.frag needs: permission denied");
}

#[test]
fn macros_expand_as_in_c() {
    let same = |with_macros: &str, without: &str| {
        let port = |text: &str| {
            let shader = read(&format!("void main() {{\n{text}\n}}"));
            assert_eq!(shader.fault(), None, "{text}");
            let text = shader.plan().programs[0].fragment.instrumented(&[], 330);
            text.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        assert_eq!(port(with_macros), port(without));
    };
    same("#define x x + y\n#define y x\nx;", "x + x;");
    same("#define F(a) a * G\n#define G(a) F(a)\nF(2)(9);", "2 * 9 * G;");
    same("#define F(a, b) a - b\nF(F(1, 2), g(3, 4)); F;", "1 - 2 - g(3, 4); F;");
    same("#define F (a)\n#define E()\nF E();", "(a);");
    same(
        "#define N 2\n#define J(a, b) a ## b\n#define K(a, b) J(a, b)\nJ(v, N) + K(v, N) + J(, w);",
        "vN + v2 + w;",
    );
    same("#define F(a) -a\n-F(1);", "- -1;");
    same("#define F(a) a\nF(1 +\n#if 1 << 2 == 4\n2\n#else\n3\n#endif\n);", "1 + 2;");
    same(
        "#define A 1\nA;\n#undef A\nA;\n#if defined A || B\nno;\n#elif !defined(B)\nyes;\n#else\nno;\n#endif",
        "1; A; yes;",
    );
    same("#if 0\n#if ((\n#error\n#else\nno;\n#endif\n#endif", "");
}

#[test]
fn what_cannot_be_read_is_blamed_on_its_line() {
    let cases = [
        ("#ifdef A", "no #endif"),
        ("#else", "no #if"),
        ("#error not here", "#error"),
        ("#defin A", "#defin"),
        ("float x = \u{2013}1.;", "\u{2013} is not GLSL"),
        ("float f() { if (true) {", "never ends"),
        ("/*{\"INPUTS\": [}*/", "ISF header"),
    ];
    for (line, words) in cases {
        let shader = read(&format!("// first\n{line}\nvoid main() {{}}"));
        let fault = shader.fault().unwrap();
        assert_eq!((fault.line, fault.text.as_str()), (Some(2), line));
        assert!(fault.message.contains(words), "{fault}");
    }
    assert!(read("\u{1b}[0m").fault().unwrap().message.starts_with("\\u{1b} is not GLSL"));
}

#[test]
fn every_drivers_log_is_told_in_the_users_lines() {
    let shader = read("// one\nvoid main() {\n\n  oops;\n}");
    let code = &shader.plan().programs[0].fragment;
    let line = code.instrumented(&[], 330).lines().position(|it| it.contains("oops")).unwrap() + 1;
    for log in [
        format!("0:1(1): warning: unsupported\n0:{line}(3): error: bad"),
        format!("0({line}) : error C1008: bad"),
        format!("ERROR: 0:{line}: 'oops' : bad"),
    ] {
        let problems = shader.explain(code, &log);
        assert_eq!((problems.len(), problems[0].line, &*problems[0].text), (1, Some(4), "oops;"));
        assert!(problems[0].message.ends_with("bad"));
    }
}

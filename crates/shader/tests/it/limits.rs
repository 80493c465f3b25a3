use rorschach_shader::SOURCE_LIMIT;

use crate::gather;

fn refusal(files: &[(&str, &str)]) -> String {
    gather(files).expect_err("it should be refused").to_string()
}

fn refused(text: &str) -> String {
    refusal(&[("a.glsl", text)])
}

#[test]
fn files_that_include_themselves_are_refused() {
    assert!(
        refused("#include \"a.glsl\"\n#include \"./a.glsl\"")
            .starts_with("a.glsl:1: includes nest")
    );
    let ring = [("a.glsl", "#include \"b.glsl\""), ("b.glsl", "\n#include \"a.glsl\"")];
    assert!(refusal(&ring).contains("includes itself"));
    assert!(gather(&[("a.glsl", "#ifndef A\n#define A\n#include \"a.glsl\"\n#endif")]).is_ok());
}

#[test]
fn macros_and_includes_that_double_are_refused() {
    let chain = |step: &dyn Fn(u32) -> String| (0..60).map(step).collect::<String>();
    let plain = chain(&|n| format!("#define M{n} M{0} M{0}\n", n + 1));
    let pasted = chain(&|n| format!("#define M{n}(x) M{}(x ## x)\n", n + 1));
    let nested = format!("#define D(x) x x\n{}1{}", "D(".repeat(60), ")".repeat(60));
    let vanishing = format!("{plain}#define M60\nM0");
    for text in [
        format!("{plain}M0"),
        format!("{plain}#if M0\n#endif"),
        format!("{pasted}M0(a)"),
        nested,
        vanishing,
    ] {
        assert!(refused(&text).contains("without bound"), "{text}");
    }
    let text = |n: u32| format!("{{\n#include \"{0}.glsl\"\n#include \"{0}.glsl\"\n}}", n + 1);
    let files: Vec<_> = (0..60).map(|n| (format!("{n}.glsl"), text(n))).collect();
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect();
    assert!(refusal(&files).contains("without bound"));
}

#[test]
fn nesting_stops_at_256() {
    let brackets =
        |depth: usize| format!("float x = {}1.{};", "(".repeat(depth), ")".repeat(depth));
    let macros = |depth: usize| {
        (0..depth).map(|n| format!("#define M{n} M{}\n", n + 1)).collect::<String>() + "M0"
    };
    let arguments =
        |depth: usize| format!("#define F(x) x\n{}1{}", "F(".repeat(depth), ")".repeat(depth));
    for (nest, what) in [
        (&brackets as &dyn Fn(usize) -> String, "brackets"),
        (&macros, "macros"),
        (&arguments, "macros"),
    ] {
        assert!(gather(&[("a.glsl", &nest(256))]).is_ok());
        assert!(refused(&nest(257)).contains(&format!("{what} nest more than 256 deep")));
    }
}

#[test]
fn size_counts_the_includes_too() {
    let half = " ".repeat(SOURCE_LIMIT / 2);
    assert!(gather(&[("a.glsl", &half.repeat(2))]).is_ok());
    assert!(refused(&(half.repeat(2) + " ")).contains("4 MiB"));
    assert!(
        refusal(&[("a.glsl", &format!("#include \"b.glsl\"\n{half}")), ("b.glsl", &half)])
            .contains("4 MiB")
    );
}

#[test]
fn binary_files_and_endless_passes_are_refused() {
    assert!(refused("\u{fffd}PNG\r\n\0\0\0\rIHDR").contains("not text"));
    let samplers: String = (0..40)
        .map(|n| {
            format!("uniform sampler2D u_buffer{n}; vec4 v{n} = texture(u_buffer{n}, vec2(0));")
        })
        .collect();
    assert!(refused(&samplers).contains("more than 32 passes"));
}

#[test]
fn a_long_name_is_not_written_out_over_and_over() {
    let (name, many) = ("a".repeat(5000), |piece: &str| piece.repeat(1000));
    for text in [
        format!("out vec4 {name}; void main() {{ {} }}", many("gl_FragColor++;")),
        format!("varying vec2{name} {}v; void main() {{}}", many("v,")),
    ] {
        let shader = gather(&[("a.glsl", &text)]).unwrap();
        let program = &shader.plan().programs[0];
        for code in [&program.vertex, &program.fragment] {
            assert!(code.instrumented(&[], 330).len() < 4 * text.len());
        }
    }
}

use rorschach_core::Feature;
use rorschach_shader::{Shader, Sources};
use serde_json::{Value, json};

use crate::{gather, read};

fn tab(name: &str, reads: &[&str], code: &str) -> Value {
    let kind = name.split(' ').next().unwrap().to_lowercase();
    let input =
        |(id, channel): (&&str, u32)| json!({"id": id, "type": "buffer", "channel": channel});
    let inputs: Vec<_> = reads.iter().zip(0..).map(input).collect();
    json!({"name": name, "type": kind, "code": code, "inputs": inputs, "outputs": [{"id": name}]})
}

fn image(body: &str) -> String {
    format!("void mainImage(out vec4 c, vec2 p) {{ c = texture(iChannel0, p) * {body}; }}")
}

fn export(buffer_reads: &[&str]) -> Value {
    json!({"renderpass": [
        tab("Image", &["Buffer A"], &image("shared(1.1) * late()")),
        tab("Common", &[], "float shared(float x) { return x * 2.2; } float late() { return 4.4; }"),
        tab("Buffer A", buffer_reads, &image("shared(3.3)")),
    ]})
}

fn literals(shader: &Shader) -> Vec<String> {
    let mut texts: Vec<_> = shader.alleles(1).into_iter().map(|allele| allele.text).collect();
    texts.sort();
    texts
}

#[test]
fn common_code_counts_once_however_the_export_is_wrapped() {
    let bare = export(&[]);
    for wrapped in
        [json!([bare]), json!({"Shader": bare}), json!({"shaders": [bare]}), bare.clone()]
    {
        let shader = read(&format!("\u{feff}{wrapped:#}"));
        assert_eq!(shader.measures()[Feature::Functions], 2.0);
        assert_eq!(literals(&shader), ["1.1", "2.2", "3.3", "4.4"]);
        assert!(!shader.plan().feeds_back);
    }
}

#[test]
fn an_export_that_was_edited_or_rewritten_reads_the_same() {
    let clean = export(&["Buffer A"]).to_string();
    let variants = [
        format!("// saved today\n{clean}"),
        clean.replace("}]", "},]"),
        clean.replace("\"channel\":0", "\"channel\":0.0"),
        clean.replace("\"channel\":0", "\"channel\":\"0\""),
        clean.replace("float late", "// a raw line end\nfloat late"),
    ];
    let summary = |shader: Shader| (shader.measures(), literals(&shader), shader.plan().feeds_back);
    for variant in variants {
        assert_ne!(variant, clean);
        assert_eq!(summary(read(&variant)), summary(read(&clean)), "{variant}");
    }
}

#[test]
fn nothing_that_a_feedback_pass_runs_is_an_allele() {
    let shader = read(&export(&["Buffer A"]).to_string());
    assert!(shader.plan().feeds_back);
    assert_eq!(literals(&shader), ["1.1", "4.4"]);
    assert_eq!(&*shader.alleles(1)[0].file, "a.glsl[Common]");
}

#[test]
fn a_backbuffer_that_is_only_declared_does_not_feed_back() {
    let text = "uniform sampler2D texPreviousFrame; uniform float fGlobalTime; out vec4 c;
        vec4 last() { return texture(texPreviousFrame, vec2(0)); } void main() { c = vec4(.5); }";
    assert!(!read(text).plan().feeds_back);
    assert!(read(&text.replace("c = vec4", "c = last() + vec4")).plan().feeds_back);
}

#[test]
fn json_that_is_not_one_export_is_refused_by_its_cause() {
    let two = json!([export(&[]), export(&[])]).to_string();
    for (text, words) in [
        (&*two, "2 shaders"),
        ("{\"name\": 1}", "renderpass"),
        ("{\"renderpass\": [", "line 1"),
        ("{}", "renderpass"),
    ] {
        let error = Shader::read(Sources::from_text("a.json", text)).unwrap_err().to_string();
        assert!(error.starts_with("a.json") && error.contains(words), "{error}");
    }
}

#[test]
fn tabs_saved_side_by_side_are_one_shader() {
    let (main, buffer) = (image("K"), image("K * 2.5"));
    let files =
        [("Image.glsl", &*main), ("Common.glsl", "#define K 1.5"), ("Buffer A.glsl", &buffer)];
    let shader = gather(&files).unwrap();
    assert_eq!(
        shader.plan().passes.iter().map(|it| it.target).collect::<Vec<_>>(),
        [Some(0), None]
    );
    assert_eq!(shader.sources().includes.len(), 2);
    assert!(shader.notices()[0].contains("iChannel0 is taken to be Buffer A"));
}

#[test]
fn a_channel_with_no_image_gets_a_notice() {
    assert_eq!(read(&image("1.")).notices(), ["iChannel0 has no image, so noise stands in"]);
    let named =
        gather(&[("a.glsl", &format!("#iChannel0 \"a.png\"\n{}", image("1."))), ("a.png", "")])
            .unwrap();
    assert!(named.notices().is_empty() && named.sources().images.contains_key("a.png"));
}

#[test]
fn tabs_with_one_title_get_names_of_their_own() {
    let tabs = ["Image", "Buffer A", "Buffer A"].map(|name| tab(name, &[], &image("1.5")));
    let shader = read(&json!({"renderpass": tabs}).to_string());
    let names: Vec<_> = shader.files().map(|(name, _)| name).collect();
    assert_eq!(names, ["a.glsl[Buffer A]", "a.glsl[Buffer A']", "a.glsl[Image]"]);
}

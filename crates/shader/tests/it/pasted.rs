use rorschach_shader::Shader;

use crate::{gather, read};

const INPUTS: &str = "Shader Inputs
uniform vec3      iResolution;           // size
uniform float     iTime;                 // seconds
uniform vec3      iChannelResolution[4]; // sizes
uniform samplerXX iChannel0..3;          // XX = 2D/Cube
uniform vec4      iDate;
";
const CODE: &str = "uniform samplerCube iChannel1;
void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p * .25) * sin(iTime * 1.5); }";

/// What decides the sound and the picture.
fn outcome(shader: &Shader) -> impl PartialEq + std::fmt::Debug + use<> {
    let code = |program: &rorschach_shader::Program| {
        program.fragment.instrumented(&shader.alleles(1), 330)
    };
    let programs: Vec<String> = shader.plan().programs.iter().map(code).collect();
    (shader.measures(), shader.fault().cloned(), programs)
}

#[test]
fn shadertoys_list_of_inputs_changes_nothing() {
    let pasted = [
        format!("{INPUTS}{CODE}"),
        format!("{CODE}\n{INPUTS}").replace('\n', "\r\n"),
        INPUTS.replace("Shader Inputs", "") + CODE,
        INPUTS.replace("uniform samplerXX", "// uniform samplerXX") + CODE,
        INPUTS.replace("Shader Inputs", "").replace("XX", "2D") + CODE,
        INPUTS.replace("Shader Inputs", "").replace("0..3", "0") + CODE,
    ];
    for text in pasted {
        assert_eq!(outcome(&gather(&[("a.glsl", &text)]).unwrap()), outcome(&read(CODE)), "{text}");
    }
    let tabs = |text: &str| gather(&[("Image.glsl", text), ("Buffer A.glsl", text)]).unwrap();
    assert_eq!(outcome(&tabs(&format!("{INPUTS}{CODE}"))), outcome(&tabs(CODE)));
}

#[test]
fn lines_keep_their_numbers_below_the_list() {
    let shader = gather(&[("a.glsl", &format!("{INPUTS}{CODE}"))]).unwrap();
    assert_eq!(shader.alleles(1)[0].line, 8);
}

#[test]
fn declarations_that_compile_and_stored_text_keep_their_genome() {
    for unused in [format!("/*\n{INPUTS}*/"), format!("#if 0\n{INPUTS}#endif")] {
        let own = format!("{unused}\nuniform float iTime;\n{CODE}");
        assert_eq!(outcome(&gather(&[("a.glsl", &own)]).unwrap()), outcome(&read(&own)));
    }
    assert_ne!(read(&format!("{INPUTS}{CODE}")).measures(), read(CODE).measures());
}

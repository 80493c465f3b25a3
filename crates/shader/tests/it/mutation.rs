//! Seeded mutations of real-looking shaders. `examples/fuzz.rs` runs the same loop for longer.

use rorschach_core::{Draws, Feature, Stream};
use rorschach_shader::Shader;

pub const SEEDS: [&str; 5] = [
    include_str!("../fixtures/pebbles.glsl"),
    "for(float i,d;i++<9.;o+=hsv(d,.5,t).rgbb)d=i==2.?pow(FC.x,2.):2.*PI*texture(b,r).x;",
    "/*{\"INPUTS\":[{\"NAME\":\"a\",\"TYPE\":\"float\",\"DEFAULT\":0}],\"PASSES\":[{\"TARGET\":\"b\",\
        \"WIDTH\":\"$WIDTH/$a\",\"PERSISTENT\":true},{}]}*/\nvarying vec2 v;\n\
        void main(){if(a>.5){gl_FragColor=IMG_PIXEL(b,v);}else discard;}",
    "{\"renderpass\":[{\"type\":\"common\",\"code\":\"#define J(a,b) a##b\\nconst int N=3;\"},\
        {\"type\":\"image\",\"inputs\":[{\"channel\":0,\"type\":\"buffer\",\"id\":1}],\
        \"code\":\"void mainImage(out vec4 c,vec2 p){float J(v,w)[N];c=texture(iChannel0,p);}\"}]}",
    "#version 410\n#include \"b.glsl\"\n#iChannel0 \"self\"\nuniform sampler2D u_buffer0; // 4x4\n\
        layout(location=0) out vec4 c;\nvoid main(){switch(1){case 1:c=texture(u_buffer0,vec2(.5));}}",
];

const PIECES: &str = "( ) [ ] { } ; , . ? : = == != * / - ++ += < && # ## \\ \" /* */ // \n \r é \0 \
    1. .5e 0x 3.14159 1e999 2.f 43758.5 u_gene for if else while case struct const out uniform void \
    main mainImage float vec4 fract( pow( mod( layout( precision defined o iChannel0 __LINE__ \
    \n#define \n#undef \n#if \n#ifdef \n#elif \n#else\n \n#endif\n \n#include \n#version \n#extension";

pub fn mutate(seed: u64, corpus: &[&str]) -> String {
    let mut draws = Draws::new(seed, Stream::Alleles, 1);
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    let mut text = corpus[draws.below(corpus.len())].to_owned();
    for _ in 0..1 << draws.below(6) {
        let span = |text: &str, draws: &mut Draws| {
            let start = text.floor_char_boundary(draws.below(text.len() + 1));
            let longest = draws.pick([1, 4, 30, 2000]);
            start..text.floor_char_boundary(start + draws.below(longest))
        };
        let (cut, other) = (span(&text, &mut draws), corpus[draws.below(corpus.len())]);
        let piece = pieces[draws.below(pieces.len())];
        let put = match draws.below(8) {
            0 => String::new(),
            1 | 2 => other[span(other, &mut draws)].to_owned(),
            3 => text[cut.clone()].repeat(2 + draws.below(600 / (1 + cut.len()))),
            4 => piece.to_owned(),
            _ => format!(" {piece} "),
        };
        text.replace_range(cut, &put);
    }
    text
}

/// Uses everything that a shader offers, and checks what must hold for any text at all.
pub fn exercise(text: &str) {
    let mut open = |path: &str| {
        Ok(if path == "b.glsl" { &text.as_bytes()[text.len() / 2..] } else { &[] }.to_vec())
    };
    let Ok(shader) = Shader::gather("a.glsl", text, &mut open) else { return };
    let saved = Shader::read(shader.sources().clone()).expect("what was gathered can be read");
    assert_eq!((saved.measures(), saved.alleles(1)), (shader.measures(), shader.alleles(1)));
    assert!(shader.measures().0.iter().all(|measure| measure.is_finite() && *measure >= 0.0));
    assert!(Feature::ALL.iter().flat_map(|it| shader.evidence(*it)).all(|it| it.line > 0));
    let alleles = shader.alleles(1);
    for allele in &alleles {
        let (_, file) =
            shader.files().find(|(name, _)| **name == *allele.file).expect("a known file");
        let file = file.replace("\r\n", "\n");
        let line = file.split(['\n', '\r']).nth(allele.line as usize - 1).expect("a known line");
        assert!(
            line.chars()
                .skip(allele.column as usize - 1)
                .collect::<String>()
                .starts_with(&allele.text)
        );
    }
    for program in &shader.plan().programs {
        assert!(program.fragment.instrumented(&alleles, 330).starts_with("#version 330 core\n"));
        assert_eq!(shader.explain(&program.fragment, "0:9(1): error: bad").len(), 1);
    }
    assert!(shader.plan().buffers.iter().all(|buffer| buffer.width.pixels([64, 36]) != Some(0)));
}

#[test]
fn mutated_shaders_are_read_without_a_panic() {
    (0..3000).for_each(|seed| exercise(&mutate(seed, &SEEDS)));
}

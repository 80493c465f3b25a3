//! Undoes what saving and pasting do to a shader's text.

use std::borrow::Cow;

use crate::token::{Token, lex};
use crate::uniforms::UNIFORMS;
use crate::{Dialect, SOURCE_LIMIT};

/// One kind of line end, so that a preset shows the code as lines rather than escapes.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Makes comments of the "Shader Inputs" that Shadertoy lists above its editor, which look like
/// GLSL and get copied with the code. A list that is all true GLSL is the author's own.
pub(crate) fn without_site_inputs(text: &str) -> String {
    let text = with_line_feeds(text).into_owned();
    let may_have_them = ["Shader Inputs", "samplerXX", "0..3"].iter().any(|it| text.contains(it));
    if !may_have_them || text.len() > SOURCE_LIMIT {
        return text;
    }
    let tokens = lex(&text, 0).tokens;
    let lines: Vec<&[Token]> = tokens.chunk_by(|_, next| !next.starts_line).collect();
    let is_listed = |line: &[Token]| is_only_the_sites(line) || declares_an_input(line);
    let runs = lines.chunk_by(|one, next| is_listed(one) && is_listed(next));
    let (mut mended, mut copied) = (String::new(), 0);
    for line in runs.filter(|run| run.iter().any(|line| is_only_the_sites(line))).flatten() {
        let start = line[0].at as usize;
        mended.extend([&text[copied..start], "// "]);
        copied = start;
    }
    mended + &text[copied..]
}

fn words<'a>(line: &[Token<'a>]) -> Vec<&'a str> {
    line.iter().map(|token| token.text).collect()
}

/// The heading, or `uniform samplerXX iChannel0..3;` with either half filled in.
fn is_only_the_sites(line: &[Token]) -> bool {
    matches!(
        words(line)[..],
        ["Shader", "Inputs"]
            | ["uniform", "samplerXX", _, ";"]
            | ["uniform", _, "iChannel0", ".", ".3", ";"]
    )
}

fn declares_an_input(line: &[Token]) -> bool {
    let (["uniform", _, name, ";"] | ["uniform", _, name, "[", _, "]", ";"]) = words(line)[..]
    else {
        return false;
    };
    UNIFORMS.iter().any(|it| it.name == name && it.dialect == Some(Dialect::Shadertoy))
}

//! Which tool a shader was written for, told from the names that it uses.

use crate::outline::Outline;
use crate::uniforms::UNIFORMS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Shadertoy,
    Sandbox,
    BookOfShaders,
    Bonzomatic,
    Isf,
    Twigl,
    Plain,
}

impl Dialect {
    pub fn name(self) -> &'static str {
        ["shadertoy", "sandbox", "bookofshaders", "bonzomatic", "isf", "twigl", "plain"]
            [self as usize]
    }

    /// Whether its host declares the uniforms, so that the shader need not.
    pub(crate) fn has_prelude(self) -> bool {
        matches!(self, Self::Shadertoy | Self::Isf | Self::Twigl)
    }

    pub(crate) fn recognise(outline: &Outline) -> Self {
        if outline.is_bare {
            return Self::Twigl;
        }
        if outline.entry_name() == Some("mainImage") {
            return Self::Shadertoy;
        }
        let speaks = |dialect: &Self| {
            let mut names = UNIFORMS.iter().filter(|uniform| uniform.dialect == Some(*dialect));
            names.any(|uniform| {
                let asked = outline.asks_for(uniform.name);
                asked.is_some_and(|asked| asked.variable.is_some() || dialect.has_prelude())
            })
        };
        // From the names least likely to be chosen by chance to twigl's single letters.
        [
            Self::Bonzomatic,
            Self::BookOfShaders,
            Self::Sandbox,
            Self::Isf,
            Self::Shadertoy,
            Self::Twigl,
        ]
        .into_iter()
        .find(speaks)
        .or_else(|| by_varying_or_output(outline))
        .unwrap_or(Self::Plain)
    }
}

/// For a shader that reads no uniform.
fn by_varying_or_output(outline: &Outline) -> Option<Dialect> {
    let signs = [
        ("surfacePosition", Dialect::Sandbox),
        ("isf_FragNormCoord", Dialect::Isf),
        ("o", Dialect::Twigl),
    ];
    signs.into_iter().find(|(name, _)| outline.asks_for(name).is_some()).map(|(_, dialect)| dialect)
}

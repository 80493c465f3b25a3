//! Writes a stage's tokens out again, with the edits that desktop GLSL needs.

use super::{Edit, Port, Side, zero};
use crate::Code;
use crate::outline::{Home, Outline, Storage};
use crate::token::{Kind, Origin};

impl Port<'_, '_> {
    fn edits(&self) -> Vec<Edit> {
        let outline = &self.stage.outline;
        let mut edits = zero::edits(outline, &self.names, self.stage.header.is_desktop);
        for index in (0..outline.len()).filter(|&index| outline.text(index) == "precision") {
            if outline.text(index + 3) == ";" {
                edits.push(Edit { index, removed: 4, text: String::new() });
            }
        }
        for variable in outline.variables.iter().filter(|variable| variable.home == Home::Global) {
            let range = variable.qualifiers.clone();
            let text = match self.side {
                Side::Fragment if variable.storage == Storage::In => "in",
                Side::Vertex if outline.text(variable.keyword) == "varying" => "out",
                _ => continue,
            };
            edits.push(Edit { index: range.start, removed: range.len(), text: text.to_owned() });
        }
        edits.extend(false_constants(outline));
        edits.sort_by_key(|edit| edit.index);
        edits
    }

    pub(super) fn code(&self) -> Code {
        let (outline, documents) = (&self.stage.outline, &self.project.library.documents);
        let mut text = self.directives();
        let declarations = text.len();
        text += &self.prelude();
        let origins = vec![None; text.lines().count()];
        let mut code = Code { text, origins, literals: Vec::new(), declarations };
        code.text.reserve(outline.len() * 5);
        let mut edits = self.edits().into_iter().peekable();
        let (mut line, mut resume) = (0..0, 0);
        for (index, token) in outline.tokens.iter().enumerate() {
            // A line of output never spans two of the user's, nor two statements of a long one.
            if !line.contains(&token.at) || outline.before(index) == ";" {
                code.text.extend((index > 0).then_some('\n'));
                code.origins.push(Some(token.at));
                line = documents.line_around(token.at);
            }
            while let Some(edit) = edits.next_if(|edit| edit.index == index) {
                // The names of one declaration share their qualifiers, and so ask twice.
                if index >= resume {
                    code.text.extend([edit.text.as_str(), " "]);
                    resume = index + edit.removed;
                }
            }
            if index < resume {
                continue;
            }
            let start = code.text.len() as u32;
            match token.kind {
                Kind::Word => self.names.write(index, &mut code.text),
                // Only some drivers take `1f`.
                Kind::Float if !token.text.contains(['.', 'e', 'E']) => {
                    code.text.extend([token.text.trim_end_matches(['f', 'F']), "."]);
                }
                _ => code.text.push_str(token.text),
            }
            if token.kind == Kind::Float && token.origin == Origin::Written {
                code.literals.push((start..code.text.len() as u32, token.at));
            }
            code.text.push(' ');
        }
        // An unfinished shader is blamed on its last line, not on ours.
        code.origins.push(outline.tokens.last().map(|token| token.at));
        code.text.extend(["\n", &self.entry_point()]);
        code
    }
}

/// NVIDIA lets a `const` take any value. Elsewhere it must lose the word.
fn false_constants(outline: &Outline) -> Vec<Edit> {
    let mut is_constant = vec![false; outline.variables.len()];
    let mut edits = Vec::new();
    for (number, variable) in outline.variables.iter().enumerate() {
        let (Storage::Const, Some(mut value)) = (variable.storage, variable.initialiser.clone())
        else {
            continue;
        };
        is_constant[number] = value.all(|index| match outline.meaning(index) {
            Some(other) => is_constant[other] || outline.text(index + 2) == "length",
            None => {
                !matches!(outline.text(index), "gl_FragCoord" | "texture" | "texelFetch")
                    && outline.functions.called(outline, index).is_none()
            }
        });
        if !is_constant[number] {
            edits.push(Edit { index: variable.keyword, removed: 1, text: String::new() });
        }
    }
    edits
}

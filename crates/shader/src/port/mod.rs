//! Rewrites each pass as desktop GLSL that draws what its own host drew.

mod names;
mod prelude;
mod vertex;
mod zero;

use crate::outline::{Home, Outline, Storage};
use crate::project::{Project, Stage};
use crate::token::{Kind, Origin};
use crate::uniforms::uniform;
use crate::{Channel, Code, Feed, Filter, Pass, Plan, Program, Source};
use names::Names;

/// Starts every name that is ours.
pub const PREFIX: &str = "rorschach_";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Vertex,
    Fragment,
}

/// Replaces `removed` tokens, from `index` on, with `text`.
struct Edit {
    index: usize,
    removed: usize,
    text: String,
}

/// One stage on its way to the driver.
struct Port<'p, 'a> {
    project: &'p Project<'a>,
    stage: &'p Stage<'a>,
    side: Side,
    names: Names<'p>,
}

pub fn plan(project: &Project) -> Plan {
    let mut plan = Plan {
        programs: project.stages.iter().map(|stage| program(project, stage)).collect(),
        passes: project.passes.clone(),
        buffers: project.buffers.clone(),
        feeds_back: project.stages.iter().any(|stage| stage.is_feedback),
    };
    let last = plan.passes.len() - 1;
    let writes_scratch = |(_, channel): &(String, Channel)| channel.source == Source::LastScratch;
    if plan.passes[last].target.is_none()
        && plan.programs[plan.passes[last].program].channels.iter().any(writes_scratch)
    {
        // Only passes that draw into buffers are stepped, so this one needs a buffer.
        plan.passes[last].target = Some(plan.buffers.len());
        plan.buffers.push(crate::Buffer::default());
    }
    if let Some(buffer) = plan.passes[last].target {
        plan.passes.push(Pass { program: plan.programs.len(), target: None });
        plan.programs.push(Program::showing(Source::Buffer(buffer)));
    }
    plan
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
        let keyword = variable.qualifiers.clone().find(|&index| outline.text(index) == "const");
        let dropped = keyword.filter(|_| !is_constant[number]);
        edits.extend(dropped.map(|index| Edit { index, removed: 1, text: String::new() }));
    }
    edits
}

impl Program {
    /// A program that stretches one channel, named `picture`, over its target.
    fn showing(source: Source) -> Self {
        let fragment = "#version 330 core\nuniform sampler2D picture;\nin vec2 uv;\n\
            out vec4 colour;\nvoid main() { colour = texture(picture, uv); }\n";
        Self {
            vertex: vertex::supplying(330, &[("vec2", "uv".to_owned())]),
            fragment: Code::fixed(fragment.to_owned()),
            feeds: Vec::new(),
            channels: vec![(
                "picture".to_owned(),
                Channel { filter: Filter::Linear, ..source.into() },
            )],
        }
    }
}

fn program<'a>(project: &Project<'a>, stage: &Stage<'a>) -> Program {
    let port = Port::new(project, stage, Side::Fragment);
    let own_vertex = project.vertex.as_ref().map(|vertex| Port::new(project, vertex, Side::Vertex));
    let mut feeds = vec![(vertex::SURFACE.to_owned(), Feed::SurfaceSize)];
    for outside in
        [Some(stage), project.vertex.as_ref()].iter().flatten().flat_map(|it| &it.outline.outside)
    {
        let sized = |sampler: &str| stage.channels.iter().position(|(name, _)| *name == sampler);
        let size = || outside.name.strip_suffix("Resolution").and_then(sized).map(Feed::SizeOf);
        let feed = uniform(outside, project.dialect).map(|found| found.feed).or_else(size);
        feeds.extend(feed.map(|feed| (outside.name.to_owned(), feed)));
    }
    let spelled = |(name, channel): &(&str, Channel)| (port.names.variable(name), channel.clone());
    Program {
        vertex: own_vertex
            .map_or_else(|| vertex::supplying(port.version(), &port.varyings()), |it| it.code()),
        fragment: port.code(),
        feeds,
        channels: stage.channels.iter().map(spelled).collect(),
    }
}

impl<'p, 'a> Port<'p, 'a> {
    fn new(project: &'p Project<'a>, stage: &'p Stage<'a>, side: Side) -> Self {
        Self { project, stage, side, names: Names::new(project, stage) }
    }

    fn version(&self) -> u32 {
        match (self.stage.header.is_desktop, self.stage.header.version) {
            (true, own) => own.clamp(330, 460),
            (false, 310..) => 430,
            (false, _) => 330,
        }
    }

    /// The type and name of each value that the fragment shader takes from the vertex shader.
    fn varyings(&self) -> Vec<(&'a str, String)> {
        let outline = &self.stage.outline;
        let inputs = outline.variables.iter().filter(|variable| {
            variable.home == Home::Global
                && variable.storage == Storage::In
                && variable.array.is_none()
        });
        let declared = inputs.map(|it| (it.type_name, self.names.variable(outline.text(it.name))));
        declared.chain(self.implied_varying().map(|name| ("vec2", name.to_owned()))).collect()
    }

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
            let is_varying = outline.slice(range.clone()).iter().any(|it| it.text == "varying");
            let text = match self.side {
                Side::Fragment if variable.storage == Storage::In => "in",
                Side::Vertex if is_varying => "out",
                _ => continue,
            };
            edits.push(Edit { index: range.start, removed: range.len(), text: text.to_owned() });
        }
        edits.extend(false_constants(outline));
        edits.sort_by_key(|edit| edit.index);
        edits
    }

    fn code(&self) -> Code {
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

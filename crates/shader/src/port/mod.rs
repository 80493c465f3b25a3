//! Rewrites each pass as desktop GLSL that draws what its own host drew.

mod names;
mod prelude;
mod rewrite;
mod vertex;
mod zero;

use crate::outline::{Home, Storage};
use crate::project::{Project, Stage};
use crate::uniforms::uniform;
use crate::{Buffer, Channel, Code, Feed, Filter, Pass, Plan, Program, Source};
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
        plan.buffers.push(Buffer::default());
    }
    if let Some(buffer) = plan.passes[last].target {
        plan.passes.push(Pass { program: plan.programs.len(), target: None });
        plan.programs.push(Program::showing(Source::Buffer(buffer)));
    }
    plan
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
                && zero::is_numeric(variable.type_name)
        });
        let declared = inputs.map(|it| (it.type_name, self.names.variable(outline.text(it.name))));
        declared.chain(self.implied_varying().map(|name| ("vec2", name.to_owned()))).collect()
    }
}

//! The one table of the values that hosts give to shaders.

use crate::Dialect::{self, Bonzomatic, BookOfShaders, Isf, Sandbox, Shadertoy, Twigl};
use crate::Feed;
use crate::outline::Outside;

pub struct Uniform {
    pub name: &'static str,
    /// The type to declare where the shader leaves that to its host.
    pub type_name: &'static str,
    pub feed: Feed,
    /// The dialect that this name is a sign of.
    pub dialect: Option<Dialect>,
}

macro_rules! uniforms {
    ($($dialect:expr => $($type_name:literal $name:ident $feed:ident),+;)+) => {
        pub const UNIFORMS: &[Uniform] = &[$($(Uniform {
            name: stringify!($name),
            type_name: $type_name,
            feed: Feed::$feed,
            dialect: $dialect,
        }),+),+];
    };
}

uniforms! {
    Some(Shadertoy) =>
        "float" iTime Time, "float" iGlobalTime Time, "float" iTimeDelta Delta,
        "float" iGlobalDelta Delta, "int" iFrame Frame, "int" iGlobalFrame Frame,
        "float" iFrameRate FrameRate, "vec3" iResolution Resolution, "vec4" iMouse MouseDrag,
        "vec4" iDate Date, "float" iSampleRate SampleRate, "float[4]" iChannelTime Time,
        "vec3[4]" iChannelResolution ChannelSizes;
    Some(Sandbox) =>
        "float" time Time, "vec2" resolution Resolution, "vec2" mouse MouseUnit,
        "vec2" surfaceSize SurfaceSize;
    Some(BookOfShaders) =>
        "float" u_time Time, "float" u_delta Delta, "int" u_frame Frame, "vec4" u_date Date,
        "vec2" u_resolution Resolution, "vec2" u_mouse MousePixels;
    Some(Bonzomatic) =>
        "float" fGlobalTime Time, "float" fFrameTime Delta, "vec2" v2Resolution Resolution;
    Some(Isf) =>
        "float" TIME Time, "float" TIMEDELTA SinceLastFrame, "int" FRAMEINDEX Frame,
        "vec4" DATE Date, "vec2" RENDERSIZE Resolution, "int" PASSINDEX PassIndex;
    Some(Twigl) =>
        "float" t Time, "vec2" r Resolution, "vec2" m MouseUnit, "float" f Frame, "float" s Level;
    None =>
        "vec4" u_audio Levels, "float[12]" u_gene Genes, "float" uTime Time,
        "vec2" uResolution Resolution, "vec2" uMouse MousePixels, "int" frame Frame,
        "float" progress Sweep;
}

/// What a name is given in this dialect. A declared name is fed whichever host it comes from,
/// since people paste between them; a single letter means something only in twigl.
pub fn uniform(outside: &Outside, dialect: Dialect) -> Option<&'static Uniform> {
    let found = UNIFORMS.iter().find(|uniform| uniform.name == outside.name)?;
    let applies = match found.dialect {
        Some(Twigl) => dialect == Twigl,
        None if found.feed == Feed::Sweep => dialect == Isf,
        _ if outside.variable.is_some() => true,
        Some(Shadertoy) => true,
        Some(home) => home == dialect,
        None => matches!(found.feed, Feed::Levels | Feed::Genes),
    };
    applies.then_some(found)
}

use rorschach_shader::Problem;

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error("shader error in {}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Shader(Vec<Problem>),
    /// The file's name, and what the linker said.
    #[error("link error in {0}")]
    Link(String),
    #[error("no OpenGL: {0}. {ADVICE}")]
    NoOpenGl(String),
}

impl BuildError {
    /// A fault for which no one line is to blame.
    pub(crate) fn in_file(file: &str, message: String) -> Self {
        Self::Shader(vec![Problem { file: file.into(), line: None, text: String::new(), message }])
    }
}

const ADVICE: &str = if cfg!(target_os = "linux") {
    "Install your graphics driver's EGL, or Mesa, which needs no graphics card \
    (Debian and Ubuntu: sudo apt install libegl1 libegl-mesa0 libgl1-mesa-dri)"
} else {
    "Drawing needs OpenGL 3.3; install the driver of your graphics card"
};

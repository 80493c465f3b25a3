//! Draws an organism on an OpenGL context that it is handed.

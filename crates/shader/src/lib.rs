//! GLSL as text: tokens, dialects, genome reading and alleles.

//! Generative forms: L-systems, noise walks, escape sets, epicycles and reaction-diffusion.

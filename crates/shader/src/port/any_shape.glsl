// A Shadertoy tab does not say whether a channel is flat, a cube or a volume. These read one flat
// image by two coordinates or by three.
vec2 rorschach_flatten(vec3 at) { return .25 * (at.xy + at.z * vec2(.61, .37)); }
vec4 rorschach_any_texture(sampler2D image, vec2 at) { return texture(image, at); }
vec4 rorschach_any_texture(sampler2D image, vec2 at, float bias) { return texture(image, at, bias); }
vec4 rorschach_any_texture(sampler2D image, vec3 at) { return texture(image, rorschach_flatten(at)); }
vec4 rorschach_any_texture(sampler2D image, vec3 at, float bias) {
    return texture(image, rorschach_flatten(at), bias);
}
vec4 rorschach_any_textureLod(sampler2D image, vec2 at, float lod) { return textureLod(image, at, lod); }
vec4 rorschach_any_textureLod(sampler2D image, vec3 at, float lod) {
    return textureLod(image, rorschach_flatten(at), lod);
}

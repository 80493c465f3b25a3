#iChannel0 "lines.png"
#iChannel0::MinFilter "Nearest"
#iChannel1 "halo.png"
#iChannel1::MinFilter "Linear"
#iChannel1::WrapMode "Clamp"

// Lengths are in texels of lines.png, which has a clear margin all round.
const float MARGIN = 56.0;
const float REACH = 4.0;
const float DEPTH = 8.0;

struct Line {
    float edge;      // the distance to the ink, negative inside
    float born;      // when the pen passed, from 0 to 1
    float halfWidth;
    float tone;      // the depth of branching, up to 2
};

// Texels in a pixel, when the plate takes this share of the picture.
float texelsPerPixel(float share) {
    vec2 fit = vec2(textureSize(iChannel0, 0)) / iResolution.xy;
    return max(fit.x, fit.y) / share;
}

// Unpacks one texel, weighted by how much it knows about the ink.
void gather(ivec2 texel, float weight, inout float edge, inout vec4 sum) {
    vec4 bytes = round(255.0 * texelFetch(iChannel0, clamp(texel, ivec2(0), textureSize(iChannel0, 0) - 1), 0)); // rorschach: still
    float away = bytes.r / 255.0 * (DEPTH + REACH) - DEPTH; // rorschach: still
    float tone = floor(bytes.a / 64.0); // rorschach: still
    vec4 known = vec4((bytes.g * 256.0 + bytes.b) / 65535.0, bytes.a / 8.0 - tone * 8.0, tone, 1.0); // rorschach: still
    edge += weight * away;
    sum += known * (weight * (REACH - away) * (REACH - away) + 1e-9);
}

// The place is measured from the plate's centre.
Line lineAt(vec2 place) {
    vec2 at = place + 0.5 * vec2(textureSize(iChannel0, 0)) - 0.5; // rorschach: still
    ivec2 corner = ivec2(floor(at));
    vec2 far = at - vec2(corner);
    vec2 near = vec2(1) - far;
    float edge = 0.0;
    vec4 sum = vec4(0);
    gather(corner, near.x * near.y, edge, sum);
    gather(corner + ivec2(1, 0), far.x * near.y, edge, sum);
    gather(corner + ivec2(0, 1), near.x * far.y, edge, sum);
    gather(corner + ivec2(1, 1), far.x * far.y, edge, sum);
    return Line(edge, sum.x / sum.w, sum.y / sum.w, sum.z / sum.w);
}

// How much of a pixel the ink covers.
float cover(float edge, float texels) {
    float blur = clamp(0.8 * texels, 0.5, REACH - 0.5); // rorschach: still
    return smoothstep(-blur, blur, -edge);
}

// How much ink is near, and when it was drawn.
vec2 haloAt(vec2 place) {
    vec2 halo = texture(iChannel1, place / vec2(textureSize(iChannel0, 0)) + 0.5).rg; // rorschach: still
    return vec2(halo.r * halo.r, halo.g);
}

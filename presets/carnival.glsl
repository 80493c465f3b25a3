// Five watercolours folded together; each pigment swells with its own part of the sound.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0;
const mat2 TWIST = mat2(1.38, -1.26, 1.26, 1.38);

// Waves that bend the waves after them, as water carries colour over wet paper.
vec2 carry(vec2 p, float phase) {
    vec2 sum = vec2(0);
    float weight = 1.0;
    for (int wave = 0; wave < 7; wave++) {
        vec2 push = sin(p.yx + phase + vec2(wave, 3 - wave));
        sum += weight * push;
        p = TWIST * (p + 0.45 * push); // rorschach: still
        weight *= 0.57; // rorschach: still
    }
    return sum;
}

// The light that one stroke absorbs. It dries darkest at its edge, and in a second tide line within.
vec3 stroke(vec2 p, vec2 from, vec2 to, float width, vec2 water, vec3 colour) {
    vec2 along = to - from;
    float t = clamp(dot(p - from, along) / dot(along, along), 0.0, 1.0);
    float wet = width * mix(1.0, 0.35, t) - distance(p, from + t * along) + 0.045 * water.x;
    float tide = wet - 0.05 + 0.05 * water.y;
    float inside = smoothstep(-0.003, 0.003, wet);
    float depth = mix(0.35, 1.05, smoothstep(-1.4, 1.4, water.y)) + 0.9 * exp(-55.0 * abs(wet));
    depth += smoothstep(-0.004, 0.004, tide) * (0.4 * exp(-30.0 * abs(tide)) - 0.16);
    return -log(colour) * mix(0.1 * exp(-28.0 * abs(wet)), depth, inside);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.y, iResolution.x * 0.7); // rorschach: still
    vec2 card = (2.0 * fragCoord - iResolution.xy) / unit; // rorschach: still
    vec2 p = vec2(abs(card.x), card.y);
    float phase = TURN * iTime;
    vec2 one = carry(p * 5.5, phase), two = carry(p.yx * 7.0 + vec2(2, 5), -phase);
    vec2 swell = 0.04 * u_audio.yz;
    vec2 a = p + 0.06 * two * smoothstep(0.0, 0.2, p.x), b = p - 0.06 * one * smoothstep(0.0, 0.2, p.x);

    vec3 absorbed = stroke(a, vec2(0.33, 0.17), vec2(0.06, -0.55), 0.3 + swell.x, one, vec3(0.95, 0.42, 0.5));
    absorbed += stroke(b, vec2(0.66, 0.34), vec2(1.14, 0.66), 0.26 + swell.y, two, vec3(0.22, 0.52, 0.8));
    absorbed += stroke(a, vec2(0.8, 0.14), vec2(1.26, -0.12), 0.15 + swell.y, -two.yx, vec3(0.3, 0.68, 0.8));
    absorbed += stroke(a, vec2(0.42, -0.2), vec2(0.92, -0.58), 0.25 + 0.04 * u_audio.w, two.yx, vec3(0.99, 0.72, 0.2));
    absorbed += stroke(b, vec2(0.02, -0.5), vec2(0.42, -0.78), 0.19 + swell.x, -one.yx, vec3(0.3, 0.66, 0.46));
    absorbed += stroke(b, vec2(0.03, 0.36), vec2(0.3, 0.78), 0.17 + 0.04 * u_audio.x, -one, vec3(0.33, 0.29, 0.45));

    uvec2 n = uvec2(card * float(210) + vec2(4096)) * uvec2(0x9E3779B1u, 0x85EBCA6Bu);
    float tooth = float(int((n.x ^ n.y ^ n.x >> 15) * 0x2C1B3C6Du) >> 24) / float(128);
    vec3 paper = vec3(0.975, 0.96, 0.925) * (1.0 + 0.004 * tooth - 0.05 * exp(-70.0 * p.x)); // rorschach: still
    fragColor = vec4(paper * exp(-absorbed * (1.0 + 0.035 * tooth)), 1.0);
}

// Curtains of green and violet light over a still northern lake.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0;
const float SHORE = -0.5;

float hash(float n) {
    uint bits = uint(int(n)) * 0x9E3779B1u + 0x3C6EF372u;
    bits = (bits ^ (bits >> 16)) * 0x45D9F3B1u;
    return float(((bits ^ (bits >> 14)) * 0x27D4EB2Fu) >> 8) / float(1 << 24);
}

float noise(float x) {
    return mix(hash(floor(x)), hash(floor(x) + 1.0), smoothstep(0.0, 1.0, fract(x))); // rorschach: still
}

vec3 curtain(vec2 p, float seed) {
    float phase = TURN * iTime + seed;
    float x = p.x / (1.0 - 0.13 * p.y); // rorschach: still
    x += 0.16 * sin(x * 3.1 + phase) + 0.06 * sin(x * 7.3 - phase + seed);
    float hem = 0.2 * sin(x * 1.25 + seed * 2.0) + 0.07 * sin(x * 3.9 + phase) + 0.02 * sin(x * 9.0 - phase);
    float sway = sin(phase + x) * 2.5;
    float rays = 0.55 * noise(x * 13.0 + sway) + 0.3 * noise(x * 41.0 - sway) + 0.15 * noise(x * 110.0 + sway); // rorschach: still
    float up = p.y - hem + 0.035 * rays;
    float above = max(up, 0.0);
    float sheet = smoothstep(-0.035, 0.045, up) * (0.3 + rays) * exp(-above * mix(9.0, 2.6, rays));
    vec3 colour = mix(vec3(0.06, 1.0, 0.33), vec3(0.75, 0.1, 1.0), smoothstep(0.04, 0.55, above));
    float surge = smoothstep(-0.9, 1.0, sin(x * 1.5 - phase + seed * 3.0));
    return (colour * sheet + vec3(0.005, 0.075, 0.06) * exp(-abs(up) * 3.5)) * surge;
}

float stars(vec2 p) {
    vec2 cell = floor(p * 38.0); // rorschach: still
    float n = cell.x + cell.y * 517.0; // rorschach: still
    vec2 d = p * 38.0 - cell - 0.2 - 0.6 * vec2(hash(n * 3.0), hash(n * 7.0)); // rorschach: still
    return pow(hash(n), 26.0) * exp(-dot(d, d) * 130.0) * (0.7 + 0.3 * sin(TURN * iTime * 5.0 + n)); // rorschach: still
}

float ridge(float x) {
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 6; octave++) {
        sum += weight * mix(hash(floor(x)), hash(floor(x) + 1.0), fract(x)); // rorschach: still
        x = x * 2.13 + 9.0; // rorschach: still
        weight *= 0.46; // rorschach: still
    }
    return sum;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    float pixel = 2.0 / iResolution.y; // rorschach: still
    float below = max(SHORE - p.y, 0.0);
    float ripple = sin(9.0 / (below + 0.06) + TURN * iTime * 4.0 + 3.0 * noise(p.x * 3.0 + below * 40.0)); // rorschach: still
    p = vec2(p.x + 0.025 * below * ripple, SHORE + abs(p.y - SHORE) + below * (0.7 + 0.04 * ripple));

    vec3 colour = mix(vec3(0.008, 0.035, 0.06), vec3(0.001, 0.002, 0.012), smoothstep(-0.7, 0.7, p.y));
    colour += stars(p) * (0.9 + u_audio.w);
    colour += curtain(p - vec2(0, 0.17), 0.4) * (1.0 + 0.9 * u_audio.z);
    colour += curtain(p * 1.35 + vec2(0, 0.08), 2.3) * (0.6 + 0.6 * u_audio.y);
    colour += curtain(p * 2.1 + vec2(0, 0.52), 4.5) * (0.3 + 0.4 * u_audio.x);

    float far = SHORE - 0.03 + 0.3 * ridge(p.x * 1.7 + 40.0); // rorschach: still
    float near = SHORE - 0.06 + ridge(p.x * 2.2 + 7.0) * (0.06 + 0.13 * p.x * p.x); // rorschach: still
    colour = mix(mix(vec3(0.008, 0.03, 0.04), vec3(0.003, 0.012, 0.022), (p.y - SHORE) * 4.0), colour, smoothstep(-pixel, pixel, p.y - far));
    colour = mix(vec3(0.001, 0.003, 0.006), colour, smoothstep(-pixel, pixel, p.y - near));
    colour *= mix(1.0, 0.5 * exp(-below * 2.0), smoothstep(0.0, 0.006, below));
    fragColor = vec4(sqrt(vec3(1) - exp(-max(colour, vec3(0)))), 1.0);
}

// The picture of a bare id: an ink blot, folded down the middle. SEED is three numbers from the id.

float speck(vec2 cell) {
    vec3 p = fract(cell.xyx * vec3(0.1137, 0.1379, 0.1093));
    p += dot(p, p.yzx + 19.19);
    return fract((p.x + p.y) * p.z);
}

float grain(vec2 p) {
    vec2 cell = floor(p), within = fract(p);
    within *= within * (3.0 - 2.0 * within);
    return mix(mix(speck(cell), speck(cell + vec2(1, 0)), within.x),
               mix(speck(cell + vec2(0, 1)), speck(cell + 1.0), within.x), within.y);
}

float spill(vec2 p, vec2 drift) {
    float sum = 0.0, weight = 0.52;
    for (int octave = 0; octave < 5; octave++) {
        sum += weight * grain(p + drift);
        p = mat2(1.7, 1.2, -1.2, 1.7) * p + 7.3;
        weight *= 0.52;
    }
    return sum;
}

void mainImage(out vec4 colour, in vec2 pixel) {
    vec2 p = (2.0 * pixel - iResolution.xy) / min(iResolution.y, iResolution.x * 0.9);
    vec2 folded = vec2(sqrt(p.x * p.x + 0.0006), p.y);
    float turn = iTime * 6.2831853 / 20.0;
    vec2 drift = 0.16 * vec2(cos(turn), sin(turn));

    float depth = spill(folded * (2.6 + 1.2 * SEED.z) + SEED.xy * 90.0, drift);
    float reach = dot(folded, folded * vec2(0.66, 1.0));
    depth += 0.07 + 0.05 * u_audio.y - 0.1 * reach - 0.62 * reach * reach;
    // The fold holds the ink, so that every id has a body.
    depth += 0.09 * exp(-7.0 * folded.x);
    float ink = smoothstep(0.497, 0.503, depth);
    float wash = smoothstep(0.40 - 0.06 * u_audio.z, 0.50, depth);

    vec3 dye = 0.5 + 0.32 * cos(6.2831853 * (SEED.z + vec3(0.0, 0.3, 0.58)));
    vec3 paper = vec3(0.92, 0.89, 0.83) - 0.05 * dot(p, p) - 0.025 * exp(-60.0 * abs(p.x));
    vec3 pool = dye * (0.10 + 0.55 * smoothstep(0.52, 0.85, depth) + 0.2 * u_audio.w);
    colour = vec4(mix(mix(paper, paper * dye, 0.4 * wash * wash), pool, ink), 1.0);
}

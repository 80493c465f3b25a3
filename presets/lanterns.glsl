// Warm lights rising out of focus through a blue evening.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0;

vec4 dice(vec2 cell, int layer) {
    uint seed = uint(int(cell.x) * 613 + int(cell.y) * 9973 + layer * 101 + 90001);
    uvec4 n = seed * uvec4(0x9E3779B1u, 0x7FEB352Du, 0x846CA68Bu, 0xC2B2AE3Du);
    return vec4(((n ^ (n >> 16)) * 0x2C1B3C6Du) >> 8) / float(1 << 24);
}

// Each light lives in its own square. It rises, brightens and is gone once in 20 seconds.
vec3 lights(vec2 p, int layer, float blur) {
    vec2 cell = floor(p);
    vec4 own = dice(cell, layer);
    float life = fract(iTime / 20.0 + own.x); // rorschach: still
    vec2 centre = vec2(0.5 + 0.2 * (own.y - 0.5) + 0.05 * sin(TURN * iTime + 9.0 * own.z), mix(0.33, 0.67, life)); // rorschach: still
    float r = distance(p - cell, centre) / (0.2 + 0.08 * own.z);
    float disc = smoothstep(0.0, blur, float(1) - r) * (0.72 + 0.45 * smoothstep(0.6, 1.0, r));
    vec3 dye = mix(vec3(1.0, 0.2, 0.06), vec3(1.0, 0.62, 0.2), own.y);
    dye = mix(dye, vec3(0.08, 0.5, 0.62), smoothstep(0.0, 0.08, own.z - 0.72));
    float lit = smoothstep(0.0, 0.35, life) * smoothstep(0.0, 0.45, 1.0 - life); // rorschach: still
    return dye * disc * lit * (0.08 + own.w * own.w * own.w) * (1.0 + 1.3 * u_audio[layer % 4]);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    float stream = p.y + 0.15 - 0.22 * p.x - 0.2 * sin(p.x * 1.5);
    vec3 colour = mix(vec3(0.022, 0.004, 0.014), vec3(0.001, 0.008, 0.026), smoothstep(-0.9, 0.7, stream));
    colour += vec3(0.1, 0.025, 0.01) * exp(-stream * stream * 4.0);

    for (int layer = 0; layer < 10; layer++) {
        float far = float(layer) / float(9);
        float cells = 0.95 * exp(2.1 * far * far + 0.3 * far); // rorschach: still
        vec2 q = p * cells + vec2(0.37, 0.61) * float(layer); // rorschach: still
        q.y += 0.37 * floor(q.x); // rorschach: still
        float gather = exp(-stream * stream * mix(0.8, 7.0, far));
        colour += lights(q, layer, mix(0.1, 0.22, far)) * mix(0.3, 2.2, far * far) * gather;
    }
    float grain = fract(dot(fragCoord, vec2(0.7548777, 0.5698403))) - 0.5; // rorschach: still
    fragColor = vec4(sqrt(vec3(1) - exp(-colour)) + grain / 200.0, 1.0);
}

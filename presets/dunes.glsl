// Seven ridges of sand in the last of the sun, rolling as slowly as a sea.
const float TURN = 6.2831853 / 20.0;

float crest(float x, float row) {
    float phase = TURN * iTime + row * row;
    x += 0.28 * sin(x * 1.1 + row * 2.4);
    return 0.62 * sin(x + row * 2.1) + 0.3 * sin(x * 1.9 + row * 4.3 + 0.9 * sin(phase)) + 0.08 * sin(x * 4.1 - phase);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    float pixel = 2.0 / iResolution.y; // rorschach: still
    vec2 sun = vec2(0.42, 0.3 + 0.025 * sin(TURN * iTime));
    float glare = distance(p, sun);

    vec3 colour = mix(vec3(0.99, 0.72, 0.47), vec3(0.8, 0.45, 0.47), smoothstep(0.0, 0.65, p.y));
    colour = mix(colour, vec3(0.3, 0.27, 0.46), smoothstep(0.35, 1.3, p.y + 0.12 * glare));
    colour = mix(colour, vec3(1.0, 0.85, 0.6), 0.85 * exp(-glare * 2.6));
    colour = mix(vec3(1.0, 0.96, 0.84), colour, smoothstep(-pixel, pixel, glare - 0.19));

    for (int i = 0; i < 7; i++) {
        float row = float(i), near = row / float(6);
        float pitch = mix(3.4, 1.15, sqrt(near)), lift = mix(0.05, 0.24, near);
        float depth = 0.14 - 0.92 * pow(near, 1.35) + lift * crest(p.x * pitch, row) - p.y;
        float down = max(depth, 0.0);

        // The shaded face winds down from each summit.
        float face = cos(p.x * pitch + row * 2.1 + 0.28 * sin(p.x * pitch * 1.1 + row * 2.4) + 0.9 * sin(down / lift * 2.2) - down / lift * 0.5);
        float shade = smoothstep(-1.0, 1.0, face / fwidth(face)) * smoothstep(-1.25, 0.0, -face);
        vec3 lit = mix(vec3(0.97, 0.64, 0.45), vec3(0.72, 0.27, 0.17), near);
        vec3 dark = mix(vec3(0.82, 0.5, 0.48), vec3(0.14, 0.08, 0.2), pow(near, 0.75));
        vec3 sand = mix(lit, dark, clamp(0.85 * shade + 0.75 * (1.0 - exp(-down * 3.0)), 0.0, 1.0));
        sand += 0.02 * near * sin(depth * 190.0 / (0.5 + near) + 4.0 * sin(p.x * 9.0 + depth * 14.0)) * smoothstep(0.0, 0.08, down) * (1.0 - shade);
        sand += vec3(0.4, 0.27, 0.12) * exp(-down * 70.0 - abs(p.x - sun.x) * 1.1);
        colour = mix(colour, sand, smoothstep(-pixel, pixel, depth));
    }
    float grain = fract(dot(fragCoord, vec2(0.7548777, 0.5698403))) - 0.5; // rorschach: still
    fragColor = vec4(colour + grain / 160.0, 1.0);
}

// Rings of indigo and rust floated on water, then drawn into curls with a hair.
const float TURN = 6.2831853 / 20.0;

vec2 curl(vec2 p, vec2 centre, float turn, float reach) {
    vec2 d = p - centre;
    float angle = turn * exp(-length(d) / reach);
    return centre + mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * d;
}

vec2 stir(vec2 p) {
    p += 0.03 * sin(p.yx * 6.0 + TURN * iTime);
    p = curl(p, vec2(-0.85, 0.2), 5.2 + 0.7 * sin(TURN * iTime), 0.36);
    p = curl(p, vec2(0.75, -0.3), -5.0 + 0.8 * cos(TURN * iTime), 0.42);
    p = curl(p, vec2(0.35, 0.62), 3.6 - 0.9 * sin(TURN * iTime), 0.25);
    p = curl(p, vec2(-0.4, -0.65), -3.4 - 0.8 * cos(TURN * iTime), 0.27);
    p = curl(p, vec2(1.45, 0.55), 3.5 + 0.6 * sin(TURN * iTime), 0.3);
    return p + 0.012 * sin(p.yx * 17.0 - TURN * iTime);
}

// One ink's share of a pixel. Where its rings are too fine to see, they merge into a tint.
float rings(float wave, float thickness) {
    float blur = fwidth(wave);
    float sharp = smoothstep(-blur, blur, sin(wave) + thickness);
    return mix(sharp, clamp(0.5 + 0.4 * thickness, 0.0, 1.0), smoothstep(1.0, 2.6, blur));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = stir((2.0 * fragCoord - iResolution.xy) / iResolution.y); // rorschach: still
    float r = length(p - vec2(0.05, -0.1));
    float fine = rings(r * 96.0 + 5.0 * sin(r * 13.0), 1.05 * sin(r * 11.0 + 1.0) - 0.15); // rorschach: still
    float broad = rings(r * 10.5 + 0.6, -0.45);
    float accent = rings(r * 7.3 + 3.6, -0.93);

    vec3 colour = vec3(0.94, 0.91, 0.84); // rorschach: still
    colour *= mix(vec3(1), vec3(0.42, 0.6, 0.72), broad);
    colour *= mix(vec3(1), vec3(0.17, 0.26, 0.42), fine * (0.82 + 0.18 * sin(p.x * 4.0 + p.y * 3.0)));
    colour = mix(colour, vec3(0.8, 0.33, 0.16), accent);
    fragColor = vec4(colour, 1.0);
}

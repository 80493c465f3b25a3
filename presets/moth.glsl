// A great silk moth at rest on dark velvet, opening its eyespots to the bass.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0;
const vec3 CREAM = vec3(0.95, 0.87, 0.7), OCHRE = vec3(0.8, 0.52, 0.22), RUST = vec3(0.55, 0.2, 0.12);
const vec3 UMBER = vec3(0.15, 0.09, 0.08), ROSE = vec3(0.78, 0.42, 0.4), TEAL = vec3(0.2, 0.6, 0.62);

float cover(float inside) {
    return clamp(inside / (fwidth(inside) + 1e-5) + 0.5, 0.0, 1.0); // rorschach: still
}

float band(float at, float centre, float width) {
    return cover(width - abs(at - centre));
}

vec3 eyespot(vec3 colour, vec2 p, float size) {
    float r = length(p) / size;
    colour = mix(colour, UMBER, smoothstep(0.0, 0.3, 1.25 - r));
    colour = mix(colour, OCHRE * 1.15, cover(0.86 - r));
    colour = mix(colour, UMBER * 0.5, cover(0.66 - r));
    colour = mix(colour, TEAL, cover(0.5 - r) * cover(length(p / size - vec2(0.1, -0.12)) - 0.46));
    return mix(colour, CREAM, cover(0.09 - length(p / size - vec2(0.12, 0.14))));
}

// A wing is a fan from the shoulder: `across` runs from -1 to 1 between its edges, `along` to 1 at its margin.
vec3 wing(vec3 behind, vec2 p, float aim, float spread, float reach, float lean, vec3 dye, float eye) {
    vec2 q = mat2(cos(aim), -sin(aim), sin(aim), cos(aim)) * p;
    float across = (atan(q.y, q.x) + 0.2 * q.x - 0.16) / spread;
    across = clamp(across, float(-1), float(1));
    float vein = abs(sin(across * 14.0));
    float round_off = sqrt(sqrt(max(float(1) - pow(abs(across), 6.0), 1e-4)));
    float along = length(p) / (reach * (float(1) + lean * across + 0.5 * lean * across * across) * round_off * exp(0.025 * (vein - 1.0)));
    along = min(along, float(2));
    float scales = sin(across * 230.0 + 3.0 * sin(along * 90.0)) * sin(along * 170.0 + 2.0 * sin(across * 77.0));
    float wavy = along + 0.025 * vein + 0.03 * sin(across * 4.0 + TURN * iTime) + 0.004 * scales;

    vec3 colour = mix(RUST * 0.6, dye, smoothstep(0.1, 0.5, along));
    colour = mix(colour, CREAM, smoothstep(0.42, 0.78, wavy) * 0.75);
    colour = mix(colour, CREAM, band(wavy, 0.33, 0.008));
    colour = mix(colour, UMBER, band(wavy, 0.305, 0.014) + band(wavy, 0.735, 0.006));
    colour = mix(colour, mix(UMBER, RUST, smoothstep(0.78, 0.92, wavy)), cover(wavy - 0.77));
    colour = mix(colour, CREAM, cover(0.024 * vein * vein - 0.006 - abs(along - 0.865)));
    colour = mix(colour, mix(CREAM, OCHRE, smoothstep(-0.07, 0.0, along - float(1))), cover(along - 0.93));
    colour *= 1.0 - 0.3 * exp(-vein * 9.0) * smoothstep(0.1, 0.4, along);
    colour = eyespot(colour, q - vec2(0.54 * reach, 0.02), eye) * (1.0 + 0.07 * scales);

    behind *= mix(0.5, 1.0, smoothstep(0.95, 1.25, along));
    return mix(behind, colour, cover(float(1) - along));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.y, iResolution.x * 0.68); // rorschach: still
    vec2 card = (2.0 * fragCoord - iResolution.xy) / unit; // rorschach: still
    vec2 p = vec2(abs(card.x), card.y - 0.06);
    float breath = sin(TURN * iTime * float(2));
    vec2 open = vec2(p.x * exp(0.075 * (1.0 - breath)), p.y);

    vec3 colour = mix(vec3(0.06, 0.22, 0.2), vec3(0.01, 0.04, 0.05), smoothstep(0.0, 2.0, length(card)));
    colour = wing(colour, open, -0.72 - 0.04 * breath, 0.66, 1.02, -0.06, ROSE, 0.125 + 0.05 * u_audio.y);
    colour = wing(colour, open, 0.3 + 0.05 * breath, 0.44, 1.24, 0.15, OCHRE, 0.085 + 0.04 * u_audio.z);

    float stem = p.x - 0.02 - 0.2 * (p.y - 0.2) - 1.1 * (p.y - 0.2) * (p.y - 0.2) * (1.0 + 0.15 * breath);
    float plume = 0.95 * (p.y - 0.2) * (0.62 - p.y);
    float barbs = max(cover(0.003 - abs(stem)), smoothstep(-0.2, 0.9, sin((p.y - abs(stem)) * 330.0)));
    colour = mix(colour, OCHRE * 1.1, barbs * cover(plume - abs(stem) - 0.002));

    float fur = 0.04 * sin(p.x * 420.0 + 5.0 * sin(p.y * 50.0));
    float belly = length((p - vec2(0, -0.2)) / vec2(0.07, 0.3)) + fur;
    colour = mix(colour, mix(RUST, CREAM, smoothstep(0.3, 1.0, sin(p.y * 85.0 - belly * 3.0))) * (1.0 - 0.6 * belly * belly), cover(float(1) - belly));
    float chest = min(length((p - vec2(0, 0.04)) / vec2(0.095, 0.135)), length(p - vec2(0, 0.185)) / 0.05) + fur;
    colour = mix(colour, mix(CREAM, RUST * 0.7, smoothstep(0.0, 1.0, chest + 3.0 * fur)), cover(float(1) - chest));
    fragColor = vec4(colour, 1.0);
}

// Black ink and a little vermilion, pressed in a folded card and never quite dry.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0;
const mat2 OCTAVE = mat2(1.62, 1.21, -1.21, 1.62);
const vec2 WINGS = vec2(12.4, 5.3), WASH = vec2(-7.7, 21.2), ROUGE = vec2(31.5, -9.1);

float hash(vec2 cell) {
    uint n = uint(int(cell.x)) * 0x9E3779B1u + uint(int(cell.y)) * 0x7FEB352Du + 0x51ED27u;
    n = (n ^ (n >> 15)) * 0x2C1B3C6Du;
    return float(((n ^ (n >> 13)) * 0x297A2D39u) >> 8) / float(1 << 23) - 1.0; // rorschach: still
}

float noise(vec2 p) {
    vec2 cell = floor(p), f = smoothstep(vec2(0), vec2(1), p - cell);
    return mix(mix(hash(cell), hash(cell + vec2(1, 0)), f.x),
               mix(hash(cell + vec2(0, 1)), hash(cell + vec2(1, 1)), f.x), f.y);
}

// Coarse and fine shapes drift against each other, so the blot changes and does not slide.
float cloud(vec2 p, vec2 drift) {
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        sum += weight * noise(p + drift);
        p = OCTAVE * p;
        weight *= 0.56; // rorschach: still
    }
    return sum;
}

float drop(vec2 p, vec2 centre, vec2 radius) {
    vec2 d = (p - centre) / radius;
    return exp(-dot(d, d));
}

// How much pigment lies where the wetness is `wet`: it gathers at the rim and bleeds past it.
float pigment(float wet, float body) {
    float inside = smoothstep(-1.0, 1.0, wet / (fwidth(wet) + 0.002)); // rorschach: still
    float rim = exp(-abs(wet) * 26.0);
    return mix(0.16 * rim, body + 0.9 * rim, inside);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.y, iResolution.x * 0.72); // rorschach: still
    vec2 card = (2.0 * fragCoord - iResolution.xy) / unit; // rorschach: still
    vec2 drift = vec2(cos(TURN * iTime), sin(TURN * iTime)) * 0.42;
    vec2 p = vec2(abs(card.x), card.y);
    float fibre = noise(card * 150.0) * 0.5 + noise(OCTAVE * card * 24.0) * 0.5; // rorschach: still

    vec2 flow = vec2(noise(p * 2.6 + WASH + drift.yx), noise(p * 2.6 + ROUGE - drift));
    vec2 q = p + 0.11 * flow * smoothstep(0.0, 0.3, p.x);
    float figure = 0.85 * drop(q, vec2(0, -0.02), vec2(0.17, 0.72))
                 + 0.85 * drop(q - vec2(0, 0.42 * q.x), vec2(0.62, -0.02), vec2(0.55, 0.27))
                 + 0.62 * drop(q + vec2(0, 0.5 * q.x), vec2(0.42, -0.24), vec2(0.34, 0.2));
    float ragged = cloud(q * 3.4 + WINGS, drift);
    float wet = figure + ragged * (0.3 + 0.45 * sqrt(figure)) - 0.43 + 0.07 * u_audio.y + 0.012 * fibre;

    float wash = cloud(q * 2.3 + WASH, -drift) + 0.5 * wet - 0.25 * ragged;
    float ink = pigment(wet, 0.8 + 2.6 * smoothstep(-0.25, 0.65, wash));
    ink += smoothstep(0.0, 0.05, wet) * 0.6 * pigment(wash - 0.12, 0.5);

    float bloom = drop(q, vec2(0.3, 0.64), vec2(0.12, 0.16)) + drop(q, vec2(0, -0.66), vec2(0.24, 0.17))
                + 0.5 * drop(q, vec2(0.98, -0.3), vec2(0.1, 0.14));
    float splash = cloud(q * 6.5 + ROUGE, drift.yx);
    float red = pigment(sqrt(bloom) * (0.5 + 0.75 * splash) - 0.33 + 0.07 * u_audio.z + 0.012 * fibre, 1.3 + 1.2 * splash + ragged);

    vec3 paper = vec3(0.945, 0.915, 0.85) + 0.012 * fibre; // rorschach: still
    paper *= 1.0 - 0.035 * dot(card, card) / (1.0 + 0.1 * dot(card, card)); // rorschach: still
    paper *= 1.0 - 0.07 * exp(-p.x * 90.0) - 0.035 * exp(-p.x * 5.0) * step(0.0, card.x); // rorschach: still
    vec3 absorbed = ink * vec3(1.0, 0.96, 0.84) + red * vec3(0.12, 0.9, 1.1);
    fragColor = vec4(paper * exp(-absorbed * (1.0 + 0.1 * fibre)) + 0.015, 1.0);
}

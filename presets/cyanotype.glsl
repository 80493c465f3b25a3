// A mirrored plume of white ink, printed by the sun on Prussian blue.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0;
const mat2 EDDY = mat2(-0.42, -0.9075, 0.9075, -0.42);

// Shears the plane one way after another, each time more finely, as eddies do.
vec2 stir(vec2 p, float seed) {
    vec2 across = normalize(vec2(4, 3));
    float pitch = 3.3;
    for (int eddy = 0; eddy < 6; eddy++) {
        float drift = float(1 - 2 * (eddy & 1)) * TURN * iTime;
        float wave = pitch * dot(p, across) + float(eddy * eddy) + seed + drift;
        p += vec2(-across.y, across.x) * sin(wave) * 0.86 / pitch;
        across = EDDY * across;
        pitch *= 1.55; // rorschach: still
    }
    return (p - vec2(0.3, 0)) * vec2(0.74, 1.24);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.y, iResolution.x * 0.72); // rorschach: still
    vec2 card = (2.0 * fragCoord - iResolution.xy) / unit; // rorschach: still
    vec2 p = vec2(abs(card.x), card.y);
    float angle = atan(p.y, p.x);
    vec2 winged = p * (1.0 + 0.2 * cos(angle * float(4)) - 0.1 * sin(angle));
    vec2 inner = stir(winged, 0.0), outer = stir(winged, 1.5);
    float light = 0.0;

    // Each veil is the outline of a disc, seen through a stir between those two.
    for (int veil = 0; veil < 24; veil++) {
        float depth = float(veil) / float(23);
        float edge = length(inner + (outer - inner) * depth) - 0.26 - (0.36 + 0.08 * u_audio.y) * depth;
        float blur = 0.002 + 0.55 * fwidth(edge);
        light += 0.0024 * blur / (edge * edge + blur * blur) * (0.35 + depth * depth);
    }

    float haze = max(1.0 - 0.5 * length(outer), 0.0);
    light = light * min(light * 2.4, 1.7) * (1.0 + 0.7 * u_audio.x) + 0.07 * haze * haze * haze;
    vec3 blue = vec3(0.02, 0.14, 0.33) / (1.0 + 0.25 * dot(card, card));
    fragColor = vec4(0.97 + (blue - 0.97) * exp(-light * vec3(0.95, 1.4, 1.6)), 1.0); // rorschach: still
}

// A mirrored plume of white ink, printed by the sun on Prussian blue.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0;
const mat2 EDDY = mat2(-0.42, -0.9075, 0.9075, -0.42);

// Shears the plane one way after another, each time more finely, as eddies do.
vec2 stir(vec2 p, float seed) {
    vec2 across = normalize(vec2(4, 3));
    float pitch = 2.7;
    for (int eddy = 0; eddy < 6; eddy++) {
        float drift = float(1 - 2 * (eddy & 1)) * TURN * iTime;
        float wave = pitch * dot(p, across) + float(eddy * eddy) + seed + drift;
        p += vec2(-across.y, across.x) * sin(wave) * 0.86 / pitch;
        across = EDDY * across;
        pitch *= 1.62; // rorschach: still
    }
    return (p - vec2(0.34, 0)) * vec2(0.72, 1.2);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.y, iResolution.x * 0.72); // rorschach: still
    vec2 card = (2.0 * fragCoord - iResolution.xy) / unit; // rorschach: still
    vec2 p = vec2(abs(card.x), card.y);
    vec2 inner = stir(p, 0.0), outer = stir(p, 1.1);
    float light = 0.0;

    // Each veil is the outline of a disc, seen through a stir between those two.
    for (int veil = 0; veil < 24; veil++) {
        float depth = float(veil) / float(23);
        float edge = length(mix(inner, outer, depth)) - mix(0.2, 0.66 + 0.08 * u_audio.y, depth);
        float blur = 0.002 + 0.55 * fwidth(edge);
        light += 0.0024 * blur / (edge * edge + blur * blur) * (0.35 + depth * depth);
    }

    float haze = exp(-dot(outer, outer) * 1.6);
    light = light * smoothstep(0.0, 0.3, light) * (1.0 + 0.7 * u_audio.x) + 0.05 * haze;
    vec3 blue = mix(vec3(0.02, 0.14, 0.33), vec3(0.01, 0.06, 0.18), smoothstep(0.2, 2.1, length(card)));
    vec3 washed = vec3(1) - exp(-light * vec3(0.95, 1.4, 1.6));
    fragColor = vec4(mix(blue, vec3(0.96, 0.98, 0.96), washed), 1.0);
}

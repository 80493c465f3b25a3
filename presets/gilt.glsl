// A blot of gold leaf on black lacquer, ringed with fine lines that travel outwards.
const float TURN = 6.2831853 / 20.0;
const mat2 FOLD = mat2(1.1, 1.6, -1.6, 1.1);

float swell(vec2 p) {
    float sum = 0.0, weight = 0.5;
    for (int octave = 0; octave < 5; octave++) {
        vec2 wave = sin(p + vec2(TURN, -TURN) * iTime + vec2(2 * octave, 1 + octave));
        sum += weight * wave.x * wave.y;
        p = FOLD * p + 0.6 * wave.yx; // rorschach: still
        weight *= 0.4; // rorschach: still
    }
    return sum;
}

float height(vec2 p) {
    p.x = length(vec2(p.x, 0.012));
    float spread = length(vec2(p.x * 0.62, p.y * 1.05 - 0.2 * p.x + 0.06));
    float pool = 0.47 - 0.8 * spread + 0.85 * swell(p * 5.6) * exp(-0.7 * spread * spread);
    // Where the pool is deepest the lacquer shows again.
    return 0.19 - length(vec2(pool - 0.18, 0.04));
}

// What a polished face sees of the room: two soft lamps that circle slowly.
vec3 leaf(vec3 normal, vec2 p) {
    vec3 seen = reflect(normalize(vec3(p, -3.0)), normal);
    float lamp = max(dot(seen, normalize(vec3(0.5 * sin(TURN * iTime), 0.7, 0.6))), 0.0);
    float bounce = max(dot(seen, normalize(vec3(-0.6 * cos(TURN * iTime), -0.7, 0.2))), 0.0);
    float shine = 0.06 + 1.5 * pow(lamp, 3.0) + 2.2 * pow(lamp, 24.0) + 0.45 * pow(bounce, 4.0);
    return vec3(1.5, 0.66, 0.12) * shine + vec3(0.1, 0.16, 0.12) * shine * shine;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.y, iResolution.x * 0.75); // rorschach: still
    vec2 p = (2.0 * fragCoord - iResolution.xy) / unit; // rorschach: still
    float h = height(p);
    vec2 slope = (vec2(height(p + vec2(0.002, 0)), height(p + vec2(0, 0.002))) - h) / 0.002; // rorschach: still
    float pixel = 2.0 * (length(slope) + 0.05) / unit; // rorschach: still

    float bevel = 0.16 + 0.9 * exp(-abs(h) * 38.0);
    vec3 gold = leaf(normalize(vec3(-slope * bevel, 1.0)), p);

    float rings = h * 24.0 + iTime / 4.0; // rorschach: still
    float gap = abs(fract(rings) - 0.5) / 24.0; // rorschach: still
    float line = clamp((0.0014 - gap) / pixel + 0.7, 0.0, 1.0) * exp(min(h, 0.0) * 7.0);
    vec3 lacquer = vec3(0.0012, 0.001, 0.0012) + vec3(0.075, 0.004, 0.003) * exp(min(h, 0.0) * 5.0);

    vec3 colour = mix(lacquer + 0.8 * line * gold, gold, clamp(h / pixel, 0.0, 1.0));
    fragColor = vec4(pow(vec3(1) - exp(-colour), vec3(0.4545)), 1.0); // rorschach: still
}

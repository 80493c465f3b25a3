// A wall of printed tiles whose quarter circles turn over, one after another.
uniform vec4 u_audio;

const float QUARTER = 1.5707963;
const vec3 INKS[6] = vec3[](vec3(0.93, 0.89, 0.8), vec3(0.1, 0.11, 0.14), vec3(0.85, 0.25, 0.14),
                            vec3(0.95, 0.68, 0.16), vec3(0.11, 0.3, 0.46), vec3(0.9, 0.66, 0.58));

int dice(ivec2 tile, int throw_number) {
    uint n = uint(tile.x * 7919 + tile.y * 104729 + throw_number * 1299709 + 77) * 0x9E3779B1u;
    n = (n ^ (n >> 15)) * 0x6C8E9CF5u;
    return int((n ^ (n >> 12)) >> 9);
}

// Signed distance to one of five figures, in a tile from -1 to 1.
float figure(int kind, vec2 p) {
    float corner = length(p + vec2(1));
    if (kind == 0) return corner - float(2);
    if (kind == 1) return max(corner - float(2), 0.95 - corner);
    if (kind == 2) return max(corner, length(p - vec2(1))) - float(2);
    if (kind == 3) return min(length(p + vec2(0, 1)), length(p - vec2(0, 1))) - float(1);
    return max(corner - float(2), abs(mod(corner - 0.125, 0.5) - 0.25) - 0.125); // rorschach: still
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float side = floor(min(iResolution.x, iResolution.y) / 4.0 + 0.75); // rorschach: still
    vec2 grid = (fragCoord - floor(iResolution.xy / 2.0)) / side; // rorschach: still
    ivec2 tile = ivec2(floor(grid));
    vec2 p = fract(grid) * 2.0 - 1.0; // rorschach: still
    float pixel = 2.0 / side; // rorschach: still

    // Four quarter turns in 20 seconds, each tile at its own moment.
    float beat = iTime / 5.0 + float(dice(tile, 0) % 16) / 4.0; // rorschach: still
    float angle = QUARTER * (floor(beat) + smoothstep(0.7, 1.0, fract(beat))); // rorschach: still
    if (dice(tile, 1) % 2 == 0) angle = -angle;
    p = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * p;

    int ground = dice(tile, 2) % 6, ink = (ground + 1 + dice(tile, 3) % 5) % 6, kind = dice(tile, 4) % 5;
    float shape = max(figure(kind, p), max(abs(p.x), abs(p.y)) - float(1) - pixel);
    vec3 colour = mix(INKS[ink], INKS[ground], clamp(shape / pixel + 0.5, 0.0, 1.0)); // rorschach: still

    if (kind == 0 || kind == 2) {
        float spot = length(p + vec2(kind == 0 ? 0.2 : 0.0)) - 0.26 - 0.24 * u_audio[dice(tile, 5) % 4];
        colour = mix(INKS[ink == 0 ? 1 : 0], colour, clamp(spot / pixel + 0.5, 0.0, 1.0)); // rorschach: still
    }
    float grain = float(dice(ivec2(fragCoord), 6) % 64 - 32) / float(32);
    fragColor = vec4(colour * vec3(0.98, 0.97, 0.95) + 0.012 * grain, 1.0);
}

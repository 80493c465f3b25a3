// Totality: a black moon, a silver corona that streams with the music, and one bead of sun.
uniform vec4 u_audio;

const float TAU = 6.2831853, TURN = TAU / 20.0;
const vec3 NIGHT = vec3(0.002, 0.005, 0.02), SUN = vec3(1.0, 0.9, 0.78), SKY = vec3(0.42, 0.6, 1.0), HYDROGEN = vec3(2.4, 0.16, 0.3);

// Noise round a circle, with a whole number of knots so that it meets itself.
float spokes(float turns, int knots) {
    float at = fract(turns) * float(knots);
    uvec2 n = uvec2((ivec2(at) + ivec2(0, 1)) % knots + knots * 131) * 0x9E3779B1u;
    vec2 ends = vec2(((n ^ (n >> 15)) * 0x85EBCA6Bu) >> 8) / float(1 << 24);
    float along = fract(at);
    return ends.x + (ends.y - ends.x) * along * along * (float(3) - along - along);
}

float fade(float far) {
    return exp(-far);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.x, iResolution.y);
    vec2 p = (2.0 * fragCoord - iResolution.xy) / unit; // rorschach: still
    float moon = 0.4, r = length(p), height = max(r - moon, 0.0);

    // The field bends the streamers towards the sun's equator.
    float angle = atan(p.y, p.x) - 0.3; // rorschach: still
    float bent = angle + 0.5 * sin(angle + angle) * height / (height + 0.45);
    float turns = (bent + 0.03 * sin(TURN * iTime + angle * float(3) - height * 3.0)) / TAU;
    float sway = 0.004 * sin(TURN * iTime * float(2) - height * 7.0 + angle * float(5));
    float broad = spokes(turns, 11), fine = 0.0;
    for (int comb = 1; comb <= 10; comb++) {
        fine += spokes(turns + sway * float(comb % 3 - 1), 23 + 3 * comb * comb) / float(comb + 4);
    }

    float equator = abs(cos(angle));
    float reach = (0.09 + 0.17 * broad * broad + 0.12 * equator * equator * equator) * (1.0 + 0.55 * u_audio.x);
    float streamers = fade(height / (reach * (0.55 + 0.65 * fine))) * (0.8 + (0.9 + 0.9 * u_audio.w) * (fine - 0.55));
    float far = min(height * 2.2, 1.0);
    vec3 colour = NIGHT * (0.4 + fade(height * 1.2)) + (SUN + (SKY - SUN) * far) * streamers * streamers * 1.7;
    colour += SUN * 1.6 * fade(height * 42.0);

    float flare = spokes(angle / TAU, 37) * spokes(angle / TAU + sway, 97);
    flare = flare * flare * flare * (0.04 + 0.04 * u_audio.y);
    colour += (HYDROGEN - colour) * clamp((flare - height - 0.002) * 110.0, float(0), float(1));
    float limb = clamp((r - moon) * unit / float(4), float(0), float(1));
    colour = max(colour * limb * limb * limb, 0.08 * NIGHT);

    vec2 bead = abs(p - moon * vec2(cos(TURN * iTime + 0.8), sin(TURN * iTime + 0.8))); // rorschach: still
    float shine = 0.55 + 0.45 * cos(TURN * iTime * float(2));
    float spikes = fade(bead.y * 170.0 + bead.x * 7.0) + fade(bead.x * 170.0 + bead.y * 12.0);
    colour += SUN * SUN * shine * (0.0022 / (dot(bead, bead) + 0.0002) * fade(length(bead) * 4.0) + 0.6 * spikes);

    float grain = fract(dot(fragCoord, vec2(0.7548777, 0.5698403))) - 0.5; // rorschach: still
    fragColor = vec4(sqrt(tanh(min(colour, float(9)))) + grain / 200.0, 1.0);
}

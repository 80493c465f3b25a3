// Totality: a black moon, a silver corona that streams with the music, and one bead of sun.
uniform vec4 u_audio;

const float TAU = 6.2831853, TURN = TAU / 20.0;

// Noise round a circle, with a whole number of knots so that it meets itself.
float spokes(float turns, int knots) {
    float at = fract(turns) * float(knots);
    uvec2 n = uvec2((ivec2(at) + ivec2(0, 1)) % knots + knots * 131) * 0x9E3779B1u;
    vec2 ends = vec2(((n ^ (n >> 15)) * 0x85EBCA6Bu) >> 8) / float(1 << 24);
    return mix(ends.x, ends.y, smoothstep(float(0), float(1), fract(at)));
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
    float broad = spokes(turns, 11), fine = spokes(turns + sway, 53), hair = spokes(turns - sway, 190);

    float reach = (0.09 + 0.17 * broad * broad + 0.12 * pow(abs(cos(angle)), 3.0)) * (1.0 + 0.55 * u_audio.x);
    float streamers = exp(-height / (reach * (0.75 + 0.4 * fine))) * (0.6 + 0.25 * fine + (0.22 + 0.3 * u_audio.w) * hair);
    vec3 colour = vec3(0.001, 0.002, 0.008) + vec3(0.002, 0.006, 0.022) * exp(-height * 1.2);
    colour += mix(vec3(1.0, 0.9, 0.78), vec3(0.42, 0.6, 1.0), smoothstep(0.0, 0.5, height)) * streamers * streamers * 1.7;
    colour += vec3(1.0, 0.92, 0.8) * 1.6 * exp(-height * 42.0);

    float flare = pow(spokes(angle / TAU, 37) * spokes(angle / TAU + sway, 97), 3.0) * (0.03 + 0.04 * u_audio.y);
    colour = mix(colour, vec3(2.4, 0.16, 0.3), smoothstep(0.0, 0.7 * flare + 0.001, flare - height - 0.002));
    colour = mix(vec3(0.0004, 0.0006, 0.0016), colour, smoothstep(-1.0, 1.0, (r - moon) * unit / 2.0)); // rorschach: still

    vec2 bead = p - moon * vec2(cos(TURN * iTime + 0.8), sin(TURN * iTime + 0.8)); // rorschach: still
    float shine = 0.55 + 0.45 * cos(TURN * iTime * float(2));
    float spikes = exp(-abs(bead.y) * 170.0 - abs(bead.x) * 7.0) + exp(-abs(bead.x) * 170.0 - abs(bead.y) * 12.0);
    colour += vec3(1.0, 0.82, 0.62) * shine * (0.0022 / (dot(bead, bead) + 0.0002) * exp(-length(bead) * 4.0) + 0.6 * spikes);

    float grain = fract(dot(fragCoord, vec2(0.7548777, 0.5698403))) - 0.5; // rorschach: still
    fragColor = vec4(sqrt(vec3(1) - exp(-colour)) + grain / 200.0, 1.0);
}

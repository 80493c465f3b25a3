// A flower that opens for ever, each petal a golden angle on from the last.
uniform vec4 u_audio;

const float TAU = 6.2831853, GOLDEN = 2.3999632;
// Petals grow by this much from one to the next, and 34 are born in 20 seconds.
const float GROWTH = 0.0125, BIRTHS = 34.0 / 20.0;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    float pixel = 2.0 / iResolution.y; // rorschach: still
    float r = max(length(p), 1e-4), age = mod(iTime, 20.0) * BIRTHS;
    // After 34 births the pattern has turned by a sliver, which the flower takes back as it goes.
    float angle = atan(p.y, p.x) - (34.0 * GOLDEN - 13.0 * TAU) * age / 34.0; // rorschach: still
    float place = log(r) / GROWTH - age;

    // Of the petals that reach past this radius, find the topmost one here, and the shade of those above it.
    float back = 1.0, side = 0.0, edge = 0.0, shade = 1.0, under = 1.0;
    for (int older = 52; older > 0; older--) {
        float n = floor(place) + float(older);
        float from_tip = (n - place) / float(52);
        float aside = (fract((angle - n * GOLDEN) / TAU + 0.5) - 0.5) * TAU; // rorschach: still
        float inside = 0.36 * from_tip / (0.3 + from_tip) - abs(aside);
        if (inside > 0.0) {
            under = shade * (1.0 - back * 0.6);
            back = from_tip, side = aside, edge = inside, shade = 1.0; // rorschach: still
        }
        float near = clamp(float(1) + inside * 9.0, 0.0, 1.0) * min(from_tip * 9.0, 1.0);
        if (inside <= 0.0) shade -= 0.42 * near * near * shade;
    }

    vec3 dye = mix(vec3(1.0, 0.74, 0.22), vec3(0.99, 0.42, 0.3), smoothstep(0.05, 0.5, r));
    dye = mix(dye, vec3(0.86, 0.24, 0.42), smoothstep(0.45, 1.6, r));
    vec3 petal = mix(mix(dye, vec3(1.0, 0.92, 0.84), 0.55 + 0.3 * u_audio.z), dye * dye, smoothstep(0.0, 0.6, back));
    petal *= exp(0.08 * cos(side / (edge + abs(side) + 0.01) * 11.0) * back + 0.3 * side - 0.02);
    petal = mix(petal, vec3(1.0, 0.92, 0.86), 0.65 * exp(-edge * 60.0) * (1.0 - back));
    vec3 deep = vec3(0.55, 1.3, 1.15);
    vec3 colour = mix(dye * pow(vec3(0.5 * under + 0.1), deep), petal * pow(vec3(shade), deep), min(edge * r / pixel, float(1)));
    colour = mix(vec3(0.45, 0.2, 0.04), colour, smoothstep(0.0, 0.11, r));
    fragColor = vec4(colour * exp(-vec3(0.035, 0.13, 0.08) * r * r), 1.0);
}

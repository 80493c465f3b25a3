// A ribbon of strands, each the same walk a little farther from the first.
const int STRANDS = 5;
const float TRIPS = 2.0;

vec3 silk(float along) {
    vec3 hue = 0.5 + 0.5 * cos(TAU * (along + vec3(0.0, 0.16, 0.38))); // rorschach: still
    return 0.07 + hue * hue * vec3(1.3, 0.62, 1.0);
}

void mainImage(out vec4 colour, in vec2 pixel) {
    float turn = TAU * iTime / PERIOD;
    float texels = texelsPerPixel(0.9); // rorschach: still
    vec2 place = (pixel - iResolution.xy / 2.0) * texels; // rorschach: still

    vec2 p = centred(pixel);
    vec3 light = vec3(0.007, 0.004, 0.013) * exp(-0.45 * dot(p, p)) * (1.0 + 1.5 * u_audio.x);

    // A slow current parts the strands in one place and gathers them in another.
    vec2 current = sin(turn * vec2(2, -1) + place.yx / 190.0) + 0.5 * sin(turn * vec2(-3, 4) + place / 120.0); // rorschach: still
    vec2 parting = current * (7.0 + 16.0 * u_audio.y);
    for (int strand = 0; strand < STRANDS; strand++) {
        float outward = float(strand);
        vec2 at = place + parting * outward;
        float walker = TRIPS * iTime / PERIOD + 0.45 - 0.025 * outward; // rorschach: still
        Line line = lineAt(at);
        float behind = fract(walker - line.born);
        float wake = exp(-3.0 * behind) * smoothstep(0.0, 0.004, behind);
        float spark = exp(-90.0 * behind) * (3.0 + 8.0 * u_audio.w);
        float finer = max(line.halfWidth - 0.9, 0.0) * min(outward / 2.0, 1.0); // rorschach: still
        vec3 thread = silk(0.8 * line.born + 0.06 * outward) * (0.28 + 2.6 * wake) + spark * wake;
        light += thread * cover(line.edge + finer, texels) * exp(-0.22 * outward);
    }

    vec2 halo = haloAt(place + parting);
    float near = exp(2.0 * cos(TAU * (TRIPS * iTime / PERIOD + 0.37 - halo.y)) - 2.0); // rorschach: still
    light += silk(0.8 * halo.y) * halo.x * (0.05 + near * (0.5 + 1.2 * u_audio.z));
    colour = develop(light, pixel);
}

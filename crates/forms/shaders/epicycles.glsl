// Trips round the outline in one period.
const float TRIPS = 1.0;

vec3 brass(float along) {
    vec3 hue = 0.5 + 0.5 * cos(TAU * (0.45 * along + vec3(0.0, 0.2, 0.5))); // rorschach: still
    return 0.04 + hue * hue * vec3(1.5, 1.1, 0.7);
}

void mainImage(out vec4 colour, in vec2 pixel) {
    float trip = fract(TRIPS * iTime / PERIOD);
    float texels = texelsPerPixel(0.96 + 0.04 * u_audio.y); // rorschach: still
    vec2 place = (pixel - iResolution.xy / 2.0) * texels; // rorschach: still
    float unit = float(textureSize(iChannel0, 0).y) / 2.0 - MARGIN; // rorschach: still

    vec2 p = place / unit;
    vec3 light = vec3(0.003, 0.007, 0.014) * exp(-0.4 * dot(p, p)) * (1.0 + 1.5 * u_audio.x);

    // The trace is brightest where the pen has just been.
    vec2 halo = haloAt(place);
    light += vec3(0.10, 0.045, 0.03) * halo.x * (0.8 + 3.0 * u_audio.z);
    Line line = lineAt(place);
    float behind = fract(trip - line.born);
    float wet = exp(-2.6 * behind) * smoothstep(0.0, 0.001, behind);
    float drying = (line.halfWidth - 1.0) * behind; // rorschach: still
    light += brass(behind) * (0.03 + 2.4 * wet) * cover(line.edge + drying, texels);

    vec2 centre = vec2(0);
    float left = SPAN;
    float hair = max(texels, 1.0); // rorschach: still
    for (int index = 0; index < CIRCLES; index++) {
        vec2 from = p - centre;
        float away = length(from);
        // No circle that is still to come can reach this pixel.
        if (away > left + 0.3) break; // rorschach: still
        vec3 circle = CIRCLE[index];
        float angle = TAU * fract(circle.y * trip) + circle.z;
        vec2 arrow = circle.x * vec2(cos(angle), sin(angle));
        float along = clamp(dot(from, arrow) / max(circle.x * circle.x, 1e-9), 0.0, 1.0); // rorschach: still
        float rim = cover(abs(away - circle.x) * unit - 0.5 * hair, texels);
        float arm = cover(length(from - along * arrow) * unit - 0.7 * hair, texels);
        float hub = cover((away - min(0.009, 0.12 * circle.x)) * unit, texels);
        float disc = cover((away - circle.x) * unit, texels);
        light += vec3(0.10, 0.26, 0.36) * (rim * (0.5 + 1.6 * u_audio.z) + 0.012 * disc);
        light += vec3(0.42, 0.52, 0.58) * max(arm, 2.0 * hub);
        centre += arrow;
        left -= circle.x;
    }
    float pen = length(p - centre);
    float flare = exp(-110.0 * pen) * 2.0 + exp(-30.0 * pen) * (0.06 + 0.4 * u_audio.w);
    light += vec3(3.0, 2.0, 0.9) * flare * (1.0 - smoothstep(0.1, 0.3, pen)); // rorschach: still
    colour = develop(light, pixel);
}

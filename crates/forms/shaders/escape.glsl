// Leaving from far out lets the count run smoothly from one band to the next.
const float FAR = 4096.0;

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec3 nacre(float along) {
    vec3 hue = 0.5 + 0.5 * cos(TAU * (along + vec3(0.0, 0.13, 0.36))); // rorschach: still
    return 0.02 + hue * hue * vec3(1.25, 0.72, 0.8);
}

// Beads on the first steps of the orbit that the melody follows, lit one after another.
float beads(vec2 point, vec2 c, float pixelSize) {
    vec2 z = JULIA ? FOLLOWED : vec2(0);
    float glow = 0.0;
    for (int step = 0; step < ORBIT; step++) {
        z = times(z, z) + (JULIA ? c : FOLLOWED);
        float since = fract(4.0 * iTime / PERIOD - float(step) / float(ORBIT)); // rorschach: still
        float away = distance(point, z) / RADIUS;
        float bead = smoothstep(pixelSize, -pixelSize, away - 0.006);
        glow += bead * 0.25 + (4.0 * bead + exp(-70.0 * away)) * exp(-9.0 * since) * smoothstep(0.0, 0.02, since);
    }
    return glow;
}

void mainImage(out vec4 colour, in vec2 pixel) {
    float turn = TAU * iTime / PERIOD;
    // A Julia set's constant circles its true value, and the view leans in and out.
    vec2 c = C + (0.004 + 0.008 * u_audio.y) * min(RADIUS, 1.0) * vec2(cos(turn) - 1.0, sin(turn)) / 2.0; // rorschach: still
    float radius = RADIUS * exp((JULIA ? 0.03 : 0.12) * (cos(turn) - 1.0) - 0.03 * u_audio.y); // rorschach: still
    float side = min(iResolution.y, 0.75 * iResolution.x); // rorschach: still
    vec2 p = (2.0 * pixel - iResolution.xy) / side; // rorschach: still
    vec2 point = CENTRE + radius * p;

    vec2 z = JULIA ? point : vec2(0);
    // How far z moves for one pixel, which gives the distance to the set and so a clean edge.
    float pixelSize = 2.0 / side; // rorschach: still
    vec2 nudge = vec2(radius * pixelSize, 0);
    vec2 slope = JULIA ? nudge : vec2(0);
    float steps = 0.0;
    float nearest = FAR;
    for (int step = 0; step < ITERATIONS; step++) {
        if (dot(z, z) > FAR) break;
        slope = clamp(times(z + z, slope) + (JULIA ? vec2(0) : nudge), -1e15, 1e15); // rorschach: still
        z = times(z, z) + (JULIA ? c : point);
        nearest = min(nearest, dot(z, z));
        steps++;
    }

    float size = max(dot(z, z), 1e-9);
    vec3 rim = vec3(0.95, 0.62, 0.30) * (0.55 + 1.2 * u_audio.z);
    vec3 light = nacre(0.55 + 0.25 * sqrt(nearest)) * 0.09 * sqrt(nearest) * (1.0 + 2.0 * u_audio.x);
    if (size > 4.0) { // rorschach: still
        float count = max(steps + 1.0 - log2(log2(size) / 2.0), 0.0); // rorschach: still
        float pixels = sqrt(size) * log(size) / max(length(slope), 1e-9) / 2.0; // rorschach: still
        float away = pixels * pixelSize;
        float tide = 0.16 * sqrt(count) - iTime / PERIOD; // rorschach: still
        light = nacre(0.62 + 0.2 * sin(TAU * tide)) * (0.012 + 0.30 * exp(-9.0 * sqrt(away))) * (0.9 + 1.4 * u_audio.x);
        light += rim * nacre(0.05 + 0.1 * sin(TAU * tide)) * exp(-1.1 * pixels) * 1.3;
    } else {
        // A point that has not left, but is moving fast, belongs to the edge.
        light = mix(light, 0.8 * rim, smoothstep(0.0, 1.0, length(slope)));
    }
    light += vec3(0.7, 0.95, 1.0) * beads(point, c, pixelSize) * (0.7 + 2.0 * u_audio.w);
    colour = develop(light, pixel);
}

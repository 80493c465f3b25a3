// Leaving from far out lets the count run smoothly from one band to the next.
const float FAR = 4096.0;
// Deep in a zoom every point lingers, so the colours start later.
const float SOONEST = max(1.0, 1.0 - 0.5 * log2(RADIUS));

vec2 times(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Night blue, through sea green, to gold.
vec3 nacre(float along) {
    vec3 hue = 0.5 + 0.5 * cos(TAU * (along + vec3(0.38, 0.53, 0.74))); // rorschach: still
    return vec3(0.01, 0.02, 0.05) + hue * hue * vec3(1.5, 0.85, 0.55);
}

// Beads on the first steps of the orbit that the melody follows, lit one after another.
float beads(vec2 point, vec2 c, float pixelSize) {
    vec2 z = JULIA ? FOLLOWED : vec2(0);
    float glow = 0.0;
    for (int index = 0; index < ORBIT; index++) {
        z = times(z, z) + (JULIA ? c : FOLLOWED);
        float since = fract(4.0 * iTime / PERIOD - float(index) / float(ORBIT)); // rorschach: still
        float away = distance(point, z) / RADIUS;
        float bead = smoothstep(-pixelSize, pixelSize, 0.006 - away);
        glow += bead * 0.25 + (4.0 * bead + exp(-70.0 * away)) * exp(-9.0 * since) * smoothstep(0.0, 0.02, since);
    }
    return glow;
}

void mainImage(out vec4 colour, in vec2 pixel) {
    float turn = TAU * iTime / PERIOD;
    // A Julia set's constant circles its true value, and the view leans in and out.
    vec2 c = C + (0.002 + 0.005 * u_audio.y) * min(RADIUS, 1.0) * vec2(cos(turn) - 1.0, sin(turn)) / 2.0; // rorschach: still
    float radius = RADIUS * exp(0.03 * (cos(turn) - 1.0) - 0.03 * u_audio.y); // rorschach: still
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
    for (int index = 0; index < ITERATIONS; index++) {
        if (dot(z, z) > FAR) break;
        slope = clamp(times(z + z, slope) + (JULIA ? vec2(0) : nudge), -1e15, 1e15); // rorschach: still
        z = times(z, z) + (JULIA ? c : point);
        nearest = min(nearest, dot(z, z));
        steps++;
    }

    float size = max(dot(z, z), 1e-9);
    vec3 light = vec3(0.004, 0.014, 0.06) * sqrt(nearest) * (1.0 + 3.0 * u_audio.x);
    float fine = smoothstep(0.0, 1.0, length(slope)); // rorschach: still
    if (size > 4.0) { // rorschach: still
        float count = max(steps + 1.0 - log2(log2(size) / 2.0), 1.0); // rorschach: still
        float pixels = sqrt(size) * log(size) / max(length(slope), 1e-9) / 2.0; // rorschach: still
        float near = exp(-7.0 * sqrt(pixels * pixelSize));
        // The set is lit as a ridge by a circling lamp.
        vec2 downhill = normalize(times(z, vec2(slope.x, -slope.y) / max(length(slope), 1e-9)) + 1e-9);
        float facing = dot(downhill, vec2(cos(turn + 1.0), sin(turn + 1.0))) * min(2.0 * pixels, 1.0); // rorschach: still
        float late = log(count / SOONEST);
        float tide = 0.52 * smoothstep(1.0, 4.6, late + 0.35 * sin(2.0 * turn - 1.5 * late));
        light = nacre(0.05 + tide) * (0.012 + near * near * (0.7 + 0.45 * facing)) * (1.0 + 1.3 * u_audio.z);
        fine = 1.0 - smoothstep(0.0, 0.45, sqrt(pixels)); // rorschach: still
    }
    // Folds that are finer than a pixel would only sparkle, so they all take one ink.
    light = mix(light, vec3(0.20, 0.022, 0.018) * (0.7 + 2.0 * u_audio.y), fine);
    light += vec3(0.7, 0.95, 1.0) * beads(point, c, pixelSize) * (0.7 + 2.0 * u_audio.w);
    colour = develop(light, pixel);
}

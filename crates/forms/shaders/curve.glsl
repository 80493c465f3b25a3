// The pen is already drawing at time 0, and rests for the last third.
const float HEAD_START = 0.1;
const float DRAWING = 0.62;

vec3 enamel(float along) {
    vec3 hue = 0.5 + 0.5 * cos(TAU * (0.62 * along + vec3(0.42, 0.20, 0.02))); // rorschach: still
    return 0.09 + hue * hue * vec3(1.25, 0.75, 0.95);
}

void mainImage(out vec4 colour, in vec2 pixel) {
    float turn = TAU * iTime / PERIOD;
    float season = fract(iTime / PERIOD + HEAD_START);
    float front = season / DRAWING;
    float lastTime = 1.0 - smoothstep(0.0, HEAD_START, season); // rorschach: still

    // The cloth that it is stitched on breathes.
    float texels = texelsPerPixel(0.97 + 0.015 * sin(2.0 * turn) + 0.03 * u_audio.y); // rorschach: still
    vec2 place = (pixel - iResolution.xy / 2.0) * texels; // rorschach: still
    vec2 ripple = sin(turn * vec2(3, -2) + place.yx / 210.0); // rorschach: still
    place += ripple * (3.0 + 9.0 * u_audio.z);

    vec2 p = centred(pixel);
    vec3 light = vec3(0.004, 0.005, 0.014) * exp(-0.5 * dot(p, p)) * (1.0 + 1.5 * u_audio.x);

    vec2 halo = haloAt(place);
    float lit = max(lastTime, smoothstep(-0.01, 0.05, front - halo.y));
    float nib = exp(-28.0 * abs(front - halo.y));
    light += enamel(halo.y) * halo.x * (lit * (0.06 + 0.16 * u_audio.x) + 0.7 * nib);

    Line line = lineAt(place);
    float age = front - line.born;
    float drawn = smoothstep(0.0, 0.0005, age);
    float pulse = exp(6.0 * sin(3.0 * TAU * line.born - 6.0 * turn) - 6.0); // rorschach: still
    vec3 thread = enamel(line.born) * (1.1 + pulse * (0.8 + 5.0 * u_audio.w));
    thread = mix(vec3(0.016, 0.02, 0.04), thread, max(drawn, lastTime));
    thread += vec3(3.0, 2.7, 2.2) * drawn * exp(-70.0 * max(age, 0.0));
    colour = develop(mix(light, thread, cover(line.edge, texels)), pixel);
}

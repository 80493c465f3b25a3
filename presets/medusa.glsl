// A jellyfish pulsing in deep water, its threads lit by the high notes.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0, PULSE = 4.0 * TURN;

float glow(float gap, float width) {
    return width * width / (gap * gap + width * width);
}

float snow(vec2 p, float cells) {
    p = p * cells + vec2(0, iTime * 0.4); // rorschach: still
    vec2 cell = mod(floor(p), vec2(64, 8));
    vec2 dice = fract(sin(vec2(dot(cell, vec2(41, 17)), dot(cell, vec2(13, 59))) + cells) * 913.7); // rorschach: still
    vec2 d = fract(p) - 0.15 - 0.7 * dice; // rorschach: still
    return exp(-dot(d, d) * 900.0) * dice.x * dice.x * dice.y;
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 view = (2.0 * fragCoord - iResolution.xy) / min(iResolution.x, iResolution.y); // rorschach: still
    vec3 colour = mix(vec3(0.0, 0.001, 0.006), vec3(0.001, 0.022, 0.06), smoothstep(-1.2, 1.3, view.y - 0.25 * view.x * view.x));
    float shaft = view.x / (2.6 - min(view.y, 1.9));
    colour *= 1.0 + 0.3 * sin(shaft * 19.0 + sin(TURN * iTime)) * sin(shaft * 7.0 - TURN * iTime);
    colour += vec3(0.25, 0.5, 0.7) * (snow(view, 3.0) + 0.6 * snow(view, 7.0));

    float tilt = 0.62 + 0.06 * sin(TURN * iTime);
    vec2 p = mat2(cos(tilt), sin(tilt), -sin(tilt), cos(tilt)) * (view - vec2(0.36, 0.2));
    p.y -= 0.03 * sin(PULSE * iTime - 1.0);

    float squeeze = sin(PULSE * iTime + p.y * 3.0);
    float radius = 0.5 + 0.045 * squeeze;
    vec2 bell = p / vec2(radius, 0.5 - 0.03 * squeeze);
    float r = length(bell);
    float around = asin(clamp(bell.x / sqrt(max(float(1) - bell.y * bell.y, 1e-3)), -1.0, 1.0)); // rorschach: still
    float hem = bell.y + (0.17 + 0.06 * abs(sin(around * 7.0))) * cos(around);
    float dome = smoothstep(-0.005, 0.015, float(1) - r) * smoothstep(-0.015, 0.015, hem);
    float ribs = pow(abs(cos(around * 7.0)), 24.0) * smoothstep(0.0, 0.7, 1.0 - bell.y);
    colour += dome * (vec3(0.03, 0.1, 0.26) * (0.3 + 5.0 * pow(r, 9.0)) + vec3(0.4, 0.14, 0.3) * ribs);
    colour += dome * vec3(1.0, 0.3, 0.14) * (0.7 + 1.2 * u_audio.y) * exp(-pow(length((bell - vec2(0, 0.36)) * vec2(2.0, 3.4)), 2.0)) * (0.7 + 0.3 * cos(around * 14.0));
    colour += vec3(0.4, 0.75, 1.2) * smoothstep(-0.03, 0.02, float(1) - r) * (glow(hem, 0.016) + 0.12 * glow(bell.y - 0.17 * cos(around), 0.02));
    colour += vec3(0.012, 0.03, 0.09) * exp(-length(bell - vec2(0, 0.3)) * 1.4);

    float down = max(-p.y, 0.0), hanging = smoothstep(-0.02, 0.06, -hem);
    float current = 0.13 * down * sin(down * 2.2 - TURN * iTime);
    for (int i = 0; i < 14; i++) {
        float n = float(i), side = sin((n - float(13) / float(2)) * 0.225);
        float x = side * radius * (0.7 + 0.3 * exp(-down * 3.0) + 0.1 * down * down) + current + 0.07 * down * sin(down * 5.0 - PULSE * iTime + n * n);
        float fade = smoothstep(-1.5 - 0.07 * float(i * 5 % 14), -0.2, -down);
        colour += vec3(0.2, 0.5, 1.0) * glow(p.x - x, 0.003) * fade * hanging * (0.7 + 1.4 * u_audio.w);
    }
    for (int i = 0; i < 4; i++) {
        float n = float(i), taper = smoothstep(0.2 * n - 1.75, -0.1, -down);
        float x = (n - float(3) / float(2)) * 0.06 + current + 0.1 * down * sin(down * 4.0 - PULSE * iTime + n * 1.9);
        float frill = taper * (0.045 + 0.025 * sin(p.y * 27.0 + n * 2.0 + PULSE * iTime) + 0.011 * sin(p.y * 71.0 + n * 4.0));
        float gap = abs(p.x - x - 0.02 * taper * sin(p.y * 19.0 + n)) - frill;
        colour += vec3(0.9, 0.22, 0.3) * (0.5 * glow(gap, 0.005) + 0.12 * smoothstep(-0.004, 0.004, -gap)) * taper * smoothstep(-0.2, 0.15, -p.y) * (0.8 + u_audio.z);
    }
    fragColor = vec4(sqrt(vec3(1) - exp(-colour)), 1.0);
}

// Nets of sunlight on a sandy sea bed, where the water deepens.
const float TURN = 6.2831853 / 20.0;
const mat2 VEER = mat2(-0.7374, 0.6755, -0.6755, -0.7374);

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 view = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    vec2 p = view * vec2(1.0, 1.25) * exp(0.17 * view.y);

    // Follow the light back up through the waves, keeping track of how they squeeze it.
    vec2 ray = p, heading = vec2(1, 0);
    mat2 spread = mat2(1);
    float pitch = 4.6;
    for (int wave = 0; wave < 10; wave++) {
        float phase = pitch * dot(ray, heading) + float(wave * wave) + float(2 + wave / 3) * TURN * iTime;
        ray += heading * sin(phase) * 0.36 / pitch;
        spread += outerProduct(heading, heading) * spread * cos(phase) * 0.36;
        heading = VEER * heading;
        pitch *= 1.12; // rorschach: still
    }

    // Where cells of light meet, it gathers in a thread. Each colour bends by its own amount.
    vec2 cells = ray * 3.1;
    vec3 net = vec3(0);
    for (int layer = 0; layer < 2; layer++) {
        float first = float(9), second = first, third = first;
        for (int i = 0; i < 9; i++) {
            vec2 cell = floor(cells) + vec2(i % 3 - 1, i / 3 - 1);
            vec2 own = fract(cell * mat2(0.754, 0.569, 0.318, 0.877) + cell.x * cell.y * 0.137); // rorschach: still
            vec2 d = cell + 0.1 + 0.8 * abs(2.0 * own - 1.0) - cells; // rorschach: still
            float far = dot(d, d);
            third = min(third, max(second, far));
            second = min(second, max(first, far));
            first = min(first, far);
        }
        vec3 gap = vec3(second - first) * (0.35 + third - first) * vec3(1.25, 1.0, 0.8);
        net += (0.035 / (0.035 + gap)) * (layer == 0 ? 1.0 : 0.22);
        cells = VEER * cells * 1.7;
    }
    net *= 0.35 + 0.7 / (0.55 + determinant(spread));

    vec2 bed = mix(p, ray, 0.3);
    float ripple = sin(bed.y * 19.0 + bed.x * 8.0 + 2.2 * sin(bed.x * 3.3) + sin(bed.y * 4.0));
    vec3 sand = vec3(1.9, 1.5, 1.05) * (0.9 + 0.1 * ripple);
    float depth = 0.7 + 3.1 * smoothstep(-1.9, 2.1, view.y + 0.55 * view.x);
    vec3 colour = sand * (0.5 + 4.2 * net * sqrt(net)) * exp(-depth * vec3(1.6, 0.55, 0.3)) + vec3(0.0, 0.012, 0.035) * depth;
    fragColor = vec4(pow(vec3(1) - exp(-colour), vec3(0.7)), 1.0);
}

// #254C39, #4C7841 and #90A858, as light: the trunk, its branches, and all beyond.
const vec3 TRUNK = vec3(0.021, 0.093, 0.051);
const vec3 BRANCH = vec3(0.093, 0.250, 0.067);
const vec3 TWIG = vec3(0.384, 0.569, 0.127);
// The plant is already sprouting at time 0, and stands full-grown for the last third.
const float HEAD_START = 0.1;
const float GROWING = 0.6;
const float MATURE = 1.08;

// Motes that circle in the dusk, one in some of the cells of a grid.
float motes(vec2 p, float turn) {
    vec2 cell = floor(p * 5.0); // rorschach: still
    vec3 luck = fract(sin(dot(cell, vec2(127.1, 311.7)) + vec3(0, 1, 2)) * 43758.5453); // rorschach: still
    vec2 drift = sin(turn * vec2(1, 2) + TAU * luck.xy);
    float away = length(p * 5.0 - cell - 0.5 - 0.3 * drift); // rorschach: still
    return step(0.72, luck.z) * exp(-900.0 * away * away) * (1.0 + drift.y); // rorschach: still
}

void mainImage(out vec4 colour, in vec2 pixel) {
    float turn = TAU * iTime / PERIOD;
    float season = fract(iTime / PERIOD + HEAD_START);
    float front = MATURE * smoothstep(-0.25, 1.0, season / GROWING) * smoothstep(0.0, 0.06, season); // rorschach: still
    float lastYear = 1.0 - smoothstep(0.0, HEAD_START, season); // rorschach: still

    float texels = texelsPerPixel(1.0); // rorschach: still
    vec2 plate = vec2(textureSize(iChannel0, 0));
    vec2 place = (pixel - iResolution.xy / 2.0) * texels; // rorschach: still
    float height = (place.y + plate.y / 2.0 - MARGIN) / plate.y; // rorschach: still
    float above = max(height, 0.0);

    // The wind bends the whole stem, and shivers in the outer twigs.
    float gust = sin(3.0 * turn - 1.5 * above) + 0.4 * sin(7.0 * turn - 3.0 * above); // rorschach: still
    vec2 shiver = sin(turn * vec2(17, 13) + place.yx / 70.0); // rorschach: still
    vec2 bent = place;
    bent.x -= above * above * gust * (26.0 + 40.0 * u_audio.y);
    bent.y += above * gust * place.x * 0.035;
    bent += above * shiver * (1.5 + 7.0 * u_audio.w);

    vec2 p = centred(pixel);
    vec3 light = vec3(0.0012, 0.0035, 0.011) + vec3(0.004, 0.026, 0.042) * exp(-3.2 * above);
    light += vec3(0.26, 0.085, 0.022) * exp(-2.6 * length(vec2(0.42 * p.x, 3.4 * height))) * (0.6 + 1.2 * u_audio.x);

    // Its kin stand far off against the last of the light, each a size of its own.
    float spacing = max(0.42 * plate.x, 260.0); // rorschach: still
    float kin = round(bent.x / spacing + 0.5); // rorschach: still
    float far = 2.9 + 0.6 * sin(2.4 * kin + 1.0); // rorschach: still
    vec2 afar = vec2((bent.x - (kin - 0.5) * spacing) * cos(TAU * kin / 2.0), place.y + plate.y / 2.0 - MARGIN + 25.0) * far; // rorschach: still
    light *= 1.0 - 0.6 * cover(lineAt(afar - vec2(0, plate.y / 2.0 - MARGIN)).edge, texels * far); // rorschach: still
    float soil = -height - 0.004 * p.x * p.x; // rorschach: still
    light *= mix(1.0, 0.07, smoothstep(-texels, texels, soil * plate.y));
    light += vec3(0.5, 0.4, 0.12) * motes(p, turn) * (0.15 + 0.8 * u_audio.w);

    vec2 halo = haloAt(bent);
    float lit = max(lastYear, smoothstep(0.0, 0.15, front - halo.y));
    light += vec3(0.035, 0.075, 0.022) * halo.x * lit * (0.6 + 2.0 * u_audio.z);

    // A stem thickens for as long as anything beyond it is still growing.
    Line line = lineAt(bent);
    float age = front - line.born;
    float slender = max(line.halfWidth - 0.8, 0.0) * (1.0 - clamp(age / (MATURE - line.born), 0.0, 1.0)); // rorschach: still
    float living = cover(line.edge + slender, texels) * smoothstep(0.0, 0.006, age);
    float standing = cover(line.edge, texels);
    vec3 green = mix(mix(TRUNK, BRANCH, min(line.tone, 1.0)), TWIG, max(line.tone - 1.0, 0.0)); // rorschach: still
    float sap = exp(4.0 * sin(TAU * line.born - 4.0 * turn) - 4.0); // rorschach: still
    green *= 1.0 + 0.14 * max(-line.edge, 0.0) + 1.6 * sap * u_audio.z;
    light = mix(light + 0.018 * standing * TWIG, green, standing * lastYear);
    light = mix(light, green + vec3(1.6, 1.5, 0.6) * exp(-45.0 * max(age, 0.0)), living);
    colour = develop(light, pixel);
}

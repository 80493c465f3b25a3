#iChannel0 "flipbook.png"
#iChannel0::MinFilter "Nearest"

// The reaction runs for most of the period, then ebbs back into its first drops.
const float HEAD_START = 0.04;
const float RUNNING = 0.84;

// The four weights of a cubic B-spline, which hides that cells are square, and their slopes.
void spline(float t, out vec4 weights, out vec4 slopes) {
    float s = 1.0 - t; // rorschach: still
    weights = vec4(s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t) / 6.0; // rorschach: still
    slopes = vec4(-s * s, t * (3.0 * t - 4.0), s * (4.0 - 3.0 * s), t * t) / 2.0; // rorschach: still
}

// The amount of v and its slope, at a moment from 0 to 1. A tile holds four moments in a row.
vec3 amount(vec2 cell, float moment) {
    float page = moment * (float(SIDE * SIDE) - 1e-3); // rorschach: still
    ivec2 tile = ivec2(int(page) % SIDE, SIDE - 1 - int(page) / SIDE) * SIZE;
    vec4 blend = max(1.0 - abs(3.0 * fract(page) - vec4(0, 1, 2, 3)), 0.0); // rorschach: still
    vec4 across, acrossSlopes, up, upSlopes;
    spline(fract(cell.x), across, acrossSlopes);
    spline(fract(cell.y), up, upSlopes);
    ivec2 corner = ivec2(mod(floor(cell) - 1.0, float(SIZE)) + 0.5); // rorschach: still
    ivec4 columns = tile.x + (corner.x + ivec4(0, 1, 2, 3)) % SIZE;
    vec3 sum = vec3(0);
    for (int row = 0; row < 4; row++) {
        int y = tile.y + (corner.y + row) % SIZE;
        vec4 values = blend * mat4(
            texelFetch(iChannel0, ivec2(columns.x, y), 0), texelFetch(iChannel0, ivec2(columns.y, y), 0),
            texelFetch(iChannel0, ivec2(columns.z, y), 0), texelFetch(iChannel0, ivec2(columns.w, y), 0));
        float along = dot(values, across);
        sum += vec3(along * up[row], dot(values, acrossSlopes) * up[row], along * upSlopes[row]);
    }
    return sum;
}

void mainImage(out vec4 colour, in vec2 pixel) {
    float turn = TAU * iTime / PERIOD;
    float season = fract(iTime / PERIOD + HEAD_START);
    vec2 p = centred(pixel);
    float cellsPerUnit = float(SIZE) / 2.0 * min(iResolution.x, iResolution.y) / max(iResolution.x, iResolution.y); // rorschach: still
    vec2 swell = sin(turn * vec2(2, 3) + 2.5 * p.yx); // rorschach: still
    vec2 cell = p * cellsPerUnit + float(SIZE) / 2.0 + swell * (0.25 + 0.9 * u_audio.y); // rorschach: still

    vec3 v = amount(cell, min(season / RUNNING, 1.0)); // rorschach: still
    float ebb = smoothstep(0.88, 1.0, season); // rorschach: still
    if (ebb > 0.0) v = mix(v, amount(cell, 0.0), ebb);

    // The pattern is lit as a raised glaze, by a lamp that circles it.
    float shore = 0.36 - 0.07 * u_audio.x;
    float blur = 1.5 * length(v.yz) * cellsPerUnit / min(iResolution.x, iResolution.y) + 0.004; // rorschach: still
    float raised = smoothstep(-blur, blur, v.x - shore);
    vec3 normal = normalize(vec3(-3.2 * v.yz, 1.0));
    vec3 lamp = normalize(vec3(1.3 * cos(turn) - 0.4 * p.x, 1.3 * sin(turn) - 0.4 * p.y, 1.3));
    float facing = max(dot(normal, lamp), 0.0);
    float glint = pow(max(dot(normal, normalize(lamp + vec3(0, 0, 1))), 0.0), 60.0);
    float warmth = 0.5 + 0.5 * sin(1.3 * p.x + 0.9 * p.y + turn); // rorschach: still
    vec3 glaze = mix(vec3(0.05, 0.62, 0.55), vec3(1.25, 0.78, 0.26), warmth * warmth) * (0.05 + 4.0 * v.x * v.x * facing * facing);
    glaze += vec3(1.0, 0.9, 0.75) * glint * (0.35 + 1.8 * u_audio.w);
    vec3 water = vec3(0.002, 0.008, 0.014) + vec3(0.02, 0.07, 0.24) * v.x * v.x * (1.0 + 3.0 * u_audio.z);
    colour = develop(mix(water, glaze, raised) * exp(-0.22 * dot(p, p)), pixel);
}

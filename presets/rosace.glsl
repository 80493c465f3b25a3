// A twelve-fold rose window whose panes drift in their lead while the sun goes round behind.
uniform vec4 u_audio;

const float TAU = 6.2831853, TURN = TAU / 20.0, PETAL = TAU / 12.0;
const vec3 GLASS[8] = vec3[](vec3(0.02, 0.08, 0.7), vec3(0.03, 0.2, 0.9), vec3(0.01, 0.04, 0.4), vec3(0.1, 0.45, 0.9),
                             vec3(0.85, 0.02, 0.04), vec3(0.5, 0.01, 0.12), vec3(1.0, 0.5, 0.04), vec3(1.0, 0.8, 0.35));

vec3 hash(vec2 cell) {
    uvec3 n = uvec3(int(cell.x) * 389 + int(cell.y) * 7717 + 5) * uvec3(0x9E3779B1u, 0x7FEB352Du, 0x846CA68Bu);
    return vec3(((n ^ (n >> 15)) * 0x2C1B3C6Du) >> 8) / float(1 << 24);
}

// The nearest pane: how far its lead is, and two numbers of its own.
vec3 pane(vec2 p) {
    float first = float(9), second = first;
    vec2 own = vec2(0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec2 cell = floor(p) + vec2(x, y);
            vec3 dice = hash(cell);
            float d = distance(p, cell + vec2(0.5) + 0.3 * sin(TURN * iTime + TAU * dice.xy));
            if (d < first) own = dice.zx;
            second = min(second, max(first, d));
            first = min(first, d);
        }
    }
    return vec3(second - first, own);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.x, iResolution.y);
    vec2 view = (2.0 * fragCoord - iResolution.xy) / unit; // rorschach: still
    float pixel = 2.0 / unit, r = length(view); // rorschach: still
    float angle = abs(mod(atan(view.x, view.y), PETAL) - PETAL / 2.0); // rorschach: still
    vec2 p = r * vec2(sin(angle), cos(angle));
    vec2 between = r * vec2(sin(PETAL / 2.0 - angle), cos(PETAL / 2.0 - angle)); // rorschach: still

    // Openings in the stone, each negative inside.
    float eye = r - 0.15;
    float lancet = max(max(0.011 - between.x, 0.18 - r), min(p.y - 0.47, length(p - vec2(-0.075, 0.47)) - 0.186));
    float roundel = length(between - vec2(0, 0.725)) - 0.125;
    float bud = length(p - vec2(0, 0.85)) - 0.066;
    float spandrel = max(0.022 - min(min(lancet, roundel), bud), max(r - 0.93, 0.5 - r));
    float opening = min(min(eye, lancet), min(min(roundel, bud), spandrel));

    vec3 glass = pane(roundel < 0.0 ? vec2(between.x, abs(between.y - 0.725)) * 23.0 + vec2(7) : p * 21.0); // rorschach: still
    int tint = int(glass.y * 5.0); // rorschach: still
    if (min(eye, bud) < 0.0) tint = 7 - tint % 4;
    if (roundel < -0.03) tint = 4 + tint % 4;
    if (spandrel < 0.0) tint = tint / 2 * 2 % 4;

    float sun = 0.5 + 0.5 * dot(view, vec2(sin(TURN * iTime), cos(TURN * iTime)));
    float light = (0.5 + 1.6 * sun * sun + 1.3 * u_audio[int(glass.z * float(4))]) * (0.45 + glass.z) * (0.5 + min(glass.x * 2.0, 0.9));
    float lead = smoothstep(0.0, 28.0 * pixel, glass.x - 0.05);
    vec3 lit = (GLASS[tint] + 0.012 * light) * light * lead;

    vec3 glow = mix(vec3(0.02, 0.025, 0.09), vec3(0.09, 0.04, 0.04), clamp(sun, 0.0, 1.0));
    vec3 wall = vec3(0.002, 0.002, 0.005) + glow * (0.3 * exp(-abs(opening) * 5.0) + 0.5 * exp(-abs(opening) * 150.0));
    wall *= 1.0 + 0.7 * step(0.95, r) * step(r, 1.13) * (abs(fract(r * 16.0) - 0.5) * 4.0 - 1.0);
    vec3 colour = mix(lit, wall, clamp(opening / pixel + 0.5, 0.0, 1.0));
    fragColor = vec4(sqrt(vec3(1) - exp(-max(colour, vec3(0)))), 1.0);
}

// An endless walk under pale arches, with a low sun falling between the piers.
const float BAY = 3.0, NAVE = 1.5, OUTSIDE = 1.9, SPRING = 1.75, DOOR = 0.92;
const float TURN = 6.2831853 / 20.0;
const vec3 SUN = normalize(vec3(0.78, 0.42, 0.46));

// An opening with straight sides and a round head that springs at y = 0.
float arch(vec2 p, float radius) {
    return length(vec2(p.x, max(p.y, 0.0))) - radius;
}

float stone(vec3 p) {
    float z = abs(mod(p.z, BAY) - BAY / 2.0); // rorschach: still
    float nave = arch(vec2(p.x, p.y - 2.3), NAVE);
    float rib = max(-nave - 0.2, BAY / float(2) - 0.22 - z);
    float wall = max(min(-nave, rib), -arch(vec2(z, p.y - SPRING), DOOR));
    float capital = max(max(abs(p.y - 2.2) - 0.06, rib - 0.06), -nave - 0.3);
    return min(max(min(wall, capital), p.x - OUTSIDE), p.y);
}

// How far the ray goes, and how nearly it grazed an edge on the way, in pixels.
vec2 march(vec3 from, vec3 way, out float grazed_at) {
    float t = 0.0, nearest = 9.0, last = 0.0;
    grazed_at = 0.0;
    for (int i = 0; i < 64; i++) {
        float d = stone(from + t * way), pixels = d * iResolution.y / (t + 0.01); // rorschach: still
        if (pixels < 0.2 || t > 48.0) break; // rorschach: still
        if (pixels > last && last < nearest && i > 1) nearest = last, grazed_at = t - d;
        last = pixels;
        t += d;
    }
    return vec2(t, nearest);
}

// Whether the sun reaches a point: its ray must clear both faces of the outer wall.
float sunlit(vec3 p) {
    float light = 1.0;
    for (int face = 0; face < 2; face++) {
        float t = max((face == 0 ? NAVE : OUTSIDE) - p.x, 0.0) / SUN.x;
        vec3 q = p + t * SUN;
        float clear = -arch(vec2(mod(q.z, BAY) - BAY / 2.0, q.y - SPRING), DOOR); // rorschach: still
        light *= t > 0.0 ? smoothstep(-0.012, 0.012, clear / (0.3 + t)) : float(1);
    }
    return light;
}

vec3 outdoors(vec3 way) {
    vec3 sky = mix(vec3(1.9, 1.25, 0.75), vec3(0.16, 0.45, 0.8), sqrt(clamp(way.y * 2.0, 0.0, 1.0)));
    float down = max(-way.y, 1e-3);
    float swell = sin(2.6 / down + TURN * iTime * float(3) + 1.5 * sin(way.x * 2.0 / down)) * down;
    vec3 sea = mix(vec3(0.6, 0.75, 0.8), vec3(0.03, 0.26, 0.42), sqrt(min(down * 5.0, 1.0))) + 0.12 * swell;
    return mix(sea, sky, smoothstep(-0.002, 0.002, way.y));
}

vec3 shade(vec3 p, float t) {
    p.x = min(p.x, OUTSIDE - 0.05);
    vec2 e = vec2(0.002 + 0.001 * t, 0);
    vec3 normal = normalize(vec3(stone(p + e.xyy), stone(p + e.yxy), stone(p + e.yyx)) - stone(p) + vec3(0, 1e-7, 0));
    float open = clamp(0.45 + stone(p + 0.14 * normal) * 2.0 + stone(p + 0.6 * normal) * 0.5, 0.0, 1.0);
    vec3 surface = vec3(0.92, 0.68, 0.52);
    if (p.y < 0.02) {
        vec2 slab = abs(fract(vec2(p.x + p.z, p.x - p.z) / 1.5) - 0.5) - 0.25; // rorschach: still
        vec2 sides = clamp(slab * 2.0 * iResolution.y / (t * t), vec2(-1), vec2(1));
        surface = vec3(0.62, 0.45, 0.38) + 0.14 * sides.x * sides.y;
    }
    vec3 light = vec3(3.6, 2.6, 1.5) * max(dot(normal, SUN), 0.0) * sunlit(p);
    light += vec3(0.1, 0.19, 0.46) * open * (0.75 + 0.5 * normal.x + 0.3 * normal.y);
    light += vec3(1.0, 0.44, 0.18) * open * (0.5 - 0.4 * normal.y - 0.2 * normal.x + 0.2 * normal.z) * exp(-0.22 * p.y);
    return mix(vec3(1.9, 1.25, 0.75), surface * light, exp(-t * t * 0.0016));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 view = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    vec3 eye = vec3(-0.25, 1.35, mod(iTime / 10.0, 1.0) * BAY); // rorschach: still
    vec3 way = normalize(vec3(view + vec2(0.3, 0.16), 1.35));
    float grazed_at;
    vec2 hit = march(eye, way, grazed_at);
    vec3 p = eye + hit.x * way;

    vec3 colour = p.x > OUTSIDE + 0.01 ? outdoors(way) : shade(p, hit.x); // rorschach: still
    colour = mix(shade(eye + grazed_at * way, grazed_at + 0.01), colour, smoothstep(0.2, 1.9, hit.y)); // rorschach: still

    // Dust in the sunbeams.
    float jitter = fract(dot(fragCoord, vec2(0.7548777, 0.5698403))), haze = 0.0; // rorschach: still
    for (int i = 0; i < 12; i++) {
        vec3 mote = eye + way * min(hit.x, 9.0) * (float(i) + jitter) / float(12); // rorschach: still
        haze += sunlit(mote) * step(mote.x, OUTSIDE);
    }
    colour += vec3(1.0, 0.66, 0.36) * haze * min(hit.x, 9.0) * 0.005;
    fragColor = vec4(pow(vec3(1) - exp(-colour), vec3(0.62)), 1.0);
}

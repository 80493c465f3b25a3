// An endless walk under pale arches, with a low sun falling between the piers.
const float BAY = 3.0, NAVE = 1.5, OUTSIDE = 1.9, SPRING = 1.75, DOOR = 0.92;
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

float march(vec3 from, vec3 way) {
    float t = 0.0;
    for (int i = 0; i < 56; i++) {
        float d = stone(from + t * way);
        if (d < 0.0012 * t || t > 48.0) break;
        t += d;
    }
    return t;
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

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 view = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    vec3 eye = vec3(-0.25, 1.35, mod(iTime / 10.0, 1.0) * BAY); // rorschach: still
    vec3 way = normalize(vec3(view + vec2(0.3, 0.16), 1.35));
    float t = march(eye, way);
    vec3 p = eye + t * way;

    vec2 e = vec2(0.002 + 0.001 * t, 0);
    vec3 normal = normalize(vec3(stone(p + e.xyy), stone(p + e.yxy), stone(p + e.yyx)) - stone(p) + vec3(0, 1e-7, 0));
    float open = clamp(0.45 + stone(p + 0.14 * normal) * 2.0 + stone(p + 0.6 * normal) * 0.5, 0.0, 1.0);
    vec3 surface = vec3(0.92, 0.66, 0.5);
    if (p.y < 0.05 && p.x < OUTSIDE) {
        vec2 slab = abs(fract(vec2(p.x + p.z, p.x - p.z) / 1.5) - 0.5) - 0.25; // rorschach: still
        float chequer = clamp(slab.x * slab.y * 0.7 * iResolution.y * iResolution.y / (t * t * t * 9.0), -1.0, 1.0);
        surface = vec3(0.62, 0.45, 0.38) + 0.12 * chequer;
    }

    vec3 light = vec3(3.6, 2.6, 1.5) * max(dot(normal, SUN), 0.0) * sunlit(p);
    light += vec3(0.1, 0.17, 0.4) * open * (0.75 + 0.5 * normal.x + 0.3 * normal.y);
    light += vec3(1.0, 0.42, 0.18) * open * (0.5 - 0.4 * normal.y - 0.2 * normal.x + 0.2 * normal.z) * exp(-0.22 * p.y);
    vec3 sky = mix(vec3(1.9, 1.25, 0.75), vec3(0.2, 0.5, 0.8), sqrt(clamp(way.y * 2.0, 0.0, 1.0)));
    if (p.x > OUTSIDE && p.y < 0.1) light = vec3(0.1, 0.5, 0.9), surface = vec3(0.6);
    vec3 colour = mix(surface * light, sky, t > 48.0 ? 1.0 : 1.0 - exp(-t * t * 0.0016)); // rorschach: still

    float haze = 0.0;
    for (int i = 0; i < 12; i++) {
        float jitter = fract(dot(fragCoord, vec2(0.7548777, 0.5698403))); // rorschach: still
        vec3 mote = eye + way * min(t, 9.0) * (float(i) + jitter) / float(12);
        haze += sunlit(mote) * step(mote.x, OUTSIDE);
    }
    colour += vec3(1.0, 0.66, 0.36) * haze * min(t, 9.0) * 0.004;
    fragColor = vec4(pow(vec3(1) - exp(-colour), vec3(0.62)), 1.0);
}

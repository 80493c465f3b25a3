// Drops of mother-of-pearl that meet and part in pale light.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0;
vec4 drops[6];

// A soft minimum of the drops' distances, and its gradient.
vec4 surface(vec3 p) {
    vec4 sum = vec4(0);
    for (int i = 0; i < 6; i++) {
        vec3 d = p - drops[i].xyz;
        float far = length(d), weight = exp(-9.0 * (far - drops[i].w)); // rorschach: still
        sum += weight * vec4(d / far, 1);
    }
    return vec4(sum.xyz / sum.w, -log(sum.w) / 9.0); // rorschach: still
}

vec3 studio(vec3 way) {
    vec3 colour = mix(vec3(0.1, 0.08, 0.2), vec3(0.8, 0.78, 0.85), smoothstep(-0.8, 0.6, way.y));
    colour += vec3(2.6, 2.3, 2.0) * smoothstep(0.05, 0.16, 0.21 - float(1) + dot(way, normalize(vec3(-0.6, 0.7, 0.5))));
    return colour + vec3(1.0, 0.5, 0.36) * smoothstep(0.5, 1.0, dot(way, normalize(vec3(0.8, -0.35, 0.1))));
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float unit = min(iResolution.y, iResolution.x * 0.8); // rorschach: still
    vec2 view = (2.0 * fragCoord - iResolution.xy) / unit; // rorschach: still
    float shadow = 0.0;
    for (int i = 0; i < 6; i++) {
        float phase = TURN * iTime + float(i) * 1.2566 + float(i % 2) * sin(TURN * iTime * 2.0) * 0.5; // rorschach: still
        vec3 orbit = vec3(1.02 * cos(phase), 0.46 * sin(phase) + 0.2 * cos(phase), 0.25 * sin(phase));
        drops[i] = i == 0 ? vec4(-0.1 * orbit, 0.43) : vec4(orbit, 0.1 + 0.04 * float(i * 2 % 5));
        drops[i].w += 0.05 * u_audio[i % 4];
        vec2 d = (view - drops[i].xy - vec2(0.16, -0.24)) / drops[i].w;
        shadow += exp(-0.8 * dot(d, d));
    }
    vec3 wall = mix(vec3(1.5, 0.8, 0.62), vec3(0.42, 0.5, 0.95), smoothstep(-1.5, 1.5, view.y - 0.4 * view.x));
    wall *= mix(vec3(0.42, 0.36, 0.5), vec3(1), exp(-shadow));

    // Straight in, remembering the nearest miss so that the outline is smooth.
    vec3 p = vec3(view, 0.9), touch = p;
    vec4 nearest = vec4(9);
    for (int i = 0; i < 24; i++) {
        vec4 here = surface(p);
        if (here.w < nearest.w) nearest = here, touch = p;
        if (here.w < 0.0001 || p.z < -0.5) break;
        p.z -= here.w / max(here.z, 0.45); // rorschach: still
    }

    vec3 normal = normalize(nearest.xyz);
    float facing = clamp(normal.z, 0.0, 1.0);
    float film = facing * 5.5 + 1.2 * sin(touch.x * 3.0 + TURN * iTime) + 1.5 * touch.y;
    vec3 lustre = vec3(0.86, 0.8, 0.9) + vec3(0.22, 0.15, 0.2) * cos(film + vec3(0.0, 2.3, 3.5));
    vec3 pearl = lustre * (0.3 + 0.2 * normal.y + studio(reflect(vec3(0, 0, -1), normal)) * mix(1.2, 0.75, facing));
    vec3 colour = mix(pearl * (0.4 + 0.75 * length(nearest.xyz)), wall, clamp(nearest.w * unit / 2.0, 0.0, 1.0)); // rorschach: still
    fragColor = vec4(pow(vec3(1) - exp(-1.5 * colour), vec3(0.7)), 1.0);
}

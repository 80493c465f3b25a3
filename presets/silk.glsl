// Forty bright threads twisting in one ribbon; the bass opens it and the highs make it shiver.
uniform vec4 u_audio;

const float TURN = 6.2831853 / 20.0;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    float pixel = 2.0 / iResolution.y; // rorschach: still
    vec3 reach = vec3(0.4 + 0.1 * u_audio.y, 0.24 + 0.06 * u_audio.z, 0.05 + 0.04 * u_audio.w);
    vec3 pitch = vec3(1.25, 2.1, 4.3);
    vec3 phase = pitch * p.x + vec3(TURN * iTime, -TURN * iTime, TURN * iTime * float(2));

    // Each thread is the last with its three waves turned a little further.
    vec3 twist = vec3(0.085, -0.13, 0.17);
    vec3 s = sin(phase), c = cos(phase), twist_s = sin(twist), twist_c = cos(twist);
    vec3 light = vec3(0);
    for (int thread = 0; thread < 40; thread++) {
        float along = float(thread) / float(39);
        float slope = dot(reach * pitch, c), gap = dot(reach, s) - p.y;
        float front = 0.55 + 0.45 * c.x;
        float width = pixel * 0.55 + 0.0007 + 0.004 * (1.0 - front);
        float glow = front * width / (gap * gap / (float(1) + slope * slope) + width * width);
        light += glow * vec3((float(1) - along) * (float(1) - along), along * (float(1) - along), along * along);
        vec3 next = s * twist_c + c * twist_s;
        c = c * twist_c - s * twist_s;
        s = next;
    }

    vec3 colour = light.x * vec3(1.0, 0.46, 0.12) + light.y * vec3(2.0, 0.16, 0.5) + light.z * vec3(0.08, 0.4, 1.0);
    colour *= 0.0034 * smoothstep(-20.0, 90.0, light.x + light.y + light.z);
    fragColor = vec4(sqrt(vec3(1) - exp(-colour - vec3(0.001, 0.001, 0.004))), 1.0);
}

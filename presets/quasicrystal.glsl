// Seven plane waves cross to make a crystal that never repeats.
const float PI = 3.14159265;

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    float r = length(p);
    p *= float(34) / (float(1) + 0.22 * r);
    float sum = 0.0;
    for (int wave = 0; wave < 7; wave++) {
        float angle = float(2 * wave) * PI / float(7);
        sum += cos(dot(p, vec2(sin(angle), cos(angle))) + iTime * PI / float(10));
    }
    float terrace = sum * 0.8, blur = fwidth(terrace);
    float level = floor(terrace) + min(fract(terrace) / blur, float(1));
    float warm = max(level - 0.9, 0.0) * sign(level), cool = max(-level, 0.0);
    float wire = max(float(1) - abs(fract(terrace + 0.5) - 0.5) / blur, 0.0); // rorschach: still
    float gold = wire * (0.16 + 0.07 * abs(sum)) + 0.04 * max(sum - 2.5, 0.0) * max(sum - 2.5, 0.0);
    vec3 colour = mat4x3(0.3, 0.11, 0.013, 0, 0.13, 0.15, 0.9, 0.62, 0.3, 0.05, 0.03, 0.13) * vec4(warm, cool, gold, 1);
    fragColor = vec4(colour * 1.15 / (1.0 + 0.3 * r * r), 1.0);
}

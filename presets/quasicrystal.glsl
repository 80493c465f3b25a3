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
    float level = floor(terrace) + smoothstep(0.0, blur, fract(terrace));
    vec3 enamel = level > 0.0 ? mix(vec3(0.1, 0.03, 0.16), vec3(1.0, 0.36, 0.2), (level - 0.9) / 3.0) : vec3(0.02, 0.03, 0.1) - level * vec3(0.0, 0.13, 0.15);
    float wire = smoothstep(-1.1 * blur, 0.0, -abs(sin(terrace * PI)) / PI);
    vec3 colour = max(enamel, vec3(0.02, 0.02, 0.08)) + vec3(0.9, 0.62, 0.3) * (wire * (0.16 + 0.07 * abs(sum)) + 0.04 * pow(max(sum - 2.5, 0.0), 2.0));
    fragColor = vec4(colour * exp(-0.22 * r * r) * 1.15, 1.0);
}

// Numbers that the sound must not bend are constants, or stand on a line marked still.
const float TAU = 6.2831853;
const float PERIOD = 20.0;

// From the centre, with the shorter side running from -1 to 1.
vec2 centred(vec2 pixel) {
    return (2.0 * pixel - iResolution.xy) / min(iResolution.x, iResolution.y); // rorschach: still
}

// Rolls bright light off, and breaks the bands of a dark gradient with grain.
vec4 develop(vec3 light, vec2 pixel) {
    float grain = fract(dot(pixel, vec2(0.7548777, 0.5698403))) - 0.5; // rorschach: still
    return vec4(sqrt(1.0 - exp(-light)) + grain / 255.0, 1.0); // rorschach: still
}

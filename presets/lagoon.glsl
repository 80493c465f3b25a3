// A sea chart cut from thirteen sheets of paper, with a tide that moves the coasts.
const float TURN = 6.2831853 / 20.0, SHEETS = 12.0;
const int PAPERS[13] = int[](0x09264A, 0x0A3D60, 0x0C5877, 0x12748A, 0x339599, 0x66B9AE, 0xA3DAC6,
                             0xFAF0D6, 0xF9E0BF, 0xF6C7A3, 0xF2A983, 0xE98868, 0xD96A55);
const mat2 BEND = mat2(1.2, -1.35, 1.35, 1.2);

float land(vec2 p) {
    float height = 0.0, weight = 0.3;
    vec2 q = p * 1.7;
    for (int octave = 0; octave < 4; octave++) {
        vec2 wave = sin(q + vec2(octave + 4, 3 * octave) + 0.5 * sin(TURN * iTime + vec2(octave, 2 - octave)));
        height += weight * (wave.x + wave.y) * 0.5;
        q = BEND * q + 0.9 * wave.yx; // rorschach: still
        weight *= 0.47; // rorschach: still
    }
    return (0.36 + height + 0.075 * dot(p, p)) * SHEETS;
}

float falloff(float far) {
    float near = max(float(1) - far / float(5), 0.0);
    return near * near * near * near;
}

vec3 paper(float sheet) {
    int colour = PAPERS[clamp(int(sheet), 0, 12)];
    return vec3(colour >> 16, colour >> 8 & 255, colour & 255) / float(255);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 p = (2.0 * fragCoord - iResolution.xy) / iResolution.y; // rorschach: still
    float height = min(land(p), SHEETS + 0.5), sheet = floor(height);
    vec2 slope = vec2(dFdx(height), dFdy(height));
    float pixel = length(slope) + 1e-5;
    float steep = pixel * iResolution.y / 2.0; // rorschach: still

    // The sheet above throws its shadow down and to the right.
    float towards_lamp = dot(slope / pixel, vec2(-0.6, 0.8));
    float to_wall = (sheet + float(1) - height) / steep;
    float shadow = falloff(to_wall / (0.014 + 0.011 * towards_lamp)) * (0.36 + 0.16 * towards_lamp);
    vec3 colour = paper(sheet) * (vec3(1) - shadow * vec3(1.1, 1.0, 0.85));

    float from_edge = (height - sheet) / pixel;
    colour += 0.16 * falloff(from_edge * 0.45) * max(0.25 - towards_lamp, 0.0);
    colour = mix(paper(sheet - float(1)) * (0.64 - 0.16 * towards_lamp), colour, min(from_edge * 0.8, float(1)));
    uint n = uint(fragCoord.x) * 0x9E3779B1u ^ uint(fragCoord.y) * 0x85EBCA6Bu;
    fragColor = vec4(colour + 0.00012 * float(((n ^ n >> 15) * 0x2C1B3C6Du) >> 24) - 0.015, 1.0);
}

// A sea chart cut from twelve sheets of paper, with a tide that moves the coasts.
const float TURN = 6.2831853 / 20.0, SHEETS = 12.0;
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

vec3 paper(float sheet) {
    float up = clamp(sheet / SHEETS, 0.0, 1.0);
    vec3 colour = mix(vec3(0.03, 0.12, 0.25), vec3(0.05, 0.42, 0.52), smoothstep(-0.05, 0.3, up));
    colour = mix(colour, vec3(0.52, 0.82, 0.75), smoothstep(0.22, 0.52, up));
    if (sheet > 6.5) colour = mix(vec3(0.98, 0.94, 0.84), vec3(0.93, 0.52, 0.38), smoothstep(0.6, 1.05, up));
    return colour;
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
    float shadow = exp(-to_wall / (0.014 + 0.011 * towards_lamp)) * (0.36 + 0.16 * towards_lamp);
    vec3 colour = paper(sheet) * (vec3(1) - shadow * vec3(1.1, 1.0, 0.85));

    float from_edge = (height - sheet) / pixel;
    colour += 0.16 * exp(-from_edge * 0.45) * max(0.25 - towards_lamp, 0.0);
    colour = mix(paper(sheet - float(1)) * (0.64 - 0.16 * towards_lamp), colour, min(from_edge * 0.8, float(1)));
    uint n = uint(fragCoord.x) * 0x9E3779B1u ^ uint(fragCoord.y) * 0x85EBCA6Bu;
    fragColor = vec4(colour + 0.00012 * float(((n ^ n >> 15) * 0x2C1B3C6Du) >> 24) - 0.015, 1.0);
}

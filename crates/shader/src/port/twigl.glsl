// What twigl offers to a shader. The values are twigl's, so that a picture comes out the same.

// for PI
const float PI = 3.141592653589793;

// for PI2
const float PI2 = 6.283185307179586;

// for o1
vec4 o1 = vec4(0);

// for hsv
vec3 hsv(float hue, float saturation, float value) {
    vec3 pure = clamp(abs(fract(hue + vec3(3, 2, 1) / 3.) * 6. - 3.) - 1., 0., 1.);
    return value * (1. + saturation * (pure - 1.));
}

// for rotate2D
mat2 rotate2D(float angle) {
    vec2 x = vec2(cos(angle), sin(angle));
    return mat2(x, -x.y, x.x);
}

// for rotate3D
mat3 rotate3D(float angle, vec3 axis) {
    vec3 n = normalize(axis);
    mat3 crossed = mat3(0, n.z, -n.y, -n.z, 0, n.x, n.y, -n.x, 0);
    return mat3(cos(angle)) + sin(angle) * crossed + (1. - cos(angle)) * outerProduct(n, n);
}

// for fsnoise
float fsnoise(vec2 at) { return fract(43758.5453 * sin(dot(at, vec2(12.9898, 78.233)))); }

// for fsnoiseDigits
float fsnoiseDigits(vec2 at) { return fract(437.585453 * sin(dot(at, vec2(.129898, .78233)))); }

// for snoise2D snoise3D snoise4D
// Simplex noise: each corner of the simplex around a point adds a ramp that fades with distance.
int rorschach_shuffle(int seed, float cell) {
    int x = seed + int(mod(cell, 289.));
    return (34 * x + 1) * x % 289;
}
float rorschach_ramp(vec4 slope, vec4 offset, float reach) {
    float fade = max(reach - dot(offset, offset), 0.);
    float roughly_unit = 1.79284291400159 - .85373472095314 * dot(slope, slope);
    return fade * fade * fade * fade * roughly_unit * dot(slope, offset);
}

// for snoise2D
float snoise2D(vec2 at) {
    const float skew = .366025403784439, unskew = .211324865405187;
    vec2 cell = floor(at + (at.x + at.y) * skew);
    vec2 inside = at - cell + (cell.x + cell.y) * unskew;
    vec2 rank = inside.x > inside.y ? vec2(1, 0) : vec2(0, 1);
    float sum = 0.;
    for (float k = 0.; k < 3.; k++) {
        vec2 corner = step(2. - k, rank), c = cell + corner;
        float x = float(rorschach_shuffle(rorschach_shuffle(0, c.y), c.x) % 41) * 2. / 41. - 1.;
        vec4 slope = vec4(x - floor(x + .5), abs(x) - .5, 0, 0);
        sum += rorschach_ramp(slope, vec4(inside - corner + k * unskew, 0, 0), .5);
    }
    return 130. * sum;
}

// for snoise3D
float snoise3D(vec3 at) {
    vec3 cell = floor(at + dot(at, vec3(1. / 3.)));
    vec3 inside = at - cell + dot(cell, vec3(1. / 6.));
    vec3 leads = step(inside.yzx, inside);
    vec3 rank = leads + 1. - leads.zxy;
    float sum = 0.;
    for (float k = 0.; k < 4.; k++) {
        vec3 corner = step(3. - k, rank), c = cell + corner;
        int pick = rorschach_shuffle(rorschach_shuffle(rorschach_shuffle(0, c.z), c.y), c.x) % 49;
        // Some slopes lie exactly on the fold below, so the order of rounding decides their side.
        vec2 square = vec2(pick / 7, pick % 7) * (2. / 7.) + (.5 / 7. - 1.);
        float height = 1. - abs(square.x) - abs(square.y);
        vec4 slope = vec4(square - step(height, 0.) * sign(square), height, 0);
        sum += rorschach_ramp(slope, vec4(inside - corner + k / 6., 0), .6);
    }
    return 42. * sum;
}

// for snoise4D
float snoise4D(vec4 at) {
    const float skew = .309016994374947, unskew = .138196601125011;
    vec4 cell = floor(at + dot(at, vec4(skew)));
    vec4 inside = at - cell + dot(cell, vec4(unskew));
    vec4 rank = vec4(0);
    for (int a = 0; a < 3; a++)
        for (int b = a + 1; b < 4; b++) rank[inside[a] >= inside[b] ? a : b] += 1.;
    float sum = 0.;
    for (float k = 0.; k < 5.; k++) {
        vec4 corner = step(4. - k, rank), c = cell + corner;
        int pick = 0;
        for (int axis = 3; axis >= 0; axis--) pick = rorschach_shuffle(pick, c[axis]);
        vec3 cube = floor(fract(float(pick) * (1. / vec3(294, 49, 7))) * 7.) * (1. / 7.) - 1.;
        float height = 1.5 - dot(abs(cube), vec3(1));
        vec4 slope = vec4(height < 0. ? cube + 1. : cube, height);
        sum += rorschach_ramp(slope, inside - corner + k * unskew, .6);
    }
    return 49. * sum;
}

// What an ISF host declares.

// for IMG_SIZE
vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }

// for IMG_NORM_PIXEL
vec4 IMG_NORM_PIXEL(sampler2D image, vec2 at) { return textureLod(image, at, 0.); }

// for IMG_PIXEL
vec4 IMG_PIXEL(sampler2D image, vec2 at) {
    return textureLod(image, at / vec2(textureSize(image, 0)), 0.);
}

// for IMG_THIS_PIXEL
vec4 IMG_THIS_PIXEL(sampler2D image) { return textureLod(image, isf_FragNormCoord, 0.); }

// for IMG_THIS_NORM_PIXEL
vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return textureLod(image, isf_FragNormCoord, 0.); }

// What Shadertoy declares besides its uniforms. Assertions are for its editor, and do nothing here.

// for st_assert
void st_assert(bool holds) {}
void st_assert(bool holds, int kind) {}

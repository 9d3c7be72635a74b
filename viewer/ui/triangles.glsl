// Panels, text and the panes' pictures.

#if VERTEX
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 in_texture;
layout(location = 2) in vec4 colour;
uniform vec2 size;
out vec2 at;
out vec4 tint;

void main()
{
    at = in_texture;
    tint = colour;
    gl_Position = vec4((position / size * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
#else
layout(binding = 2) uniform sampler2D picture;
in vec2 at;
in vec4 tint;
out vec4 result;

void main()
{
    result = tint * textureLod(picture, at, 0.0);
}
#endif

// A lit mesh. Alpha holds its distance behind the pane, where rays will end.

#if VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
uniform vec3 centre, right, down, away, half_extent;
out vec4 seen; // the normal, and the distance

void main()
{
    mat3 to_view = transpose(mat3(right, down, away));
    vec3 at = to_view * (position - centre);
    seen = vec4(to_view * normal / max(length(normal), 1e-30), at.z);
    gl_Position = vec4(at / half_extent, 1);
}
#else
in vec4 seen;
out vec4 result;

void main()
{
    result = vec4(lit(palette[0], normalize(seen.xyz + vec3(0, 0, -1e-6))), seen.w);
}
#endif

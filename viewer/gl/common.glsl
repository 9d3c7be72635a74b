// What every shader may use.

layout(binding = 0) uniform sampler3D voxels;
layout(binding = 1) uniform sampler2D colours;
layout(binding = 2) uniform sampler2D label_colours; // rgb and value, in order of value
uniform int coloured_labels;
uniform int layers; // the components of `voxels`
uniform mat4x3 to_texture;
uniform float to_value;
uniform vec3 palette[LABEL_COLOURS];
uniform float colour_row;
uniform float low, span; // the values that the row of colours covers

const float FAR = 1e30;

bool is_inside(vec3 at)
{
    return all(greaterThanEqual(at, vec3(0))) && all(lessThan(at, vec3(1)));
}

vec4 colour_of(float share)
{
    vec2 size = vec2(textureSize(colours, 0));
    vec2 at = vec2(clamp(share, 0.0, 1.0) * (size.x - 1.0), colour_row) + 0.5;
    return textureLod(colours, at / size, 0.0);
}

vec4 voxel_at(ivec3 index)
{
    return texelFetch(voxels, clamp(index, ivec3(0), textureSize(voxels, 0) - 1), 0) * to_value;
}

vec4 nearest(vec3 at)
{
    return voxel_at(ivec3(floor(at * vec3(textureSize(voxels, 0)))));
}

vec4 blended(vec3 at)
{
    return textureLod(voxels, at, 0.0) * to_value;
}

// The driver fills up the components that a texture lacks, the last with 1.
vec4 in_layers(vec4 voxel)
{
    return mix(vec4(0), voxel, lessThan(ivec4(0, 1, 2, 3), ivec4(layers)));
}

// The label in each layer, or 0. Integers come back from the driver a rounding error off.
vec4 labels_of(vec4 voxel)
{
    vec4 size = abs(voxel), whole = ceil(size - (to_value > 1.0 ? 0.5 : 0.0));
    return in_layers(mix(vec4(0), sign(voxel) * whole, lessThan(size, vec4(FAR))));
}

vec4 coloured_label(int index)
{
    int width = textureSize(label_colours, 0).x;
    return texelFetch(label_colours, ivec2(index % width, index / width), 0);
}

vec3 label_colour(float label)
{
    int first = 0;
    for (int end = coloured_labels; first < end;) {
        int middle = (first + end) / 2;
        if (coloured_label(middle).a < label)
            first = middle + 1;
        else
            end = middle;
    }
    if (first < coloured_labels && coloured_label(first).a == label)
        return coloured_label(first).rgb;
    return palette[(uint(min(abs(label), 4e9)) - 1u) % uint(LABEL_COLOURS)];
}

// The normal's axes are right, down and away. Both sides of a surface are lit.
vec3 lit(vec3 colour, vec3 normal)
{
    const vec3 key = normalize(vec3(-0.45, -0.6, -0.75)), eye = vec3(0, 0, -1);
    normal = normal.z > 0.0 ? -normal : normal;
    float facing = -normal.z;
    float diffuse = 0.14 + 0.62 * max(dot(normal, key), 0.0) + 0.32 * facing;
    float shine = pow(max(dot(normal, normalize(key + eye)), 0.0), 40.0);
    return colour * diffuse + 0.2 * shine;
}

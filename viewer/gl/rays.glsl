// A ray for each pixel of the 3D view. Data-centre GPUs run compute shaders on all their cores, and
// fragment shaders on few.
#define LABELS 0
#define TRANSFER 1
#define GLASS 2
#define MAXIMUM 3
#define NOTHING 4

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform image2D solids; // colour and distance of what is opaque
layout(binding = 1, rgba8) uniform writeonly image2D picture;
uniform int first_row;
uniform float stride;    // mm between samples in empty space
uniform vec3 reach;      // of a gradient: pixels right, pixels down, and mm away
uniform float unit_depth; // mm

vec3 origin;

vec3 place(float depth)
{
    return origin + to_texture[2] * depth;
}

vec2 depths_inside()
{
    vec3 rate = mix(to_texture[2], vec3(1e-20), lessThan(abs(to_texture[2]), vec3(1e-20)));
    vec3 a = -origin / rate, b = (1.0 - origin) / rate, near = min(a, b), far = max(a, b);
    return vec2(max(near.x, max(near.y, near.z)), min(far.x, min(far.y, far.z)));
}

#if VARIANT == LABELS
float topmost(vec4 labels)
{
    vec2 pair = labels.ba != vec2(0) ? labels.ba : labels.rg;
    return pair.y != 0.0 ? pair.y : pair.x;
}

// How much of the neighbourhood is labelled, and which label weighs most there.
float coverage(vec3 at, out float label)
{
    vec3 index = at * vec3(textureSize(voxels, 0)) - 0.5, part = fract(index);
    float covered = 0.0, heaviest = 0.0;
    label = 1.0;
    for (int corner = 0; corner < 8; corner++) {
        ivec3 side = ivec3(corner, corner >> 1, corner >> 2) & 1;
        vec3 weights = mix(1.0 - part, part, vec3(side));
        float here = topmost(labels_of(voxel_at(ivec3(floor(index)) + side)));
        float weight = here != 0.0 ? weights.x * weights.y * weights.z : 0.0;
        covered += weight;
        label = weight > heaviest ? here : label;
        heaviest = max(heaviest, weight);
    }
    return is_inside(at) ? covered : 0.0;
}

// From a wide neighbourhood, which hides the voxels' steps.
vec3 label_normal(vec3 at)
{
    vec3 sum = vec3(0, 0, 1e-4);
    float unused;
    for (int i = 0; i < 27; i++) {
        vec3 side = vec3(i % 3, i / 3 % 3, i / 9) - 1.0;
        sum += side * coverage(at + mat3(to_texture) * (1.2 * side * reach), unused) /
               max(dot(side, side), 1.0);
    }
    return normalize(sum);
}

vec4 cast_at_labels(vec2 depths, vec4 solid)
{
    float depth = depths.x + 0.01 * stride, label = 1.0, covered = 0.0;
    while (depth < depths.y && covered < 0.5) {
        while (depth < depths.y &&
               !any(greaterThan(abs(in_layers(blended(place(depth)))), vec4(0))))
            depth += stride;
        covered = depth < depths.y ? coverage(place(depth), label) : 0.0;
        depth += covered < 0.5 ? 0.5 * stride : 0.0;
    }
    if (covered < 0.5)
        return solid;
    float unused, jump = 0.5 * stride;
    for (int i = 0; i < 4; i++, jump *= 0.5)
        depth += coverage(place(depth - jump), unused) >= 0.5 ? -jump : 0.0;
    return vec4(lit(label_colour(label), label_normal(place(depth))), depth);
}
#endif

float share_at(vec3 at)
{
    float share = (blended(at).r - low) / span;
    return isnan(share) ? -1.0 : share;
}

// Beyond the image is nothing, so that where it cuts the body has a face.
float share_or_nothing(vec3 at)
{
    return is_inside(at) ? share_at(at) : -0.5;
}

vec3 normal_at(vec3 at)
{
    vec3 gradient;
    for (int axis = 0; axis < 3; axis++) {
        vec3 offset = to_texture[axis] * reach[axis];
        gradient[axis] = share_or_nothing(at + offset) - share_or_nothing(at - offset);
    }
    return normalize(gradient + vec3(0, 0, 1e-6));
}

// The first depth at which the value is above the range's start.
float find_crossing(float depth, float end)
{
    float start = depth;
    while (depth < end && share_at(place(depth)) <= 0.0)
        depth += stride;
    if (depth >= end + stride || depth == start)
        return depth;
    depth = min(depth, end);
    float jump = 0.5 * stride;
    for (int i = 0; i < 4; i++, jump *= 0.5)
        depth -= share_at(place(depth - jump)) > 0.0 ? jump : 0.0;
    return depth;
}

// These give light that is already weighted by its opacity.
vec4 cast_through_transfer(vec2 depths)
{
    vec4 sum = vec4(0);
    float fine = 0.5 * stride;
    for (float depth = depths.x; depth < depths.y && sum.a < 0.98;) {
        depth = find_crossing(depth, depths.y) + 0.5 * fine;
        for (; depth < depths.y && sum.a < 0.98; depth += fine) {
            float share = share_at(place(depth));
            if (share <= 0.0)
                break;
            vec4 matter = colour_of(share);
            float stopped = (1.0 - sum.a) * (1.0 - pow(1.0 - matter.a, fine / unit_depth));
            sum += stopped * vec4(lit(matter.rgb, normal_at(place(depth))), 1);
        }
    }
    return sum;
}

// The first surface only, clear where it faces the eye.
vec4 cast_through_glass(vec2 depths)
{
    float depth = find_crossing(depths.x, depths.y);
    if (depth >= depths.y)
        return vec4(0);
    vec3 normal = normal_at(place(depth));
    float opacity = 0.1 + 0.5 * pow(1.0 - min(abs(normal.z), 1.0), 2.0);
    return opacity * vec4(0.35 + lit(vec3(0.45, 0.58, 0.72), normal), 1);
}

vec4 cast_for_maximum(vec2 depths, bool ends_at_solid)
{
    float greatest = 0.0;
    for (float depth = depths.x + 0.25 * stride; depth < depths.y; depth += 0.5 * stride)
        greatest = max(greatest, share_at(place(depth)));
    float opacity = ends_at_solid ? 0.5 * min(greatest, 1.0) : 1.0;
    return opacity * vec4(colour_of(greatest).rgb, 1);
}

void main()
{
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy) + ivec2(0, first_row), size = imageSize(solids);
    if (any(greaterThanEqual(pixel, size)))
        return;
    vec4 solid = imageLoad(solids, pixel);
    origin = to_texture * vec4(vec2(pixel) + 0.5, 0, 1);
    vec2 depths = depths_inside();
    depths.y = min(depths.y, solid.a);
#if VARIANT == LABELS
    if (depths.x < depths.y)
        imageStore(solids, pixel, cast_at_labels(depths, solid));
#else
    vec4 light = vec4(0);
    vec3 behind = mix(vec3(0.085, 0.1, 0.135), vec3(0.015, 0.02, 0.03), float(pixel.y) / size.y);
#if VARIANT == TRANSFER
    if (depths.x < depths.y)
        light = cast_through_transfer(depths);
#elif VARIANT == GLASS
    if (depths.x < depths.y)
        light = cast_through_glass(depths);
#elif VARIANT == MAXIMUM
    behind = colour_of(0.0).rgb;
    if (depths.x < depths.y)
        light = cast_for_maximum(depths, solid.a < FAR);
#endif
    behind = solid.a < FAR ? solid.rgb : behind;
    imageStore(picture, pixel, vec4(light.rgb + (1.0 - light.a) * behind, 1));
#endif
}

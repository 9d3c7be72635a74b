// One layer on a slice. VARIANT is its vf_style.
#define IMAGE 0
#define HEAT 1
#define LABELS 2
#define COLOUR 3
#define VECTORS 4

#if VERTEX
void main()
{
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
}
#else
uniform mat4x3 to_hole; // into a sharper texture, which is drawn in this one's place
uniform bool has_hole, blocky, outline;
uniform float opacity, point; // pixels in a point
uniform vec3 right, down;
out vec4 result;

vec3 place(vec2 pixel)
{
    return to_texture * vec4(pixel, 0, 1);
}

// In any layer, since those of an image with more than four are packed voxel by voxel.
bool has_label(vec4 labels, float label)
{
    return any(equal(labels, vec4(label)));
}

// Fills are blended from the first layer up, and outlines lie over all of them.
vec4 draw_labels(vec2 pixel)
{
    vec4 labels = labels_of(nearest(place(pixel)));
    if (labels == vec4(0))
        discard;
    float reach = outline ? 1.4 * point : 0.0;
    vec4 a = labels_of(nearest(place(pixel + vec2(reach, 0)))),
         b = labels_of(nearest(place(pixel - vec2(reach, 0)))),
         c = labels_of(nearest(place(pixel + vec2(0, reach)))),
         d = labels_of(nearest(place(pixel - vec2(0, reach))));
    vec4 fill = vec4(0), edge = vec4(0);
    for (int layer = 0; layer < layers; layer++) {
        float label = labels[layer];
        if (label == 0.0)
            continue;
        vec4 colour = vec4(label_colour(label), 1);
        fill = mix(fill, colour, opacity);
        if (!(has_label(a, label) && has_label(b, label) && has_label(c, label) &&
              has_label(d, label)))
            edge = colour;
    }
    return edge.a > 0.0 ? edge : vec4(fill.rgb / max(fill.a, 1e-6), fill.a);
}

float distance_to_line(vec2 at, vec2 from, vec2 to)
{
    vec2 line = to - from;
    return distance(at, from + line * clamp(dot(at - from, line) / dot(line, line), 0.0, 1.0));
}

// An arrow in each cell of a lattice, which a vector at the window's end fills.
vec4 draw_arrow(vec2 pixel)
{
    float cell = 22.0 * point;
    vec2 middle = (floor(pixel / cell) + 0.5) * cell;
    vec3 vector = blended(place(middle)).xyz;
    vec2 seen = vec2(dot(vector, right), dot(vector, down));
    float half_length = 0.45 * cell * min(length(seen) / (low + span), 1.0);
    if (!is_inside(place(middle)) || !(half_length > 0.5) || isnan(length(seen)))
        discard;
    vec2 along = normalize(seen), offset = pixel - middle;
    vec2 at = vec2(dot(offset, along), abs(dot(offset, vec2(-along.y, along.x))));
    vec2 tip = vec2(half_length, 0);
    float barb = min(4.5 * point, half_length);
    float gap = min(distance_to_line(at, -tip, tip),
                    distance_to_line(at, tip, tip + barb * vec2(-1, 0.6)));
    return vec4(colour_of((length(vector) - low) / span).rgb,
                opacity * clamp(0.7 * point + 0.5 - gap, 0.0, 1.0));
}

void main()
{
    vec2 pixel = gl_FragCoord.xy;
    vec3 at = place(pixel);
    if (!is_inside(at) || (has_hole && is_inside(to_hole * vec4(pixel, 0, 1))))
        discard;
#if VARIANT == LABELS
    result = draw_labels(pixel);
#elif VARIANT == VECTORS
    result = draw_arrow(pixel);
#else
    vec3 share = ((blocky ? nearest(at) : blended(at)).rgb - low) / span;
    if (isnan(share.r))
        discard;
#if VARIANT == COLOUR
    result = vec4(clamp(share, 0.0, 1.0), opacity);
#else
    float fade = VARIANT == HEAT ? clamp(share.r * 5.0, 0.0, 1.0) : 1.0;
    result = vec4(colour_of(share.r).rgb, opacity * fade);
#endif
#endif
}
#endif

#include "io/formats/nrrd/nrrd_axes.h"

#include "io/common/geometry.h"
#include "io/common/notes.h"
#include "io/common/sequence.h"
#include "io/common/units.h"
#include "io/formats/nrrd/nrrd_diffusion.h"
#include "io/labels/segment_keys.h"

#include <math.h>
#include <string.h>
#include <voxflow/filter.h>

enum { MOST_AXES = 5, MOST_COORDINATES = 4, TIME = 3 };

/* Each may be followed by "T" or "time" for a fourth coordinate. Hyphens do not count. */
static const struct space {
    const char *name;
    bool mirrored[2]; /* x and y, against LPS */
    bool is_abstract; /* it says nothing of a patient */
} spaces[] = {
    { "leftposteriorsuperior" },
    { "lps" },
    { "rightanteriorsuperior", { true, true } },
    { "ras", { true, true } },
    { "leftanteriorsuperior", { false, true } },
    { "las", { false, true } },
    { "scannerxyz", .is_abstract = true },
    { "3drighthanded", .is_abstract = true },
    { "3dlefthanded", .is_abstract = true },
};

struct axes {
    const vf_text_header *header;
    const vf_read_request *request;
    int count, coordinates;
    bool mirrored[2], is_anatomical;
    bool may_hold_vectors, holds_points; /* by the kind of its components */
    int64_t size[MOST_AXES];
    bool directed[MOST_AXES];
    int directed_count, domain_count;
    double direction[MOST_AXES][MOST_COORDINATES];
    char role[MOST_AXES + 1]; /* as vf_payload's order, with '-' for a spare axis of one sample */
};

static vf_status get_space(struct axes *axes, vf_error **err)
{
    const char *stated = vf_text_header_get(axes->header, "space");
    if (!stated) {
        int64_t coordinates = 0;
        VF_TRY(vf_text_header_integers(axes->header, "space dimension", 1, 0, MOST_COORDINATES,
                                       &coordinates, err));
        axes->coordinates = (int)coordinates;
        axes->is_anatomical = coordinates > TIME; /* ITK names no space for its series in LPS */
        return VF_OK;
    }
    g_autofree char *spaced = g_strdelimit(g_strdup(stated), "-_", ' ');
    g_autofree char *name = vf_plain_field_name(spaced);
    for (const struct space *space = spaces; space < spaces + G_N_ELEMENTS(spaces); space++) {
        if (!g_str_has_prefix(name, space->name))
            continue;
        const char *rest = name + strlen(space->name);
        if (!g_strv_contains(VF_WORDS("", "t", "time"), rest))
            break;
        axes->coordinates = *rest ? 4 : 3;
        memcpy(axes->mirrored, space->mirrored, sizeof axes->mirrored);
        axes->is_anatomical = !space->is_abstract;
        return VF_OK;
    }
    return vf_text_header_refuse(axes->header, "space", "such as left-posterior-superior", err);
}

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t");
}

/* Parses "(1,0,0)" or "none", which all NaN also means. Returns what follows, or NULL if it is
 * neither. */
static const char *parse_vector(const char *text, int count, double *vector, bool *present)
{
    text = skip_spaces(text);
    *present = false;
    if (g_ascii_strncasecmp(text, "none", strlen("none")) == 0)
        return text + strlen("none");
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        if (*text++ != (i == 0 ? '(' : ','))
            return NULL;
        double value = g_ascii_strtod(text, &end);
        if (end == text || (i > 0 && *present == (bool)isnan(value)))
            return NULL;
        vector[i] = isnan(value) ? 0 : value;
        *present = !isnan(value);
        text = skip_spaces(end);
    }
    return *text == ')' ? text + 1 : NULL;
}

static vf_status get_vectors(const struct axes *axes, const char *name, int count,
                             double (*vectors)[MOST_COORDINATES], bool *present, vf_error **err)
{
    const char *text = vf_text_header_get(axes->header, name);
    if (!text)
        return VF_OK;
    if (axes->coordinates == 0)
        return vf_text_header_refuse(axes->header, "space", "given", err);
    for (int i = 0; i < count && text; i++)
        text = parse_vector(text, axes->coordinates, vectors[i], &present[i]);
    if (text && !*text)
        return VF_OK;
    g_autofree char *wanted =
        g_strdup_printf("%d of 'none' or (%d numbers with commas between them, such as 0.5)", count,
                        axes->coordinates);
    return vf_text_header_refuse(axes->header, name, wanted, err);
}

static double time_unit(const struct axes *axes, const char *field, int index)
{
    g_autofree char *name = vf_text_header_entry(axes->header, field, index);
    return vf_time_unit(name, axes->request);
}

static vf_status get_length_unit(const struct axes *axes, const char *field, int index,
                                 double *size, vf_error **err)
{
    const vf_read_request *request = axes->request;
    g_autofree char *name = vf_text_header_entry(axes->header, field, index);
    if (!name && vf_text_header_get(axes->header, field) && !request->given_spacings)
        VF_TRY(
            VF_DOUBT(request, GEOMETRY, err,
                     "%s: '%s' lacks entry %d, which may not be mm; add it, or give spacing= in mm",
                     request->path, field, index + 1));
    return vf_length_unit(name, request, size, err);
}

static bool is_domain(const char *kind)
{
    return g_strv_contains(VF_WORDS("domain", "space"), kind);
}

static bool is_unnamed(const char *kind)
{
    return g_strv_contains(VF_WORDS("???", "none"), kind);
}

static bool is_spatial(const struct axes *axes, int axis, const char *kind)
{
    const double *direction = axes->direction[axis];
    if (axes->directed_count == 0)
        return is_domain(kind) || (is_unnamed(kind) && axes->domain_count < 3);
    if (!axes->directed[axis])
        return is_domain(kind) && axes->size[axis] > 1 &&
               axes->directed_count < MIN(axes->coordinates, 3);
    bool only_time = direction[TIME] != 0 && !direction[0] && !direction[1] && !direction[2];
    return !only_time;
}

/* A list or an unnamed axis is components if it is the fastest or holds layers, and else frames. */
static char other_role(const struct axes *axes, int axis, const char *kind)
{
    bool vague = strcmp(kind, "list") == 0 || is_domain(kind) || is_unnamed(kind);
    bool holds_layers = !strchr(axes->role, 'c') && vf_segment_keys_have_layers(axes->header);
    if (vf_nrrd_has_gradients(axes->header) && !strchr(axes->role, 't'))
        return 't';
    return vague && axis > 0 && !holds_layers ? 't' : 'c';
}

/* Loose about the many kinds of components, which all mean the same here. */
static bool is_kind(const char *word)
{
    return g_regex_match_simple(
        "^(domain|space|time|list|none|\\?{3}|point|stub|scalar|complex|"
        "quaternion|rgba?|hsv)$|(vector|color|gradient|normal|matrix|tensor)$",
        word, G_REGEX_RAW, 0);
}

static bool is_sequence(const struct axes *axes, int axis, const char *kind)
{
    const vf_text_header *header = axes->header;
    return g_str_equal(kind, "time") || vf_slicer_has_frames(header, axis) ||
           (axis == axes->count - 1 && vf_plus_has_frames(header, axes->size[axis])) ||
           (g_str_equal(kind, "list") && vf_text_header_get(header, "MultiVolume.NumberOfFrames"));
}

static vf_status find_roles(struct axes *axes, vf_error **err)
{
    const char *stated = vf_text_header_get(axes->header, "kinds");
    g_autofree char *lower = g_ascii_strdown(stated ? stated : "", -1);
    g_auto(GStrv) kinds = vf_split_words(lower);
    if (stated && g_strv_length(kinds) != (guint)axes->count)
        return vf_text_header_refuse(axes->header, "kinds", "one word for each axis", err);
    for (char **kind = kinds; *kind; kind++)
        axes->domain_count += is_domain(*kind);
    const char *next_spatial = "xyz";
    for (int axis = 0; axis < axes->count; axis++) {
        const char *kind = stated ? kinds[axis] : "none";
        if (!is_kind(kind))
            return vf_text_header_refuse(axes->header, "kinds",
                                         "words such as domain, time, list and vector", err);
        bool sequence = is_sequence(axes, axis, kind);
        /* Some writers give every axis a direction, which for time means nothing. */
        if (sequence && axes->coordinates <= TIME && axes->directed[axis]) {
            axes->directed[axis] = false;
            memset(axes->direction[axis], 0, sizeof *axes->direction);
        }
        bool spatial = !sequence && *next_spatial && is_spatial(axes, axis, kind);
        char role = (char)(spatial    ? *next_spatial++
                           : sequence ? 't'
                                      : other_role(axes, axis, kind));
        bool spare = !spatial && axes->size[axis] == 1 && !axes->directed[axis];
        if (!spare && strchr(axes->role, role))
            return vf_text_header_refuse(
                axes->header, "kinds", "space, and at most one axis each of vectors and time", err);
        axes->role[axis] = (char)(spare ? '-' : role);
        if (role == 'c' && !spare)
            axes->may_hold_vectors =
                !g_regex_match_simple("color$|^(rgba?|hsv|complex)$", kind, G_REGEX_RAW, 0);
        axes->holds_points |= g_str_equal(kind, "point");
    }
    return VF_OK;
}

static vf_status place_by_directions(const struct axes *axes, vf_affine *placement, double *seconds,
                                     vf_error **err)
{
    double origin[1][MOST_COORDINATES] = { 0 };
    VF_TRY(get_vectors(axes, "space origin", 1, origin, &(bool){ false }, err));
    for (int axis = 0; axis < axes->count; axis++) {
        const double *direction = axes->direction[axis];
        if (axes->role[axis] < 'x' && (direction[0] || direction[1] || direction[2]) &&
            axes->size[axis] > 1)
            return vf_text_header_refuse(axes->header, "space directions",
                                         "a step in space for at most three axes", err);
    }
    for (int row = 0; row < MIN(axes->coordinates, 3); row++) {
        double unit = 1;
        VF_TRY(get_length_unit(axes, "space units", row, &unit, err));
        placement->m[row][3] = origin[0][row] * unit;
        for (int axis = 0; axis < axes->count; axis++)
            if (axes->role[axis] >= 'x')
                placement->m[row][axes->role[axis] - 'x'] = axes->direction[axis][row] * unit;
    }
    const char *frames = strchr(axes->role, 't');
    if (frames && axes->coordinates > TIME && axes->directed[frames - axes->role])
        *seconds =
            axes->direction[frames - axes->role][TIME] * time_unit(axes, "space units", TIME);
    return VF_OK;
}

/* The older fields, for axes without a direction. */
static vf_status place_by_spacings(const struct axes *axes, vf_affine *placement, double *seconds,
                                   vf_error **err)
{
    double spacing[MOST_AXES], least[MOST_AXES], most[MOST_AXES];
    for (int axis = 0; axis < MOST_AXES; axis++)
        spacing[axis] = least[axis] = most[axis] = NAN;
    VF_TRY(vf_text_header_numbers(axes->header, "spacings", axes->count, spacing, err));
    VF_TRY(vf_text_header_numbers(axes->header, "axis mins", axes->count, least, err));
    VF_TRY(vf_text_header_numbers(axes->header, "axis maxs", axes->count, most, err));
    const char *stated = vf_text_header_get(axes->header, "centers");
    stated = stated ? stated : vf_text_header_get(axes->header, "centerings");
    g_auto(GStrv) centers = vf_split_words(stated ? stated : "");

    for (int axis = 0; axis < axes->count; axis++) {
        char role = axes->role[axis];
        if (axes->directed[axis] || role == 'c' || role == '-')
            continue;
        bool node =
            (guint)axis < g_strv_length(centers) && !g_ascii_strcasecmp(centers[axis], "node");
        double unit = 1, step = spacing[axis];
        if (isnan(step))
            step = (most[axis] - least[axis]) / (double)(axes->size[axis] - node);
        if (role == 't') {
            *seconds = step * time_unit(axes, "units", axis);
            continue;
        }
        VF_TRY(get_length_unit(axes, "units", axis, &unit, err));
        /* As in ITK, an axis of which nothing is said runs along L, P or S in any space. */
        if (!isfinite(step))
            step = role != 'z' && axes->mirrored[role - 'x'] ? -1 : 1;
        placement->m[role - 'x'][role - 'x'] = step * unit;
        if (!isnan(least[axis]))
            placement->m[role - 'x'][3] = (least[axis] + (node ? 0 : step / 2)) * unit;
    }
    return VF_OK;
}

static int64_t size_of(const struct axes *axes, char role, int64_t otherwise)
{
    const char *found = strchr(axes->role, role);
    return found ? axes->size[found - axes->role] : otherwise;
}

/*
 * Vectors lie along the measurement frame, whose own vectors are in the file's space. They are not
 * turned here, since a header does not tell displacements from channels.
 */
static void note_convention(const struct axes *axes, vf_source *source)
{
    int components = source->shape.components;
    if (!axes->may_hold_vectors || components < 2 || components > 3 ||
        vf_type_min(source->shape.type) == 0)
        return;
    double frame[MOST_COORDINATES][MOST_COORDINATES] = { { 1 }, { 0, 1 }, { 0, 0, 1 } };
    bool turned = get_vectors(axes, "measurement frame", axes->coordinates, frame,
                              (bool[MOST_COORDINATES]){ 0 }, NULL) != VF_OK;
    char letters[] = "LPS";
    for (int axis = 0; axis < 3; axis++) {
        for (int row = 0; row < 3; row++)
            turned |= !(fabs(fabs(frame[axis][row]) - (row == axis)) < 1e-6);
        if ((frame[axis][axis] < 0) != (axis < 2 && axes->mirrored[axis]))
            letters[axis] = "RAI"[axis];
    }
    g_autofree char *unit = vf_text_header_entry(axes->header, "space units", 0);
    if (axes->holds_points)
        vf_source_suggest(source, VF_VECTORS_KEY, "positions");
    else if (vf_known_unit_size(unit, 1) != 1)
        vf_source_suggest(source, VF_VECTORS_KEY, "scaled");
    else if (turned || !g_str_equal(letters, "LPS"))
        vf_source_suggest(source, VF_VECTORS_KEY, turned ? "turned" : letters);
}

static vf_status take_gradients(const struct axes *axes, vf_source *source, vf_error **err)
{
    double frame[MOST_COORDINATES][MOST_COORDINATES] = { { 1 }, { 0, 1 }, { 0, 0, 1 } };
    VF_TRY(get_vectors(axes, "measurement frame", axes->coordinates, frame,
                       (bool[MOST_COORDINATES]){ 0 }, err));
    vf_affine to_patient = { 0 };
    for (int row = 0; row < 3; row++)
        for (int axis = 0; axis < 3; axis++)
            to_patient.m[row][axis] = frame[axis][row] * (row < 2 && axes->mirrored[row] ? -1 : 1);
    return vf_nrrd_take_gradients(axes->header, axes->request, &to_patient, source, err);
}

vf_status vf_nrrd_get_axes(const vf_text_header *header, const vf_read_request *request,
                           vf_source *source, vf_payload *payload, vf_error **err)
{
    int64_t count = 0;
    VF_TRY(vf_text_header_integers(header, "dimension", 1, 1, MOST_AXES, &count, err));
    struct axes axes = { .header = header, .request = request, .count = (int)count };
    VF_TRY(
        vf_text_header_integers(header, "sizes", axes.count, 1, VF_MAX_AXIS_SIZE, axes.size, err));
    VF_TRY(get_space(&axes, err));
    VF_TRY(get_vectors(&axes, "space directions", axes.count, axes.direction, axes.directed, err));
    for (int axis = 0; axis < axes.count; axis++)
        axes.directed_count += axes.directed[axis];
    VF_TRY(find_roles(&axes, err));
    if (!strchr(axes.role, 'x'))
        return vf_text_header_refuse(header, "kinds", "'domain' for at least one axis", err);

    vf_affine placement = { 0 };
    double seconds = 0;
    VF_TRY(place_by_directions(&axes, &placement, &seconds, err));
    VF_TRY(place_by_spacings(&axes, &placement, &seconds, err));
    for (int row = 0; row < 2; row++)
        if (axes.mirrored[row])
            vf_affine_mirror(&placement, row);

    source->shape.grid = vf_grid_make(strchr(axes.role, 'z') ? 3 : 2, size_of(&axes, 'x', 1),
                                      size_of(&axes, 'y', 1), size_of(&axes, 'z', 1));
    vf_grid_place_stated(&source->shape.grid, &placement);
    source->shape.components = (int)size_of(&axes, 'c', 1);
    source->frames =
        (vf_frames){ size_of(&axes, 't', 0), seconds > 0 && isfinite(seconds) ? seconds : 0 };
    for (int axis = 0, used = 0; axis < axes.count; axis++)
        if (axes.role[axis] != '-')
            payload->order[used++] = axes.role[axis];
    note_convention(&axes, source);
    if (!axes.is_anatomical)
        vf_source_suggest(source, VF_SPACE_KEY, VF_ASSUMED_SPACE);
    return vf_nrrd_has_gradients(header) ? take_gradients(&axes, source, err) : VF_OK;
}

#include "core/tiling/texture.h"

#include <math.h>
#include <string.h>

/* A few negative labels mark what is to be ignored. Far below them, one value may mean "no data".
 */
enum { LEAST_LABEL = -128, AIR = -1000 };

struct value {
    double value;
    int64_t last_slice, voxels, at_background;
};

/* With a border of NaN, which equals nothing, before each row and column and after each row. */
struct slice {
    int width, height;
    double values[VF_PROBE_HEIGHT + 1][VF_PROBE_WIDTH + 2];
};

static guint mixed(double value, guint seed)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bits = ((bits ^ bits >> 32) + seed) * UINT64_C(0x9e3779b97f4a7c15);
    return (guint)((bits ^ bits >> 29) * UINT64_C(0xbf58476d1ce4e5b9) >> 32);
}

static guint hash_value(const void *value)
{
    return mixed(*(const double *)value, 0);
}

/* Two contacts seldom share a key, and then one goes uncounted. */
static void *contact_key(double a, double b)
{
    return GUINT_TO_POINTER(mixed(MAX(a, b), mixed(MIN(a, b), 0)));
}

vf_texture vf_texture_new(void)
{
    return (vf_texture){ .values = g_hash_table_new_full(hash_value, g_double_equal, g_free, NULL),
                         .contacts = g_hash_table_new(NULL, NULL) };
}

void vf_texture_clear(vf_texture *texture)
{
    g_hash_table_unref(texture->values);
    g_hash_table_unref(texture->contacts);
}

/* A file's slope leaves whole numbers a little off. */
static double without_noise(double value)
{
    double whole = rint(value);
    return whole != 0 && fabs(value - whole) <= 1e-4 ? whole : value;
}

/* Some tools leave NaN where there is no label. */
static double label_at(const vf_probe *probe, int x, int y, int z)
{
    double value = probe->values[z][y][x];
    return value >= LEAST_LABEL ? without_noise(value) : 0;
}

static void count_pair(vf_pairs *pairs, double a, double b)
{
    bool both = a != 0 && b != 0;
    pairs->equal += both && a == b;
    pairs->unequal += both && a != b;
    pairs->at_background += !both && a != b;
}

static void note_value(vf_texture *texture, double value)
{
    if (isnan(value))
        return;
    value = without_noise(value);
    texture->has_zero |= value == 0;
    texture->has_measurement |= value != trunc(value) || isinf(value) || value == AIR;
    if (value < LEAST_LABEL) {
        texture->has_measurement |= texture->no_data != 0 && value != texture->no_data;
        texture->no_data = value;
    }
}

void vf_texture_add_pairs(vf_texture *texture, const vf_probe *probe)
{
    for (int axis = 0; axis < 3 && label_at(probe, 0, 0, 0) != 0; axis++)
        texture->along[axis].equal += axis < 2 ? probe->repeats : probe->repeats / VF_PROBE_DEPTH;
    for (int z = 0; z < probe->size[2]; z++) {
        for (int y = 0; y < probe->size[1] && !texture->has_measurement; y++) {
            for (int x = 0; x < probe->size[0]; x++) {
                double value = label_at(probe, x, y, z);
                if (!x || probe->values[z][y][x] != probe->values[z][y][x - 1])
                    note_value(texture, probe->values[z][y][x]);
                if (x)
                    count_pair(&texture->along[0], value, label_at(probe, x - 1, y, z));
                if (y)
                    count_pair(&texture->along[1], value, label_at(probe, x, y - 1, z));
                if (z)
                    count_pair(&texture->along[2], value, label_at(probe, x, y, z - 1));
            }
        }
    }
}

/*
 * Undoes an enlargement by nearest neighbours, which makes any scan as flat as labels. The `depth`
 * slices from `first` on lose the same rows and columns.
 */
static void thin_out(const vf_probe *probe, int first, int depth, struct slice *slices)
{
    bool column_is_new[VF_PROBE_WIDTH] = { true }, row_is_new[VF_PROBE_HEIGHT] = { true };
    for (int z = first; z < first + depth; z++) {
        for (int y = 0; y < probe->size[1]; y++) {
            for (int x = 0; x < probe->size[0]; x++) {
                double value = label_at(probe, x, y, z);
                column_is_new[x] |= x && value != label_at(probe, x - 1, y, z);
                row_is_new[y] |= y && value != label_at(probe, x, y - 1, z);
            }
        }
    }
    for (int z = first; z < first + depth; z++) {
        struct slice *slice = &slices[z - first];
        slice->width = slice->height = 0;
        for (int x = 0; x < probe->size[0] + 2; x++)
            slice->values[0][x] = NAN;
        for (int y = 0; y < probe->size[1]; y++) {
            if (!row_is_new[y])
                continue;
            double *row = slice->values[++slice->height];
            slice->width = 0;
            for (int x = 0; x < probe->size[0]; x++) {
                if (column_is_new[x])
                    row[++slice->width] = label_at(probe, x, y, z);
            }
            row[0] = row[slice->width + 1] = NAN;
        }
    }
}

static struct value *sight(vf_texture *texture, double value)
{
    struct value *known = g_hash_table_lookup(texture->values, &value);
    if (!known) {
        known = g_memdup2(&(struct value){ value }, sizeof *known);
        g_hash_table_add(texture->values, known);
    }
    texture->sightings += known->last_slice != texture->slices;
    known->last_slice = texture->slices;
    return known;
}

static void count_neighbour(vf_texture *texture, double value, double neighbour)
{
    if (isnan(neighbour))
        return;
    count_pair(&texture->thinned, value, neighbour);
    if (value == neighbour || value == 0 || neighbour == 0)
        return;
    texture->steps += fabs(value - neighbour);
    g_hash_table_add(texture->contacts, contact_key(value, neighbour));
}

static void add_slice(vf_texture *texture, const struct slice *slice)
{
    texture->slices++;
    struct value *latest = NULL;
    for (int y = 1; y <= slice->height; y++) {
        const double *row = slice->values[y], *above = slice->values[y - 1];
        for (int x = 1; x <= slice->width; x++) {
            double value = row[x];
            count_neighbour(texture, value, row[x - 1]);
            count_neighbour(texture, value, above[x]);
            if (value == 0)
                continue;
            if (!latest || value != latest->value)
                latest = sight(texture, value);
            latest->voxels++;
            latest->at_background += (row[x - 1] == 0) + (row[x + 1] == 0) + (above[x] == 0);
            texture->pieces += row[x - 1] != value && above[x - 1] != value && above[x] != value &&
                               above[x + 1] != value;
        }
    }
}

/* Pairs the voxels of `a` with those of `b` that lie `dx` columns and `dy` rows further on. */
static vf_pairs pairs_between(const struct slice *a, const struct slice *b, int dx, int dy)
{
    vf_pairs pairs = { 0 };
    for (int y = 1; y <= a->height && y + dy <= b->height; y++) {
        for (int x = 1; x <= a->width; x++) {
            if (!isnan(b->values[y + dy][x + dx]))
                count_pair(&pairs, a->values[y][x], b->values[y + dy][x + dx]);
        }
    }
    return pairs;
}

static void add_around(vf_texture *texture, const struct slice *a, const struct slice *b)
{
    for (int step = 0; step < (a == b ? 4 : 9); step++) {
        vf_pairs pairs = pairs_between(a, b, step % 3 - 1, step / 3 - 1);
        texture->around.equal += pairs.equal;
        texture->around.unequal += pairs.unequal;
    }
}

void vf_texture_add_regions(vf_texture *texture, const vf_probe *probe)
{
    struct slice slices[VF_PROBE_DEPTH];
    for (int z = 0; z < probe->size[2]; z++) {
        thin_out(probe, z, 1, slices);
        add_slice(texture, slices);
        add_around(texture, slices, slices);
    }
    thin_out(probe, 0, probe->size[2], slices);
    for (int z = 1; z < probe->size[2]; z++) {
        vf_pairs above = pairs_between(&slices[z], &slices[z - 1], 0, 0);
        if (above.unequal || above.at_background)
            add_around(texture, &slices[z], &slices[z - 1]);
    }
}

static int by_value(const void *a, const void *b)
{
    double first = ((const struct value *)a)->value, second = ((const struct value *)b)->value;
    return (first > second) - (first < second);
}

static void summarize_voxels(const GList *values, vf_value_summary *summary)
{
    double voxels = 0, most = 0, latest = 0, squares = 0, border = 0, heights = 0;
    double nearest = INFINITY;
    for (const GList *link = values; link; link = link->next) {
        const struct value *own = link->data;
        latest = (double)own->voxels;
        voxels += latest;
        squares += latest * latest;
        summary->commonest = latest > most ? own->value : summary->commonest;
        most = fmax(most, latest);
        border += (double)own->at_background;
        heights += (double)own->at_background * fabs(own->value);
        nearest = fmin(nearest, fabs(own->value));
    }
    summary->commonest_share = most / voxels;
    summary->greatest_share = latest / voxels;
    summary->chance = 1 - squares / (voxels * voxels);
    summary->rise = border > 0 ? heights / border - nearest : 0;
}

vf_value_summary vf_texture_summary(const vf_texture *texture)
{
    g_autoptr(GList) values = g_list_sort(g_hash_table_get_keys(texture->values), by_value);
    double count = g_hash_table_size(texture->values);
    vf_value_summary summary = { count, .least_gap = INFINITY,
                                 .contacts = g_hash_table_size(texture->contacts) / count };
    summarize_voxels(values, &summary);
    for (const GList *link = values; link; link = link->next) {
        const struct value *own = link->data;
        summary.range = own->value - ((const struct value *)values->data)->value;
        if (texture->has_zero)
            summary.least_gap = fmin(summary.least_gap, fabs(own->value));
        const GList *later = link->next;
        for (int i = 0; i < 2 && later; i++, later = later->next) {
            double other = ((const struct value *)later->data)->value;
            void *key = contact_key(own->value, other);
            summary.touching[i] += g_hash_table_contains(texture->contacts, key) / count;
            summary.least_gap = fmin(summary.least_gap, other - own->value);
        }
    }
    return summary;
}

#include "core/tiling/texture.h"

#include <math.h>
#include <string.h>

/* A few negative labels mark what is to be ignored. Far below them is a CT's air. */
enum { LEAST_LABEL = -128 };

struct value {
    double value;
    int64_t last_slice;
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

/* Some tools leave NaN where there is no label. */
static double label_at(const vf_probe *probe, int x, int y, int z)
{
    double value = probe->values[z][y][x];
    return isnan(value) ? 0 : value;
}

static void count_pair(vf_pairs *pairs, double a, double b)
{
    bool both = a != 0 && b != 0;
    pairs->equal += both && a == b;
    pairs->unequal += both && a != b;
    pairs->at_background += !both && a != b;
}

void vf_texture_add_pairs(vf_texture *texture, const vf_probe *probe)
{
    for (int axis = 0; axis < 3 && label_at(probe, 0, 0, 0) != 0; axis++)
        texture->along[axis].equal += axis < 2 ? probe->repeats : probe->repeats / VF_PROBE_DEPTH;
    for (int z = 0; z < probe->size[2]; z++) {
        for (int y = 0; y < probe->size[1] && !texture->has_measurement; y++) {
            for (int x = 0; x < probe->size[0]; x++) {
                double value = label_at(probe, x, y, z);
                texture->has_background |= probe->values[z][y][x] == 0;
                texture->has_measurement |=
                    value != trunc(value) || value < LEAST_LABEL || isinf(value);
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

/* Undoes an enlargement by nearest neighbours, which makes any scan as flat as labels. */
static void thin_out(const vf_probe *probe, int z, struct slice *slice)
{
    bool column_is_new[VF_PROBE_WIDTH] = { true }, row_is_new[VF_PROBE_HEIGHT] = { true };
    for (int y = 0; y < probe->size[1]; y++) {
        for (int x = 0; x < probe->size[0]; x++) {
            double value = label_at(probe, x, y, z);
            column_is_new[x] |= x && value != label_at(probe, x - 1, y, z);
            row_is_new[y] |= y && value != label_at(probe, x, y - 1, z);
        }
    }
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

static void sight(vf_texture *texture, double value)
{
    struct value *known = g_hash_table_lookup(texture->values, &value);
    if (!known) {
        known = g_memdup2(&(struct value){ value }, sizeof *known);
        g_hash_table_add(texture->values, known);
    }
    texture->sightings += known->last_slice != texture->slices;
    known->last_slice = texture->slices;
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
    double latest = 0;
    for (int y = 1; y <= slice->height; y++) {
        const double *row = slice->values[y], *above = slice->values[y - 1];
        for (int x = 1; x <= slice->width; x++) {
            double value = row[x];
            count_neighbour(texture, value, row[x - 1]);
            count_neighbour(texture, value, above[x]);
            if (value == 0)
                continue;
            if (value != latest)
                sight(texture, value);
            latest = value;
            texture->pieces += row[x - 1] != value && above[x - 1] != value && above[x] != value &&
                               above[x + 1] != value;
        }
    }
}

void vf_texture_add_regions(vf_texture *texture, const vf_probe *probe)
{
    for (int z = 0; z < probe->size[2]; z++) {
        struct slice slice;
        thin_out(probe, z, &slice);
        add_slice(texture, &slice);
    }
}

static int by_value(const void *a, const void *b)
{
    double first = ((const struct value *)a)->value, second = ((const struct value *)b)->value;
    return (first > second) - (first < second);
}

vf_value_summary vf_texture_summary(const vf_texture *texture)
{
    g_autoptr(GList) values = g_list_sort(g_hash_table_get_keys(texture->values), by_value);
    double count = g_hash_table_size(texture->values);
    vf_value_summary summary = { count, .contacts = g_hash_table_size(texture->contacts) / count };
    for (const GList *link = values; link; link = link->next) {
        const struct value *own = link->data;
        summary.range = own->value - ((const struct value *)values->data)->value;
        const GList *later = link->next;
        for (int i = 0; i < 2 && later; i++, later = later->next) {
            void *key = contact_key(own->value, ((const struct value *)later->data)->value);
            summary.touching[i] += g_hash_table_contains(texture->contacts, key) / count;
        }
    }
    return summary;
}

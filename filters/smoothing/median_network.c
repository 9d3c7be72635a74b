/*
 * The boxes of neighbouring rows share most of their planes. Each plane is sorted once, shared
 * ones are merged once, and values that can no longer be the median are dropped on the way.
 */
#include "filters/smoothing/median_network.h"

#include "core/base/lock.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* A load, or the lesser or greater of two earlier values. */
struct step {
    const char *function; /* NULL for a load */
    int operands[2];
    char load[32];
    bool is_used;
};

/* The steps that give some values in rising order. */
struct sorted {
    int count;
    int steps[VF_LARGEST_NETWORK_BOX];
};

struct network {
    GArray *steps;
    int width, height, depth;
    struct sorted planes[VF_LARGEST_NETWORK_BOX + VF_MOST_NETWORK_ROWS];
    struct sorted medians;
};

static int add_step(struct network *n, const char *function, int a, int b)
{
    struct step step = { function, { a, b } };
    g_array_append_val(n->steps, step);
    return (int)n->steps->len - 1;
}

static G_GNUC_PRINTF(2, 3) int add_load(struct network *n, const char *format, ...)
{
    struct step step = { 0 };
    va_list values;
    va_start(values, format);
    g_vsnprintf(step.load, sizeof step.load, format, values);
    va_end(values);
    g_array_append_val(n->steps, step);
    return (int)n->steps->len - 1;
}

static void append_ordered(struct network *n, struct sorted *list, int a, int b)
{
    list->steps[list->count++] = add_step(n, "LESSER", a, b);
    list->steps[list->count++] = add_step(n, "OTHER", a, b);
}

static struct sorted every_other(const struct sorted *list, int first)
{
    struct sorted part = { 0 };
    for (int i = first; i < list->count; i += 2)
        part.steps[part.count++] = list->steps[i];
    return part;
}

/* Batcher's odd-even merge, for lists of any length. */
static struct sorted merge(struct network *n, struct sorted a, struct sorted b)
{
    struct sorted both = { 0 };
    if (a.count == 0 || b.count == 0)
        return a.count ? a : b;
    if (a.count == 1 && b.count == 1) {
        append_ordered(n, &both, a.steps[0], b.steps[0]);
        return both;
    }
    struct sorted even = merge(n, every_other(&a, 0), every_other(&b, 0));
    struct sorted odd = merge(n, every_other(&a, 1), every_other(&b, 1));
    both.steps[both.count++] = even.steps[0];
    for (int i = 0; i < odd.count || i + 1 < even.count; i++) {
        if (i < odd.count && i + 1 < even.count)
            append_ordered(n, &both, odd.steps[i], even.steps[i + 1]);
        else
            both.steps[both.count++] = i < odd.count ? odd.steps[i] : even.steps[i + 1];
    }
    return both;
}

static struct sorted sort_part(struct network *n, int plane, int first, int count)
{
    if (count > 1) {
        struct sorted low = sort_part(n, plane, first, count / 2);
        return merge(n, low, sort_part(n, plane, first + count / 2, count - count / 2));
    }
    int load = add_load(n, "AT(w, %d, %d, %d)", first % n->width - n->width / 2,
                        plane - n->height / 2, first / n->width - n->depth / 2);
    return (struct sorted){ 1, { load } };
}

static struct sorted merge_planes(struct network *n, int first, int end)
{
    if (end - first > 1) {
        struct sorted low = merge_planes(n, first, (first + end) / 2);
        return merge(n, low, merge_planes(n, (first + end) / 2, end));
    }
    if (end > first && n->planes[first].count == 0)
        n->planes[first] = sort_part(n, first, 0, n->width * n->depth);
    return end > first ? n->planes[first] : (struct sorted){ 0 };
}

/* What some rows know in common: the candidates from planes `first` to `end`, and the median's rank
 * among them and the rest. */
struct progress {
    struct sorted candidates;
    int first, end, rank;
};

static void solve_rows(struct network *n, int first_row, int rows, struct progress p)
{
    int first = first_row + rows - 1, end = first_row + n->height;
    if (first < end) {
        if (p.first == p.end)
            p.first = p.end = first;
        struct sorted added =
            first < p.first ? merge_planes(n, first, p.first) : merge_planes(n, p.end, end);
        struct sorted all = merge(n, p.candidates, added);
        int unseen = (n->height - (end - first)) * n->width * n->depth,
            too_low = MAX(p.rank - unseen, 0);
        p = (struct progress){
            { MIN(all.count, p.rank + 1) - too_low }, first, end, p.rank - too_low
        };
        memcpy(p.candidates.steps, all.steps + too_low, p.candidates.count * sizeof(int));
    }
    if (rows == 1) {
        n->medians.steps[n->medians.count++] = p.candidates.steps[p.rank];
        return;
    }
    solve_rows(n, first_row, rows / 2, p);
    solve_rows(n, first_row + rows / 2, rows / 2, p);
}

/* Ends the steps so far as a kernel function, which puts the `results` in `out`. */
static void append_function(GString *code, struct network *n, const char *head,
                            const struct sorted *results)
{
    struct step *steps = (void *)n->steps->data;
    for (int i = 0; i < results->count; i++)
        steps[results->steps[i]].is_used = true;
    for (guint i = n->steps->len; i-- > 0;) {
        if (steps[i].is_used && steps[i].function)
            steps[steps[i].operands[0]].is_used = steps[steps[i].operands[1]].is_used = true;
    }

    g_string_append_printf(code, "INLINE void %s, VEC(STAGED) *out)\n{\n", head);
    for (guint i = 0; i < n->steps->len; i++) {
        if (!steps[i].is_used)
            continue;
        const int *o = steps[i].operands;
        const char *function = steps[i].function;
        /* OTHER only pays after its LESSER. */
        if (g_strcmp0(function, "OTHER") == 0 && !steps[i - 1].is_used)
            function = "GREATER";
        if (function)
            g_string_append_printf(code, "VEC(STAGED) v%u = %s(v%d, v%d);\n", i, function, o[0],
                                   o[1]);
        else
            g_string_append_printf(code, "VEC(STAGED) v%u = %s;\n", i, steps[i].load);
    }
    for (int i = 0; i < results->count; i++)
        g_string_append_printf(code, "out[%d] = v%d;\n", i, results->steps[i]);
    g_string_append(code, "}\n");
    g_array_set_size(n->steps, 0);
}

static struct network *new_network(const int64_t radius[3], GArray *steps)
{
    struct network *n = g_new0(struct network, 1);
    n->steps = steps;
    n->width = 2 * (int)radius[0] + 1;
    n->height = 2 * (int)radius[1] + 1;
    n->depth = 2 * (int)radius[2] + 1;
    return n;
}

static char *whole_network(const int64_t radius[3], int rows)
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(struct step));
    g_autofree struct network *n = new_network(radius, steps);
    GString *code = g_string_new("");
    solve_rows(n, 0, rows, (struct progress){ .rank = n->width * n->height * n->depth / 2 });
    append_function(code, n, "select_medians(window w", &n->medians);
    return g_string_free(code, FALSE);
}

/* Merges `count` sorted lists of `length` values each, which follow each other in an array. */
static struct sorted merge_lists(struct network *n, const char *array, int first, int count,
                                 int length)
{
    if (count > 1) {
        struct sorted low = merge_lists(n, array, first, count / 2, length);
        return merge(n, low, merge_lists(n, array, first + count / 2, count - count / 2, length));
    }
    struct sorted list = { length };
    for (int i = 0; i < length; i++)
        list.steps[i] = add_load(n, "%s[%d]", array, first * length + i);
    return list;
}

/* The value of a rank among `shared` and one more plane: the least of all ways to fill the ranks.
 */
static int select_rank(struct network *n, const struct sorted *shared, const char *plane, int rank)
{
    int least = shared->steps[rank];
    for (int i = 0; i < n->width * n->depth; i++) {
        int own = add_load(n, "%s[%d]", plane, i);
        least =
            add_step(n, "LESSER", least, add_step(n, "GREATER", shared->steps[rank - 1 - i], own));
    }
    return least;
}

static char *network_in_parts(const int64_t radius[3])
{
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(struct step));
    g_autofree struct network *n = new_network(radius, steps);
    int plane = n->width * n->depth, rank = plane * n->height / 2;
    GString *code = g_string_new("");

    struct sorted results = sort_part(n, n->height / 2, 0, plane);
    append_function(code, n, "sort_plane(window w", &results);

    results = merge_lists(n, "planes", 0, 2, plane);
    append_function(code, n, "merge_pair(const VEC(STAGED) *planes", &results);

    struct sorted shared = merge_lists(n, "pairs", 0, n->height / 2, 2 * plane);
    results.count = 2;
    results.steps[0] = select_rank(n, &shared, "before", rank);
    results.steps[1] = select_rank(n, &shared, "after", rank);
    append_function(code, n,
                    "select_two(const VEC(STAGED) *pairs, const VEC(STAGED) *before, "
                    "const VEC(STAGED) *after",
                    &results);
    return g_string_free(code, FALSE);
}

/* Writing a network takes longer than filtering a small image, and only so many boxes have one. */
static const char *remembered(const int64_t radius[3], int rows)
{
    static GMutex lock;
    static GHashTable *networks;
    VF_HOLD(&lock);
    if (!networks)
        networks = g_hash_table_new(NULL, NULL);
    void *key = GINT_TO_POINTER(radius[0] << 24 | radius[1] << 16 | radius[2] << 8 | rows);
    if (!g_hash_table_contains(networks, key))
        g_hash_table_insert(networks, key,
                            rows ? whole_network(radius, rows) : network_in_parts(radius));
    return g_hash_table_lookup(networks, key);
}

const char *vf_median_network(const int64_t radius[3], int rows)
{
    return remembered(radius, rows);
}

const char *vf_median_network_parts(const int64_t radius[3])
{
    return remembered(radius, 0);
}

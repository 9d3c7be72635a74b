/*
 * The boxes of neighbouring rows share most of their planes. Each plane is sorted once, shared
 * ones are merged once, and values that can no longer be the median are dropped on the way.
 */
#include "filters/smoothing/median_network.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* A load from the window, or the lesser or greater of two earlier values. */
struct step {
    const char *function; /* NULL for a load */
    int operands[3];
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
    int medians[VF_MOST_NETWORK_ROWS];
};

static int add_step(struct network *n, const char *function, int a, int b, int c)
{
    struct step step = { function, { a, b, c } };
    g_array_append_val(n->steps, step);
    return (int)n->steps->len - 1;
}

static void append_ordered(struct network *n, struct sorted *list, int a, int b)
{
    list->steps[list->count++] = add_step(n, "LESSER", a, b, 0);
    list->steps[list->count++] = add_step(n, "GREATER", a, b, 0);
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
    int load = add_step(n, NULL, first % n->width - n->width / 2, plane - n->height / 2,
                        first / n->width - n->depth / 2);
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
        n->medians[first_row] = p.candidates.steps[p.rank];
        return;
    }
    solve_rows(n, first_row, rows / 2, p);
    solve_rows(n, first_row + rows / 2, rows / 2, p);
}

char *vf_median_network(const int64_t radius[3], int rows)
{
    g_autoptr(GArray) all_steps = g_array_new(FALSE, FALSE, sizeof(struct step));
    g_autofree struct network *n = g_new0(struct network, 1);
    n->steps = all_steps;
    n->width = 2 * (int)radius[0] + 1;
    n->height = 2 * (int)radius[1] + 1;
    n->depth = 2 * (int)radius[2] + 1;
    solve_rows(n, 0, rows, (struct progress){ .rank = n->width * n->height * n->depth / 2 });

    struct step *steps = (void *)all_steps->data;
    for (int row = 0; row < rows; row++)
        steps[n->medians[row]].is_used = true;
    for (guint i = all_steps->len; i-- > 0;) {
        if (steps[i].is_used && steps[i].function)
            steps[steps[i].operands[0]].is_used = steps[steps[i].operands[1]].is_used = true;
    }

    GString *code =
        g_string_new("INLINE void select_medians(window w, VEC(STAGED) medians[ROWS])\n{\n");
    for (guint i = 0; i < all_steps->len; i++) {
        const int *o = steps[i].operands;
        if (steps[i].is_used && steps[i].function)
            g_string_append_printf(code, "VEC(STAGED) v%u = %s(v%d, v%d);\n", i, steps[i].function,
                                   o[0], o[1]);
        else if (steps[i].is_used)
            g_string_append_printf(code, "VEC(STAGED) v%u = AT(w, %d, %d, %d);\n", i, o[0], o[1],
                                   o[2]);
    }
    for (int row = 0; row < rows; row++)
        g_string_append_printf(code, "medians[%d] = v%d;\n", row, n->medians[row]);
    g_string_append(code, "}\n");
    return g_string_free(code, FALSE);
}

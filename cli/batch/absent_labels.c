#include "cli/batch/absent_labels.h"

#include "core/base/text.h"

#include <math.h>

/* More labels than this that run from 1 without a gap in every case are taken to number objects. */
enum { MOST_GAPLESS_CLASSES = 16 };
enum { MOST_CLASSES = 4096, MOST_ROWS = 1000000 };

struct label_census {
    int columns, label, count, volume, sum, frame, name; /* -1 for a column that is absent */
    GHashTable *rows_of_label;                           /* by the label's text */
    GHashTable *name_of_label, *label_of_name;
    bool is_by_name; /* cases number the same structure differently */
    const char *commonest;
    bool of_objects;
    bool has_several_in_a_case, has_gaps, varies;
    guint first_count; /* of the labels of the first case that has any */
};

static int column_of(char **headings, const char *name)
{
    for (int i = 0; headings[i]; i++) {
        if (g_str_equal(headings[i], name))
            return i;
    }
    return -1;
}

label_census *label_census_new(char **headings, bool of_objects)
{
    label_census census = { (int)g_strv_length(headings), column_of(headings, "label"),
                            column_of(headings, "count"), column_of(headings, "volume_ml"),
                            column_of(headings, "sum"),   column_of(headings, "frame"),
                            column_of(headings, "name"),  .of_objects = of_objects };
    if (census.label < 0 || census.count < 0 || census.volume < 0)
        return NULL;
    census.rows_of_label = g_hash_table_new(g_str_hash, g_str_equal);
    census.name_of_label = g_hash_table_new(g_str_hash, g_str_equal);
    census.label_of_name = g_hash_table_new(g_str_hash, g_str_equal);
    return g_memdup2(&census, sizeof census);
}

void label_census_free(label_census *census)
{
    if (!census)
        return;
    g_hash_table_unref(census->rows_of_label);
    g_hash_table_unref(census->name_of_label);
    g_hash_table_unref(census->label_of_name);
    g_free(census);
}

/* Empty for a column that the row lacks, as in a table that someone has edited. */
static const char *cell_at(char **cells, int column)
{
    return column >= 0 && (guint)column < g_strv_length(cells) ? cells[column] : "";
}

static double number_at(char **cells, int column)
{
    double number = 0;
    return vf_parse_number(cell_at(cells, column), &number) && isfinite(number) ? number : 0;
}

static bool has_voxels(const label_census *census, char **cells)
{
    return !g_str_equal(cell_at(cells, census->count), "0");
}

static guint rows_of(const label_census *census, const char *label)
{
    return label ? GPOINTER_TO_UINT(g_hash_table_lookup(census->rows_of_label, label)) : 0;
}

/* Returns false if the key had another value. */
static bool note_pair(GHashTable *pairs, const char *key, const char *value)
{
    const char *known = g_hash_table_lookup(pairs, key);
    if (!known && g_hash_table_size(pairs) <= MOST_CLASSES)
        g_hash_table_insert(pairs, (char *)g_intern_string(key), (char *)g_intern_string(value));
    return !known || g_str_equal(known, value);
}

static void note_name(label_census *census, const char *label, const char *name)
{
    if (!*name)
        return;
    census->is_by_name |= !note_pair(census->name_of_label, label, name);
    census->is_by_name |= !note_pair(census->label_of_name, name, label);
}

void label_census_count(label_census *census, const GPtrArray *table)
{
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    double highest = 0;
    for (guint row = 1; row < table->len; row++) {
        const char *label = cell_at(table->pdata[row], census->label);
        if (!has_voxels(census, table->pdata[row]) || !*label)
            continue;
        g_hash_table_add(own, (char *)label);
        note_name(census, label, cell_at(table->pdata[row], census->name));
        highest = fmax(highest, number_at(table->pdata[row], census->label));
        guint rows = rows_of(census, label) + 1;
        if (rows == 1 && g_hash_table_size(census->rows_of_label) > MOST_CLASSES)
            continue;
        label = g_intern_string(label);
        g_hash_table_insert(census->rows_of_label, (char *)label, GUINT_TO_POINTER(rows));
        if (rows > rows_of(census, census->commonest))
            census->commonest = label;
    }
    guint count = g_hash_table_size(own);
    census->has_several_in_a_case |= count > 1;
    census->has_gaps |= highest != count;
    census->first_count = census->first_count ? census->first_count : count;
    census->varies |= count && count != census->first_count;
}

static bool numbers_objects(const label_census *census)
{
    guint labels = g_hash_table_size(census->rows_of_label);
    return census->has_several_in_a_case &&
           (census->of_objects || labels > MOST_CLASSES ||
            (labels > MOST_GAPLESS_CLASSES && census->varies && !census->has_gaps));
}

static char *place_key(const char *frame, const char *label)
{
    return g_strconcat(frame, "\n", label, NULL);
}

/* With an empty name, it stands for any name in the frame. */
static char *name_key(const char *frame, const char *name)
{
    return g_strconcat(frame, "\n\n", name, NULL);
}

static const char *name_of(const label_census *census, const char *label)
{
    const char *name = g_hash_table_lookup(census->name_of_label, label);
    return name && !census->is_by_name ? name : "";
}

/* What is measured of no voxels is unknown, not 0. */
static void add_zero_row(const label_census *census, const char *frame, const char *label,
                         const char *name, GPtrArray *table)
{
    char **cells = g_new0(char *, census->columns + 1);
    for (int i = 0; i < census->columns; i++) {
        bool is_zero = i == census->count || i == census->volume || i == census->sum;
        cells[i] = g_strdup(i == census->label   ? label
                            : i == census->name  ? name
                            : i == census->frame ? frame
                            : is_zero            ? "0"
                                                 : "");
    }
    g_ptr_array_add(table, cells);
}

/* Labels without names could be any of the structures, so then nothing is known to be absent. */
static void add_absent_names(const label_census *census, const char *frame, GHashTable *present,
                             GPtrArray *table)
{
    g_autofree char *any_name = name_key(frame, "");
    if (g_hash_table_contains(present, frame) && !g_hash_table_contains(present, any_name))
        return;
    GHashTableIter each;
    g_hash_table_iter_init(&each, census->label_of_name);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        g_autofree char *key = name_key(frame, name);
        if (!g_hash_table_contains(present, key))
            add_zero_row(census, frame, "", name, table);
    }
}

/* Masks may be 0/1 in one case and 0/255 in the next, so only labels that meet are classes. */
static void complete_frame(const label_census *census, const char *frame, GHashTable *present,
                           GPtrArray *table)
{
    if (census->has_several_in_a_case && census->is_by_name) {
        add_absent_names(census, frame, present, table);
    } else if (census->has_several_in_a_case && !numbers_objects(census)) {
        GHashTableIter each;
        g_hash_table_iter_init(&each, census->rows_of_label);
        for (void *label; g_hash_table_iter_next(&each, &label, NULL);) {
            g_autofree char *key = place_key(frame, label);
            if (!g_hash_table_contains(present, key))
                add_zero_row(census, frame, label, name_of(census, label), table);
        }
    } else if (!g_hash_table_contains(present, frame)) {
        const char *label = census->commonest ? census->commonest : "1";
        label = numbers_objects(census) ? "" : label;
        add_zero_row(census, frame, label, name_of(census, label), table);
    }
}

static int by_frame_and_label(const void *a, const void *b, void *data)
{
    const label_census *census = data;
    char **first = *(char **const *)a, **second = *(char **const *)b;
    double ahead = number_at(first, census->frame) - number_at(second, census->frame);
    if (ahead == 0)
        ahead = number_at(first, census->label) - number_at(second, census->label);
    return (ahead > 0) - (ahead < 0);
}

bool label_census_complete(const label_census *census, GPtrArray *table)
{
    g_autoptr(GHashTable) present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    double frames = 0;
    char **headings = g_ptr_array_steal_index(table, 0);
    for (guint row = table->len; row-- > 0;) {
        char **cells = table->pdata[row];
        const char *frame = cell_at(cells, census->frame);
        frames = fmax(frames, *frame ? number_at(cells, census->frame) + 1 : 0);
        if (has_voxels(census, cells)) {
            g_hash_table_add(present, g_strdup(frame));
            g_hash_table_add(present, place_key(frame, cell_at(cells, census->label)));
            const char *name = cell_at(cells, census->name);
            if (*name) {
                g_hash_table_add(present, name_key(frame, name));
                g_hash_table_add(present, name_key(frame, ""));
            }
        } else {
            g_ptr_array_remove_index(table, row);
        }
    }
    guint measured = table->len;
    if (frames == 0)
        complete_frame(census, "", present, table);
    for (int number = 0; number < fmin(frames, MOST_ROWS); number++) {
        g_autofree char *frame = g_strdup_printf("%d", number);
        if (table->len - measured < MOST_ROWS)
            complete_frame(census, frame, present, table);
    }
    if (table->len > measured)
        g_ptr_array_sort_with_data(table, by_frame_and_label, (void *)census);
    g_ptr_array_insert(table, 0, headings);
    return measured == 0;
}

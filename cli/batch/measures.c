#include "cli/batch/measures.h"

#include "core/base/text.h"

#include <math.h>

/* A longer table lists things, such as components, that do not match from case to case. */
enum { MOST_ROWS = 256, MOST_MEASURES = 2048, FEWEST_CASES = 5, MOST_NAMED = 6 };

/* Iglewicz and Hoaglin's modified z-score: two estimates of a standard deviation, and the limit. */
static const double sigmas_per_median_deviation = 1.4826, sigmas_per_mean_deviation = 1.2533;
static const double outlying_sigmas = 3.5;
static const double negligible_share = 0.01, expected_share = 0.8;

static void free_measure(void *data)
{
    measure *m = data;
    g_free(m->source);
    g_free(m->column);
    g_free(m->values);
    g_free(m);
}

measures *measures_new(guint cases)
{
    measures *set = g_new(measures, 1);
    *set = (measures){ cases, g_ptr_array_new_with_free_func(free_measure),
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };
    return set;
}

void measures_free(measures *set)
{
    g_ptr_array_unref(set->all);
    g_hash_table_unref(set->by_name);
    g_free(set);
}

static measure *find_measure(measures *set, const char *source, const char *column)
{
    g_autofree char *name = g_strconcat(source, "\n", column, NULL);
    measure *m = g_hash_table_lookup(set->by_name, name);
    if (m || set->all->len == MOST_MEASURES)
        return m;
    m = g_new(measure, 1);
    *m = (measure){ g_strdup(source), g_strdup(column), g_new(double, set->cases) };
    for (guint i = 0; i < set->cases; i++)
        m->values[i] = NAN;
    g_ptr_array_add(set->all, m);
    g_hash_table_insert(set->by_name, g_steal_pointer(&name), m);
    return m;
}

static bool names_the_row(const char *column)
{
    return g_str_equal(column, "label") || g_str_equal(column, "frame");
}

static bool has_label_names(char **columns)
{
    return g_strcmp0(columns[0], "label") == 0 && g_strcmp0(columns[1], "name") == 0;
}

/* The name of a row's label, unless another has it too. Cases may number a structure differently.
 */
static const char *own_name(const GPtrArray *rows, guint row)
{
    char **columns = rows->pdata[0], **cells = rows->pdata[row];
    if (!has_label_names(columns) || !cells[1] || !*cells[1])
        return NULL;
    for (guint other = 1; other < rows->len; other++) {
        char **others = rows->pdata[other];
        if (g_strcmp0(others[1], cells[1]) == 0 && !g_str_equal(others[0], cells[0]))
            return NULL;
    }
    return cells[1];
}

void measures_add_table(measures *set, guint index, const char *table, const GPtrArray *rows)
{
    char **columns = rows->pdata[0];
    for (guint row = 1; row < rows->len && rows->len <= MOST_ROWS + 1; row++) {
        char **cells = rows->pdata[row];
        g_autoptr(GString) source = g_string_new(table);
        size_t unnamed = source->len;
        const char *name = own_name(rows, row);
        for (int i = 0; columns[i] && cells[i]; i++) {
            if (i == 0 && name)
                g_string_append_printf(source, ", %s", name);
            else if (names_the_row(columns[i]) && *cells[i])
                g_string_append_printf(source, ", %s %s", columns[i], cells[i]);
        }
        if (source->len == unnamed && row > 1)
            g_string_append_printf(source, ", row %u", row);
        for (int i = 0; columns[i] && cells[i]; i++) {
            double number;
            if (names_the_row(columns[i]) || (i == 1 && has_label_names(columns)) ||
                !vf_parse_number(cells[i], &number) || !isfinite(number))
                continue;
            measure *m = find_measure(set, source->str, columns[i]);
            if (m)
                m->values[index] = number;
        }
    }
}

static int ascending(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median_of(double *values, guint count)
{
    qsort(values, count, sizeof *values, ascending);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

void measures_settle(measures *set, guint done)
{
    g_autofree double *values = g_new(double, set->cases);
    for (guint at = 0; at < set->all->len; at++) {
        measure *m = set->all->pdata[at];
        guint count = 0;
        for (guint i = 0; i < set->cases; i++) {
            if (!isnan(m->values[i]))
                values[count++] = m->values[i];
        }
        m->median = median_of(values, count);
        double mean_deviation = 0;
        for (guint i = 0; i < count; i++) {
            values[i] = fabs(values[i] - m->median);
            mean_deviation += values[i] / count;
        }
        double sigma = sigmas_per_median_deviation * median_of(values, count);
        if (sigma == 0)
            sigma = sigmas_per_mean_deviation * mean_deviation;
        m->tolerance = count < FEWEST_CASES
                           ? INFINITY
                           : fmax(outlying_sigmas * sigma, negligible_share * fabs(m->median));
        m->is_expected = count >= expected_share * done;
    }
}

bool measure_stands_out(const measure *m, guint index)
{
    double value = m->values[index];
    return isnan(value) ? m->is_expected : fabs(value - m->median) > m->tolerance;
}

char *measures_outliers_text(const measures *set, guint index)
{
    GString *text = g_string_new("");
    const char *source = NULL;
    bool was_absent = false;
    guint count = 0;
    for (guint at = 0; at < set->all->len; at++) {
        const measure *m = set->all->pdata[at];
        double value = m->values[index];
        bool goes_on = g_strcmp0(source, m->source) == 0;
        bool repeats = goes_on && was_absent && isnan(value); /* as when a whole row is */
        if (!measure_stands_out(m, index) || repeats || ++count > MOST_NAMED)
            continue;
        if (!goes_on)
            g_string_append_printf(text, "%s%s: ", source ? "; " : "", m->source);
        else
            g_string_append(text, ", ");
        source = m->source;
        was_absent = isnan(value);
        if (was_absent)
            g_string_append(text, "values absent");
        else
            g_string_append_printf(text, "%s %s", m->column, value > m->median ? "high" : "low");
    }
    if (count > MOST_NAMED)
        g_string_append_printf(text, ", and %u more", count - MOST_NAMED);
    return g_string_free(text, FALSE);
}

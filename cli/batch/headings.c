#include "cli/batch/headings.h"

#include "core/base/sheet.h"

#include <string.h>

enum { MOST_TITLES = 100 };

const char *heading_param(const char *heading, const char *const *params)
{
    g_autofree char *name = g_strdelimit(g_strdup(heading), " -", '_');
    const char *found = NULL;
    for (; *params; params++) {
        if (g_str_equal(*params, name) || (!found && g_ascii_strcasecmp(*params, name) == 0))
            found = *params;
    }
    return found;
}

struct candidate {
    vf_csv_reader after;
    GStrv cells;
    guint filled, params;
    bool names_input;
};

static struct candidate candidate_of(GStrv cells, const vf_csv_reader *after,
                                     const char *const *params)
{
    struct candidate row = { *after, cells };
    for (; *cells; cells++) {
        const char *param = heading_param(*cells, params);
        row.filled += **cells != '\0';
        row.params += param != NULL;
        row.names_input |= g_strcmp0(param, "input") == 0;
    }
    return row;
}

/*
 * The first row that names a param. Under misspelt headings that may be a row of data, as with the
 * groups "case" and "control", so a single param below a row as wide does not count.
 */
static struct candidate search(vf_csv_reader reader, const char *const *params, vf_error **err)
{
    struct candidate found = { 0 };
    guint widest_title = 0;
    for (int titles = 0; titles <= MOST_TITLES && *reader.at && found.params <= 1; titles++) {
        vf_csv_reader before = reader;
        g_auto(GStrv) cells = NULL;
        if (vf_sheet_next_row(&reader, &cells, err) != VF_OK) {
            reader = before; /* a title may have quotes anywhere */
            vf_sheet_skip_line(&reader);
        }
        if (!cells)
            continue;
        struct candidate row = candidate_of(cells, &reader, params);
        bool is_sure = row.names_input || row.params > 1;
        /* A title may be the name of a param, too. */
        bool outdoes =
            found.filled <= 1 ? is_sure && row.filled > 1 : row.names_input && row.params > 1;
        if (found.cells ? outdoes : is_sure || (row.params > 0 && row.filled > widest_title)) {
            g_strfreev(found.cells);
            found = row;
            cells = NULL;
        } else if (*vf_sheet_first_text(cells) != '#') {
            widest_title = MAX(widest_title, row.filled);
        }
    }
    return found;
}

static bool is_better(const struct candidate *trial, const struct candidate *best)
{
    return trial->params > best->params ||
           (trial->params == best->params && trial->filled > best->filled);
}

/* The delimiter is the one that finds the most params. A table of one column has none. */
vf_status headings_find(vf_csv_reader *reader, const char *const *params, GStrv *headings,
                        vf_error **err)
{
    vf_csv_reader start = *reader;
    g_autofree char *delimiters = g_strdup(",;\t");
    if (vf_sheet_take_declared_delimiter(&start)) {
        delimiters[0] = start.delimiter;
        delimiters[1] = '\0';
    }
    VF_AUTO(vf_error) why = NULL; /* with the first delimiter, which is tried last */
    struct candidate best = { 0 };
    for (size_t i = strlen(delimiters) + 1; i-- > 0;) {
        start.delimiter = delimiters[i];
        struct candidate trial = search(start, params, i ? NULL : &why);
        bool wins = is_better(&trial, &best);
        g_strfreev(wins ? best.cells : trial.cells);
        if (wins)
            best = trial;
    }
    *headings = best.cells;
    if (best.cells) {
        *reader = best.after;
        return VF_OK;
    }
    g_autofree char *known = g_strjoinv(", ", (char **)params);
    if (why)
        vf_fail(err, VF_EUSAGE, "%s", vf_error_message(why));
    vf_fail(err, VF_EUSAGE,
            "%s: the first row must hold the headings, after at most %d remarks or titles, but it "
            "names none of the params that a table can set (%s)",
            start.path, MOST_TITLES, known);
    return VF_EUSAGE;
}

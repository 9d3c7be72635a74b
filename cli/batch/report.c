/* report.html: one table that needs no network, with what wants a look at the top. */
#include "cli/batch/report.h"
#include "cli/batch/files.h"
#include "cli/batch/record.h"
#include "cli/batch/report_assets.h"

#include <math.h>

enum { MOST_COLUMNS = 24 };

/* Every text argument is escaped. */
static void VF_PRINTF(2, 3) put(FILE *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    fputs(text, page);
}

static char *link_to(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_uri_escape_string(path, "/", FALSE);
}

static int urgency(const summary_row *row)
{
    return (int)row->state + (row->state == CASE_DONE && !*row->outliers);
}

static int by_urgency(const void *a, const void *b)
{
    return urgency(a) - urgency(b);
}

/* Of too many measures, those that most cases have are shown. The notes tell of all. */
static GPtrArray *choose_columns(const measures *set)
{
    GPtrArray *columns = g_ptr_array_new();
    for (guint i = 0; i < set->all->len && columns->len < MOST_COLUMNS; i++) {
        measure *m = set->all->pdata[i];
        if (m->is_expected || set->all->len <= MOST_COLUMNS)
            g_ptr_array_add(columns, m);
    }
    return columns;
}

static void put_pipelines(FILE *page, const batch *b)
{
    put(page, "<details><summary>Pipeline, run by voxflow %s</summary><pre>%s</pre>", vf_version(),
        b->pipeline_text);
    size_t i;
    json_t *inner;
    json_array_foreach(b->inner_pipelines, i, inner)
        put(page, "<p>%s</p><pre>%s</pre>", text_at(inner, "path"), text_at(inner, "text"));
    fputs("</details>\n", page);
}

static void put_heading(FILE *page, const batch *b, const GArray *rows, const GPtrArray *tables)
{
    guint counts[CASE_DONE + 1] = { 0 }, outlying = 0;
    for (guint i = 0; i < rows->len; i++) {
        const summary_row *row = &g_array_index(rows, summary_row, i);
        counts[row->state]++;
        outlying += *row->outliers != '\0';
    }
    g_autofree char *title = g_path_get_basename(b->pipeline_path);
    put(page,
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width\">\n"
        "<title>%s: %u of %u done</title>\n",
        title, counts[CASE_DONE] + counts[CASE_EDITED], rows->len);
    fprintf(page, "<style>\n%s</style>\n", report_style);
    put(page, "<header>\n<h1>%s</h1>\n<p id=\"counts\"><span class=\"tag\">%u %s</span>", title,
        rows->len, rows->len == 1 ? "case" : "cases");
    for (int state = CASE_DONE; state >= 0; state--) {
        const char *name = case_state_name((case_state)state);
        if (counts[state])
            put(page, " <span class=\"tag %s\">%u %s</span>", name, counts[state], name);
    }
    if (outlying)
        put(page, " <span class=\"tag outlier\">%u outlying</span>", outlying);
    fputs("</p>\n<nav><a href=\"" SUMMARY_NAME "\">" SUMMARY_NAME "</a>", page);
    for (guint i = 0; i < tables->len; i++) {
        g_autofree char *name = g_path_get_basename(((draft *)tables->pdata[i])->path);
        g_autofree char *link = link_to("", name);
        put(page, " <a href=\"%s\">%s</a>", link, name);
    }
    fputs("</nav>\n<input id=\"filter\" type=\"search\" placeholder=\"Filter cases\" "
          "aria-label=\"Filter cases\">\n",
          page);
    /* A param's default may be a patient's path. */
    if (!b->names_are_neutral)
        put_pipelines(page, b);
    fputs("</header>\n", page);
}

static void put_sources(FILE *page, const GPtrArray *columns, bool has_pictures)
{
    fprintf(page, "<tr class=\"sources\"><td colspan=\"%d\"></td>", 3 + has_pictures);
    for (guint first = 0, end = 0; first < columns->len; first = end) {
        const char *source = ((measure *)columns->pdata[first])->source;
        while (end < columns->len && g_str_equal(((measure *)columns->pdata[end])->source, source))
            end++;
        put(page, "<th colspan=\"%u\">%s</th>", end - first, source);
    }
    fputs("<td></td></tr>\n", page);
}

static void put_column_heads(FILE *page, const GPtrArray *columns, bool has_pictures)
{
    fputs("<thead>", page);
    if (columns->len > 0)
        put_sources(page, columns, has_pictures);
    fprintf(page,
            "<tr><th><button>Case</button></th><th><button>Status</button></th>%s"
            "<th><button>Notes</button></th>",
            has_pictures ? "<th>Snapshots</th>" : "");
    for (guint i = 0; i < columns->len; i++) {
        const measure *m = columns->pdata[i];
        put(page, "<th class=\"n\" title=\"median %.6g\"><button>%s</button></th>", m->median,
            m->column);
    }
    fputs("<th class=\"n\"><button>Seconds</button></th></tr></thead>\n", page);
}

/* The lines after a message's first are aligned, and must not wrap. */
static void put_reason(FILE *page, const summary_row *row)
{
    g_auto(GStrv) parts = g_strsplit(row->reason, "\n", 2);
    put(page, "<p class=\"%s\">%s</p>", row->state <= CASE_BLOCKED ? "cause" : "", parts[0]);
    if (parts[1])
        put(page, "<details><summary>More</summary><pre>%s</pre></details>", parts[1]);
}

static void put_number(FILE *page, double value, bool stands_out)
{
    fputs(stands_out ? "<td class=\"n outlier\"" : "<td class=\"n\"", page);
    if (isnan(value))
        fprintf(page, ">%s</td>", stands_out ? "none" : "");
    else
        fprintf(page,
                fabs(value) >= 1000 && fabs(value) < 1e12 ? " data-key=\"%.17g\">%.0f</td>"
                                                          : " data-key=\"%.17g\">%.4g</td>",
                value, value);
}

static void put_row(FILE *page, const summary_row *row, const GPtrArray *columns, bool has_pictures)
{
    const char *state = case_state_name(row->state), *name = row->c->name;
    g_autofree char *record = link_to(name, RECORD_NAME);
    put(page, "<tr><td title=\"%s\">", row->input);
    if (row->has_record)
        put(page, "<a href=\"%s\">%s</a>", record, name);
    else
        put(page, "%s", name);
    put(page, "</td><td data-key=\"%d\"><span class=\"tag %s\">%s</span></td>", urgency(row), state,
        state);

    fputs(has_pictures ? "<td class=\"pictures\">" : "", page);
    for (guint i = 0; i < row->pictures->len; i++) {
        const char *picture = row->pictures->pdata[i];
        g_autofree char *link = link_to(name, picture);
        put(page, "<a href=\"%s\"><img loading=\"lazy\" src=\"%s\" alt=\"%s\"></a>", link, link,
            picture);
    }
    fputs(has_pictures ? "</td><td class=\"notes\">" : "<td class=\"notes\">", page);
    if (*row->reason)
        put_reason(page, row);
    if (*row->outliers)
        put(page, "<p class=\"unusual\">%s</p>", row->outliers);
    if (*row->warnings)
        put(page, "<p>%s</p>", row->warnings);
    fputs("</td>", page);

    for (guint i = 0; i < columns->len; i++) {
        const measure *m = columns->pdata[i];
        put_number(page, m->values[row->index],
                   row->has_numbers && measure_stands_out(m, row->index));
    }
    put_number(page, row->seconds, false);
    fputs("</tr>\n", page);
}

void report_print(FILE *page, const batch *b, GArray *rows, const measures *set,
                  const GPtrArray *tables)
{
    g_array_sort(rows, by_urgency);
    g_autoptr(GPtrArray) columns = choose_columns(set);
    bool has_pictures = false;
    for (guint i = 0; i < rows->len; i++)
        has_pictures |= g_array_index(rows, summary_row, i).pictures->len > 0;

    put_heading(page, b, rows, tables);
    fputs("<table>\n", page);
    put_column_heads(page, columns, has_pictures);
    fputs("<tbody>\n", page);
    for (guint i = 0; i < rows->len; i++)
        put_row(page, &g_array_index(rows, summary_row, i), columns, has_pictures);
    fputs("</tbody>\n</table>\n<footer>Marked values lie far from the cohort's median.", page);
    if (columns->len < set->all->len)
        put(page, " %u of %u measurements have a column; the notes cover all.", columns->len,
            set->all->len);
    fprintf(page, "</footer>\n<script>\n%s</script>\n</html>\n", report_script);
}

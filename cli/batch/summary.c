#include "cli/batch/summary.h"

#include "cli/batch/cohort_tables.h"
#include "cli/batch/csv.h"
#include "cli/batch/files.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MOST_PICTURES = 4 };

static void clear_row(void *data)
{
    summary_row *row = data;
    g_free(row->reason);
    g_free(row->warnings);
    g_free(row->outliers);
    g_ptr_array_unref(row->pictures);
}

static char *joined_lines(const json_t *lines)
{
    GString *text = g_string_new("");
    size_t i;
    json_t *line;
    json_array_foreach(lines, i, line) {
        if (json_is_string(line))
            g_string_append_printf(text, "%s%s", i ? "\n" : "", json_string_value(line));
    }
    return g_string_free(text, FALSE);
}

static void find_pictures(const json_t *record, GPtrArray *pictures)
{
    size_t i;
    json_t *output;
    json_array_foreach(json_object_get(record, "outputs"), i, output) {
        const char *path = text_at(output, "path");
        g_autofree char *lower = g_ascii_strdown(path, -1);
        if (pictures->len < MOST_PICTURES && !g_path_is_absolute(path) &&
            (g_str_has_suffix(lower, ".png") || g_str_has_suffix(lower, ".jpg") ||
             g_str_has_suffix(lower, ".jpeg")))
            g_ptr_array_add(pictures, g_strdup(path));
    }
}

static summary_row row_of(const batch *b, guint index, json_t *record)
{
    const batch_case *c = b->cases->pdata[index];
    summary_row row = { c, index, .has_record = record != NULL,
                        .pictures = g_ptr_array_new_with_free_func(g_free) };
    row.state = record_judge(b, c, record, false, &row.reason);
    if (c->failure && row.state != CASE_DONE) {
        row.state = CASE_FAILED;
        g_free(row.reason);
        row.reason = g_strdup(c->failure);
    }
    if (!row.reason)
        row.reason = g_strdup("");
    if (row.state == CASE_DONE)
        find_pictures(record, row.pictures);

    /* The rest of a record that is out of date would mislead. */
    if (row.state != CASE_DONE && !text_at(record, "error"))
        record = NULL;
    const json_t *seconds = json_object_get(record, "seconds");
    const char *device = text_at(json_object_get(record, "device"), "name");
    row.seconds = json_is_number(seconds) ? json_number_value(seconds) : NAN;
    row.device = g_intern_string(device ? device : "");
    row.warnings = joined_lines(json_object_get(record, "warnings"));
    return row;
}

/* A message goes on in indented lines, which a cell does better without. */
static char *first_line(const char *message)
{
    return g_strndup(message, strcspn(message, "\n"));
}

/* `notes` follow the cells. One that is a heading must not pass for one of the summary's own. */
static void print_row(FILE *stream, const char *name, const char *const *cells, const json_t *notes,
                      bool are_headings)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)cells);
    size_t i;
    json_t *note;
    json_array_foreach(notes, i, note) {
        const char *text = json_string_value(note);
        bool clashes = are_headings && g_strv_contains(cells, text);
        g_autofree char *cell = g_strconcat(clashes ? "table_" : "", text, NULL);
        g_strv_builder_add(builder, cell);
    }
    g_auto(GStrv) all = g_strv_builder_end(builder);
    csv_write_row(stream, name, (const char *const *)all);
}

static void print_summary(FILE *stream, const GArray *rows, const json_t *notes)
{
    print_row(stream, "case",
              VF_WORDS("status", "input", "seconds", "device", "message", "warnings", "outliers"),
              json_array_get(notes, 0), true);
    for (guint i = 0; i < rows->len; i++) {
        const summary_row *row = &g_array_index(rows, summary_row, i);
        const char *input = text_at(row->c->parameters, "input");
        char seconds[G_ASCII_DTOSTR_BUF_SIZE] = "";
        if (!isnan(row->seconds))
            g_ascii_formatd(seconds, sizeof seconds, "%.3f", row->seconds);
        g_autofree char *message = first_line(row->reason);
        g_autofree char *warnings = g_strdelimit(g_strdup(row->warnings), "\n", '|');
        print_row(stream, row->c->name,
                  VF_WORDS(case_state_name(row->state), input ? input : "", seconds, row->device,
                           message, warnings, row->outliers),
                  json_array_get(notes, row->index + 1), false);
    }
}

static vf_status write_files(const batch *b, GArray *rows, cohort_tables *tables,
                             const measures *set, vf_error **err)
{
    g_autofree char *state = state_folder(b);
    g_autofree char *summary_path = g_build_filename(b->folder, SUMMARY_NAME, NULL);
    g_autofree char *report_path = g_build_filename(b->folder, REPORT_NAME, NULL);
    VF_AUTO(draft) summary = NULL;
    VF_TRY(draft_open(state, summary_path, &summary, err));
    print_summary(summary->stream, rows, b->notes);
    VF_TRY(draft_commit(summary, err));

    json_auto_t *names = json_array();
    VF_TRY(cohort_tables_commit(tables, names, err));
    VF_AUTO(draft) report = NULL;
    VF_TRY(draft_open(state, report_path, &report, err));
    report_print(report->stream, b, rows, set, names);
    return draft_commit(report, err);
}

/* Those of an earlier run would call cases done that no longer are. */
static void withdraw_files(const batch *b)
{
    for (const char *const *name = VF_WORDS(SUMMARY_NAME, REPORT_NAME); *name; name++) {
        g_autofree char *path = g_build_filename(b->folder, *name, NULL);
        unlink(path);
    }
}

vf_status summary_write(const batch *b, GArray *todo, guint *warned, vf_error **err)
{
    /* So the shard that ends last also writes last. No case has this name. */
    g_auto(name_lock) lock = -1;
    lock_name(b, SUMMARY_NAME, true, &lock);
    g_autofree char *state = state_folder(b);
    remove_drafts(state);

    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(summary_row));
    g_array_set_clear_func(rows, clear_row);
    VF_AUTO(measures) set = measures_new(b->cases->len);
    VF_AUTO(cohort_tables) tables = cohort_tables_new(b, set);
    vf_status status = VF_OK;
    guint done = 0;
    *warned = 0;
    for (guint index = 0; index < b->cases->len; index++) {
        json_auto_t *record = record_load(((batch_case *)b->cases->pdata[index])->folder);
        summary_row row = row_of(b, index, record);
        g_array_append_val(rows, row);
        *warned += row.c->selected && *row.warnings;
        done += row.state == CASE_DONE;
        if (row.state == CASE_DONE && status == VF_OK)
            status = cohort_tables_add(tables, index, record, err);
        if (row.state != CASE_DONE && row.c->selected)
            g_array_append_val(todo, index);
    }
    measures_settle(set, done);
    for (guint index = 0; index < rows->len; index++) {
        summary_row *row = &g_array_index(rows, summary_row, index);
        row->outliers = row->state == CASE_DONE ? measures_outliers_text(set, index) : g_strdup("");
    }
    if (status == VF_OK)
        status = write_files(b, rows, tables, set, err);
    if (status != VF_OK)
        withdraw_files(b);
    return status;
}

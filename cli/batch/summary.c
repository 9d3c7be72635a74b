#include "cli/batch/summary.h"

#include "cli/batch/cohort_tables.h"
#include "cli/batch/files.h"
#include "cli/batch/overviews.h"
#include "cli/batch/own_tables.h"
#include "cli/batch/record.h"
#include "cli/batch/report.h"
#include "cli/batch/roster.h"

#include <math.h>
#include <string.h>

enum { MOST_PICTURES = 4 };

static void clear_row(void *data)
{
    summary_row *row = data;
    g_free(row->reason);
    g_free(row->warnings);
    g_free(row->outliers);
    g_ptr_array_unref(row->pictures);
    g_ptr_array_unref(row->tables);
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

static void find_outputs(const json_t *record, summary_row *row)
{
    size_t i;
    json_t *output;
    json_array_foreach(json_object_get(record, "outputs"), i, output) {
        const char *within = text_at(output, "path");
        if (!within || g_path_is_absolute(within))
            continue;
        g_autofree char *lower = g_ascii_strdown(within, -1);
        const char *end = strrchr(lower, '.');
        bool is_table = end && g_strv_contains(VF_WORDS(".csv", ".tsv", ".json"), end) &&
                        !g_str_has_suffix(lower, ".mrk.json");
        bool is_picture = end && g_strv_contains(VF_WORDS(".png", ".jpg", ".jpeg"), end) &&
                          row->has_numbers && row->pictures->len < MOST_PICTURES;
        if (!is_table && !is_picture)
            continue;
        g_autofree char *path = record_output_path(row->c, output);
        if (!holds_nothing(path))
            g_ptr_array_add(is_table ? row->tables : row->pictures, g_strdup(within));
        else if (is_table)
            row->has_blank_rows = true;
    }
}

static void replace_text(char **text, const char *other)
{
    g_free(*text);
    *text = g_strdup(other);
}

/* An error or a warning may quote any path, or a part of one. */
static void hide_paths(summary_row *row)
{
    row->input = "";
    if (row->state == CASE_FAILED)
        replace_text(&row->reason, "the cause is in its record");
    if (*row->warnings)
        replace_text(&row->warnings, "there are warnings in its record");
}

static summary_row row_of(const batch *b, const roster *all, guint index)
{
    const batch_case *c = all->cases->pdata[index];
    json_auto_t *record = record_load(c->folder);
    const char *input = text_at(c->parameters, "input");
    summary_row row = { c,
                        index,
                        .has_record = record != NULL,
                        .input = input ? input : "",
                        .pictures = g_ptr_array_new_with_free_func(g_free),
                        .tables = g_ptr_array_new_with_free_func(g_free) };
    const char *held_back = roster_held_back(all, c, &row.state);
    if (held_back)
        row.reason = g_strdup(held_back);
    else
        row.state = verdict_on(b, c, record, false, &row.reason);
    if (c->failure && !case_is_finished(row.state) && row.state != CASE_BLOCKED) {
        row.state = CASE_FAILED;
        replace_text(&row.reason, c->failure);
    }
    if (!row.reason)
        row.reason = g_strdup("");
    /* A command leaves the rows of the cases that it does not list as they were. */
    row.has_numbers =
        case_is_finished(row.state) || (c->is_unlisted && row.state == CASE_STALE && !held_back);
    row.has_blank_rows = row.state == CASE_BLOCKED || row.state == CASE_FAILED;
    if (row.has_numbers || row.has_blank_rows)
        find_outputs(record, &row);
    row.has_numbers &= !row.has_blank_rows;

    /* The rest of a record that is out of date would mislead. */
    const json_t *shown = row.has_numbers || text_at(record, "error") ? record : NULL;
    const json_t *seconds = json_object_get(shown, "seconds");
    const char *device = text_at(json_object_get(shown, "device"), "name");
    row.seconds = json_is_number(seconds) ? json_number_value(seconds) : NAN;
    row.device = g_intern_string(device ? device : "");
    row.warnings = joined_lines(json_object_get(shown, "warnings"));
    row.outliers = g_strdup("");
    if (b->names_are_neutral)
        hide_paths(&row);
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
        g_autofree char *cell = g_strconcat(clashes ? CLASHING_NOTE_PREFIX : "", text, NULL);
        g_strv_builder_add(builder, cell);
    }
    g_auto(GStrv) all = g_strv_builder_end(builder);
    own_table_write_row(stream, name, (const char *const *)all);
}

static void print_summary(FILE *stream, const GArray *rows, const json_t *notes)
{
    print_row(stream, "case", SUMMARY_COLUMNS, json_array_get(notes, 0), true);
    for (guint i = 0; i < rows->len; i++) {
        const summary_row *row = &g_array_index(rows, summary_row, i);
        char seconds[G_ASCII_DTOSTR_BUF_SIZE] = "";
        if (!isnan(row->seconds))
            g_ascii_formatd(seconds, sizeof seconds, "%.3f", row->seconds);
        g_autofree char *message = first_line(row->reason);
        g_autofree char *warnings = g_strdelimit(g_strdup(row->warnings), "\n", '|');
        print_row(stream, row->c->name,
                  VF_WORDS(case_state_name(row->state), row->input, seconds, row->device, message,
                           warnings, row->outliers),
                  json_array_get(notes, row->index + 1), false);
    }
}

static vf_status survey_tables(cohort_tables *tables, const GArray *rows, bool with_numbers,
                               vf_error **err)
{
    for (guint i = 0; i < rows->len; i++) {
        const summary_row *row = &g_array_index(rows, summary_row, i);
        if (row->has_numbers == with_numbers)
            VF_TRY(cohort_tables_survey(tables, row->c, row->tables, err));
    }
    return VF_OK;
}

static vf_status gather_tables(const batch *b, GArray *rows, measures *set, GPtrArray *drafts,
                               summary_counts *counts, vf_error **err)
{
    VF_AUTO(cohort_tables) tables = cohort_tables_new(b, drafts);
    VF_TRY(survey_tables(tables, rows, true, err));
    if (drafts->len == 0) /* blank rows need headings too */
        VF_TRY(survey_tables(tables, rows, false, err));
    guint measured = 0;
    for (guint i = 0; i < rows->len; i++) {
        summary_row *row = &g_array_index(rows, summary_row, i);
        g_autoptr(GString) marks = g_string_new("");
        if (row->has_numbers)
            VF_TRY(cohort_tables_add(tables, row->c, row->tables, set, i, marks, err));
        if (row->has_blank_rows)
            cohort_tables_add_blank(tables, row->c);
        measured += row->has_numbers;
        counts->empty += row->c->selected && marks->len > 0;
        replace_text(&row->outliers, marks->str);
    }
    measures_settle(set, measured);
    /* Beside an empty mask, the rest goes without saying. */
    for (guint i = 0; i < rows->len; i++) {
        summary_row *row = &g_array_index(rows, summary_row, i);
        if (row->has_numbers && !*row->outliers) {
            g_free(row->outliers);
            row->outliers = measures_outliers_text(set, i);
        }
    }
    return VF_OK;
}

static vf_status write_files(const batch *b, GArray *rows, const json_t *notes,
                             summary_counts *counts, vf_error **err)
{
    g_autoptr(GPtrArray) drafts = g_ptr_array_new_with_free_func((GDestroyNotify)draft_free);
    VF_AUTO(measures) set = measures_new(rows->len);
    VF_TRY(gather_tables(b, rows, set, drafts, counts, err));

    VF_AUTO(draft) summary = NULL;
    VF_AUTO(draft) report = NULL;
    VF_TRY(overview_draft_open(b, SUMMARY_NAME, &summary, err));
    print_summary(summary->stream, rows, notes);
    VF_TRY(overview_draft_open(b, REPORT_NAME, &report, err));
    report_print(report->stream, b, rows, set, drafts);
    g_ptr_array_add(drafts, g_steal_pointer(&summary));
    g_ptr_array_add(drafts, g_steal_pointer(&report));
    return overviews_commit(b, drafts, err);
}

static void count_row(const summary_row *row, summary_counts *counts)
{
    counts->unlisted += row->c->is_unlisted;
    counts->unlisted_stale += row->c->is_unlisted && row->state == CASE_STALE && row->has_numbers;
    if (!row->c->selected)
        return;
    counts->warned += *row->warnings != '\0';
    counts->edited += row->state == CASE_EDITED;
    counts->blocked += row->state == CASE_BLOCKED;
}

vf_status summary_write(const batch *b, GArray *todo, summary_counts *counts, vf_error **err)
{
    /* So the shard that ends last also writes last. No case has this name. */
    g_auto(name_lock) lock = -1;
    lock_name(b, SUMMARY_NAME, true, &lock);
    remove_overview_drafts(b);

    VF_AUTO(roster) all = roster_gather(b);
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(summary_row));
    g_array_set_clear_func(rows, clear_row);
    *counts = (summary_counts){ 0 };
    for (guint index = 0; index < all->cases->len; index++) {
        summary_row row = row_of(b, all, index);
        g_array_append_val(rows, row);
        count_row(&row, counts);
        if (!case_is_finished(row.state) && row.c->selected)
            g_array_append_val(todo, row.c->index);
    }
    vf_status status = write_files(b, rows, all->notes, counts, err);
    if (status != VF_OK)
        overviews_withdraw(b);
    return status;
}

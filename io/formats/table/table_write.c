#include "io/formats/table/table_write.h"

#include "io/common/plan_warnings.h"
#include "io/files/output_file.h"
#include "io/files/paths.h"
#include "io/formats/table/fcsv.h"
#include "io/formats/table/landmarks.h"
#include "io/formats/table/markups.h"
#include "io/formats/table/table_text.h"

enum { BYTES_PER_WRITE = 1 << 16 };

struct table_format {
    const char *extension;
    char delimiter; /* 0 for JSON */
    /* For Slicer's formats, which hold the points of one frame. */
    vf_status (*write_points)(const vf_table *table, GString *text, vf_error **err);
    const char *const *kept_columns;
};

#define POINT_COLUMNS "label", "name", "description", "defined"

static const struct table_format formats[] = {
    { ".csv", ',' },
    { ".tsv", '\t' },
    { ".fcsv", .write_points = vf_fcsv_write, .kept_columns = VF_WORDS(POINT_COLUMNS) },
    { ".mrk.json", .write_points = vf_markups_write,
      .kept_columns = VF_WORDS(POINT_COLUMNS, "markup", "markup_type") },
    { ".json" },
};

struct writing {
    const struct table_format *format;
    vf_output *output;
    vf_output_file *file;
    char *headings; /* of the first frame, as a line of CSV */
    size_t rows;
    GString *unwritten;
};

static const struct table_format *format_for(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (vf_path_has_extension(path, formats[i].extension))
            return &formats[i];
    }
    return NULL;
}

bool vf_is_table_name(const char *path)
{
    return format_for(path) != NULL;
}

vf_status vf_check_table_writing(vf_plan *plan, const vf_write_args *args)
{
    if (format_for(args->path)->write_points && vf_plan_frames(plan).count > 1)
        return vf_fail(vf_plan_error(plan), VF_EUSAGE,
                       "%s: markups hold the points of one frame; write those of several as .csv",
                       args->path);
    return VF_OK;
}

static void release_writing(void *data)
{
    struct writing *writing = data;
    vf_output_free(writing->output);
    g_free(writing->headings);
    g_string_free(writing->unwritten, TRUE);
    g_free(writing);
}

static vf_status flush(struct writing *writing, vf_error **err)
{
    GString *text = writing->unwritten;
    VF_TRY(vf_output_file_append(writing->file, text->str, text->len, err));
    g_string_truncate(text, 0);
    return VF_OK;
}

static vf_status append_headings(struct writing *writing, const vf_table *table, vf_error **err)
{
    char delimiter = writing->format->delimiter;
    g_autoptr(GString) headings = g_string_new("");
    vf_table_append_headings(headings, table, delimiter ? delimiter : ',');
    if (!writing->headings) {
        writing->headings = g_strdup(headings->str);
        g_string_append(writing->unwritten, delimiter ? headings->str : "[");
    }
    if (!g_str_equal(writing->headings, headings->str))
        return vf_fail(err, VF_EDATA, "the columns change between frames, from %s to %s",
                       writing->headings, headings->str);
    return VF_OK;
}

static vf_status append_rows(struct writing *writing, const vf_table *table, vf_error **err)
{
    VF_TRY(append_headings(writing, table, err));
    char delimiter = writing->format->delimiter;
    GString *text = writing->unwritten;
    for (size_t row = 0; row < vf_table_row_count(table); row++, writing->rows++) {
        g_string_append(text, delimiter ? "\n" : writing->rows ? ",\n  " : "\n  ");
        if (delimiter)
            vf_table_append_row(text, table, row, delimiter);
        else
            vf_table_append_object(text, table, row);
        if (text->len >= BYTES_PER_WRITE)
            VF_TRY(flush(writing, err));
    }
    return VF_OK;
}

static vf_status append_points(struct writing *writing, const vf_table *table, vf_plan *plan,
                               const char *path)
{
    vf_status status =
        writing->format->write_points(table, writing->unwritten, vf_plan_error(plan));
    if (status != VF_OK) {
        vf_error_prefix(vf_plan_error(plan), "%s: ", path);
        return status;
    }
    vf_warnings warnings = vf_plan_warnings(plan);
    vf_landmarks_warn_of_rest(table, writing->format->kept_columns, path, &warnings);
    return VF_OK;
}

vf_status vf_write_table_frame(vf_job *job, const vf_write_args *args)
{
    vf_plan *plan = vf_job_plan(job);
    struct writing *writing = vf_plan_state(plan);
    if (vf_job_is_first_frame(job)) {
        writing = g_new(struct writing, 1);
        *writing = (struct writing){ format_for(args->path), vf_output_new(),
                                     .unwritten = g_string_new("") };
        vf_plan_set_state(plan, writing, release_writing);
        VF_TRY(vf_output_add(writing->output, args->path, &writing->file, vf_job_error(job)));
    }
    const vf_table *table = vf_job_input_table(job, 0);
    return writing->format->write_points ? append_points(writing, table, plan, args->path)
                                         : append_rows(writing, table, vf_job_error(job));
}

vf_status vf_commit_table_file(vf_job *job, const vf_write_args *args G_GNUC_UNUSED)
{
    struct writing *writing = vf_plan_state(vf_job_plan(job));
    if (!writing->format->write_points)
        g_string_append(writing->unwritten, writing->format->delimiter ? "\n" : "\n]\n");
    VF_TRY(flush(writing, vf_job_error(job)));
    return vf_output_commit(writing->output, vf_job_error(job));
}

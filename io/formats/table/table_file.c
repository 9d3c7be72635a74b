#include "io/formats/table/table_file.h"

#include "core/job/plan_extras.h"
#include "io/common/plan_warnings.h"
#include "io/formats/table/table_read.h"
#include "io/formats/table/table_write.h"

#include <math.h>
#include <voxflow/points.h>

static bool is_file(const vf_read_args *args)
{
    return args->columns || vf_is_table_file(args->path);
}

static vf_table_request request_for(const vf_read_args *args, const vf_warnings *warnings)
{
    static const char marks[] = { [VF_DECIMAL_POINT] = '.', [VF_DECIMAL_COMMA] = ',' };
    return (vf_table_request){ args->path, warnings, marks[args->decimal], args->columns };
}

static vf_table *columns(const vf_plan *plan, const void *args G_GNUC_UNUSED)
{
    return vf_table_ref(vf_plan_state(plan));
}

/* A table has no header apart from its rows, so a check reads all of it. */
static vf_status plan_read(vf_plan *plan, const vf_read_args *args)
{
    vf_warnings warnings = vf_plan_warnings(plan);
    vf_table_request request = request_for(args, &warnings);
    vf_table *table = NULL;
    VF_TRY(vf_read_table(&request, &table, vf_plan_error(plan)));
    vf_plan_set_state(plan, table, (vf_release_fn *)vf_table_unref);
    vf_plan_columns(plan, columns);
    return VF_OK;
}

static vf_status give_table(vf_job *job, const vf_read_args *args G_GNUC_UNUSED)
{
    vf_job_set_output_table(job, 0, vf_plan_state(vf_job_plan(job)));
    return VF_OK;
}

static void describe_points(const vf_table *table, json_t *object)
{
    g_autofree double *points = NULL;
    if (vf_table_points(table, &points, NULL) != VF_OK)
        return;
    double least[3] = { NAN, NAN, NAN }, most[3] = { NAN, NAN, NAN };
    json_int_t placed = 0;
    for (size_t i = 0; i < 3 * vf_table_row_count(table); i++) {
        placed += i % 3 == 0 && !isnan(points[i]);
        least[i % 3] = fmin(least[i % 3], points[i]);
        most[i % 3] = fmax(most[i % 3], points[i]);
    }
    json_object_set_new(object, "points", json_integer(placed));
    if (placed > 0) {
        json_object_set_new(object, "min", json_pack("[fff]", least[0], least[1], least[2]));
        json_object_set_new(object, "max", json_pack("[fff]", most[0], most[1], most[2]));
    }
}

static vf_status describe(const vf_read_args *args, const vf_warnings *warnings, json_t **out,
                          vf_error **err)
{
    vf_table_request request = request_for(args, warnings);
    VF_AUTO(vf_table) table = NULL;
    const char *format = NULL;
    VF_TRY(vf_read_table_format(&request, &table, &format, err));
    json_t *names = json_array();
    for (size_t column = 0; column < vf_table_column_count(table); column++)
        json_array_append_new(names, json_string(vf_table_column_name(table, column)));
    *out = json_pack("{ss sI so}", "format", format, "rows", (json_int_t)vf_table_row_count(table),
                     "columns", names);
    describe_points(table, *out);
    return VF_OK;
}

const vf_kind_files vf_table_files = {
    .kind = VF_TABLE,
    .noun = "a table",
    .maker = "stats",
    .advice = "a table is written as .csv, .tsv or .json, and points also as .mrk.json or .fcsv",
    .read_keys = VF_WORDS("decimal", "columns"),
    .is_file = is_file,
    .plan_read = plan_read,
    .read = give_table,
    .describe = describe,
    .takes_name = vf_is_table_name,
    .check_write = vf_check_table_writing,
    .write = vf_write_table_frame,
    .commit = vf_commit_table_file,
};

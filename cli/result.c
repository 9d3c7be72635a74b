#include "cli/result.h"

#include "cli/cli.h"
#include "core/private/engine.h"

#include <unistd.h>

struct printing {
    vf_table *gathered; /* for a terminal, whose columns are as wide as all their cells */
    bool has_headings, is_refused;
};

static vf_table *new_table_like(const vf_table *table)
{
    size_t columns = vf_table_column_count(table);
    g_autofree const char **names = g_new0(const char *, columns + 1);
    for (size_t column = 0; column < columns; column++)
        names[column] = vf_table_column_name(table, column);
    return vf_table_new(names);
}

static void append_rows(vf_table *gathered, const vf_table *table)
{
    size_t columns = MIN(vf_table_column_count(gathered), vf_table_column_count(table));
    g_autofree double *numbers = g_new0(double, vf_table_column_count(gathered) + 1);
    for (size_t from = 0; from < vf_table_row_count(table); from++) {
        for (size_t column = 0; column < columns; column++)
            numbers[column] = vf_table_number(table, from, column);
        size_t row = vf_table_add_row(gathered, numbers);
        for (size_t column = 0; column < columns; column++) {
            if (vf_table_text(table, from, column))
                vf_table_set_text(gathered, row, column, vf_table_text(table, from, column));
        }
    }
}

/* A stream without a known end is printed as it comes. */
static bool receive(void *user, const vf_result *result)
{
    struct printing *printing = user;
    bool is_terminal = isatty(STDOUT_FILENO);
    if (is_terminal && result->frames.count != VF_OPEN_ENDED) {
        if (!printing->gathered)
            printing->gathered = new_table_like(result->table);
        append_rows(printing->gathered, result->table);
        return true;
    }
    g_autofree char *csv = vf_table_to_csv(result->table, !printing->has_headings);
    g_autofree char *shown = is_terminal ? printable(csv) : NULL;
    printing->has_headings = true;
    flockfile(stderr);
    progress_erase();
    bool is_printed = fputs(shown ? shown : csv, stdout) >= 0 && fflush(stdout) == 0;
    funlockfile(stderr);
    printing->is_refused = !is_printed;
    return is_printed;
}

static bool is_read(const vf_node_info *info)
{
    return g_str_equal(info->filter->name, "read");
}

/* The files that keys name are read by nodes that come after the filter's. */
static vf_node_info last_filter(const vf_pipeline *chain)
{
    vf_node_info last = vf_private_engine.node_info(vf_private_engine.node_at(chain, 0));
    VF_FOR_EACH_NODE(node, chain) {
        vf_node_info info = vf_private_engine.node_info(node);
        if (!is_read(&info) && !info.is_inner)
            last = info;
    }
    return last;
}

static vf_status ask_for_file(const vf_node_info *last, vf_kind kind, vf_error **err)
{
    return vf_fail(err, VF_EUSAGE,
                   "-o OUTPUT is missing: the %s that '%s' gives needs a file, and only a table is "
                   "printed; %s",
                   vf_kind_name(kind), last->name,
                   !is_read(last) ? "end the chain with a filter such as 'stats' to see numbers"
                                  : "`voxflow info` describes a file");
}

vf_status run_and_print_result(vf_pipeline *chain, vf_error **err)
{
    vf_run_options options;
    VF_TRY(chosen_options(&options, err));
    /* This checks the chain without listing the devices, which run_pipeline may want to hide. */
    const char *first = vf_private_engine.node_info(vf_private_engine.node_at(chain, 0)).name;
    VF_TRY(vf_pipeline_frames(chain, first, &options, &(vf_frames){ 0 }, err));
    vf_node_info last = last_filter(chain);
    if (!last.filter->outputs)
        return run_pipeline(chain, NULL, err);
    vf_kind kind = vf_private_engine.output_named(chain, last.name).kind;
    if (kind != VF_TABLE)
        return ask_for_file(&last, kind, err);

    struct printing printing = { 0 };
    vf_status status = run_pipeline(chain, &(wanted_output){ last.name, receive, &printing }, err);
    VF_AUTO(vf_table) gathered = printing.gathered;
    if (printing.is_refused) {
        g_clear_pointer(err, vf_error_free);
        return vf_fail(err, VF_EIO, "cannot write to standard output");
    }
    if (gathered && status == VF_OK)
        print_table(stdout, gathered);
    return status;
}

#include "core/job/program.h"
#include "core/base/lock.h"
#include "core/job/job.h"
#include "core/job/launch_extras.h"
#include "core/memory/buffer.h"
#include "core/program/pocl.h"
#include "core/registry/registry.h"
#include "in_pieces.cl.h"
#include "prelude.cl.h"

#include <inttypes.h>
#include <string.h>

static vf_source_kind own_kind(const vf_job *job)
{
    return vf_job_is_gpu(job) ? VF_OWN_SOURCE : VF_OWN_CPU_SOURCE;
}

static vf_source_kind source_kind(const vf_job *job)
{
    bool is_foreign = vf_filter_plugin(job->plan->filter);
    for (int i = 0; job->stages && i < job->stage_count; i++)
        is_foreign = is_foreign || vf_filter_plugin(job->stages[i].plan->filter);
    return is_foreign ? VF_FOREIGN_SOURCE : own_kind(job);
}

static void free_program(vf_program *program)
{
    g_string_free(program->definitions.all, TRUE);
    g_string_free(program->body.all, TRUE);
    g_free(program);
}

static void cut_off_rest(vf_program *program, vf_program_text *text)
{
    program->has_changed |= text->end < text->all->len;
    g_string_truncate(text->all, text->end);
}

static void extend(vf_program *program, vf_program_text *text, const char *more)
{
    size_t length = strlen(more);
    if (length > text->all->len - text->end ||
        memcmp(text->all->str + text->end, more, length) != 0) {
        cut_off_rest(program, text);
        g_string_append_len(text->all, more, (gssize)length);
        program->has_changed = true;
    }
    text->end += length;
}

static void define(vf_program *program, const char *name, const char *value)
{
    for (const char *const *part = VF_WORDS("#define ", name, " ", value, "\n"); *part; part++)
        extend(program, &program->definitions, *part);
}

static vf_program *next_program(vf_job *job, int lanes, vf_source_kind kind)
{
    if (!job->programs)
        job->programs = g_ptr_array_new_with_free_func((GDestroyNotify)free_program);
    if (job->programs_used == job->programs->len) {
        vf_program fresh = { .definitions = { g_string_new("") }, .body = { g_string_new("") } };
        g_ptr_array_add(job->programs, g_memdup2(&fresh, sizeof fresh));
    }
    vf_program *program = job->programs->pdata[job->programs_used++];
    *program = (vf_program){ job,
                             lanes,
                             { program->definitions.all },
                             { program->body.all },
                             .has_changed = program->has_changed || program->kind != kind,
                             .kind = kind,
                             .variant = program->variant,
                             .built = program->built };
    vf_program_define(program, "GPU", vf_job_is_gpu(job));
    vf_program_define(program, "LANES", lanes);
    vf_program_define(program, "FP64", job->site.device && job->site.device->info.fp64);
    return program;
}

vf_program *vf_job_program(vf_job *job, int lanes)
{
    return next_program(job, lanes, source_kind(job));
}

vf_program *vf_job_own_program(vf_job *job, int lanes)
{
    return next_program(job, lanes, own_kind(job));
}

bool vf_buffer_has_room(const vf_buffer *buffer, size_t bytes)
{
    return vf_buffer_bytes(buffer) >= bytes;
}

void vf_append_line_mark(GString *source, const vf_filter *filter)
{
    if (vf_filter_plugin(filter))
        g_string_append_printf(source, "#line 1 \"%s\"\n", filter->name);
}

void vf_program_add(vf_program *program, const char *source)
{
    if (program->body.end == 0 && program->kind == VF_FOREIGN_SOURCE) {
        g_autoptr(GString) mark = g_string_new("");
        vf_append_line_mark(mark, program->job->plan->filter);
        extend(program, &program->body, mark->str);
    }
    extend(program, &program->body, source);
}

void vf_program_define(vf_program *program, const char *name, int64_t value)
{
    char digits[sizeof "-9223372036854775808"];
    g_snprintf(digits, sizeof digits, "%" PRId64, value);
    define(program, name, digits);
}

const char *vf_program_type_name(vf_program *program, vf_type type)
{
    static const char *const names[] = { "uchar", "char",  "ushort", "short", "uint",
                                         "int",   "ulong", "long",   "float", "double" };
    program->needs_fp64 |= type == VF_F64;
    return names[type];
}

void vf_program_define_type(vf_program *program, const char *name, vf_type type)
{
    define(program, name, vf_program_type_name(program, type));
}

void vf_program_allow_smaller_groups(vf_program *program)
{
    program->allows_smaller_groups = true;
}

bool vf_program_needs_whole_groups(const vf_program *program)
{
    return g_regex_match_simple("(?:/\\*.*?\\*/|(?://|#line)[^\\n]*)(*SKIP)(*FAIL)|"
                                "\\b(?:barrier|include)\\b|(?:work|sub)_group",
                                program->body.all->str, G_REGEX_RAW | G_REGEX_DOTALL, 0);
}

/*
 * Intel's CPU compiler takes our vectors apart to vectorise across work-items, of which a group has
 * only one. For a large kernel, such as a median's network, that does not end.
 */
static const char keep_vectors[] =
    "#ifdef cl_intel_vec_len_hint\n"
    "#pragma OPENCL EXTENSION cl_intel_vec_len_hint : enable\n"
    "#define kernel __kernel __attribute__((intel_vec_len_hint(1)))\n"
    "#endif\n";

static bool must_keep_vectors(const vf_program *program)
{
    const vf_site *site = &program->job->site;
    return !site->gpu_schedule && !vf_device_is_pocl_cpu(site->device) &&
           (program->kind == VF_OWN_CPU_SOURCE || program->lanes > 1);
}

static char *source_of(const vf_program *program, vf_variant variant)
{
    GString *source = g_string_new(program->definitions.all->str);
    g_string_append(source, prelude_cl);
    if (must_keep_vectors(program))
        g_string_append(source, keep_vectors);
    if (variant.items)
        g_string_append_printf(source, "#define VF_ITEMS %zu\n#define VF_SHRUNK %d\n%s",
                               variant.items, variant.is_shrunk, in_pieces_cl);
    g_string_append(source, program->body.all->str);
    return g_string_free(source, FALSE);
}

static vf_status build(vf_program *program, vf_variant variant, vf_error **err)
{
    vf_device *device = program->job->site.device;
    if (program->needs_fp64 && !device->info.fp64)
        return vf_fail(
            err, VF_EDEVICE,
            "these pixel types need float64, which %s lacks; add device=fp64 to this node",
            device->info.name);
    gint64 start = g_get_monotonic_time();
    g_autofree char *source = source_of(program, variant);
    program->variant = variant;
    program->has_changed = false;
    vf_status status = vf_program_build(device, source, program->kind, &program->built, err);
    *program->job->compile_ms += (double)(g_get_monotonic_time() - start) / 1000;
    return status;
}

void vf_program_end_text(vf_program *program)
{
    if (program->was_launched)
        return;
    program->was_launched = true;
    cut_off_rest(program, &program->definitions);
    cut_off_rest(program, &program->body);
    if (program->has_changed)
        program->built = NULL;
}

vf_status vf_program_variant_kernel(vf_program *program, vf_variant variant, const char *name,
                                    const vf_built_kernel **out, vf_error **err)
{
    if (!program->built || program->variant.items != variant.items ||
        program->variant.is_shrunk != variant.is_shrunk)
        VF_TRY(build(program, variant, err));
    VF_HOLD(&program->job->site.device->queue_lock);
    return vf_program_kernel(program->built, name, out, err);
}

/* What the words of --device mean. */
#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/base/typed_text.h"
#include "core/device/criteria.h"
#include "core/device/trial.h"

#include <string.h>

enum { MOST_DESCRIPTION_BYTES = 1 << 20 };

/* About what one core filters in the time that a GPU's driver takes to make a context. */
static const double work_per_core_while_gpu_opens = 1e8;
static const int cores_that_fill_memory_bus = 16;

static const char *const preferences[] = { "gpu", "compute-units", "memory", "no-screen", NULL };

static bool is_small(double work, int cores)
{
    return work > 0 &&
           work <= work_per_core_while_gpu_opens * MIN(cores, cores_that_fill_memory_bus);
}

bool vf_device_repays_opening(vf_device *gpu, const vf_device *cpu, double work)
{
    return !is_small(work, cpu->info.compute_units) || vf_device_is_open(gpu);
}

/* The CPU that would finish this work before the best device had opened, or NULL. */
static vf_device *cpu_for_small_work(vf_device *const *ranked, double work)
{
    vf_device *const *best = ranked;
    while (*best && vf_device_known_fault(*best))
        best++;
    for (vf_device *const *cpu = best; *cpu; cpu++) {
        if ((*cpu)->info.type == VF_DEVICE_CPU && !(*cpu)->is_software &&
            !vf_device_repays_opening(*best, *cpu, work) && !vf_device_fault(*cpu))
            return *cpu;
    }
    return NULL;
}

static vf_status choose_auto(double work, vf_device **out, vf_error **err)
{
    const vf_device_criteria *any = VF_DEVICE_CRITERIA(.least = 1, .most = 1);
    g_autofree vf_device **ranked = vf_devices_rank(vf_devices(), any);
    for (vf_device **device = ranked; *device; device++) {
        if ((*device)->shares_with_gl) {
            *out = *device;
            return VF_OK;
        }
    }
    *out = cpu_for_small_work(ranked, work);
    if (*out)
        return VF_OK;
    g_autofree vf_device **best = NULL;
    VF_TRY(vf_devices_take_sound(ranked, any, vf_devices(), &best, err));
    *out = best[0];
    return VF_OK;
}

static vf_status choose_index(guint64 index, vf_device **out, vf_error **err)
{
    for (vf_device *const *device = vf_devices(); *device; device++) {
        if ((guint64)(*device)->info.index == index && (*device)->info.type != VF_DEVICE_HOST) {
            VF_TRY(vf_device_require_sound(*device, err));
            *out = *device;
            return VF_OK;
        }
    }
    vf_fail(err, VF_EUSAGE, "no OpenCL device has that index");
    vf_devices_explain(vf_devices(), err);
    return VF_EUSAGE;
}

static vf_status choose_described(const char *path, vf_device **out, vf_error **err)
{
    g_autofree char *json = NULL;
    VF_TRY(vf_read_text_file(path, MOST_DESCRIPTION_BYTES, &json, err));
    return vf_device_from_json(json, out, err);
}

static vf_status parse_preference(const char *name, vf_device_criteria *criteria, vf_error **err)
{
    for (int i = 0; preferences[i]; i++) {
        if (g_str_equal(name, preferences[i])) {
            criteria->prefer = (vf_device_preference)i;
            return VF_OK;
        }
    }
    g_autofree char *hint = vf_suggest(name, preferences);
    return vf_fail(err, VF_EUSAGE, "unknown preference '%s'%s", name, hint);
}

static vf_status parse_term(const char *term, vf_device_criteria *criteria, vf_error **err)
{
    for (vf_device_type type = VF_DEVICE_CPU; type < VF_DEVICE_HOST; type <<= 1) {
        if (g_ascii_strcasecmp(term, vf_device_type_name(type)) == 0) {
            criteria->types |= type;
            return VF_OK;
        }
    }
    if (g_str_has_prefix(term, "prefer="))
        return parse_preference(term + strlen("prefer="), criteria, err);
    if (g_str_has_prefix(term, "vendor="))
        criteria->vendor = term + strlen("vendor=");
    else if (g_str_equal(term, "fp64"))
        criteria->fp64 = true;
    else if (g_str_equal(term, "all"))
        criteria->most = 0;
    else
        criteria->name = term;
    return VF_OK;
}

static vf_status match_terms(const char *choice, vf_device ***out, vf_error **err)
{
    vf_device_criteria criteria = *VF_DEVICE_CRITERIA(.least = 1, .most = 1);
    g_auto(GStrv) terms = g_strsplit(choice, ",", -1);
    g_autofree vf_device **ranked = vf_devices_rank(vf_devices(), &criteria);
    /* Each term narrows the choice, since the criteria hold only one name and one vendor. */
    for (char **term = terms; *term; term++) {
        VF_TRY(parse_term(g_strstrip(*term), &criteria, err));
        vf_device_criteria of_any_type = criteria;
        of_any_type.types = 0;
        g_autofree vf_device **wider = ranked;
        ranked = vf_devices_rank(wider, &of_any_type);
    }
    g_autofree vf_device **fitting = vf_devices_rank(ranked, &criteria);
    vf_status status = vf_devices_take_sound(fitting, &criteria, vf_devices(), out, err);
    return status != VF_OK && criteria.name && !fitting[0] ? VF_EUSAGE : status;
}

static vf_status choose(const char *choice, double work, vf_device ***out, vf_error **err)
{
    vf_device *only[2] = { 0 };
    guint64 index = 0;
    if (!choice)
        VF_TRY(choose_auto(work, only, err));
    /* A longer number is part of a name, such as 4090. */
    else if (g_ascii_string_to_unsigned(choice, 10, 0, 99, &index, NULL))
        VF_TRY(choose_index(index, only, err));
    else if (g_str_has_suffix(choice, ".json"))
        VF_TRY(choose_described(choice, only, err));
    else
        return match_terms(choice, out, err);
    *out = g_memdup2(only, sizeof only);
    return VF_OK;
}

/* NULL for `auto`. */
static const char *explicit_choice(const char *choice)
{
    if (!choice)
        choice = g_getenv("VOXFLOW_DEVICE");
    return choice && *choice && !g_str_equal(choice, "auto") ? choice : NULL;
}

bool vf_choice_means_cpu(const char *choice, double work)
{
    choice = explicit_choice(choice);
    return choice ? work > 0 && g_ascii_strcasecmp(choice, "cpu") == 0
                  : is_small(work, vf_core_count());
}

vf_device *vf_device_choose_shared(const char *choice, const intptr_t *gl_properties)
{
    g_autofree vf_device **ranked = NULL;
    choice = explicit_choice(choice);
    if (choose(choice ? choice : "gpu,all", 0, &ranked, NULL) != VF_OK)
        return NULL;
    for (vf_device **device = ranked; *device; device++) {
        if ((choice || !(*device)->is_software) && vf_device_open_shared(*device, gl_properties))
            return *device;
    }
    return NULL;
}

vf_status vf_devices_choose(const char *choice, double work, vf_device ***out, vf_error **err)
{
    choice = explicit_choice(choice);
    vf_status status = choose(choice, work, out, err);
    if (status != VF_OK && choice)
        vf_error_prefix(err, "device '%s': ", choice);
    return status;
}

vf_status vf_device_choose(const char *choice, double work, vf_device **out, vf_error **err)
{
    g_autofree vf_device **chosen = NULL;
    VF_TRY(vf_devices_choose(choice, work, &chosen, err));
    *out = chosen[0];
    return VF_OK;
}

/* A device as JSON, to record where a run happened and to find that device again. */
#include "core/base/byte_order_mark.h"
#include "core/base/text.h"
#include "core/device/criteria.h"
#include "core/device/description.h"
#include "core/device/trial.h"

char *vf_device_to_json(const vf_device *device)
{
    json_t *description = vf_device_description(device);
    const char *fault = vf_device_fault((vf_device *)device);
    if (fault)
        json_object_set_new(description, "fault", json_string(fault));
    return vf_json_finish(description);
}

/* `devices --json` prints a list; saved as it is, it names a device only if there is just one. */
static json_t *only_device(json_t *list)
{
    json_t *found = NULL, *entry = NULL;
    size_t index = 0;
    json_array_foreach(list, index, entry) {
        if (g_strcmp0(json_string_value(json_object_get(entry, "type")), "host") == 0)
            continue;
        if (found)
            return NULL;
        found = entry;
    }
    return found;
}

vf_status vf_device_from_json(const char *json, vf_device **out, vf_error **err)
{
    json_error_t fault;
    json_auto_t *root = json_loads(vf_after_byte_order_mark(json), 0, &fault);
    if (!root) {
        g_autofree char *hint =
            vf_lookalike_hint(g_utf8_validate(json, -1, NULL) ? fault.text : json);
        return vf_fail(err, VF_EFORMAT, "line %d is not JSON: %s%s", fault.line, fault.text, hint);
    }
    json_t *description = json_is_array(root) ? only_device(root) : root;
    if (!description)
        return vf_fail(err, VF_EFORMAT,
                       "the list must hold one device; save one with "
                       "`voxflow devices --device INDEX --json`");

    json_int_t version = json_integer_value(json_object_get(description, "version"));
    if (version > VF_DESCRIPTION_VERSION)
        return vf_fail(err, VF_EFORMAT,
                       "the description is from a newer voxflow: it has version %lld, and this one "
                       "reads up to %d",
                       version, VF_DESCRIPTION_VERSION);
    int index = -1;
    const char *name = NULL, *uuid = "";
    if (json_unpack_ex(description, &fault, 0, "{s?I s?i ss s?s}", "version", &version, "index",
                       &index, "name", &name, "uuid", &uuid) != 0)
        return vf_fail(err, VF_EFORMAT, "this is no device description: %s", fault.text);

    /* A UUID pins one card. Without one, the index only tells devices of the same name apart. */
    vf_device *found = NULL;
    for (vf_device *const *device = vf_devices(); *device; device++) {
        const vf_device_info *info = &(*device)->info;
        bool same = *uuid ? g_str_equal(uuid, info->uuid) : g_str_equal(name, info->name);
        if (same && info->type != VF_DEVICE_HOST && (!found || info->index == index))
            found = *device;
    }
    if (!found) {
        vf_fail(err, VF_EDEVICE, "the OpenCL device '%s'%s%s is not here", name,
                *uuid ? " with UUID " : "", uuid);
        vf_devices_explain(vf_devices(), err);
        return VF_EDEVICE;
    }
    VF_TRY(vf_device_require_sound(found, err));
    *out = found;
    return VF_OK;
}

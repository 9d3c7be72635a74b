#include "filters/networks/onnx/layout.h"

static const char role_letters[] = "xyzcn";

size_t vf_element_size(int element)
{
    return element == VF_F16 ? 2 : vf_type_size(element);
}

size_t vf_tensor_bytes(const vf_tensor *tensor)
{
    size_t bytes = vf_element_size(tensor->element);
    for (int axis = 0; axis < tensor->rank; axis++)
        bytes *= (size_t)tensor->size[axis];
    return bytes;
}

vf_tensor_text vf_describe_tensor(const vf_tensor *tensor)
{
    g_autoptr(GString) sizes = g_string_new("");
    for (int axis = 0; axis < tensor->rank; axis++) {
        g_string_append(sizes, axis ? ", " : "");
        if (tensor->size[axis] < 0)
            g_string_append_c(sizes, '?');
        else
            g_string_append_printf(sizes, "%" G_GINT64_FORMAT, tensor->size[axis]);
    }
    vf_tensor_text result;
    g_snprintf(result.text, sizeof result.text, "(%s)", sizes->str);
    return result;
}

vf_status vf_layout_parse(const char *key, const char *text, vf_layout *out, vf_error **err)
{
    static const char spellings[] = "xyzcnwhd";
    *out = (vf_layout){ 0 };
    for (size_t i = 0; text[i]; i++) {
        const char *found = strchr(spellings, g_ascii_tolower(text[i]));
        char letter = found ? role_letters[(found - spellings) % VF_ROLES] : 0;
        if (!letter || strchr(out->letters, letter))
            return vf_fail(err, VF_EUSAGE,
                           "%s: '%s' is no order of axes; it takes n (batch), c (channel), x, y "
                           "and z, each at most once, such as nczyx",
                           key, text);
        out->letters[i] = letter;
    }
    return VF_OK;
}

bool vf_layout_guess(const vf_tensor *input, int components, vf_layout *out)
{
    if (input->rank != 4 && input->rank != 5)
        return false;
    *out = input->rank == 4 ? (vf_layout){ "ncyx" } : (vf_layout){ "nczyx" };
    int64_t second = input->size[1], last = input->size[input->rank - 1];
    bool last_is_few = last >= 1 && last <= 4 && (second < 0 || second > last);
    if (second != components && (last == components || last_is_few))
        *out = vf_layout_with_channels_moved(out);
    return true;
}

int vf_layout_axis(const vf_layout *layout, int role)
{
    const char *found = strchr(layout->letters, role_letters[role]);
    return found ? (int)(found - layout->letters) : -1;
}

int64_t vf_layout_size(const vf_layout *layout, const vf_tensor *tensor, int role)
{
    int axis = vf_layout_axis(layout, role);
    return axis < 0 ? 1 : tensor->size[axis];
}

vf_layout vf_layout_without(const vf_layout *layout, const char *letters)
{
    vf_layout rest = { 0 };
    for (const char *letter = layout->letters; *letter; letter++) {
        if (!strchr(letters, *letter))
            rest.letters[strlen(rest.letters)] = *letter;
    }
    return rest;
}

vf_layout vf_layout_with_channels_moved(const vf_layout *layout)
{
    vf_layout moved = vf_layout_without(layout, "c");
    size_t others = strlen(moved.letters);
    size_t at = layout->letters[others] != 'c' ? others : moved.letters[0] == 'n';
    memmove(moved.letters + at + 1, moved.letters + at, others - at);
    moved.letters[at] = 'c';
    return moved;
}

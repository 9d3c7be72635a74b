/*
 * Which earlier case of the results folder a row is. Taking it for a new one would count a patient
 * twice, and taking it for another would replace that one's results.
 */
#include "cli/batch/files.h"
#include "cli/batch/pairing.h"
#include "cli/batch/record.h"
#include "cli/batch/roster.h"

#include <string.h>

static void free_party(void *data)
{
    struct party *party = data;
    g_free(party->family);
    g_free(party->source);
    g_free(party->settings);
    g_free(party->content);
    g_free(party->path);
    json_decref(party->parameters);
    g_free(party);
}

/* Without `input`, the scans are the params that name a file. */
static void find_scan_params(const struct pairing *p, const json_t *rows, json_t *defaults)
{
    if (text_at(json_array_get(rows, 0), "input")) {
        g_ptr_array_add(p->scan_params, "input");
        return;
    }
    const char *name;
    json_t *unused;
    json_object_foreach(defaults, name, unused) {
        bool names_file = false;
        for (size_t i = 0; i < json_array_size(rows) && !names_file; i++) {
            const char *value = text_at(json_array_get(rows, i), name);
            names_file = value && !g_str_equal(name, "case") && is_present(value);
        }
        if (names_file)
            g_ptr_array_add(p->scan_params, (char *)name);
    }
}

/* Takes `parameters`. `record` may be NULL. */
static struct party *party_of(const struct pairing *p, json_t *parameters, const json_t *record)
{
    struct party *party = g_new0(struct party, 1);
    json_auto_t *settings = json_copy(parameters);
    GString *source = g_string_new(""), *content = g_string_new("");
    for (guint i = 0; i < p->scan_params->len; i++) {
        const char *value = text_at(parameters, p->scan_params->pdata[i]);
        if (!value || !*value)
            continue;
        g_autofree char *whole = record_whole_path(record, value), *real = real_path(whole);
        g_string_append_printf(source, "%s\n", real);
        const json_t *file = record_input(record, value);
        g_string_append(content, text_at(file, "sha256") ? text_at(file, "sha256") : "");
        party->bytes += json_integer_value(json_object_get(file, "bytes"));
        if (!party->path)
            party->path = g_steal_pointer(&whole);
        json_object_del(settings, p->scan_params->pdata[i]);
    }
    json_object_del(settings, "case");
    json_object_del(settings, "out");
    g_autofree char *text = json_dumps(settings, JSON_SORT_KEYS);
    party->settings = g_strdup(text);
    party->source = g_string_free(source, FALSE);
    party->content = g_string_free(content, content->len == 0);
    party->parameters = parameters;
    return party;
}

static void add_rows(const struct pairing *p, const json_t *rows, json_t *defaults)
{
    size_t i;
    json_t *row;
    json_array_foreach(rows, i, row) {
        json_t *parameters = json_copy(row);
        json_object_update_missing(parameters, defaults);
        struct party *party = party_of(p, parameters, NULL);
        party->family = text_at(row, "case") ? names_key(text_at(row, "case")) : NULL;
        g_ptr_array_add(p->rows, party);
    }
}

static void add_cases(const struct pairing *p, const GPtrArray *cases)
{
    for (guint i = 0; i < cases->len; i++) {
        const batch_case *c = cases->pdata[i];
        json_auto_t *record = record_load(c->folder);
        if (!record && !*text_at(c->parameters, "input"))
            continue;
        struct party *party = party_of(p, json_incref(c->parameters), record);
        party->c = c;
        party->family = names_key(c->name);
        g_ptr_array_add(p->cases, party);
    }
}

/* P1-2 may be the second row that was called P1, unless a row is called P1-2 now. */
static void join_families(const struct pairing *p)
{
    g_autoptr(GHashTable) given = group_by(p->rows, FAMILY);
    g_autoptr(GHashTable) taken = group_by(p->cases, FAMILY);
    for (guint i = 0; i < p->cases->len; i++) {
        struct party *earlier = p->cases->pdata[i];
        char *dash = strrchr(earlier->family, '-');
        if (!dash || !g_ascii_string_to_unsigned(dash + 1, 10, 2, G_MAXINT, NULL, NULL) ||
            dash[1] == '0' || group_of(given, earlier, FAMILY)->length > 0)
            continue;
        *dash = '\0';
        if (group_of(taken, earlier, FAMILY)->length == 0)
            *dash = '-';
    }
}

static void match(struct party *row, struct party *earlier)
{
    row->match = earlier;
    earlier->match = row;
}

/* A name that only one row and one case have settles it, whatever the folder holds. */
static void pair_by_name(const struct pairing *p)
{
    g_autoptr(GHashTable) rows = group_by(p->rows, FAMILY);
    g_autoptr(GHashTable) cases = group_by(p->cases, FAMILY);
    for (guint i = 0; i < p->rows->len; i++) {
        struct party *row = p->rows->pdata[i];
        GQueue *family = group_of(cases, row, FAMILY);
        if (row->family && family->length == 1 && group_of(rows, row, FAMILY)->length == 1)
            match(row, g_queue_peek_head(family));
    }
}

static vf_status refuse(guint index, const struct party *earlier, vf_error **err)
{
    return vf_fail(err, VF_EUSAGE,
                   "cannot tell whether case %u of this command is the earlier case %s; list both "
                   "it and the earlier cases in a table, each with its folder's name under "
                   "`case`, or delete %s",
                   index + 1, earlier->c->name, earlier->c->folder);
}

/* Rows and cases that are alike pair off in their order. With FAMILY, the rows that have a name. */
static vf_status pair_alike(const struct pairing *p, unsigned traits, vf_error **err)
{
    g_autoptr(GHashTable) rows = group_by(p->rows, traits);
    g_autoptr(GHashTable) cases = group_by(p->cases, traits);
    for (guint i = 0; i < p->rows->len; i++) {
        struct party *row = p->rows->pdata[i];
        GQueue *rivals = group_of(rows, row, traits), *group = group_of(cases, row, traits);
        if (row->match || !row->family != !(traits & FAMILY) || group->length == 0)
            continue;
        if (!(traits & SOURCE) || (!(traits & SETTINGS) && group->length > rivals->length))
            return refuse(i, g_queue_peek_head(group), err);
        g_queue_pop_head(rivals);
        match(row, g_queue_pop_head(group));
    }
    return VF_OK;
}

/* A scan under a new path and a new `case` would be counted twice. */
static vf_status check_new_names(const struct pairing *p, vf_error **err)
{
    g_autoptr(GHashTable) cases = group_by(p->cases, SOURCE | SETTINGS);
    for (guint i = 0; i < p->rows->len; i++) {
        const struct party *row = p->rows->pdata[i];
        GQueue *group = group_of(cases, row, SOURCE | SETTINGS);
        if (row->is_copy && !row->match && group->length > 0)
            return refuse(i, g_queue_peek_head(group), err);
    }
    return VF_OK;
}

/* Only here might the two be different patients, as with empty masks on one grid. */
static void warn_of_copy(const batch *b, const struct party *row)
{
    const struct party *earlier = row->match;
    const char *out = text_at(earlier->parameters, "out");
    if (b->quiet || !is_present(earlier->path) || !out || !same_file(out, earlier->c->folder))
        return;
    g_autofree char *warning =
        g_strdup_printf("%s has the bytes of %s, so it is the case %s; list both to make two cases",
                        row->path, earlier->path, earlier->c->name);
    g_autofree char *shown = printable(warning);
    print_warning(NULL, shown);
}

vf_status earlier_names_find(const batch *b, const json_t *rows, json_t *defaults, GPtrArray *names,
                             vf_error **err)
{
    g_ptr_array_set_size(names, (int)json_array_size(rows));
    VF_AUTO(roster) all = roster_gather(b);
    if (all->cases->len == 0)
        return VF_OK;
    g_autoptr(GPtrArray) scan_params = g_ptr_array_new();
    g_autoptr(GPtrArray) listed = g_ptr_array_new_with_free_func(free_party);
    g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(free_party);
    struct pairing p = { b, scan_params, listed, cases };
    find_scan_params(&p, rows, defaults);
    add_rows(&p, rows, defaults);
    add_cases(&p, all->cases);
    join_families(&p);
    pair_by_name(&p);
    trace_copies(&p);
    static const unsigned rounds[] = { FAMILY | SOURCE | SETTINGS, FAMILY | SOURCE, FAMILY,
                                       SOURCE | SETTINGS, SOURCE };
    for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++)
        VF_TRY(pair_alike(&p, rounds[i], err));
    VF_TRY(check_new_names(&p, err));
    for (guint i = 0; i < listed->len; i++) {
        const struct party *row = listed->pdata[i];
        if (row->match && row->is_copy)
            warn_of_copy(b, row);
        names->pdata[i] = row->match ? g_strdup(row->match->c->name) : NULL;
    }
    return VF_OK;
}

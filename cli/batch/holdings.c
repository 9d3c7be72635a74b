#include "cli/batch/holdings.h"

#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/places.h"
#include "cli/batch/record.h"

struct holding {
    char *path;
    json_t *fingerprint;
    bool is_lasting;
};

struct holdings {
    const batch_case *c;
    GHashTable *by_path; /* a whole path gives a GArray of struct holding, one for each record */
    GHashTable *covered; /* the whole paths of files that are ours as part of a folder's entry */
};

static void clear_holding(void *data)
{
    struct holding *holding = data;
    g_free(holding->path);
    json_decref(holding->fingerprint);
}

/* The records of 0.1.0 have one entry for a Zarr, series or sequence outside the case's folder. */
static void cover_members(holdings *h, const struct holding *holding)
{
    if (!g_path_is_absolute(text_at(holding->fingerprint, "path")) ||
        g_file_test(holding->path, G_FILE_TEST_IS_REGULAR) ||
        !fingerprint_holds(holding->fingerprint, holding->path, AS_OUTPUT, true))
        return;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    place_list_files(holding->path, files);
    for (guint i = 0; i < files->len; i++)
        g_hash_table_add(h->covered, files->pdata[i]);
}

static void add_list(holdings *h, const json_t *list, bool is_lasting)
{
    size_t i;
    json_t *output;
    json_array_foreach(list, i, output) {
        if (!text_at(output, "path") || !*text_at(output, "path"))
            continue;
        struct holding holding = { record_output_path(h->c, output), json_incref(output),
                                   is_lasting };
        g_autofree char *whole = g_canonicalize_filename(holding.path, NULL);
        GArray *versions = g_hash_table_lookup(h->by_path, whole);
        if (!versions) {
            versions = g_array_new(FALSE, FALSE, sizeof holding);
            g_array_set_clear_func(versions, clear_holding);
            g_hash_table_insert(h->by_path, g_steal_pointer(&whole), versions);
        }
        g_array_append_val(versions, holding);
        cover_members(h, &holding);
    }
}

holdings *holdings_load(const batch_case *c)
{
    holdings *h = g_new(holdings, 1);
    *h = (holdings){
        c, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)
    };
    for (const char *const *name = VF_WORDS(RECORD_NAME, HIDDEN_RECORD_NAME); *name; name++) {
        json_auto_t *record = record_load_named(c->folder, *name);
        add_list(h, json_object_get(record, EARLIER_OUTPUTS), true);
        add_list(h, json_object_get(record, "outputs"), false);
    }
    return h;
}

void holdings_free(holdings *h)
{
    g_hash_table_unref(h->by_path);
    g_hash_table_unref(h->covered);
    g_free(h);
}

/* The version that the file still is, or NULL. */
static const struct holding *find_intact(const GArray *versions)
{
    for (guint i = 0; versions && i < versions->len; i++) {
        const struct holding *holding = &g_array_index(versions, struct holding, i);
        if (fingerprint_holds(holding->fingerprint, holding->path, AS_OUTPUT, true))
            return holding;
    }
    return NULL;
}

origin holdings_origin_of(holdings *h, const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    const GArray *versions = g_hash_table_lookup(h->by_path, whole);
    if (holds_nothing(path) || find_intact(versions) || g_hash_table_contains(h->covered, whole))
        return ORIGIN_OURS;
    return versions ? ORIGIN_EDITED : ORIGIN_FOREIGN;
}

char *holdings_find_obstacle(holdings *h, const GPtrArray *targets, origin *found)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < targets->len; i++)
        place_list_files(targets->pdata[i], files);
    const char *obstacle = NULL;
    *found = ORIGIN_OURS;
    for (guint i = 0; i < files->len && *found != ORIGIN_EDITED; i++) {
        origin its = holdings_origin_of(h, files->pdata[i]);
        if (its != ORIGIN_OURS && its != *found) {
            *found = its;
            obstacle = files->pdata[i];
        }
    }
    return g_strdup(obstacle);
}

static bool zarr_was_worked_on(holdings *h, const char *zarr)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new();
    g_ptr_array_add(targets, (char *)zarr);
    g_autofree char *obstacle = holdings_find_obstacle(h, targets, &(origin){ ORIGIN_OURS });
    return obstacle != NULL;
}

/* Corrected voxels are worth nothing without their header, nor one chunk without the others. */
static GHashTable *images_worked_on(holdings *h)
{
    GHashTable *images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GHashTableIter each;
    g_hash_table_iter_init(&each, h->by_path);
    for (void *path; g_hash_table_iter_next(&each, &path, NULL);) {
        g_autofree char *image = place_image_of(path), *outer = path_inside(image, h->c->folder);
        bool is_new_zarr =
            g_hash_table_add(seen, g_strdup(image)) && !outer && place_is_zarr(image);
        if (holdings_origin_of(h, path) != ORIGIN_OURS ||
            (is_new_zarr && zarr_was_worked_on(h, image)))
            g_hash_table_add(images, g_steal_pointer(&image));
    }
    return images;
}

bool holdings_were_edited(holdings *h)
{
    g_autoptr(GHashTable) images = images_worked_on(h);
    return g_hash_table_size(images) > 0;
}

/* A pipeline that reads results, or files put beside them, adds to the work of another. */
static bool builds_on_results(const holdings *h, const json_t *inputs)
{
    g_autofree char *folder = real_path(h->c->folder);
    size_t i;
    json_t *input;
    json_array_foreach(inputs, i, input) {
        const char *path = text_at(input, "path");
        g_autofree char *real = real_path(path), *within = path_inside(folder, real);
        if (within && g_strcmp0(path, text_at(h->c->parameters, "input")) != 0)
            return true;
    }
    return false;
}

void holdings_sort(holdings *h, const json_t *inputs, GPtrArray *obsolete, json_t *lasting)
{
    g_autoptr(GHashTable) theirs = images_worked_on(h);
    bool all_last = builds_on_results(h, inputs);
    GHashTableIter each;
    g_hash_table_iter_init(&each, h->by_path);
    for (void *path, *versions; g_hash_table_iter_next(&each, &path, &versions);) {
        const struct holding *intact = find_intact(versions);
        g_autofree char *image = place_image_of(path), *within = path_inside(h->c->folder, path);
        bool lasts = all_last || !within || !*within || (intact && intact->is_lasting) ||
                     g_hash_table_contains(theirs, image) || is_among_inputs(path, inputs);
        if (!lasts)
            g_ptr_array_add(obsolete, g_strdup(path));
        else if (intact)
            json_array_append(lasting, intact->fingerprint);
    }
}

#include "io/formats/nifti/table_beside.h"

#include "io/files/paths.h"

#include <glib.h>
#include <string.h>
#include <voxflow/filter.h>

/* An image lies at most this deep in its data set, as in sub-01/ses-01/anat. */
enum { DEEPEST_BIDS_FOLDER = 3 };

/* Less .nii or .nii.gz; NULL for other names. */
static char *stem_of(const char *path)
{
    for (const char *const *end = VF_WORDS(".nii.gz", ".nii"); *end; end++)
        if (vf_path_has_extension(path, *end))
            return g_strndup(path, strlen(path) - strlen(*end));
    return NULL;
}

bool vf_is_bids_segmentation(const char *path)
{
    g_autofree char *stem = stem_of(path);
    return stem && g_str_has_suffix(stem, "_dseg");
}

/* A table applies if the image's name has all its parts. Gives their count, or else 0. */
static guint shared_parts(const char *table, char **parts_of_image)
{
    if (!g_str_has_suffix(table, "dseg.tsv"))
        return 0;
    g_autofree char *stem = g_strndup(table, strlen(table) - strlen(".tsv"));
    g_auto(GStrv) parts = g_strsplit(stem, "_", -1);
    for (char **part = parts; *part; part++)
        if (!g_strv_contains((const char *const *)parts_of_image, *part))
            return 0;
    return g_strv_length(parts);
}

/* The one that says most. Two that say as much leave the names unknown. */
static char *best_table_in(const char *folder, char **parts_of_image, bool *any_applies)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    char *best = NULL;
    guint most = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        guint count = shared_parts(name, parts_of_image);
        if (count == 0 || count < most)
            continue;
        g_free(best);
        best = count > most ? g_build_filename(folder, name, NULL) : NULL;
        most = count;
    }
    *any_applies = most > 0;
    return best;
}

/* How many folders above this one the data set starts, or -1 outside a data set. */
static int depth_in_data_set(const char *folder)
{
    g_autofree char *above = g_strdup(folder);
    for (int depth = 0; depth <= DEEPEST_BIDS_FOLDER; depth++) {
        g_autofree char *mark = g_build_filename(above, "dataset_description.json", NULL);
        if (g_file_test(mark, G_FILE_TEST_EXISTS))
            return depth;
        g_autofree char *below = above;
        above = g_path_get_dirname(below);
    }
    return -1;
}

/* In a data set, a table applies to the folders below it too, and the nearest counts. */
static char *find_inherited_table(const char *stem)
{
    g_autofree char *whole = g_canonicalize_filename(stem, NULL);
    g_autofree char *folder = g_path_get_dirname(whole), *name = g_path_get_basename(whole);
    g_auto(GStrv) parts = g_strsplit(name, "_", -1);
    for (int depth = depth_in_data_set(folder); depth >= 0; depth--) {
        bool any_applies = false;
        char *table = best_table_in(folder, parts, &any_applies);
        if (any_applies)
            return table;
        g_autofree char *below = folder;
        folder = g_path_get_dirname(below);
    }
    return NULL;
}

static char *existing(const char *stem, const char *end)
{
    g_autofree char *path = g_strconcat(stem, end, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

char *vf_find_table_beside(const char *path, bool marks_labels)
{
    g_autofree char *stem = stem_of(path);
    char *table = NULL;
    if (vf_is_bids_segmentation(path)) {
        table = existing(stem, ".tsv");
        table = table ? table : find_inherited_table(stem);
    }
    if (table || !stem || !marks_labels)
        return table;
    table = existing(stem, ".nii.txt");
    return table ? table : existing(stem, ".nii.lut");
}

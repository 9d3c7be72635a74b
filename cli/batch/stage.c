#include "cli/batch/stage.h"

#include "cli/batch/files.h"
#include "cli/batch/fingerprint.h"
#include "cli/batch/places.h"
#include "cli/batch/record.h"
#include "core/base/disk_sync.h"

#include <fcntl.h>
#include <unistd.h>

#define LINK_PREFIX DRAFT_PREFIX "link-"

/* A hidden folder, and the one that it lies in, which gets its content. */
struct wing {
    char *home, *hidden;
    int descriptor;
};

struct stage {
    const batch_case *c;
    GArray *wings; /* the first is in the case's folder */
    GStringChunk *paths;
};

static struct wing *wing_at(const stage *s, guint index)
{
    return &g_array_index(s->wings, struct wing, index);
}

static const struct wing *wing_in(stage *s, const char *home)
{
    for (guint i = 0; i < s->wings->len; i++) {
        if (same_file(wing_at(s, i)->home, home))
            return wing_at(s, i);
    }
    /* Forked workers all draw the same random numbers, and may share a home. */
    g_autofree char *unique = g_uuid_string_random();
    struct wing wing = { g_strdup(home),
                         g_strdup_printf("%s/" DRAFT_PREFIX "%s-%u", home, unique, s->c->index),
                         -1 };
    g_array_append_val(s->wings, wing);
    return wing_at(s, s->wings->len - 1);
}

stage *stage_new(const batch_case *c)
{
    stage *s = g_new(stage, 1);
    *s = (stage){ c, g_array_new(FALSE, FALSE, sizeof(struct wing)), g_string_chunk_new(256) };
    wing_in(s, c->folder);
    return s;
}

/* A link in the case's folder tells a later attempt where a wing was. */
static char *link_to_wing(const stage *s, guint index)
{
    return g_strdup_printf("%s/" LINK_PREFIX "%u", s->c->folder, index);
}

static void remove_wing(const stage *s, guint index)
{
    g_autofree char *link = link_to_wing(s, index);
    remove_tree(wing_at(s, index)->hidden);
    unlink(link);
}

void stage_free(stage *s)
{
    for (guint i = 0; i < s->wings->len; i++) {
        struct wing *wing = wing_at(s, i);
        if (wing->descriptor >= 0) {
            remove_wing(s, i);
            close(wing->descriptor);
        }
        g_free(wing->home);
        g_free(wing->hidden);
    }
    g_array_unref(s->wings);
    g_string_chunk_free(s->paths);
    g_free(s);
}

const char *stage_divert(stage *s, const char *target)
{
    g_autofree char *within = path_inside(s->c->folder, target);
    bool is_folder = within ? !*within || g_str_has_suffix(target, "/") : place_is_series(target);
    const struct wing *wing = wing_at(s, 0);
    if (!within) {
        g_autofree char *whole = g_canonicalize_filename(target, NULL);
        /* A Zarr may be replaced as a whole, so no wing lies in one. */
        g_auto(GStrv) parts = g_regex_split_simple("(?<=\\.zarr)/", whole, G_REGEX_CASELESS, 0);
        g_autofree char *home =
            is_folder && !parts[1] ? g_strdup(whole) : g_path_get_dirname(parts[0]);
        within = g_strdup(whole + strlen(home));
        wing = wing_in(s, home);
    }
    g_autofree char *path = g_build_filename(wing->hidden, within, is_folder ? "/" : NULL, NULL);
    return g_string_chunk_insert(s->paths, path);
}

vf_status stage_open(stage *s, vf_error **err)
{
    for (guint i = 0; i < s->wings->len; i++) {
        struct wing *wing = wing_at(s, i);
        g_autofree char *link = link_to_wing(s, i);
        if (i > 0) {
            VF_TRY(make_lasting_folder(wing->home, err));
            /* Where there are no links, a kill leaves the wing behind. */
            G_GNUC_UNUSED int failed = symlink(wing->hidden, link);
        }
        VF_TRY(make_folder(wing->hidden, err));
        wing->descriptor = open(wing->hidden, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    }
    return VF_OK;
}

struct listing {
    const char *home;
    bool is_elsewhere;
    json_t *outputs;
};

static vf_status add_output(void *user, const char *path, const char *within,
                            const struct stat *about G_GNUC_UNUSED, vf_error **err)
{
    const struct listing *listing = user;
    if (!listing->is_elsewhere && g_ascii_strcasecmp(within, RECORD_NAME) == 0)
        return vf_fail(err, VF_EUSAGE, "the name %s is taken by the case's record", RECORD_NAME);
    g_autofree char *place = g_build_filename(listing->home, within, NULL);
    /* A file that was kept private stays so when it is replaced. */
    struct stat older;
    if (stat(place, &older) == 0 && S_ISREG(older.st_mode))
        chmod(path, (older.st_mode & 0666) | S_IRUSR);
    json_t *output = NULL;
    VF_TRY(fingerprint_take(path, listing->is_elsewhere ? place : within, AS_OUTPUT, &output, err));
    json_array_append_new(listing->outputs, output);
    return VF_OK;
}

/* Without locks, a second attempt may remove a wing, and `write` would quietly make it anew. */
static vf_status check_wing(const stage *s, const struct wing *wing, vf_error **err)
{
    struct stat about;
    if (fstat(wing->descriptor, &about) == 0 && about.st_nlink > 0)
        return VF_OK;
    return vf_fail(err, VF_EIO, "another process has cleared %s", s->c->folder);
}

vf_status stage_list(const stage *s, bool syncs, json_t *outputs, vf_error **err)
{
    for (guint i = 0; i < s->wings->len; i++) {
        const struct wing *wing = wing_at(s, i);
        if (syncs && !vf_sync_tree(wing->hidden))
            return fail_on_file("write", wing->hidden, err);
        VF_TRY(walk_files(wing->hidden, add_output, &(struct listing){ wing->home, i > 0, outputs },
                          err));
        VF_TRY(check_wing(s, wing, err));
    }
    return VF_OK;
}

/* A folder that is new moves as a whole, so a Zarr costs one rename and one wait. */
static vf_status move_content(const char *from, const char *to, vf_error **err)
{
    g_autoptr(GPtrArray) names = list_folder(from);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *source = g_build_filename(from, names->pdata[i], NULL);
        g_autofree char *place = g_build_filename(to, names->pdata[i], NULL);
        if (g_file_test(source, G_FILE_TEST_IS_DIR) && g_file_test(place, G_FILE_TEST_IS_DIR))
            VF_TRY(move_content(source, place, err));
        else if (rename(source, place) != 0)
            return fail_on_file("write", place, err);
    }
    return sync_folder(to, err);
}

vf_status stage_move(const stage *s, vf_error **err)
{
    for (guint i = 0; i < s->wings->len; i++) {
        VF_TRY(check_wing(s, wing_at(s, i), err));
        VF_TRY(move_content(wing_at(s, i)->hidden, wing_at(s, i)->home, err));
        remove_wing(s, i);
    }
    return VF_OK;
}

char *stage_hide_in(const stage *s, const char *message)
{
    GString *text = g_string_new(message);
    for (guint i = 0; i < s->wings->len; i++)
        g_string_replace(text, wing_at(s, i)->hidden, wing_at(s, i)->home, 0);
    return g_string_free(text, FALSE);
}

void stage_remove_leftovers(const batch_case *c)
{
    g_autoptr(GDir) entries = g_dir_open(c->folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *link = g_build_filename(c->folder, name, NULL);
        g_autofree char *wing =
            g_str_has_prefix(name, LINK_PREFIX) ? g_file_read_link(link, NULL) : NULL;
        g_autofree char *last = wing ? g_path_get_basename(wing) : NULL;
        if (last && g_str_has_prefix(last, DRAFT_PREFIX))
            remove_tree(wing);
    }
}

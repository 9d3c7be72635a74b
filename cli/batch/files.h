/* Paths, locks, and files that appear whole. */
#ifndef VF_CLI_BATCH_FILES_H
#define VF_CLI_BATCH_FILES_H

#include "cli/batch/batch.h"
#include "core/base/web_address.h"

#include <sys/stat.h>

/* The library hides its unfinished files under the same prefix. */
#define DRAFT_PREFIX ".voxflow-"

/* Where a name such as frame_%04d.png or frame_####.png takes a number, as a regular expression. */
#define NUMBER_PLACE "%(?:0\\d)?d|#+"

/* Fails with "cannot VERB PATH" and the text of errno. */
vf_status fail_on_file(const char *verb, const char *path, vf_error **err);

/* Text as JSON, whatever bytes it has. */
json_t *json_text(const char *text);

/* NULL unless the file holds JSON. */
json_t *read_json(const char *path);

vf_status make_folder(const char *path, vf_error **err);

/* The same, and waits until the new folders are on the disk. */
vf_status make_lasting_folder(const char *path, vf_error **err);

/* Waits until the names in a folder are on the disk. */
vf_status sync_folder(const char *path, vf_error **err);

/* True for a link that leads nowhere, and for any URL, too. */
bool is_present(const char *path);

/* Whether there is no such file, or an empty one. */
bool holds_nothing(const char *path);

/* The rest of `path` if it is `folder` or lies inside, going by the names alone; else NULL. */
char *path_inside(const char *folder, const char *path);

/* From the root on, by the names alone. A NULL `directory` is the current one. A URL stays. */
char *whole_path(const char *path, const char *directory);

/* The whole path, with links resolved where that is possible. Free it with g_free. */
char *real_path(const char *path);

/* True for equal text, and for two names of one file. */
bool same_file(const char *first, const char *second);

/* The names in a folder, or none if it cannot be read. */
GPtrArray *list_folder(const char *path);

/* Visits the plain files under `folder` by name, drafts aside, with their paths within it. */
typedef vf_status file_fn(void *user, const char *path, const char *within,
                          const struct stat *about, vf_error **err);
vf_status walk_files(const char *folder, file_fn *visit, void *user, vf_error **err);

/* Removes the files and folders with DRAFT_PREFIX that lie directly in `folder`, but one. */
void remove_drafts(const char *folder, const char *spared_name);
void remove_tree(const char *path);

/*
 * A file that is written in `folder` under a hidden name, and is on the disk before it gets its
 * own. Freeing it uncommitted removes it.
 */
typedef struct draft {
    FILE *stream;
    char *path, *hidden;
} draft;

vf_status draft_open(const char *folder, const char *path, draft **out, vf_error **err);
vf_status draft_commit(draft *file, vf_error **err);
vf_status draft_commit_json(draft *file, const json_t *json, vf_error **err);
void draft_free(draft *file);
VF_DEFINE_AUTO(draft, draft_free)

vf_status write_json(const char *folder, const char *path, const json_t *json, vf_error **err);

/* The folder for what the batch keeps to itself. Free it with g_free. */
char *state_folder(const batch *b);

/* A draft of the file `name` in the batch's folder. The caller holds the summary's lock. */
vf_status overview_draft_open(const batch *b, const char *name, draft **out, vf_error **err);
void remove_overview_drafts(const batch *b);

/*
 * Keeps other processes, on any machine, from taking the same name until it is released or its
 * process ends. Where the file system has no locks it succeeds and guards nothing.
 */
typedef int name_lock;
bool lock_name(const batch *b, const char *name, bool wait, name_lock *out);
void unlock_name(name_lock lock);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(name_lock, unlock_name, -1)

#endif

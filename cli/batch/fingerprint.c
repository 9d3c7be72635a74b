#include "cli/batch/fingerprint.h"

#include "cli/batch/files.h"
#include "cli/batch/servers.h"

#include <dirent.h>
#include <fcntl.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <string.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 17, STAMP_DIGITS = 16 };

typedef struct hex_digest {
    char text[2 * SHA256_DIGEST_SIZE + 1];
} hex_digest;

/* Nettle's SHA-256 uses the processor's instructions, and GLib's does not. */
static hex_digest finish(struct sha256_ctx *hash)
{
    uint8_t digest[SHA256_DIGEST_SIZE];
    hex_digest hex = { 0 };
    sha256_digest(hash, sizeof digest, digest);
    base16_encode_update(hex.text, sizeof digest, digest);
    return hex;
}

static vf_status hash_file(const char *path, hex_digest *out, vf_error **err)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail_on_file("read", path, err);
    g_autofree uint8_t *block = g_malloc(BLOCK_BYTES);
    struct sha256_ctx hash;
    sha256_init(&hash);
    ssize_t got;
    while ((got = read(file, block, BLOCK_BYTES)) > 0)
        sha256_update(&hash, (size_t)got, block);
    vf_status status = got < 0 ? fail_on_file("read", path, err) : VF_OK;
    close(file);
    *out = finish(&hash);
    return status;
}

struct survey {
    file_role role;
    bool reads;
    json_int_t bytes;
    struct sha256_ctx stamps, listing;
    hex_digest stamp, checksum;
};

static vf_status add_file(void *user, const char *path, const char *within,
                          const struct stat *about, vf_error **err)
{
    struct survey *survey = user;
    struct timespec changed = survey->role == AS_INPUT ? about->st_ctim : about->st_mtim;
    g_autofree char *stamp =
        g_strdup_printf("%s %ld %ld.%ld %ld.%ld\n", within, about->st_size, about->st_mtim.tv_sec,
                        about->st_mtim.tv_nsec, changed.tv_sec, changed.tv_nsec);
    sha256_update(&survey->stamps, strlen(stamp), (const uint8_t *)stamp);
    survey->bytes += about->st_size;
    if (!survey->reads)
        return VF_OK;
    VF_TRY(hash_file(path, &survey->checksum, err));
    g_autofree char *line = g_strdup_printf("%s  %s\n", survey->checksum.text, within);
    sha256_update(&survey->listing, strlen(line), (const uint8_t *)line);
    return VF_OK;
}

/* A name such as frame_%04d.png or frame_####.png stands for all the files that it may give. */
static vf_status add_sequence(struct survey *survey, const char *path, vf_error **err)
{
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_auto(GStrv) parts = g_regex_split_simple(NUMBER_PLACE, name, 0, 0);
    g_autofree char *pattern = g_strjoinv("*", parts);
    struct dirent **entries = NULL;
    int count = g_str_equal(pattern, name) ? 0 : scandir(folder, &entries, NULL, alphasort);
    vf_status status = VF_OK;
    for (int i = 0; i < count; i++) {
        g_autofree struct dirent *entry = entries[i];
        g_autofree char *file = g_build_filename(folder, entry->d_name, NULL);
        struct stat about;
        if (status == VF_OK && g_pattern_match_simple(pattern, entry->d_name) &&
            stat(file, &about) == 0 && S_ISREG(about.st_mode))
            status = add_file(survey, file, entry->d_name, &about, err);
    }
    free(entries);
    return survey->bytes ? status : vf_fail(err, VF_EIO, "cannot read %s", path);
}

/* An instance that changes gets a new UID, so the server's list stands for the content. */
static vf_status add_series(struct survey *survey, const char *url, vf_error **err)
{
    g_autofree char *lines = NULL;
    VF_TRY(servers_describe(url, &lines, err));
    sha256_update(&survey->stamps, strlen(lines), (const uint8_t *)lines);
    sha256_update(&survey->listing, strlen(lines), (const uint8_t *)lines);
    survey->checksum = finish(&survey->listing);
    return VF_OK;
}

static vf_status take_survey(const char *path, struct survey *survey, vf_error **err)
{
    struct stat about;
    bool exists = stat(path, &about) == 0;
    sha256_init(&survey->stamps);
    sha256_init(&survey->listing);
    if (vf_is_web_address(path)) {
        VF_TRY(add_series(survey, path, err));
    } else if (!exists || S_ISDIR(about.st_mode)) {
        VF_TRY(exists ? walk_files(path, add_file, survey, err) : add_sequence(survey, path, err));
        survey->checksum = finish(&survey->listing);
    } else if (S_ISREG(about.st_mode)) {
        VF_TRY(add_file(survey, path, "", &about, err));
    } else {
        return vf_fail(err, VF_EIO, "cannot read %s: it is not a plain file", path);
    }
    survey->stamp = finish(&survey->stamps);
    survey->stamp.text[STAMP_DIGITS] = '\0';
    return VF_OK;
}

vf_status fingerprint_take(const char *path, const char *name, file_role role, json_t **out,
                           vf_error **err)
{
    struct survey survey = { role, .reads = true };
    VF_TRY(take_survey(path, &survey, err));
    *out = json_pack("{so sI ss ss}", "path", json_text(name), "bytes", survey.bytes, "sha256",
                     survey.checksum.text, "stamp", survey.stamp.text);
    return VF_OK;
}

bool fingerprint_holds(json_t *fingerprint, const char *path, file_role role, bool by_content)
{
    struct survey outside = { role }, inside = { role, .reads = true };
    if (take_survey(path, &outside, NULL) != VF_OK ||
        outside.bytes != json_integer_value(json_object_get(fingerprint, "bytes")))
        return false;
    if (g_strcmp0(outside.stamp.text, text_at(fingerprint, "stamp")) == 0)
        return true;
    if (!by_content || take_survey(path, &inside, NULL) != VF_OK ||
        g_strcmp0(inside.checksum.text, text_at(fingerprint, "sha256")) != 0)
        return false;
    json_object_set_new(fingerprint, "stamp", json_string(inside.stamp.text));
    return true;
}

json_int_t fingerprint_size(const char *path)
{
    struct survey survey = { AS_INPUT };
    return !vf_is_web_address(path) && take_survey(path, &survey, NULL) == VF_OK ? survey.bytes : 0;
}

bool fingerprint_has_content_of(const json_t *fingerprint, const char *path)
{
    struct survey survey = { AS_OUTPUT, .reads = true };
    return take_survey(path, &survey, NULL) == VF_OK &&
           g_strcmp0(survey.checksum.text, text_at(fingerprint, "sha256")) == 0;
}

bool is_among_inputs(const char *path, const json_t *inputs)
{
    size_t i;
    json_t *input;
    json_array_foreach(inputs, i, input) {
        g_autofree char *within = path_inside(text_at(input, "path"), path);
        if (within || same_file(text_at(input, "path"), path))
            return true;
    }
    return false;
}

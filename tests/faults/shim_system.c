/*
 * Only relative paths fail, which spares the caches, and only voxflow's own allocations. With
 * $PLAIN_FILE_SYSTEM there are no unnamed files and no exchange of names, as on NFS.
 * $DISK_LOG gets a line for each rename, and the inode of each file or folder that is synced.
 */
#include "shim.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 1024 };

static atomic_bool is_output[MOST_DESCRIPTORS];

static bool sets_errno(int code)
{
    if (code)
        errno = code;
    return code;
}

static bool fails_on(const char *call, const char *path)
{
    return *path != '/' && sets_errno(fault_in(call));
}

static bool lacks(bool feature)
{
    return feature && getenv("PLAIN_FILE_SYSTEM") && sets_errno(EOPNOTSUPP);
}

static bool fails_for(const char *call, const void *caller)
{
    Dl_info place;
    bool is_ours = dladdr(caller, &place) && (strstr(place.dli_fname, "/libvoxflow.") ||
                                              strstr(place.dli_fname, "/io/modules/"));
    return is_ours && sets_errno(fault_in(call));
}

static void log_disk(const char *call, unsigned long inode)
{
    FILE *log = getenv("DISK_LOG") ? fopen(getenv("DISK_LOG"), "a") : NULL;
    if (log) {
        (void)fprintf(log, "%s %lu\n", call, inode);
        (void)fclose(log);
    }
}

/* AddressSanitizer's allocator is in the program too, where RTLD_NEXT does not look. */
#define ALLOCATOR(name)                                                                            \
    ((__typeof__(name) *)dlsym(RTLD_DEFAULT, "__interceptor_" #name) ?: REAL(name))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int open(const char *path, int flags, ...)
{
    bool unnamed = (flags & O_TMPFILE) == O_TMPFILE, creates = unnamed || flags & O_CREAT;
    va_list rest;
    va_start(rest, flags);
    mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (lacks(unnamed) || (creates && fails_on("open", path)))
        return -1;
    int descriptor = REAL(open)(path, flags, mode);
    if (descriptor >= 0 && descriptor < MOST_DESCRIPTORS)
        is_output[descriptor] = creates && *path != '/';
    return descriptor;
}

/* Each write is also cut short, as any may be. */
ssize_t pwrite(int descriptor, const void *bytes, size_t count, off_t offset)
{
    bool watched = descriptor >= 0 && descriptor < MOST_DESCRIPTORS && is_output[descriptor];
    if (watched && sets_errno(fault_in("pwrite")))
        return -1;
    return REAL(pwrite)(descriptor, bytes, watched && count > 64 ? count - 7 : count, offset);
}

int fsync(int descriptor)
{
    struct stat about;
    log_disk("fsync", fstat(descriptor, &about) == 0 ? about.st_ino : 0);
    bool watched = descriptor >= 0 && descriptor < MOST_DESCRIPTORS && is_output[descriptor];
    return watched && sets_errno(fault_in("fsync")) ? -1 : 0;
}

int close(int descriptor)
{
    bool watched = descriptor >= 0 && descriptor < MOST_DESCRIPTORS &&
                   atomic_exchange(&is_output[descriptor], false);
    int result = REAL(close)(descriptor);
    return watched && sets_errno(fault_in("close")) ? -1 : result;
}

int mkdir(const char *path, mode_t mode)
{
    return fails_on("mkdir", path) ? -1 : REAL(mkdir)(path, mode);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    return fails_on("linkat", to) ? -1 : REAL(linkat)(from_folder, from, to_folder, to, flags);
}

int rename(const char *from, const char *to)
{
    log_disk("rename", 0);
    return fails_on("rename", to) ? -1 : REAL(rename)(from, to);
}

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    log_disk("rename", 0);
    if (lacks(flags) || fails_on("rename", to))
        return -1;
    return REAL(renameat2)(from_folder, from, to_folder, to, flags);
}

void *aligned_alloc(size_t alignment, size_t bytes)
{
    return fails_for(__func__, __builtin_return_address(0))
               ? NULL
               : ALLOCATOR(aligned_alloc)(alignment, bytes);
}

int posix_memalign(void **out, size_t alignment, size_t bytes)
{
    return fails_for(__func__, __builtin_return_address(0))
               ? errno
               : ALLOCATOR(posix_memalign)(out, alignment, bytes);
}

void *mmap(void *place, size_t bytes, int protection, int flags, int descriptor, off_t offset)
{
    return fails_for("mmap", __builtin_return_address(0))
               ? MAP_FAILED
               : REAL(mmap)(place, bytes, protection, flags, descriptor, offset);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

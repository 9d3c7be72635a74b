/* Appends a line to $DISK_LOG for each rename, and for each file or folder that is synced. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void note(const char *call, unsigned long inode, const char *path)
{
    int log = open(getenv("DISK_LOG"), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666);
    dprintf(log, "%s %lu %s\n", call, inode, path);
    close(log);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int fsync(int descriptor)
{
    struct stat about;
    note("fsync", fstat(descriptor, &about) == 0 ? about.st_ino : 0, "-");
    return 0;
}

int rename(const char *from, const char *to)
{
    int failed = renameat(AT_FDCWD, from, AT_FDCWD, to);
    if (!failed)
        note("rename", 0, to);
    return failed;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* Orthanc 1.10 has no setting for the address on which it listens, so this is preloaded. */
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>

int bind(int fd, const struct sockaddr *addr, socklen_t len)
{
    struct sockaddr_in loopback;
    if (addr->sa_family == AF_INET) {
        loopback = *(const struct sockaddr_in *)addr;
        loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        addr = (const struct sockaddr *)&loopback;
    }
    return (int)syscall(SYS_bind, fd, addr, len);
}

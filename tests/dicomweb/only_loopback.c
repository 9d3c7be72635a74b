/* Orthanc 1.10 has no setting for the address on which it listens, so this is preloaded. */
#include <netinet/in.h>
#include <sys/syscall.h>
#include <unistd.h>

int bind(int fd, const struct sockaddr *address, socklen_t length)
{
    struct sockaddr_in loopback;
    if (address->sa_family == AF_INET) {
        loopback = *(const struct sockaddr_in *)address;
        loopback.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        address = (const struct sockaddr *)&loopback;
    }
    return (int)syscall(SYS_bind, fd, address, length);
}

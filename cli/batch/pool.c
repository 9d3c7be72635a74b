/* The parent of the workers. It hands out cases, and replaces workers that die or hang. */
#include "cli/batch/meter.h"
#include "cli/batch/worker.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 100 };

struct seat {
    pid_t pid; /* 0 while it has no worker */
    int socket;
    batch_case *c; /* NULL while it has no case */
    gint64 since;
};

struct pool {
    batch *b;
    const GArray *todo;
    guint next;
    placement place;
    struct seat *seats;
    int signals;
    meter meter;
};

static double seconds_at_work(const struct seat *seat)
{
    return (double)(g_get_monotonic_time() - seat->since) / G_USEC_PER_SEC;
}

static vf_status hire(struct pool *pool, struct seat *seat, vf_error **err)
{
    int ends[2];
    pid_t parent = getpid();
    pid_t pid = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
    if (pid < 0)
        return vf_fail(err, VF_ENOMEM, "cannot start a worker: %s", g_strerror(errno));
    if (pid == 0) {
        /* A worker must not outlive its parent. Ctrl-C stays blocked, for the parent to act on. */
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() != parent)
            _exit(1);
        prctl(PR_SET_NAME, "voxflow-worker");
        sigset_t terminate;
        sigemptyset(&terminate);
        sigaddset(&terminate, SIGTERM);
        sigprocmask(SIG_UNBLOCK, &terminate, NULL);
        worker_serve(pool->b, &pool->place, (int)(seat - pool->seats), ends[1]);
    }
    close(ends[1]);
    *seat = (struct seat){ pid, ends[0] };
    return VF_OK;
}

/* Returns how the worker ended, as waitpid tells it. */
static int dismiss(struct seat *seat)
{
    int ending = 0;
    kill(seat->pid, SIGKILL);
    waitpid(seat->pid, &ending, 0);
    close(seat->socket);
    seat->pid = 0;
    return ending;
}

static vf_status hand_out(struct pool *pool, struct seat *seat, vf_error **err)
{
    if (!seat->pid)
        VF_TRY(hire(pool, seat, err));
    guint at = pool->next++, later = at + (guint)pool->place.workers;
    worker_order order = { g_array_index(pool->todo, guint, at),
                           g_array_index(pool->todo, guint, later < pool->todo->len ? later : at) };
    seat->c = pool->b->cases->pdata[order.index];
    seat->since = g_get_monotonic_time();
    send(seat->socket, &order, sizeof order, MSG_NOSIGNAL);
    return VF_OK;
}

static void end_case(struct pool *pool, struct seat *seat, bool skipped, const char *failure)
{
    seat->c->failure = failure ? g_utf8_make_valid(failure, -1) : NULL;
    meter_count(&pool->meter, seat->c, skipped, seconds_at_work(seat));
    seat->c = NULL;
}

static char *death_text(int ending)
{
    if (!WIFSIGNALED(ending))
        return g_strdup_printf("the worker exited with status %d", WEXITSTATUS(ending));
    if (WTERMSIG(ending) == SIGKILL)
        return g_strdup("the worker was killed (signal 9); if memory ran out, lower --jobs");
    return g_strdup_printf("the worker crashed: %s (signal %d)", g_strsignal(WTERMSIG(ending)),
                           WTERMSIG(ending));
}

static void attend(struct pool *pool, struct seat *seat, bool has_news)
{
    worker_answer answer;
    if (has_news && recv(seat->socket, &answer, sizeof answer, 0) == sizeof answer) {
        /* A device that has failed once may stay unusable in that process. */
        if (answer.status == VF_EDEVICE || answer.status == VF_ENOMEM)
            dismiss(seat);
        end_case(pool, seat, answer.skipped, answer.status == VF_OK ? NULL : answer.failure);
    } else if (has_news || (pool->b->timeout > 0 && seconds_at_work(seat) > pool->b->timeout)) {
        int ending = dismiss(seat);
        g_autofree char *failure =
            has_news ? death_text(ending)
                     : g_strdup_printf("it passed the --timeout of %g s", pool->b->timeout);
        attempt_abandon(pool->b, seat->c, seconds_at_work(seat), failure);
        end_case(pool, seat, false, failure);
    }
}

static vf_status supervise(struct pool *pool, int *signal_number, vf_error **err)
{
    int count = pool->place.workers;
    g_autofree struct pollfd *watched = g_new(struct pollfd, count + 1);
    watched[count] = (struct pollfd){ pool->signals, POLLIN };
    while (pool->meter.ended < pool->todo->len) {
        for (int i = 0; i < count; i++) {
            struct seat *seat = &pool->seats[i];
            if (!seat->c && pool->next < pool->todo->len)
                VF_TRY(hand_out(pool, seat, err));
            else if (!seat->c && seat->pid)
                dismiss(seat);
            watched[i] = (struct pollfd){ seat->c ? seat->socket : -1, POLLIN };
        }
        meter_draw(&pool->meter);
        poll(watched, (nfds_t)count + 1, TICK_MS);
        struct signalfd_siginfo received;
        if (read(pool->signals, &received, sizeof received) == sizeof received) {
            *signal_number = (int)received.ssi_signo;
            break;
        }
        for (int i = 0; i < count; i++) {
            if (pool->seats[i].c)
                attend(pool, &pool->seats[i], watched[i].revents != 0);
        }
    }
    return VF_OK;
}

vf_status pool_run(batch *b, const GArray *todo, int *signal_number, vf_error **err)
{
    struct pool pool = { b, todo };
    VF_TRY(placement_choose(b, (int)todo->len, &pool.place, err));
    g_autofree struct seat *seats = pool.seats = g_new0(struct seat, pool.place.workers);

    sigset_t stops, before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigprocmask(SIG_BLOCK, &stops, &before);
    pool.signals = signalfd(-1, &stops, SFD_NONBLOCK | SFD_CLOEXEC);
    pool.meter = meter_start(todo->len, b->quiet);
    vf_status status = supervise(&pool, signal_number, err);

    meter_erase(&pool.meter);
    for (struct seat *seat = seats; seat < seats + pool.place.workers; seat++) {
        if (seat->pid)
            dismiss(seat);
        if (seat->c)
            attempt_abandon(b, seat->c, 0, NULL);
    }
    close(pool.signals);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return status;
}

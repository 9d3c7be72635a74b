/*
 * GLib synchronises through futexes and atomics of its own, which ThreadSanitizer cannot see.
 * Linked ahead of GLib, these tell it the order that each call promises.
 */
#include <dlfcn.h>
#include <glib.h>
#include <sanitizer/tsan_interface.h>

#define REAL(name)                                                                                 \
    __extension__({                                                                                \
        static _Thread_local __typeof__(name) *real;                                               \
        real = real ? real : (__typeof__(real))dlsym(RTLD_NEXT, #name);                            \
    })

void(g_mutex_lock)(GMutex *mutex)
{
    REAL(g_mutex_lock)(mutex);
    __tsan_acquire(mutex);
}

void(g_mutex_unlock)(GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_mutex_unlock)(mutex);
}

void g_cond_wait(GCond *cond, GMutex *mutex)
{
    __tsan_release(mutex);
    REAL(g_cond_wait)(cond, mutex);
    __tsan_acquire(mutex);
}

gboolean g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 end_time)
{
    __tsan_release(mutex);
    gboolean signalled = REAL(g_cond_wait_until)(cond, mutex, end_time);
    __tsan_acquire(mutex);
    return signalled;
}

struct first_call {
    GOnce *once;
    GThreadFunc function;
    void *argument;
};

/* Those who come later only load the status, inline, which ThreadSanitizer does see. */
static void *call_first(void *data)
{
    struct first_call *call = data;
    void *result = call->function(call->argument);
    __tsan_release((void *)&call->once->status);
    return result;
}

gpointer g_once_impl(GOnce *once, GThreadFunc func, gpointer arg)
{
    void *result = REAL(g_once_impl)(once, call_first, &(struct first_call){ once, func, arg });
    __tsan_acquire((void *)&once->status);
    return result;
}

gboolean(g_once_init_enter)(volatile void *location)
{
    gboolean is_first = REAL(g_once_init_enter)(location);
    __tsan_acquire((void *)location);
    return is_first;
}

void(g_once_init_leave)(volatile void *location, gsize result)
{
    __tsan_release((void *)location);
    REAL(g_once_init_leave)(location, result);
}

static _Thread_local GDestroyNotify clear_box;

/* Only the last owner comes after all the others. */
static void release_last(void *box)
{
    __tsan_acquire(box);
    if (clear_box)
        clear_box(box);
}

void g_atomic_rc_box_release_full(gpointer mem_block, GDestroyNotify clear_func)
{
    __tsan_release(mem_block);
    clear_box = clear_func;
    REAL(g_atomic_rc_box_release_full)(mem_block, release_last);
}

/* This does not say who is last, so each owner counts as coming after the earlier ones. */
void g_ref_string_release(char *str)
{
    static GMutex unseen;
    REAL(g_mutex_lock)(&unseen);
    __tsan_acquire(str);
    __tsan_release(str);
    REAL(g_ref_string_release)(str);
    REAL(g_mutex_unlock)(&unseen);
}

void AnnotateIgnoreWritesBegin(const char *file, int line);
void AnnotateIgnoreWritesEnd(const char *file, int line);

/* For calls in which GLib makes things of its own, under a lock of its own. */
#define UNSEEN(call)                                                                               \
    AnnotateIgnoreWritesBegin(__FILE__, __LINE__);                                                 \
    call;                                                                                          \
    AnnotateIgnoreWritesEnd(__FILE__, __LINE__)

/* This one is a pthread mutex, which is seen, but the first to lock it allocates it. */
void g_rec_mutex_lock(GRecMutex *rec_mutex)
{
    UNSEEN(REAL(g_rec_mutex_lock)(rec_mutex));
}

const char *g_get_user_cache_dir(void)
{
    UNSEEN(const char *folder = REAL(g_get_user_cache_dir)());
    return folder;
}

const char *g_intern_string(const char *string)
{
    UNSEEN(const char *interned = REAL(g_intern_string)(string));
    return interned;
}

static void *received(void *item)
{
    if (item)
        __tsan_acquire(item);
    return item;
}

void g_async_queue_push(GAsyncQueue *queue, gpointer data)
{
    __tsan_release(data);
    UNSEEN(REAL(g_async_queue_push)(queue, data));
}

gpointer g_async_queue_try_pop(GAsyncQueue *queue)
{
    return received(REAL(g_async_queue_try_pop)(queue));
}

gpointer g_async_queue_timeout_pop(GAsyncQueue *queue, guint64 timeout)
{
    return received(REAL(g_async_queue_timeout_pop)(queue, timeout));
}

struct pool_work {
    GFunc function;
    void *user;
};

static void run_task(void *task, void *data)
{
    struct pool_work *work = data;
    work->function(received(task), work->user);
    __tsan_release(work);
}

GThreadPool *g_thread_pool_new(GFunc func, gpointer user_data, gint max_threads, gboolean exclusive,
                               GError **error)
{
    struct pool_work work = { func, user_data };
    return REAL(g_thread_pool_new)(run_task, g_memdup2(&work, sizeof work), max_threads, exclusive,
                                   error);
}

gboolean g_thread_pool_push(GThreadPool *pool, gpointer data, GError **error)
{
    __tsan_release(data);
    UNSEEN(gboolean pushed = REAL(g_thread_pool_push)(pool, data, error));
    return pushed;
}

void g_thread_pool_free(GThreadPool *pool, gboolean immediate, gboolean wait_)
{
    struct pool_work *work = pool->user_data;
    UNSEEN(REAL(g_thread_pool_free)(pool, immediate, wait_));
    if (wait_)
        g_free(received(work));
}

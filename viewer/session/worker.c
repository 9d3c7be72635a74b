#include "viewer/session/worker.h"

#include "core/base/lock.h"
#include "core/base/text.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <unistd.h>

/* A shorter run is finished even if it is overtaken, so that a dragged slider shows its effect. */
static const gint64 patience_us = 300000;

struct order {
    vf_order_kind kind;
    char **words;
};

struct vf_worker {
    vf_document *document;
    void (*wake)(void);
    GThread *thread;
    int bell, notifier;
    gint64 run_start;
    bool may_cancel;
    char *order_error;

    GMutex lock; /* of the rest */
    GQueue orders, asked_details, ready_details;
    vf_answer answer;
    bool has_answer, must_stop;
    bool is_stale; /* only the worker's thread sets it, and so may read it unlocked */
};

static void free_order(void *data)
{
    struct order *order = data;
    g_strfreev(order->words);
    g_free(order);
}

void vf_detail_free(vf_detail *detail)
{
    vf_content_unref(detail->whole);
    vf_content_unref(detail->part);
    g_free(detail);
}

static void *pop(vf_worker *worker, GQueue *queue)
{
    VF_HOLD(&worker->lock);
    if (queue == &worker->orders && queue->length)
        worker->is_stale = true;
    return g_queue_pop_head(queue);
}

static bool goes_on(void *user, const char *node G_GNUC_UNUSED, double done G_GNUC_UNUSED)
{
    vf_worker *worker = user;
    VF_HOLD(&worker->lock);
    bool is_overtaken =
        worker->orders.length && g_get_monotonic_time() - worker->run_start > patience_us;
    return !worker->may_cancel || !(worker->must_stop || is_overtaken);
}

static bool must_stop(vf_worker *worker)
{
    VF_HOLD(&worker->lock);
    return worker->must_stop;
}

static void note_warning(void *user, const char *message)
{
    vf_document *document = ((vf_worker *)user)->document;
    const vf_run_options *given = &document->request->options;
    if (given->warning)
        given->warning(given->user, message);
    g_free(document->notice);
    document->notice = g_strdup(message);
}

/* Editors often replace a file, so it is the folder that is watched. */
static void watch_folder_of(const vf_worker *worker, const char *file)
{
    g_autofree char *path = file ? realpath(file, NULL) : NULL;
    g_autofree char *folder = path ? g_path_get_dirname(path) : NULL;
    if (folder)
        inotify_add_watch(worker->notifier, folder, IN_CLOSE_WRITE | IN_MOVED_TO);
}

/* Folders stay watched, since an event only has the files compared. */
static void watch_files(const vf_worker *worker)
{
    const vf_table *sources = worker->document->sources;
    watch_folder_of(worker, worker->document->path);
    for (size_t row = 1; sources && row < vf_table_row_count(sources); row++)
        watch_folder_of(worker, vf_table_text(sources, row, 0));
}

static vf_status write_outputs(vf_document *document, vf_error **err)
{
    VF_FOR_EACH_NODE(node, document->pipeline) {
        if (vf_private_engine.node_info(node).frames.live)
            return vf_fail(err, VF_EUSAGE,
                           "a live stream has no end; record it with `voxflow run`");
    }
    VF_TRY(vf_pipeline_run(document->pipeline, &document->options, err));
    vf_history_note_run(&document->history, document->pipeline);
    g_free(document->notice);
    document->notice = g_strdup("Wrote the outputs");
    return VF_OK;
}

static vf_status obey(vf_worker *worker, const struct order *order, vf_error **err)
{
    vf_document *document = worker->document;
    char **words = order->words;
    switch (order->kind) {
    case VF_ORDER_TUNE:
        return vf_document_tune(document, words[2], words[0], words[1], err);
    case VF_ORDER_PEEK:
        vf_document_peek(document, words[0]);
        return VF_OK;
    case VF_ORDER_DROP:
        VF_TRY(vf_document_drop(document, (const char *const *)words, err));
        watch_files(worker);
        return VF_OK;
    case VF_ORDER_FRAME:
        document->frame = g_ascii_strtoll(words[0], NULL, 10);
        return VF_OK;
    case VF_ORDER_SAVE:
        VF_TRY(vf_document_save(document, err));
        watch_files(worker);
        return VF_OK;
    default:
        return write_outputs(document, err);
    }
}

/* Outputs that were asked for are finished even after the window has closed. */
static void obey_all(vf_worker *worker)
{
    worker->may_cancel = false;
    for (struct order *order; (order = pop(worker, &worker->orders)); free_order(order)) {
        VF_AUTO(vf_error) error = NULL;
        obey(worker, order, &error);
        if (error && must_stop(worker))
            note_warning(worker, vf_error_message(error));
        if (error || order->kind != VF_ORDER_FRAME) {
            g_free(worker->order_error);
            worker->order_error = error ? g_strdup(vf_error_message(error)) : NULL;
        }
    }
}

static void answer(vf_worker *worker)
{
    vf_document *document = worker->document;
    VF_AUTO(vf_error) error = NULL;
    vf_answer fresh;
    worker->may_cancel = true;
    worker->run_start = g_get_monotonic_time();
    vf_status status = vf_document_answer(document, &fresh, &error);
    if (status == VF_ECANCELLED)
        return;
    fresh.error = g_strdup(worker->order_error            ? worker->order_error
                           : document->file_error         ? document->file_error
                           : error && status != VF_EENDED ? vf_error_message(error)
                                                          : NULL);

    g_mutex_lock(&worker->lock);
    if (!fresh.notice)
        fresh.notice = g_steal_pointer(&worker->answer.notice);
    vf_answer_clear(&worker->answer);
    worker->answer = fresh;
    worker->has_answer = true;
    worker->is_stale = false;
    g_mutex_unlock(&worker->lock);
    worker->wake();
}

/* If it fails, the coarser image stays. */
static bool make_a_detail(vf_worker *worker)
{
    vf_detail *detail = pop(worker, &worker->asked_details);
    if (!detail)
        return false;
    vf_content_new_detail(detail->whole, &detail->excerpt, &detail->part, NULL);
    g_mutex_lock(&worker->lock);
    g_queue_push_tail(&worker->ready_details, detail);
    g_mutex_unlock(&worker->lock);
    worker->wake();
    return true;
}

static void await_news(vf_worker *worker, int timeout_ms)
{
    struct pollfd sources[] = { { worker->bell, POLLIN }, { worker->notifier, POLLIN } };
    char events[4096];
    poll(sources, G_N_ELEMENTS(sources), timeout_ms);
    eventfd_read(worker->bell, &(eventfd_t){ 0 });
    bool was_touched = false;
    while (read(worker->notifier, events, sizeof events) > 0)
        was_touched = true;
    if (was_touched && vf_document_reload(worker->document)) {
        watch_files(worker);
        g_clear_pointer(&worker->order_error, g_free);
        VF_HOLD(&worker->lock);
        worker->is_stale = true;
    }
}

static void *work(void *data)
{
    vf_worker *worker = data;
    vf_document_reload(worker->document);
    for (;;) {
        bool is_last = must_stop(worker);
        obey_all(worker);
        if (is_last)
            return NULL;
        if (worker->is_stale && !must_stop(worker))
            answer(worker);
        await_news(worker, worker->is_stale || make_a_detail(worker) ? 0 : -1);
    }
}

vf_status vf_worker_new(vf_document *document, void (*wake)(void), vf_worker **out, vf_error **err)
{
    int bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (bell < 0)
        return vf_fail(err, VF_EIO, "cannot start the viewer's thread: %s", g_strerror(errno));
    vf_worker *worker = *out = g_new(vf_worker, 1);
    *worker = (vf_worker){ document, wake, .bell = bell, .is_stale = true,
                           .notifier = inotify_init1(IN_CLOEXEC | IN_NONBLOCK) };
    g_mutex_init(&worker->lock);
    /* With this callback each step waits for its device, which the sharing's own queue needs. */
    document->options.progress = goes_on;
    document->options.warning = note_warning;
    document->options.user = worker;
    watch_files(worker);
    worker->thread = g_thread_new("vf-viewer", work, worker);
    return VF_OK;
}

void vf_worker_free(vf_worker *worker)
{
    g_mutex_lock(&worker->lock);
    worker->must_stop = true;
    g_mutex_unlock(&worker->lock);
    eventfd_write(worker->bell, 1);
    g_thread_join(worker->thread);
    close(worker->bell);
    close(worker->notifier);
    g_queue_clear_full(&worker->orders, free_order);
    g_queue_clear_full(&worker->asked_details, (GDestroyNotify)vf_detail_free);
    g_queue_clear_full(&worker->ready_details, (GDestroyNotify)vf_detail_free);
    vf_answer_clear(&worker->answer);
    g_mutex_clear(&worker->lock);
    g_free(worker->order_error);
    g_free(worker);
}

void vf_worker_order(vf_worker *worker, vf_order_kind kind, const char *const *words)
{
    struct order order = { kind, g_strdupv((char **)words) };
    VF_HOLD(&worker->lock);
    g_queue_push_tail(&worker->orders, g_memdup2(&order, sizeof order));
    eventfd_write(worker->bell, 1);
}

bool vf_worker_take_answer(vf_worker *worker, vf_answer *answer, bool *is_latest)
{
    VF_HOLD(&worker->lock);
    bool has_answer = worker->has_answer;
    *answer = worker->answer;
    *is_latest = !worker->is_stale && worker->orders.length == 0;
    worker->answer = (vf_answer){ 0 };
    worker->has_answer = false;
    return has_answer;
}

void vf_worker_ask_detail(vf_worker *worker, const vf_detail *detail)
{
    VF_HOLD(&worker->lock);
    for (GList *link = worker->asked_details.head; link; link = link->next) {
        vf_detail *asked = link->data;
        if (asked->whole == detail->whole && asked->pane == detail->pane) {
            asked->excerpt = detail->excerpt;
            return;
        }
    }
    vf_content_ref(detail->whole);
    g_queue_push_tail(&worker->asked_details, g_memdup2(detail, sizeof *detail));
    eventfd_write(worker->bell, 1);
}

vf_detail *vf_worker_take_detail(vf_worker *worker)
{
    return pop(worker, &worker->ready_details);
}

bool vf_worker_is_busy(vf_worker *worker)
{
    VF_HOLD(&worker->lock);
    return worker->is_stale || worker->orders.length || worker->has_answer;
}

/*
 * The thread that owns the document. It carries out all orders that have piled up and then computes
 * once, so those that were overtaken cost nothing. It also watches the pipeline's file.
 */
#ifndef VF_VIEWER_WORKER_H
#define VF_VIEWER_WORKER_H

#include "viewer/session/document.h"

typedef struct vf_worker vf_worker;

typedef enum vf_order_kind {
    VF_ORDER_TUNE,  /* the key, the value, and the node unless it is a param */
    VF_ORDER_PEEK,  /* an output */
    VF_ORDER_DROP,  /* paths */
    VF_ORDER_FRAME, /* its number */
    VF_ORDER_SAVE,
    VF_ORDER_WRITE,
} vf_order_kind;

/* A part of a reduced image for one pane. */
typedef struct vf_detail {
    vf_content *whole, *part;
    vf_excerpt excerpt;
    int pane;
} vf_detail;

/* The document is the worker's until that is freed. `wake` is called when it has news. */
vf_status vf_worker_new(vf_document *document, void (*wake)(void), vf_worker **out, vf_error **err);
void vf_worker_free(vf_worker *worker);

/* `words` ends with NULL, or is NULL. */
void vf_worker_order(vf_worker *worker, vf_order_kind kind, const char *const *words);

/* False if there is no new one. *is_latest says whether it follows all orders so far. */
bool vf_worker_take_answer(vf_worker *worker, vf_answer *answer, bool *is_latest);

/* Replaces what was asked for that image and pane. */
void vf_worker_ask_detail(vf_worker *worker, const vf_detail *detail);

/* NULL if none is ready. */
vf_detail *vf_worker_take_detail(vf_worker *worker);
void vf_detail_free(vf_detail *detail);

bool vf_worker_is_busy(vf_worker *worker);

#endif

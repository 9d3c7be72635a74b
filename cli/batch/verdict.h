/* What a case's record and its files tell of it. */
#ifndef VF_CLI_BATCH_VERDICT_H
#define VF_CLI_BATCH_VERDICT_H

#include "cli/batch/holdings.h"

/* In the order of the report. */
typedef enum case_state {
    CASE_FAILED,
    CASE_BLOCKED, /* it must be done, but that would lose a file */
    CASE_STALE,
    CASE_MISSING,
    CASE_EDITED, /* done, but an output has changed since */
    CASE_DONE,
} case_state;

const char *case_state_name(case_state state);

static inline bool case_is_finished(case_state state)
{
    return state >= CASE_EDITED;
}

/* Whether --force lets this process redo the case, and replace whatever is in the way. */
bool case_is_forced(const batch *b, const batch_case *c, const json_t *record);

/*
 * `record` may be NULL. Without `by_content`, an input with a new stamp makes the case stale; with
 * it, see fingerprint_holds and record_follow_inputs. Sets *reason, which the caller frees, unless
 * there is nothing to say.
 */
case_state verdict_on(const batch *b, const batch_case *c, json_t *record, bool by_content,
                      char **reason);

/* Says that `path` is kept, and how to go on. Free it with g_free. */
char *verdict_on_obstacle(const batch *b, const batch_case *c, const char *path, origin its);

#endif

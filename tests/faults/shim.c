#include "shim.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char order[1024];
static int code;
static long nth;
static atomic_long count;
static const char *_Atomic hit;

void fault_arm(const char *text)
{
    snprintf(order, sizeof order, "%s ", text);
    char *rest = strchr(order, ' ');
    code = (int)strtol(rest, &rest, 10);
    nth = strtol(rest, &rest, 10);
    count = 0;
    hit = NULL;
}

__attribute__((constructor)) static void arm_from_environment(void)
{
    const char *text = getenv("FAULT");
    fault_arm(text ? text : "");
}

const char *fault_hit(void)
{
    return hit ? hit : "";
}

bool fault_is(const char *how)
{
    return strncmp(order, how, strlen(how)) == 0;
}

static bool is_listed(const char *call)
{
    for (const char *at = order; (at = strstr(at, call)); at++) {
        if (at[-1] == ' ' && at[strlen(call)] == ' ')
            return true;
    }
    return false;
}

int fault_in(const char *call)
{
    long number = is_listed(call) ? ++count : 0;
    if (number == 0 || number < nth || (number > nth && !fault_is("onward")))
        return 0;
    if (number == nth)
        hit = call;
    if (!fault_is("signal"))
        return code;
    raise(code);
    return 0;
}

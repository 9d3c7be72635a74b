/**
 * Status codes, errors and the macros that every other header uses.
 *
 * Unless a function says otherwise: pointers must not be NULL, it keeps none that it is given,
 * what it returns belongs to the object that it came from, and it leaves *out alone if it fails.
 * Calls on separate objects may run in separate threads. Callbacks must not throw or longjmp.
 *
 * Names that end in _ are not for use. A struct that starts with `size` is made by its macro, and
 * may grow at the end. One with `reserved_` may gain fields there, so give it an initializer.
 */
#ifndef VF_BASE_H
#define VF_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define VF_BEGIN_DECLS extern "C" {
#define VF_END_DECLS }
#else
#define VF_BEGIN_DECLS
#define VF_END_DECLS
#endif

#define VF_API __attribute__((visibility("default")))
#define VF_PRINTF(text, first) __attribute__((format(printf, text, first)))

/*
 * An array without a name. At file scope it lasts for ever. In a function it lasts to the end of
 * the block in C, but only to the end of the statement in C++.
 */
#ifdef __cplusplus
extern "C++" template <typename T, size_t N> constexpr const T *vf_first_(const T (&array)[N])
{
    return array;
}
#define VF_ARRAY_(type, ...) vf_first_(__extension__(type[]){ __VA_ARGS__ })
#define VF_LIST_(type, ...) VF_ARRAY_(const type, __VA_ARGS__, {})
#else
#define VF_ARRAY_(type, ...) ((type[]){ __VA_ARGS__ })
#define VF_LIST_(type, ...) VF_ARRAY_(const type, __VA_ARGS__, { 0 })
#endif

/** A list of strings that ends with NULL. */
#define VF_WORDS(...) VF_ARRAY_(const char *const, __VA_ARGS__, NULL)

VF_BEGIN_DECLS

typedef enum vf_status {
    VF_OK = 0,
    VF_EUSAGE = 1,     /**< the command, pipeline or call is wrong whatever the data */
    VF_EIO = 2,        /**< a file cannot be opened, read or written */
    VF_EFORMAT = 3,    /**< a file is damaged or of a kind that we do not read */
    VF_EDATA = 4,      /**< the data do not suit the work, such as inputs on different grids */
    VF_EDEVICE = 5,    /**< no device fits, or OpenCL failed */
    VF_ENOMEM = 6,     /**< the host or a device is out of memory */
    VF_ECANCELLED = 7, /**< the progress callback asked to stop */
    VF_EENDED = 8,     /**< a stream of unknown length has no further frame */
} vf_status;

/**
 * What went wrong, in words. A function that takes `vf_error **err` sets *err, which must start
 * as NULL, exactly when it fails. The caller frees it. `err` itself may be NULL.
 */
typedef struct vf_error vf_error;

/** The text lasts as long as the error. It may have several lines. */
VF_API const char *vf_error_message(const vf_error *error);

/** Accepts NULL. */
VF_API void vf_error_free(vf_error *error);

/** Sets *err, unless it is set already, and returns `status`. */
VF_API vf_status vf_fail(vf_error **err, vf_status status, const char *format, ...) VF_PRINTF(3, 4);

/** Receives one warning. The text is valid during the call. */
typedef void vf_warning_fn(void *user, const char *message);

/** Frees text or an array that the library handed over. Accepts NULL. */
VF_API void vf_free(void *memory);

/** Of the library that is running, such as "0.1.0". */
VF_API const char *vf_version(void);

/** Returns from the calling function if `call` fails. */
#define VF_TRY(call)                                                                               \
    do {                                                                                           \
        vf_status vf_try_status = (call);                                                          \
        if (vf_try_status != VF_OK)                                                                \
            return vf_try_status;                                                                  \
    } while (0)

/** Declares a pointer that is released at the end of its scope: `VF_AUTO(vf_image) a = NULL;` */
#define VF_AUTO(type) __attribute__((cleanup(type##_cleanup))) type *

#define VF_DEFINE_AUTO(type, release)                                                              \
    __attribute__((unused)) static inline void type##_cleanup(type **pointer)                      \
    {                                                                                              \
        if (*pointer)                                                                              \
            release(*pointer);                                                                     \
    }

/** Takes ownership out of a VF_AUTO variable. */
#define VF_MOVE(variable)                                                                          \
    __extension__({                                                                                \
        __typeof__(variable) vf_moved = (variable);                                                \
        (variable) = NULL;                                                                         \
        vf_moved;                                                                                  \
    })

VF_DEFINE_AUTO(vf_error, vf_error_free)

VF_END_DECLS
#endif

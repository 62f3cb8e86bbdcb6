/* How Warpscope's functions fail.
 *
 * A function that can fail returns false or NULL and fills the ws_error it was given with a code
 * and a sentence. Pass NULL if you want neither. Success leaves the ws_error as it was.
 */
#ifndef WARPSCOPE_ERROR_H
#define WARPSCOPE_ERROR_H

typedef enum ws_status {
    WS_OK,
    WS_ERROR_ARGUMENT,    /* The request makes no sense. */
    WS_ERROR_LIMIT,       /* It is too large; the message gives the limit. */
    WS_ERROR_UNSUPPORTED, /* The device or driver lacks something that it needs. */
    WS_ERROR_DEVICE,      /* The driver failed, for instance to compile a shader. */
    WS_ERROR_MEMORY,      /* An allocation failed, on the host or on the device. */
    WS_ERROR_FILE         /* A file cannot be read, understood or written. */
} ws_status;

typedef struct ws_error {
    ws_status status;
    char message[2048]; /* One sentence. A compiler's log follows it on further lines. */
} ws_error;

#endif

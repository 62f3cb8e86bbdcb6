#include "io/words.h"

#include "os/system.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char blanks[] = " \t\r";

// From the opening quote to past the closing one. Of $'...' it knows the \xHH that is written
// below.
static bool take_quoted(char **from, char **to, ws_error *error) {
    const bool has_codes = **from == '$';
    const char quote = (*from)[has_codes];
    char *at = *from + has_codes + 1;
    for (; *at && *at != quote; at++) {
        if (has_codes && strncmp(at, "\\x", 2) == 0 && isxdigit((unsigned char)at[2]) &&
            isxdigit((unsigned char)at[3])) {
            *(*to)++ = (char)strtol((char[]){at[2], at[3], '\0'}, NULL, 16);
            at += 3;
            continue;
        }
        at += quote == '"' && *at == '\\' && at[1] == '"';
        *(*to)++ = *at;
    }
    *from = at + (*at != '\0');
    return *at ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "a quote is not closed; a caption goes after a #");
}

// A backslash before anything but these stays, as in a path on Windows.
static bool take_word(char **from, ws_error *error) {
    char *to = *from, *at = *from;
    while (*at && !strchr(blanks, *at)) {
        if (*at == '\'' || *at == '"' || strncmp(at, "$'", 2) == 0) {
            if (!take_quoted(&at, &to, error))
                return false;
            continue;
        }
        at += *at == '\\' && at[1] && strchr(" '\"#", at[1]);
        *to++ = *at++;
    }
    *from = at + (*at != '\0');
    *to = '\0';
    return true;
}

bool ws_split_words(char *line, ws_words *split, ws_error *error) {
    *split = (ws_words){0};
    for (line += strspn(line, blanks); *line && *line != '#'; line += strspn(line, blanks)) {
        if (split->count == WS_MOST_WORDS)
            return WS_FAIL(error, WS_ERROR_ARGUMENT, "there are more than %d words", WS_MOST_WORDS);
        split->words[split->count++] = line;
        if (!take_word(&line, error))
            return false;
    }
    if (!*line)
        return true;
    for (char *end = line + strlen(line); strchr(blanks, end[-1]);)
        *--end = '\0';
    split->comment = line + 1 + strspn(line + 1, blanks);
    return true;
}

void ws_text_append_word(ws_text *text, const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:,+";
    if (*word && word[strspn(word, safe)] == '\0') {
        ws_text_print(text, "%s", word);
        return;
    }
    if (!ws_this_system.has_posix_shell) {
        // There, no file's name has a quote, but a last backslash would escape the closing one.
        ws_text_print(text, "\"%s%s\"", word, ws_ends_with(word, "\\") ? "\\" : "");
        return;
    }
    ws_text_print(text, "'");
    for (; *word; word++) {
        if ((unsigned char)*word < ' ' || *word == '\x7f') // it would act on the terminal
            ws_text_print(text, "'$'\\x%02x''", (unsigned)*word);
        else
            ws_text_append(text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    ws_text_print(text, "'");
}

#include "io/shell_words.h"

#include "os/system.h"

#include <ctype.h>

static const char blanks[] = " \t\r";

// PowerShell's way to name a character by its number, within double quotes.
static const char numbered[] = "$([char]";

// PowerShell takes these three for double quotes too.
enum { FIRST_CURLY_QUOTE = 0x201c, LAST_CURLY_QUOTE = 0x201e };
static const char *const curly_quotes[] = {"\u201c", "\u201d", "\u201e"};

// Takes what append_for_windows writes for one character, if that comes next.
static bool take_numbered(char **from, char **to) {
    if (!ws_starts_with(*from, numbered))
        return false;
    char *end = NULL;
    const long code = strtol(*from + strlen(numbered), &end, 10);
    const bool is_curly = code >= FIRST_CURLY_QUOTE && code <= LAST_CURLY_QUOTE;
    if (*end != ')' || !(is_curly || (code > 0 && code < 0x80)))
        return false;
    const char plain[] = {(char)code, '\0'};
    for (const char *byte = is_curly ? curly_quotes[code - FIRST_CURLY_QUOTE] : plain; *byte;)
        *(*to)++ = *byte++;
    *from = end;
    return true;
}

// Copies a quoted part of a word without its quotes. In $'...', the only escape is the \xHH that
// ws_text_append_word writes.
static bool take_quoted(char **from, char **to, ws_error *error) {
    const bool has_codes = **from == '$';
    const char quote = (*from)[has_codes];
    char *at = *from + has_codes + 1;
    for (; *at && *at != quote; at++) {
        if (has_codes && ws_starts_with(at, "\\x") && isxdigit((unsigned char)at[2]) &&
            isxdigit((unsigned char)at[3])) {
            *(*to)++ = (char)strtol((char[]){at[2], at[3], '\0'}, NULL, 16);
            at += 3;
            continue;
        }
        if (quote == '"' && take_numbered(&at, to))
            continue;
        at += quote == '"' && *at == '\\' && at[1] == '"';
        *(*to)++ = *at;
    }
    *from = at + (*at != '\0');
    return *at ||
           WS_FAIL(error, WS_ERROR_ARGUMENT, "a quote is not closed; a caption goes after a #");
}

// A backslash escapes only a space, a quote or a #. Any other stays, as in a path on Windows.
static bool take_word(char **from, ws_error *error) {
    char *to = *from, *at = *from;
    // A word processor makes curly quotes of those that were typed.
    char *closing = ws_starts_with(at, curly_quotes[0]) ? strstr(at, curly_quotes[1]) : NULL;
    if (closing) {
        for (at += strlen(curly_quotes[0]); at < closing;)
            *to++ = *at++;
        at += strlen(curly_quotes[1]);
    }
    while (*at && !strchr(blanks, *at)) {
        if (*at == '\'' || *at == '"' || ws_starts_with(at, "$'")) {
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

bool ws_split_words(char *line, ws_shell_words *split, ws_error *error) {
    *split = (ws_shell_words){0};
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

// Double quotes serve both cmd and PowerShell, but some characters act even there, and the two have
// no escape in common. Those are written by number, which PowerShell reads back and cmd leaves as
// harmless text.
static void append_for_windows(ws_text *text, const char *word) {
    ws_text_print(text, "\"");
    for (const char *next = word; *next;) {
        const char *start = next;
        const uint32_t code = ws_utf8_next(&next);
        if (code < ' ' || (code < 0x80 && strchr("$%\"`\x7f", (int)code)) ||
            (code >= FIRST_CURLY_QUOTE && code <= LAST_CURLY_QUOTE))
            ws_text_print(text, "%s%u)", numbered, code);
        else
            ws_text_append(text, start, (size_t)(next - start));
    }
    // A last backslash would escape the closing quote.
    ws_text_print(text, "%s\"", ws_ends_with(word, "\\") ? "\\" : "");
}

void ws_text_append_word(ws_text *text, const char *word) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:,+";
    if (*word && word[strspn(word, safe)] == '\0') {
        ws_text_print(text, "%s", word);
        return;
    }
    if (!ws_this_system.has_posix_shell) {
        append_for_windows(text, word);
        return;
    }
    ws_text_print(text, "'");
    for (; *word; word++) {
        if ((unsigned char)*word < ' ' || *word == '\x7f') // a terminal would obey it
            ws_text_print(text, "'$'\\x%02x''", (unsigned)*word);
        else
            ws_text_append(text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    ws_text_print(text, "'");
}

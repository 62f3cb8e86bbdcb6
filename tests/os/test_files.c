#include "support/support.h"

#include "io/file.h"
#include "os/files.h"

#include <sys/stat.h>
#include <unistd.h>

static void write_word(const char *path, const char *word) {
    ws_error error;
    ws_output output;
    MUST(ws_output_open(&output, path, &error));
    fputs(word, output.stream);
    MUST(ws_output_close(&output, true, &error));
}

static void an_output_keeps_permissions_and_links(void **state) {
    (void)state;
    char folder[] = "files-XXXXXX";
    REQUIRE(mkdtemp(folder), "there is no temporary folder");
    const ws_label file = ws_format("%s/file", folder), link = ws_format("%s/link", folder);
    umask(027);
    write_word(file.text, "old");
    assert_int_equal(ws_path_info(file.text).status.st_mode & 0777, 0640);

    assert_int_equal(chmod(file.text, 0606), 0);
    assert_int_equal(symlink("file", link.text), 0);
    write_word(link.text, "newer");
    assert_int_equal(ws_path_info(file.text).status.st_mode & 0777, 0606);
    assert_int_equal(ws_path_info(file.text).status.st_size, 5);
    assert_true(S_ISLNK(ws_link_info(link.text).status.st_mode));

    remove(link.text);
    remove(file.text);
    assert_int_equal(rmdir(folder), 0); // so no temporary file is left
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_output_keeps_permissions_and_links)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

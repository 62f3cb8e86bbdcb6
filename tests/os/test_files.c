#include "support/support.h"

#include "io/file.h"
#include "os/files.h"
#include "os/tree_copy.h"

#include <limits.h>
#include <string.h>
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

static void a_whole_file_that_cannot_take_its_place_is_kept(void **state) {
    (void)state;
    char folder[] = "files-XXXXXX";
    REQUIRE(mkdtemp(folder), "there is no temporary folder");
    const ws_label file = ws_format("%s/marks.csv", folder),
                   taken = ws_format("%s/marks.new.csv", folder),
                   kept = ws_format("%s/marks.new-2.csv", folder);
    write_word(taken.text, "old");
    ws_error error;
    ws_output output;
    MUST(ws_output_open(&output, file.text, &error));
    fputs("newer", output.stream);
    assert_int_equal(mkdir(file.text, 0700), 0);
    assert_false(ws_output_close(&output, true, &error));
    assert_non_null(strstr(error.message, kept.text));
    assert_int_equal(ws_path_info(kept.text).status.st_size, 5);
    assert_int_equal(ws_path_info(taken.text).status.st_size, 3);

    remove(kept.text);
    remove(taken.text);
    rmdir(file.text);
    assert_int_equal(rmdir(folder), 0);
}

// In a folder this deep realpath fails, as it does on some of Windows' drives.
static void a_file_is_replaced_where_paths_cannot_be_resolved(void **state) {
    (void)state;
    char folder[] = "files-XXXXXX";
    REQUIRE(mkdtemp(folder) && chdir(folder) == 0, "there is no temporary folder");
    const ws_label name = ws_format("%0200d", 0);
    const int depth = PATH_MAX / 200 + 1;
    for (int i = 0; i < depth; i++)
        assert_true(mkdir(name.text, 0700) == 0 && chdir(name.text) == 0);
    write_word("file", "old");
    write_word("file", "newer");
    assert_int_equal(ws_path_info("file").status.st_size, 5);

    remove("file");
    for (int i = 0; i < depth; i++)
        assert_true(chdir("..") == 0 && rmdir(name.text) == 0);
    assert_true(chdir("..") == 0 && rmdir(folder) == 0);
}

static void a_tree_is_put_back_from_memory(void **state) {
    (void)state;
    char folder[] = "files-XXXXXX";
    REQUIRE(mkdtemp(folder), "there is no temporary folder");
    const ws_label file = ws_format("%s/a/b/file", folder);
    ws_error error;
    MUST(ws_make_folder(ws_format("%s/a/b", folder).text, &error));
    write_word(file.text, "kept");
    ws_tree_copy copy = {0};
    ws_tree_copy_take(&copy, folder);
    ws_remove_tree(folder, NULL);
    assert_false(ws_tree_copy_put(&copy, folder));

    ws_text bytes = {0};
    MUST(ws_make_folder(folder, &error));
    assert_true(ws_tree_copy_put(&copy, folder));
    MUST(ws_file_read(file.text, NULL, &bytes, &error));
    assert_string_equal(bytes.chars, "kept");
    ws_text_free(&bytes);
    ws_tree_copy_free(&copy);
    ws_remove_tree(folder, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tree_is_put_back_from_memory),
        cmocka_unit_test(an_output_keeps_permissions_and_links),
        cmocka_unit_test(a_whole_file_that_cannot_take_its_place_is_kept),
        cmocka_unit_test(a_file_is_replaced_where_paths_cannot_be_resolved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

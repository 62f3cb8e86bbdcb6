// Text as people save it: each form gives the clean file's values, or a message with the way out.
#include "support/tables.h"

// clang-format off
static void reads_keys(void **state) {
    (void)state;
    static const example examples[] = {
        {.text = "3\n1\n2", "3/1/2"},
        {.text = "3,1,2\n", "3 1 2"},
        {.text = "3,1", "3 1"},
        {.text = "Scores, 2024\n\n3; 1; 2;\n", "3 1 2"},
        {.text = "alice 3 1 2", "3 1 2"},
        {.text = "\ufeffvalue\r\n\r\n3\r\n1\r\n\x1a", "3/1"},
        {.text = "Results of run 3\n\nmy values\n-----\n3 # the first\n% none\n// none\n1\r2", "3/1/2"},
        {.text = "NaN\n-inf\n+Infinity\n\u2212.5\n5.\n1E3\n-0", "nan/-inf/inf/-0.5/5.0/1000.0/-0.0"},
        {.text = "0.1D+04\n1.5d2\n1.D1\n1D+3\n5d-1\n", "1000.0/150.0/10.0/1000.0/0.5"},
        {.text = "seat,price\n12D3,5\n1D2,7\n", "5/7"},
        {.text = "name,score\n\"Smith, \"\"Jo\"\"\nJunior\",3\n5\" pipe,1\n", "3/1"},
        {.text = "\"Best\" results\nname,score\nItem 1,5\nItem 2,7\n", "5/7"},
        {.text = "12 High St 4 b,3\n7 Low St,1\n", "3/1"},
        {.text = ",0\n0,5\n1,7\n", "5/7"},
        {.text = ",score\n0,5\n1,7\n", "5/7"},
        {.text = "Wert\n1,5\n2,25\n", "1.5/2.25"},
        {.text = "Wert\n1,5\n2\n", "1.5/2.0"},
        {.text = "Wert\n1,5\n", "1.5"},
        {.text = "\"1,5\"\n\"2,5\"\n", "1.5/2.5"},
        {.text = "Wert\n1.234,5\n2\u202f000\n", "1234.5/2000.0"},
        {.text = "1.234\n2.500\n", "1.234/2.5"},
        {.text = "a;1,234\nb;2,500\n", "1.234/2.5"},
        {.text = "1,5\n2,25\n", "1.5/2.25", .decimal = "comma"},
        {.text = "1,234\n2,500\n", "1234/2500", .decimal = "point"},
        {.text = "1,5\n2,25\n", "1/2", "1"},
        {.text = "Title\n1,5\n2,25\n", "5/25", "2"},
        {.text = "a,B,b\n1,2,3\n4,5,6\n", "3/6", "b"},
        {.text = "Year 2024\n\nname, Price \nx,1\ny,2\n", "1/2", "price"},
        {.text = "# a b\n1 2\n3 4\n", "2/4", "b"},
        {.text = "#,b\n1,2\n3,4\n", "2/4", "b"},
        {.text = "id,2020\n1,5\n2,6\n", "5/6", "2020"},
        {.text = "t,v\ns,m/s\n1,5\n2,6\n", "5/6", "v"},
        {.text = "a,b,note\n1,2,late\n3,4\n5,6,\n", "2/4/6", "b"},
        {.text = "a\tb\tc\n1\t\t3\n4\t5\t6\n", "3/6", "c"},
        {.text = "1,NA\n2,5\n", "1/2", "1"},
        {.text = "Name;Betrag\na;1\xa0" "234,50\nb;12,50\n", "1234.5/12.5"},
        {.text = "Gr\xf6\xdf" "e\n5\n3\n", "5/3", "Größe"},
        {.text = "Name Wert\nAnn 1,5\nBob 3,25\n", "1.5/3.25"},
        {.text = "10:00:00 21,5\n10:00:01 19,7\n", "21.5/19.7", .decimal = "comma"},
        {.text = "Oslo 700,000\nRome 12,800\n", "700000/12800", .decimal = "point"},
        {.text = "Item 1,5\nItem 2,7\n", "5/7", .separator = ','},
        {.text = "2024-01-01,5\n2024-01-02 10:30,7\n", "5/7"},
        {.text = "1,000\n", "1000", .decimal = "point"},
        {.text = "NaNQ\n10\nNaNS\n", "nan/10.0/nan"},
        {.text = "1.#QNAN\n1.#INF\n-1.#INF\n", "nan/inf/-inf"},
        {.text = "name,2023\nA,5\nB,3\n", "5/3", "2023"},
        {.text = "Ann,1990\nBob,1985\n", "1990/1985"},
        {.text = "Sales, May, final\nname,v\n,kg\nA,5\nB,3\n", "5/3"},
        {.text = "\"a\" \"b\"\n\"1\" 50 7\n\"2\" 30 8\n", "50/30", "a"},
        {.text = "    a  b\n0  50  7\n1  30  8\n", "7/8", "b"},
        {.text = "| a | b |\n|---|---|\n| 5 | 1 |\n| 3 | 2 |\n", "5/3", "1"},
        {.text = "a,1\nb,2\n## Total,3\n", "1/2"},
        {.text = "sep=;\n1,5\n2,5\n", "1.5/2.5"},
    };
    assert_examples(examples, WS_COUNT(examples), true, false);
}

static void refuses_doubtful_keys(void **state) {
    (void)state;
    static const example examples[] = {
        {.text = "", "it is empty"},
        {.text = "# 1\n", "comments"},
        {.text = "5kg\n7kg\n", "line 2"},
        {.text = "seat\n12D3\n1D2\n", "line 3, '1D2', has no number"},
        {.text = "5\n1d2\n7\n", "line 2, column 1: '1d2' is not a number"},
        {.text = "[1, 2, 3]", "line 1, column 1: '[1' is not a number; remove the brackets"},
        {.text = "1\n2\nx\n3\n", "line 3, column 1: 'x' is not a number"},
        {.text = "v\nabout 5\n3\n4\n", "line 2, column 1: 'about 5'"},
        {.text = "12a\n2\n3\n", "line 1, column 1: '12a'"},
        {.text = "#N/A\n2\n3\n", "line 1, column 1: '#N/A' is a missing value"},
        {.text = "v\n1\n\"\"\n3\n", "line 3, column 1: '' is a missing value"},
        {.text = "name,v\nalice,\nbob,3\n", "line 2, column 2"},
        {.text = "n,v\n\"a\nb\",1\nc,x\nd,2\n", "line 4, column 2"},
        {.text = "1,,3", "line 1, column 2"},
        {.text = "1,5\n2,25\n", "say --column N for cells, --decimal comma"},
        {.text = "Ann 1,5\nBob 3,25\n", "line 1, 'Ann 1,5': a comma could separate cells"},
        {.text = "Preis\n12,50 €\n7,25 €\n", "a comma could separate cells"},
        {.text = "Preis\n12,50 €\n7,25 €\n", "no column of numbers called 'x'; give --column one of 1", "x", "comma"},
        {.text = "Salary\n$1,200.50\n$12,500.25\n", "has no number", .decimal = "point"},
        {.text = "1,5, 2,5, 0,5\n", "a comma could separate cells"},
        {.text = "a\t$1,200\nb\t$12,500\n", "has no number"},
        {.text = "date,price\n5 Jan,$5.50\n6 Jan,$3.25\n", "has no number"},
        {.text = "name,2023\nA,5\nB,3\n", "line 1, 'name,2023', could be a header or data"},
        {.text = "name,score\nAnn,absent\nCy,3\nDi,4\n", "line 2, column 2: 'absent'"},
        {.text = "id,name,v\n1,Ann,5\n2,Bob,3\nTotal:,,8\nx,,4\n", "line 4 looks like a total", "v"},
        {.text = "a,1\nb,2\n,3\n", "line 3 looks like a total"},
        {.text = "label,v\n% change,5\nsales,3\ncosts,4\n", "line 2 could be a comment or data"},
        {.text = "a,b\n1,2\n3\n4,5\n", "line 3, '3', has 1 cell", "a"},
        {.text = "a,b\n1,2\n3,4\n5,6,7\n", "line 4", "a"},
        {.text = "x,1,\ny,2,\n\na,b,c\nz,3\n", "line 1, 'x,1,', could be data", "c"},
        {.text = "a,b,c\n1,2,3\n4,5,6\n", "--column one of 1 ('a'), 2 ('b'), 3 ('c')"},
        {.text = "n,v\n1,5\n2,6\n", "--column one of 1 ('n'), 2 ('v')"},
        {.text = "a,b\n1,2\n3,4\n", "no column of numbers called 'c'", "c"},
        {.text = "1,2\n3,4\n", "no column of numbers called '3'", "3"},
        {.text = "a,a\n1,2\n3,4\n", "several columns", "a"},
        {.text = "id,2020\n1,5\n2,6\n", "line 1, 'id,2020', could be a header or data", "2"},
        {.text = "a\t1,234\nb\t2,500\n", "line 1, column 2: '1,234' could have decimals or thousands"},
        {.text = "a;1.234\nb;2.500\n", "'1.234' could have decimals or thousands"},
        {.text = "a;1.5\nb;2,5\n", "line 2, column 2: '2,5' has a decimal comma, but line 1"},
        {.text = "1.5\n2.5\n", "no number with a decimal comma", .decimal = "comma"},
        {.text = "red,1\n#ff0000,2\nblue,3\n", "line 2 could be a comment or data"},
        {.text = "a,1\nb,2\nTotal,3\n", "line 3 looks like a total"},
        {.text = "0.5\n9007199254740993\n", "line 2, column 1: '9007199254740993' would be rounded"},
        {.text = "-1\n18446744073709551615\n", "would be rounded"},
        {.text = "0\n18446744073709551617\n", "'18446744073709551617' would be rounded"},
        {.text = "0\n-9223372036854775809\n", "'-9223372036854775809' would be rounded"},
        {.text = "1e999\n", "beyond the range of f64"},
        {.text = "1e-999\n", "beyond the range of f64"},
    };
    assert_examples(examples, WS_COUNT(examples), true, true);
}

static void reads_matrices(void **state) {
    (void)state;
    static const example examples[] = {
        {.text = "1,2\n3,4\n", "1 2/3 4"},
        {.text = "100,200,300\n400,500,600\n", "100 200 300/400 500 600"},
        {.text = "Matrix A, 2 x 3\n\n100,200,300\n400,500,600\n", "100 200 300/400 500 600"},
        {.text = "Run 3\n\n  1   2  3\n\t4\t\t5 6\n", "1 2 3/4 5 6"},
        {.text = "1,5 2,5\n3 4\n", "1.5 2.5/3.0 4.0"},
        {.text = "\"1,5\",\"2\"\n'3', \"4\" \n", "1.5 2.0/3.0 4.0"},
        {.text = ";;;\n;Title;;\n;a;b;\n;1;2;\n;3;4;\n;;;\n", "1 2/3 4"},
        {.text = "| a | b |\n|---|---|\n| 1 | 2 |\n| 3 | 4 |\n", "1 2/3 4"},
        {.text = "|   | a | b |\n|--:|--:|--:|\n| 0 | 5 | 6 |\n| 1 | 7 | 8 |\n", "5 6/7 8"},
        {.text = "| a | b |\n| :- | :-: |\n| 1 | 2 |\n| 3 | 4 |\n", "1 2/3 4"},
        {.text = ",0,1\n0,5,6\n1,7,8\n", "5 6/7 8"},
        {.text = "\"\",\"V1\",\"V2\"\n\"1\",5,6\n\"2\",7,8\n", "5 6/7 8"},
        {.text = "x,1,2\ny,3,4\n", "1 2/3 4"},
        {.text = "100 200\n300 400\n", "100 200/300 400"},
        {.text = "1 100\t2 200\n3 300\t4 40\n", "1 100 2 200/3 300 4 40"},
        {.text = "1 100\t2 200\n3 300\t4 400\n", "1 100 2 200/3 300 4 400", .separator = ' '},
        {.text = "Jan\tFeb\n1 200\t950\n800\t4 500\n", "1200 950/800 4500", .separator = '\t'},
        {.text = "1,2\n#3,4\n5,6\n", "1 2/5 6"},
        {.text = "Title\n1,5\n2,5\n", "1 5/2 5", .separator = ','},
        {.text = ",2020,2021\nA,1,2\nB,3,4\n", "1 2/3 4"},
        {.text = "\"V1\" \"V2\"\n\"1\" 5 6\n\"2\" 7 8\n", "5 6/7 8"},
        {.text = "\"\",\"1\",\"2\"\n\"1\",5,6\n\"2\",7,8\n", "5 6/7 8"},
        {.text = "# Title\n1 6\n2 8\n", "1 6/2 8"},
        {.text = "Title\n1,5\n2,5\n", "1.5/2.5", .decimal = "comma"},
    };
    assert_examples(examples, WS_COUNT(examples), false, false);
}

static void refuses_doubtful_matrices(void **state) {
    (void)state;
    static const example examples[] = {
        {.text = "Title\n1,5\n2,5\n", "line 2, '1,5': a comma could separate cells"},
        {.text = "Jan\tFeb\n1 200\t950\n800\t4 500\n", "line 2, '1 200 950': a space could"},
        {.text = "1 200\t2 300\n3 400\t4 500\n", "a space could separate cells or group"},
        {.text = "1+2j,1\n3+4j,2\n", "'1+2j' is a number in a column"},
        {.text = "1.0-100 1\n2.5-101 2\n", "'1.0-100' is a number in a column"},
        {.text = "1,2\t\n3,4\t\n", "a comma could separate cells"},
        {.text = "\t1,2\n\t3,4\n", "a comma could separate cells"},
        {.text = "1,200,300;\n3,400,500;\n", "a comma could separate cells"},
        {.text = ",1,2\n3,4,5\n", "a header or data"},
        {.text = "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n", "Matrix Market"},
        {.text = "%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n", "Matrix Market"},
        {.text = "\ufeff\n%% matrixmarket matrix coordinate\n2 2 1\n1 1 5\n", "line 2 shows Matrix Market"},
        {.text = "a,b,c\n1,2,\n3,4,\n", "line 2, column 3: '' is a missing value"},
        {.text = "a,b,c\n,1,2\n,3,4\n", "line 2, column 1: '' is a missing value"},
        {.text = "a\tb\tc\n1\t#N/A\t3\n4\t#N/A\t6\n", "'#N/A' is a missing value"},
        {.text = "1 100;\n2 200;\n", "line 1"},
        {.text = "a,b\n-1 1/2,2\n1/3,4\n", "line 2, column 1: '-1 1/2' is a number in a column"},
        {.text = "5%,1,2\n6%,3,4\n", "line 1, column 1: '5%' is a number in a column"},
        {.text = "0.5 9007199254740993\n1 2\n", "'9007199254740993' would be rounded"},
        {.text = "1 1e999\n1 2\n", "'1e999' is beyond the range of f64"},
        {.text = "1 1e-999\n1 2\n", "'1e-999' is beyond the range of f64"},
        {.text = "2 3\n1 2 3\n4 5 6\n", "line 1 has 2 names, but line 2 has 3 cells"},
        {.text = "1,2,x\n4,5,6\n", "line 1, column 3"},
        {.text = "x,2,3\n4,5,6\n", "could be a header or data"},
        {.text = "1,2,\n4,5,6\n", "line 1, column 3: '' is a missing value"},
        {.text = "a,b\n1,5,2,5\n3,5,4,5\n", "line 1 has 2 names, but line 2 has 4 cells"},
    };
    assert_examples(examples, WS_COUNT(examples), false, true);
}
// clang-format on

static void takes_the_narrowest_type(void **state) {
    (void)state;
    static const example examples[] = {
        {.text = "-2147483648\n2147483647", "i4"},
        {.text = "0\n2147483648", "u4"},
        {.text = "-1\n2147483648", "i8"},
        {.text = "0\n4294967296", "i8"},
        {.text = "-9223372036854775808\n9223372036854775807", "i8"},
        {.text = "0\n18446744073709551615", "u8"},
        {.text = "0\n18446744073709551616", "f8"},
        {.text = "-0\n4294967295", "u4"},
        {.text = "0\n-2147483649", "i8"},
        {.text = "0\n9007199254740993", "i8"},
        {.text = "0\n9223372036854775808", "u8"},
        {.text = "0\n-9223372036854775808", "i8"},
        {.text = "-1\n9223372036854775808", "f8"},
        {.text = "0\n-18446744073709551616", "f8"},
        {.text = "1\n2.0", "f8"},
    };
    for (const example *given = examples; given < examples + WS_COUNT(examples); given++) {
        ws_input input;
        ws_text result = read_example(given, true, &input);
        const ws_element element = input.array.element;
        assert_string_equal(ws_format("%c%u", (char)element.kind, element.size).text,
                            given->expected);
        if (element.kind != WS_FLOAT)
            assert_string_equal(strchr(result.chars, '/') + 1, strchr(given->text, '\n') + 1);
        ws_text_free(&result);
    }
}

static void judges_rows_beyond_the_sample(void **state) {
    (void)state;
    static const example endings[] = {{.text = "0.5", "/7.0/0.5"},
                                      {.text = "0,5", "'0,5' could be two cells"},
                                      {.text = "x", "line 1501, column 1: 'x'"},
                                      {.text = "1\t2", "line 1501, '1 2', has 2 cells"}};
    for (const example *ending = endings; ending < endings + WS_COUNT(endings); ending++) {
        ws_text text = {0};
        for (int line = 0; line < 1500; line++)
            ws_text_print(&text, line < 700 ? "# comment\n" : "7\n");
        ws_text_print(&text, "%s", ending->text);
        ws_input input;
        ws_text result = read_example(&(example){.text = text.chars}, true, &input);
        assert_contains(result.chars, ending->expected);
        ws_text_free(&result);
        ws_text_free(&text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_keys),
        cmocka_unit_test(refuses_doubtful_keys),
        cmocka_unit_test(reads_matrices),
        cmocka_unit_test(refuses_doubtful_matrices),
        cmocka_unit_test(takes_the_narrowest_type),
        cmocka_unit_test(judges_rows_beyond_the_sample),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// No row of a text table is taken for a comment, and no comment for a row.
#include "support/tables.h"

// clang-format off
static void takes_two_hashes_for_a_comment(void **state) {
    (void)state;
    static const example kept[] = {
        {.text = "a,1\nb,2\n## Total,3\n", "1/2"},
        {.text = "a,1\n### Orders\nb,2\n", "1/2"},
        {.text = "a,1\nb,2\n## ,3\n", "1/2"},
        {.text = "a 1\n## 7\nb 2\n", "1/2"},
        {.text = "n,v\n## a,1\n## b,2\nc,4\n", "4"},
        {.text = "ticket;hours\n#71;4\n## #72;6\n#73;9\n", "4/9"},
        {.text = "## a b\n1 2\n3 4\n", "2/4", "b"},
    };
    static const example refused[] = {
        {.text = "token,n\nthe,5\n##ing,3\nof,4\n", "start it with ## and a space"},
        {.text = "1 2\n### ###\n3 4\n", "line 2 could be a comment or data", "1"},
        {.text = "a,1\nb,2\nTotal,3\n", "start it with ## and a space"},
        {.text = "a 1\nb 2\n7\nc 4\nd 9\n", "make the rows alike, or start the line with ## and a space"},
    };
    assert_examples(kept, WS_COUNT(kept), true, false);
    assert_examples(refused, WS_COUNT(refused), true, true);
}

static void drops_no_labelled_row_as_a_comment(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Metric,Value\r\nVisits,900\r\n# Orders,7\r\nReturns,3\r\n", "line 3 could be a comment or data"},
        {.text = "Metric\tValue\nVisits\t900\n# Orders\t7\n", "put quotes around its first cell or drop the mark", "Value"},
        {.text = "Metric;Value\n# Orders;7,5\n# Items;8\nVisits;900\n", "line 2 could be a comment or data"},
        {.text = "# Orders,7\nVisits,900\nReturns,3\n", "start it with ## and a space"},
        {.text = "Visits,900\n# pending,NA\nReturns,3\n", "line 2 could be a comment or data"},
        {.text = "n,v,note\nVisits,900\n# Orders,7,late\nReturns,3\n", "line 3 could be a comment or data"},
        {.text = "Visits 900\n# Orders 7\nReturns 3\n", "line 2 could be a comment or data"},
        {.text = "char count\na 20\n# 30\nb 40\n", "line 3 could be a comment or data"},
        {.text = "ticket;hours\n#71;4\n# 72;6\n#73;9\n", "line 3 could be a comment or data"},
    };
    static const example matrices[] = {
        {.text = "n,x,y\na,1,2\n# b,3,4\nc,5,6\n", "line 3 could be a comment or data"},
    };
    static const example kept[] = {
        {.text = "Visits,900\n\"# Orders\",7\nReturns,3\n", "900/7/3"},
        {.text = "Visits,900\n## Orders,7\nReturns,3\n", "900/3"},
        {.text = "# Metric,Value\nVisits,900\n# checked, twice\n# page 7\nReturns,3\n", "900/3"},
        {.text = "# Rate,50\nMetric,Value\nVisits,900\nReturns,3\n", "900/3"},
        {.text = "Visits 900\n# see page 7 too\nReturns 3\n", "900/3"},
        {.text = "5,6\n# 1,2\n# Orders,7\n7,8\n", "6/8", "2"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void drops_no_row_with_a_long_label_as_a_comment(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Visits   900\n# of returns   7\nOrders   3\n", "line 2 could be a comment or data"},
        {.text = "Visits: 900\n# of returns: 7\nOrders: 3\n", "line 2 could be a comment or data"},
        {.text = "# of returns: 2000\nVisits: 900\nOrders: 3\n", "line 1 could be a comment or data"},
        {.text = "Visits 900\nOrders 3\n# items sold 2000\n", "line 3 could be a comment or data"},
        {.text = "Visits 900\nOrders 3\n% of returns 5%\n", "line 3 could be a comment or data"},
        {.text = "Visits,900\n# returns, net,12\nOrders,3\n", "line 2 could be a comment or data"},
        {.text = "Visits,900\n# returns,1,200\nOrders,3\n", "line 2 could be a comment or data"},
    };
    static const example matrices[] = {
        {.text = "a 1 2\n# of cats 3 4\nc 5 6\n", "line 2 could be a comment or data"},
    };
    static const example kept[] = {
        {.text = "# Sales for 2024\nVisits 900\nOrders 3\n", "900/3"},
        {.text = "# made on 2024-01-31\n# numpy 1.26.4\nVisits 900\nOrders 3\n", "900/3"},
        {.text = "Visits 900\n## of returns 7\nOrders 3\n", "900/3"},
        {.text = "Visits 900\n\"# of returns\" 7\nOrders 3\n", "900/7/3"},
        {.text = "900\n# of returns 7\n3\n", "900/3"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void drops_no_row_with_a_missing_value_as_a_comment(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Visits,900\n% returned,\nOrders,3\n", "line 2 could be a comment or data"},
        {.text = "Visits,900\n# of returns,\nOrders,3\n", "line 2 could be a comment or data"},
        {.text = "Visits,900\n# returned,-\nOrders,3\n", "line 2 could be a comment or data"},
        {.text = "Visits\t900\n# returned\t5k\nOrders\t3\n", "line 2 could be a comment or data"},
        {.text = "Visits 900\n# returned -\nOrders 3\n", "line 2 could be a comment or data"},
    };
    static const example kept[] = {
        {.text = "# made today,\nMetric,Value\nVisits,900\nOrders,3\n", "900/3"},
        {.text = "# Shop, 5 Jan 2024\nVisits,900\nOrders,3\n", "900/3"},
        {.text = "Visits 900\n# -----\n# --- May ---\n# some are missing\nOrders 3\n", "900/3"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void takes_no_prose_for_names_and_no_label_for_prose(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "order,qty\nA7,7\n#12 #rush,5\nB9,11\n", "line 3 could be a comment or data", "qty"},
        {.text = "order,qty\nA7,7\n# 12 # x,5\nB9,11\n", "line 3 could be a comment or data"},
        {.text = "order,qty\nA7,7\n#12#x,5\nB9,11\n", "line 3 could be a comment or data"},
        {.text = "# time temp\n1 5\n2 10\n# temp time\n20 3\n", "line 4 could be a header with other columns", "temp"},
        {.text = "# time, energy, temp\n# energy in eV\n1 20 300\n2 30 400\n", "give --column", "energy"},
        {.text = "# time, energy, temp\n# energy was low\n1 20 300\n2 30 400\n", "lines 1 and 2", "energy"},
        {.text = "# 1 time\n# 2 energy\n1 20\n2 30\n", "lines 1 and 2", "time"},
        {.text = "# x position\n# y height\n1 20\n2 30\n", "lines 1 and 2", "y"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
}

static void hides_no_column_in_a_comment(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "    channel  messages\n1  #general       120\n3   #random        45\n", "line 2, '1  #general       120', has a #"},
        {.text = "Year Tag Posts\n2021 #python 120\n2024 #rust 45\n", "comment or a cell"},
        {.text = "7  # general  120\n3  # random  NaN\n", "comment or a cell"},
        {.text = "12 #B,120\n15 #C,45\n", "comment or a cell"},
        {.text = "7 ####\n3 ####\n", "comment or a cell"},
    };
    static const example kept[] = {
        {.text = "5 # run 3\n7\n", "5/7"},
        {.text = "5 ## run 3\n7 ## run 4\n", "5/7"},
        {.text = "5 # run 3\n7 # run 4\n", "5/7", "1"},
        {.text = "120 #general\n45 #A101\n", "120/45"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_two_hashes_for_a_comment),
        cmocka_unit_test(drops_no_labelled_row_as_a_comment),
        cmocka_unit_test(drops_no_row_with_a_long_label_as_a_comment),
        cmocka_unit_test(drops_no_row_with_a_missing_value_as_a_comment),
        cmocka_unit_test(takes_no_prose_for_names_and_no_label_for_prose),
        cmocka_unit_test(hides_no_column_in_a_comment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

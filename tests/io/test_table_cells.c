// A text table's rows are split into the cells that were meant, and no number is cut or joined.
#include "support/tables.h"

// clang-format off
static void mixes_no_columns_around_blank_cells(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Date        Debit   Credit\n2024-01-01          500.00\n2024-01-02  20.00\n", "lines 2 and 3 do not lie under one another", "2"},
        {.text = "2024-01-01          500.00\n2024-01-02  20.00\n", "lines 1 and 2"},
        {.text = "Debit  Credit\n20\n       500\n", "lines 2 and 3"},
        {.text = "Item    Out  In\nRent    500\nSalary       900\n", "lines 2 and 3"},
    };
    static const example matrices[] = {
        {.text = "Day  Rain  Snow  Temp\n1    5           12\n2          3     -1\n3    7           10\n", "lines 2 and 3"},
        {.text = "A  B  C\n1     3\n   2  4\n", "lines 2 and 3"},
    };
    static const example kept[] = {
        {.text = "Item name   Unit price\nBolt                 5\nWasher            1200\n", "5/1200", "2"},
        {.text = "Имя сотрудника  Всего\nЯн              5\nАлександра      7\n", "5/7", "2"},
        {.text = "item cost\nRent      500\nGas  30\n", "500/30"},
        {.text = "a    1\nlong    2\n", "1/2"},
        {.text = "a  1\nb       2\n", "1/2", .separator = ' '},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void reads_no_thousands_as_decimals(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Artikel,Preis,Menge\nA,\"1.012,50\",1.234\nB,\"7,50\",987\nC,\"80,00\",12.500\n", "'1.234' could have decimals or thousands", "Menge"},
        {.text = "Artikel\tPreis\tMenge\nA\t12,50 €\t1.234\nB\t7,50 €\t2.987\n", "--decimal", "Menge"},
        {.text = "Item;Qty;Price\nBolts;1,200;0.05\nNuts;950;0.10\nWashers;12,500;0.02\n", "--decimal", "Qty"},
        {.text = "Pos;Artikel;Menge\n1.1;Schrauben;1.200\n1.2;Muttern;950\n2.1;Scheiben;12.500\n", "--decimal", "Menge"},
        {.text = "Pos;Menge\n1.1;1.200\n1.2;12.500\n", "--decimal", "Menge"},
        {.text = "Pos\tMenge\n1.1\t1.200\n1.2\t950\n", "--decimal", "Menge"},
        {.text = "Pos;kg\n1.1;1,250\n1.2;2,500\n", "--decimal", "kg"},
        {.text = "note,kg\nok,1.250\n\"1,2\",2.500\n", "--decimal", "kg"},
        {.text = "Preis,Menge\n\"12,50EUR\",1.234\n\"7,50EUR\",987\n", "--decimal", "Menge"},
        {.text = "01.02.2024\t1.234\n02.02.2024\t2.987\n", "--decimal"},
        {.text = "Land,Leute,km2\nA,1.234.567,1.234\nB,2.345.678,2.345\n", "--decimal", "km2"},
        {.text = "a;1,234\nb;950\n", "--decimal"},
        {.text = "a\t1.234\nb\t950\n", "--decimal"},
        {.text = "\"a\",\"1.234\"\n\"b\",\"950\"\n", "--decimal"},
        {.text = "Menge\n1.200\n950\n", "--decimal"},
    };
    static const example kept[] = {
        {.text = "a,1.250\nb,950\n", "1.25/950.0"},
        {.text = "1.125\n950\n", "1.125/950.0"},
        {.text = "a\t1.250\nb\t950.000\n", "1.25/950.0"},
        {.text = "0.5\t1.125\n0.7\t2\n", "1.125/2.0", "2"},
        {.text = "0,5;1,250\n0,7;2\n", "1.25/2.0", "2"},
        {.text = "a\t1.200\nb\t950\n", "1200/950", .decimal = "comma"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void leaves_no_value_in_a_label(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Ann,1 200\nBob,2 300\n", "say --separator comma or --separator space"},
        {.text = "Ann,1 200\nBob,2 300\n", "a comma or a space could separate", "2"},
        {.text = "2024-01-01,1 200.50\n2024-01-02,2 300.25\n", "a comma or a space"},
        {.text = "Monthly sales\n\"Ann\",-1 200\n\"Bob\",$2 300\n", "a comma or a space"},
        {.text = "2024-01-01,+ 12.50\n2024-01-02,- 1.50\n", "a comma or a space"},
        {.text = "Rent,-$ 500.00\nPay,$ 900.00\n", "a comma or a space"},
        {.text = "ST,GS,+  12.5 g\nST,GS,-  1.5 g\n", "a comma or a space"},
        {.text = "5 Jan;closed\n9 Jan;open\n", "a semicolon or a space"},
        {.text = "Ann,- 200\nBob,- 300\n", "a comma or a space"},
        {.text = "date,v\n2024-01-01,1 200.50\n2024-01-02,2 300.25\n", "--separator comma for thousands"},
        {.text = "1 200,2024-01-01\n2 300,2024-01-02\n", "a comma or a space"},
    };
    static const example matrices[] = {
        {.text = "a,0.1 0.2 0.3\nb,0.4 0.5 0.6\n", "a comma or a space"},
        {.text = "a,0.1 0.2 0.3\nb,NA 0.5 0.6\n", "a comma or a space"},
        {.text = "a;0.1 0.2 0.3\nb;0.4 0.5 0.6\n", "a semicolon or a space"},
        {.text = "r1,0.1;0.2;0.3\nr2,0.4;0.5;0.6\n", "a comma or a semicolon"},
        {.text = "a,0.1\t0.2\nb,0.4\t0.5\n", "a comma or a tab"},
        {.text = "a|1,2,3\nb|4,5,6\n", "a bar or a comma"},
    };
    static const example kept[] = {
        {.text = "Ann,1 200\nBob,2 300\n", "1200/2300", .separator = ','},
        {.text = "date,v\n2024-01-01,1 200.50\n2024-01-02,2 300.25\n", "1200.5/2300.25", .separator = ','},
        {.text = "A,1 200\nB,2 300\n", "200/300", .separator = ' '},
        {.text = "\"A,1\" 200\n\"B,2\" 300\n", "200/300"},
        {.text = "Smith,John 12\nLee,Ann 7\n", "12/7", .separator = ' '},
        {.text = "name score\nSmith,John 12\nLee,Ann 7\n", "12/7"},
        {.text = "main;read 12\nmain;read;parse 7\n", "12/7"},
        {.text = "Smith, John;12\nLee, Ann;7\n", "12/7"},
        {.text = "Mass, kg;1,5\nLength, m;2,5\n", "1.5/2.5"},
        {.text = "Jan 5, 2024;12\nJan 6, 2024;7\n", "12/7"},
        {.text = "10:00:00,250;21,5\n10:00:00,500;19,5\n", "21.5/19.5"},
        {.text = "10:00:00,250 INFO 5\n10:00:00,500 INFO 7\n", "5/7"},
        {.text = "well;v\nA,1;5\nB,2;7\n", "5/7"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void reads_no_separating_comma_as_a_decimal_one(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "id,count\n\"1,50\"\n\"2,65\"\n\"3,7\"\n", "remove the quotes around each row"},
        {.text = "id,count\n\"1,50\"\n\"2,65\"\n", "commas between names", .separator = ','},
        {.text = "id, count\n\"1,50\"\n\"2,65\"\n", "commas between names"},
        {.text = "\"id,count\"\n\"1,50\"\n\"2,65\"\n", "commas between names"},
        {.text = "id,count;\n1,50;\n2,65;\n", "commas between names"},
        {.text = "id,v\n1,1 200\n2,2 300\n", "say --separator comma", "2"},
    };
    static const example matrices[] = {
        {.text = "label,pixels\n0,70 80 82\n1,151 150 147\n", "line 1, 'label,pixels', has commas between names"},
        {.text = "# label,pixels\n0,70 80 82\n1,151 150 147\n", "commas between names"},
        {.text = "image id,pixel values\n0,70 80 82\n1,151 150 147\n", "commas between names"},
        {.text = "pixels,label\n70;80;82,0\n151;150;147,1\n", "commas between names"},
    };
    static const example kept[] = {
        {.text = "Mass,kg\n\"1,5\"\n\"2,5\"\n", "1.5/2.5", .decimal = "comma"},
        {.text = "\"Mass, kg\"\n\"1,5\"\n\"2,5\"\n", "1.5/2.5"},
        {.text = "Name;Mass,kg\nAnn;1,5\nBob;2,5\n", "1.5/2.5"},
        {.text = "Results, May\n1,5 2\n2,5 3\n", "1.5/2.5", "1"},
        {.text = "Sheets of 1,5 mm\n\n\"1,5\"\n\"2,5\"\n", "1.5/2.5"},
        {.text = "Report, May\n\n\"1,5\"\n\"2,5\"\n", "1.5/2.5"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void takes_no_line_of_a_quoted_cell_for_a_row(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "qty\tnote\n10\t\"Steps:\n1.\tOpen box\n2.\tCount\"\n20\tok\n", "line 2, '10 \"Steps:', has a quote that"},
        {.text = "\"qty\" \"address\"\n10 \"Acme\n12 Broadway\"\n20 \"Bob\"\n", "has a quote that", "qty"},
        {.text = "10 \"Acme\n12 Broadway\"\n", "has a quote that", .separator = ' '},
        {.text = "10,\"The \\\"Inn\\\"\n12,Broadway\"\n20,Bob\n", "has a quote that"},
        {.text = "10,'Acme\n12,Broadway'\n20,Bob\n", "has a quote that"},
        {.text = "Acme,\"Parts:\n12 bolts\n13 nuts\n14 pins\",10\n", "has a quote that"},
        {.text = "qty,note\n10,ok\n20,\"\n30,\"\n", "line 3"},
        {.text = "90 the\n50 \"I\n40 of\n20 said\"\n", "remove the quote"},
        {.text = "w\tn\n\"\t50\nof\t40\n\"\t20\n", "remove the quote"},
    };
    static const example kept[] = {
        {.text = "qty,note\n10,\"Steps:\n1,Open box\n2,Count\"\n20,ok\n", "10/20"},
        {.text = "qty,note\n10,\"\n1,Open box\n\"\n20,ok\n", "10/20"},
        {.text = "Acme,\"Parts:\n12 bolts\n13 nuts\n14 pins\",10\n", "10", "3", .separator = ','},
        {.text = "qty\tsize\n10\t12\" pipe\n20\tbolt 5\"\n", "10/20", "qty"},
        {.text = "pipe 12\" 10\npipe 5\" 20\n", "10/20", "3"},
        {.text = "10\tsaid \"no,\" and left\n20\tsaid \"yes\"\n", "10/20"},
        {.text = "10\t\"Big\" box\n20\t\"Small\" box\n", "10/20"},
        {.text = "10 'tis\n20 'twas\n30 Bob's\n", "10/20/30"},
        {.text = "# \"a\n10 # \"b\n20 # c\"\n", "10/20"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void splits_no_single_number_into_a_list(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "1,234,567.89\n", "say --separator comma for cells"},
        {.text = "1,000.50\n", "a comma could separate cells"},
        {.text = "-12,050,300", "a comma could separate cells"},
        {.text = "1.234,56\n", "a comma could separate cells"},
        {.text = "Revenue\n1,234,567.89\n", "a comma could separate cells"},
    };
    static const example kept[] = {
        {.text = "1,234,567.89\n", "1.0 234.0 567.89", .separator = ','},
        {.text = "1,234,567.89\n", "1234567.89", .decimal = "point"},
        {.text = "100,200,300\n", "100 200 300"},
        {.text = "1,0\n", "1 0"},
        {.text = "1,2,3.5\n", "1.0 2.0 3.5"},
        {.text = "1.5,200,300.5\n", "1.5 200.0 300.5"},
        {.text = "a,b\n1,000.50\n", "1.0 0.5"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void reads_a_decimal_comma_with_no_zero_before_it(void **state) {
    (void)state;
    static const example kept[] = {
        {.text = "Anteil\n,5\n,25\n,125\n", "0.5/0.25/0.125"},
        {.text = "  ANTEIL\n--------\n      ,5\n    -,25\n\n2 rows selected.\n", "0.5/-0.25"},
        {.text = "NAME ANTEIL\n---- ------\nAnn      ,5\nBob     ,25\n", "0.5/0.25"},
        {.text = "name;p\na;,5\nb;,25\n", "0.5/0.25"},
        {.text = ",5\n,25\n", "0.5/0.25", .decimal = "comma"},
        {.text = ",5\n,25\n", "5/25", .separator = ','},
        {.text = ",v\n,5\n,25\n", "5/25"},
        {.text = "\"Ann\",5\n\"Bob\",25\n", "5/25"},
        {.text = "Ann (a),5\nBob (b),25\n", "5/25"},
    };
    static const example matrices[] = {
        {.text = "p;q\n,5;,25\n,75;,125\n", "0.5 0.25/0.75 0.125"},
        {.text = "p\tq\n,5\t,25\n,75\t,125\n", "0.5 0.25/0.75 0.125"},
    };
    static const example refused[] = {
        {.text = ",5\n,25\n", "a comma could separate cells or be part of a number"},
        {.text = "Ann ,5\nBob ,25\n", "a comma could separate cells or be part of a number"},
    };
    assert_examples(kept, WS_COUNT(kept), true, false);
    assert_examples(matrices, WS_COUNT(matrices), false, false);
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(refused, WS_COUNT(refused), false, true);
}

static void guesses_no_first_columns_of_a_matrix(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "0x1F,2,3\n0xFF,5,6\n", "column 1 would be left out"},
        {.text = ",,a,b\n0,0,5,6\n0,1,7,8\n", "an index of several levels"},
    };
    assert_examples(refused, WS_COUNT(refused), false, true);
}

static void takes_no_first_group_of_digits_for_a_column(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "1,234,567\n2,345,678\n", "could be several cells or have thousands", "1"},
        {.text = "1,234\n5,678\n", "say --separator comma", "1"},
    };
    static const example kept[] = {
        {.text = "1,234,567\n2,345,678\n", "1/2", "1", .separator = ','},
        {.text = "1,234,567\n2,345,678\n", "1234567/2345678", "1", .separator = '\t'},
        {.text = "a,b\n1,234\n2,345\n", "1/2", "1"},
        {.text = "1,234,567\n2,345,67\n", "1/2", "1"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}
// clang-format on

static void splits_no_cell_between_tabs(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Week 1\nMon\t5\nTue\t10\n", "line 1"},
        {.text = "Item\tCost\nRent\t500\nFebruary 2024\nFood\t130\n", "line 3"},
        {.text = "Device\tSold\nPixel\t20\niPhone 15\nGalaxy\t30\n", "line 3"},
        {.text = "debit\tcredit\n50\n\t70\n20\n", "their tabs in different places"},
        {.text = "mon\ttue\twed\n1\t20\n\t30\t400\n5\t60\n", "their tabs in different places", "2"},
        {.text = "mon\ttue\twed\n1\t20\n3\t\t400\n5\t60\n", "their tabs in different places", "2"},
        {.text = "114 55\t5000\n411 01\t6000\n", "its spaces could separate cells", "2"},
    };
    static const example kept[] = {
        {.text = "Device\tSold\tNote\nPixel\t7\tok\niPhone 15\t30\nGalaxy\t41\tlate\n",
         "7/30/41",
         "Sold"},
        {.text = "Postal code\tPopulation\n114 55\t5000\n411 01\t6000\n", "5000/6000", "2"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void fills_no_blank_with_part_of_a_label(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Device      Sold\nPixel         20\niPhone 15\nGalaxy        30\n",
         "do not lie under one another"},
        {.text = "city        qty  price\nBoston        6   7.50\nNew York      5\nAustin        2 "
                 "  3.25\n",
         "do not lie under one another",
         "3"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
}

static void joins_no_cells_by_quotes_or_commas(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Season,Goals,Minute,Shots\n'11,11,47',7\n'12,23,43',3\n",
         "join its cells",
         "Goals"},
        {.text = "x\ty\n1,11\n5,23\n3,37\n", "a comma could separate cells", "x"},
        {.text = "Sales by year\n2021,1150\n2022,980\n2023,12040\n",
         "a comma could separate cells"},
        {.text = "gi|121,11\ngi|122,23\n", "a comma could separate cells"},
        {.text = "Name Weight,kg\nAl 70,5\nBo 80,2\n", "a comma could separate cells"},
        {.text = "word,n\nthe,5\n\"Hello,7\nand,9\nworld\",3\nc,1\n",
         "may join it to the next lines"},
        {.text = "Points\n# x,y\n3,4\n7,1\n5,9\n", "a comma could separate cells"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
}

static void mixes_no_decimal_marks(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "mass\n2\n1.250\n1,25\n", "decimals or thousands"},
        {.text = "mass\n0.875\n2.250\n1,125\n", "decimals or thousands"},
        {.text = "item,price\na,1.250\nb,2.375\nc,\"1,5\"\n", "decimals or thousands"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
}

static void sees_a_quoted_cell_beyond_the_sample(void **state) {
    (void)state;
    ws_text text = {0};
    for (int line = 0; line < 600; line++)
        ws_text_print(&text, "7\tok\n");
    ws_text_print(&text, "10\t\"Steps:\n1\tCount\"\n");
    assert_examples(&(example){.text = text.chars, "line 601, '10 \"Steps:', has a quote"}, 1, true,
                    true);
    ws_text_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixes_no_columns_around_blank_cells),
        cmocka_unit_test(reads_no_thousands_as_decimals),
        cmocka_unit_test(leaves_no_value_in_a_label),
        cmocka_unit_test(reads_no_separating_comma_as_a_decimal_one),
        cmocka_unit_test(takes_no_line_of_a_quoted_cell_for_a_row),
        cmocka_unit_test(splits_no_single_number_into_a_list),
        cmocka_unit_test(reads_a_decimal_comma_with_no_zero_before_it),
        cmocka_unit_test(guesses_no_first_columns_of_a_matrix),
        cmocka_unit_test(sees_a_quoted_cell_beyond_the_sample),
        cmocka_unit_test(splits_no_cell_between_tabs),
        cmocka_unit_test(fills_no_blank_with_part_of_a_label),
        cmocka_unit_test(joins_no_cells_by_quotes_or_commas),
        cmocka_unit_test(mixes_no_decimal_marks),
        cmocka_unit_test(takes_no_first_group_of_digits_for_a_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

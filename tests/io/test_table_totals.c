// No total, mean or other summary in a text table is taken for a value.
#include "support/tables.h"

// clang-format off
static void knows_a_total_by_its_value(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Tuote;Myynti\na;10\nb;20\nc;90\nYhteensä;120\n", "line 5, 'Yhteensä;120', looks like a total"},
        {.text = "area,n\nWorld,42\na,10\nb,25\nc,7\n", "line 2, 'World,42', looks like a total"},
        {.text = "a;137\nb;245\nRazem;382\n", "line 3"},
        {.text = "a;33,3\nb;33,3\nc;33,3\nToplam;100,0\n", "line 4"},
        {.text = "a;10\nb;20\nc;90\nYhteensä;120\nKeskiarvo;40\n", "line 4"},
        {.text = " 10 a.txt\n 25 b.txt\n 35 insgesamt\n", "line 3"},
        {.text = "a,1\nb,5\nc,2\nMedian,2\n", "line 4 looks like a total"},
        {.text = "a,1\nb,5\nc,2\nStd Dev,2.08\n", "line 4 looks like a total"},
        {.text = "a,1\nb,5\nc,3\nAvg.,3\n", "line 4 looks like a total"},
        {.text = "a,1\nb,5\nc,2\nCount,3\n", "line 4 looks like a total"},
        {.text = "a,1\nb,5\nc,2\nMax,5\n", "line 4"},
        {.text = "a,1\nb,5\nc,2\nMin,1\n", "line 4"},
    };
    static const example matrices[] = {
        {.text = "n,x,y\na,1,5\nb,2,6\nc,4,7\nCelkem,7,18\n", "line 5"},
    };
    static const example kept[] = {
        {.text = "Ann,1\nBob,2\nCy,3\n", "1/2/3"},
        {.text = "Ann,10\nBob,20\nCy,30\nDi,40\n", "10/20/30/40"},
        {.text = "1\n2\n3\n6\n", "1/2/3/6"},
        {.text = "Day 1;1\nDay 2;2\nDay 3;3\nDay 4;6\n", "1/2/3/6"},
        {.text = "Jan,12\nFeb,15\nMar,27\nApr,9\n", "12/15/27/9"},
        {.text = "Ann,1\nBob,5\nMax,7\n", "1/5/7"},
        {.text = "Ann,1\nBob,2\nCy,3\nDi,6\n# no total\n", "1/2/3/6"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void takes_no_total_in_a_single_row_for_a_value(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Q1,Q2,Q3,Total\n1,2,4,7\n", "column 4 ('Total') looks like a total"},
        {.text = "name\tSum\tQ1\tQ2\nAnn\t3\t1\t2\n", "column 2 ('Sum') looks like a total"},
    };
    static const example kept[] = {
        {.text = "Q1,Q2,Total\n1,2,3\n", "3", "Total"},
        {.text = "name,Total\nAnn,3\n", "3"},
        {.text = "Totals,Q1,Q2\nAnn,1,2\n", "1 2"},
        {.text = "Total A,Total B\n1,2\n", "1 2"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void knows_a_summary_in_any_language(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "n;v\nAnn;10\nBob;20\nCy;90\nKeskiarvo;40\n", "line 5, 'Keskiarvo;40', looks like a total or a mean"},
        {.text = "n;v\nØ;40\nAnn;10\nBob;20\nCy;90\n", "line 2"},
        {.text = "n;v\nAnn;10\nBob;20\nCy;91\nKa;40,33\nHajonta;44,2\n", "line 5"},
        {.text = "n,v\nAnn,1200\nBob,2300\nCy,9101\nŚrednia,4200\n", "line 5"},
        {.text = "n,v\nTopeka,10\nReno,25\nWaco,40\nToplam,75\n", "line 5"},
        {.text = "n,v\na,10\nb,25\nc,40\nYht,75\nALV,18\nRahti,5\nAle,2\nMaksu,96\n", "line 5"},
        {.text = "n,v\nA,10\nB,25\nYht,35\nC,40\nD,3\nYht,43\nKaikki,78\n", "line 8"},
    };
    static const example matrices[] = {
        {.text = "n,a,b\nx,1,5\ny,2,7\nz,9,12\nKa,4,8\n", "line 5"},
    };
    static const example kept[] = {
        {.text = "Ann,2\nBob,4\nCy,3\nDi,3\n", "2/4/3/3"},
        {.text = "Ann,10\nBob,20\nCy,91\nDi,40\n", "10/20/91/40"},
        {.text = "Ann,10\nBob,20\nCy,90\nDi,40\n# no total\n", "10/20/90/40"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void knows_a_total_whose_label_is_missing(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "item,v\na,10\nb,25\nc,7\nNULL,42\n", "line 5 looks like a total"},
        {.text = "item\tmean\na\t10\nb\t20\n\\N\t15\n", "line 4 looks like a total"},
        {.text = "item,v\na,10\nb,20\nNA,30\n", "line 4, 'NA,30', looks like a total"},
        {.text = "item,v\n,42\na,10\nb,25\nc,7\n", "line 2, ',42', looks like a total"},
        {.text = "g,item,v\nx,a,1\nx,b,4\nx,NA,5\ny,c,7\ny,NA,7\nNA,NA,12\n", "line 4"},
        {.text = "year,v\nNULL,35\n2023,10\n2024,25\n", "line 2", "v"},
        {.text = "a,10\nb,25\nc,7\nnan,42\n", "line 4"},
        {.text = "g,v\na,10\nb,25\nNA,47\nc,7\nd,5\n", "line 4"},
        {.text = "a,10\nb,25\nc,7\n*,42\n", "line 4"},
        {.text = "4\t./a\n13\t./b\n17\t.\n", "line 3"},
        {.text = "v,item\n10,a\n25,b\n7,c\n42,NULL\n", "line 5"},
    };
    static const example kept[] = {
        {.text = "item,n\na,10\nb,25\nNA,3\n", "10/25/3"},
        {.text = "item,n\nNULL,3\na,10\nb,25\n", "3/10/25"},
        {.text = "region,n\nNA,30\nEU,10\nAS,20\n# no total\n", "30/10/20"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void sums_no_subtotal(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "g,n,v\nx,A,10\nx Total,,10\ny,C,31\ny,D,2\ny,E,5\n", "line 3 looks like a total"},
        {.text = "n,v\nA,10\nB,25\nTotal (USD),35\nTax,3\nShip,5\nFee,9\n", "line 4, 'Total (USD),35', looks like a total"},
        {.text = "n,v\nA,7\nB,10\nC,25\nTotal income,35\nD,2\nE,5\nF,9\n", "line 5, 'Total income,35'"},
    };
    static const example kept[] = {
        {.text = "n,v\nUp,8\nHer,6\nTotal Recall,7\nJaws,5\nBig,3\nRan,9\n", "8/6/7/5/3/9"},
        {.text = "n,v\nUp,1\nHer,6\nTotal Recall,7\nJaws,5\nBig,3\nRan,9\n# no total\n", "1/6/7/5/3/9"},
        {.text = "n,v,note\nA,10,paid in total\nB,25,x\nC,31,y\nD,2,z\n", "10/25/31/2"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void sums_no_total_far_from_both_ends(void **state) {
    (void)state;
    ws_text text = {0};
    for (int line = 1; line <= 700; line++)
        ws_text_print(&text, line == 601 ? "Total,1800\n" : "item,3\n");
    const example refused[] = {
        {.text = text.chars, "line 601 looks like a total"},
        {.text = "n,v\nAnn,10\nBob,25\nMean,17.5\nSD,10.6\nSE,7.5\nN,2\n", "line 5 looks like a total"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(&(example){.text = "Good,1\nAverage,2\nAverage,9\nAverage,4\nAverage,1\nPoor,3\nGood,5\nGood,2\n", "1/2/9/4/1/3/5/2"}, 1, true, false);
    ws_text_free(&text);
}

static void sums_no_subtotal_whose_label_is_missing(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "E,a,10\nE,b,25\nE,NULL,35\nW,c,7\nW,d,4\nW,NULL,11\n", "line 3"},
        {.text = "r,n,v\nE,a,10\nE,b,25\nE,,35\nW,c,7\nW,d,4\nW,,11\n", "line 4"},
        {.text = "r,n,v\nE,,9\nE,a,9\nW,,11\nW,c,7\nW,d,4\n", "line 4"},
        {.text = "n,v\na,10\nb,25\n,35\nc,7\nd,5\n", "line 4"},
    };
    static const example kept[] = {
        {.text = "r,n,v\nE,a,10\nE,b,25\nE,,3\nW,c,7\nW,d,4\n", "10/25/3/7/4"},
        {.text = "r,n,v\nE,a,1\nE,b,2\nE,,3\nW,c,7\n# no total\n", "1/2/3/7"},
        {.text = "r,n,v\nE,a,1\nE,b,1\nE,,2\nE,c,1\nE,d,3\nW,,1\nW,e,2\nW,f,2\n", "1/1/2/1/3/1/2/2"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void sums_no_subtotals_under_unknown_labels(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Jan,5\nFeb,7\nMar,1\nQ1,13\nApr,2\nMay,2\nJun,5\nQ2,9\n", "line 8"},
        {.text = "n,v\nFruit,10\n  apples,4\n  pears,6\nNuts,9\n  pecans,2\n  almonds,7\n", "line 2"},
    };
    static const example kept[] = {
        {.text = "4\n6\n10\n2\n7\n9\n", "4/6/10/2/7/9"},
        {.text = "a,4\nb,6\nc,10\nd,2\ne,7\nf,9\n# no total\n", "4/6/10/2/7/9"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}
// clang-format on

static void takes_no_summary_or_year_for_a_value(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "timestamp temp hum (%)\n2024-01-01 12:00 20.5 40\n2024-01-01 12:01 21.5 41\n",
         "shifts the",
         .column = "hum"},
        {.text = "Name Age Score (pts)\nAnn Lee 30 88\nBob Ray 41 92\n",
         "shifts the",
         .column = "Score"},
        {.text = "Rent,about 900 USD\nFood,300\nGas,50\n", "a header or data"},
        {.text = "Age,N\n0-17,900\n18-64,300\n65+,75\n0-99,1275\n", "looks like a total"},
        {.text = "Name,Jan,Feb,Mar,YTD\nAnn,900,300,75,1275\n", "ends in the sum"},
        {.text = "Name,Score\nAnn,5\nBob,7\nCy,12\nClass Average,8\n", "looks like a total"},
        {.text = "Name,Score\nAnn,5\nBob,7\nCy,12\nHighest,12\n", "looks like a total"},
        {.text = "Item,Cost\nRent,900\nFood,300\nGas,50\nRow count,3\n", "looks like a total"},
        {.text = "Region,Sales\n,2024\nEast,500\nWest,700\n", "a header or data"},
        {.text = ",2023,2024\n101,1.5,2.5\n205,3.5,4.5\n", "a header or data", .column = "2"},
        {.text = "Student,1,2,3\nAnn,75,82,91\nBob,64,70,88\n", "a header or data", .column = "3"},
        {.text = "Dose,0.1,1,10\na,5,3,1\nb,7,4,2\n", "a header or data", .column = "3"},
        {.text = "Name;Lat;Preis\nA;48.137;1,59\nB;52.520;1,62\n",
         "decimals or thousands",
         .column = "Lat"},
        {.text = "Name\tSales\tFloors\nx\t1,250\t1,2\ny\t2,500\t3,4\n",
         "decimals or thousands",
         .column = "Sales"},
        {.text = "1,234.56\n12,000.00\n", "have thousands", .column = "1"},
        {.text = "Month,2024\nJan,1950\nFeb,2600\n", "a header or data"},
        {.text = "nm,400,450\nLeaf,0.11,0.22\nSoil,0.31,0.42\n", "a header or data", .column = "2"},
        {.text = "A = [1 2\n3 4\n5 6\n", "stands above the table", .column = "2"},
        {.text = ",sales,sales\n,2019,2020\n0,5.5,1.5\n1,6.5,2.5\n",
         "a header or data",
         .column = "2"},
        {.text = "Table 1,Sales,Sales\nRegion,2019,2020\nNorth,5,1\nSouth,6,2\n",
         "a header or data",
         .column = "2"},
        {.text = "a,v\nx,5\n# sold,7 units\ny,9\n", "a comment or data"},
        {.text = "a,v\nx,5\n# 12 bolt,7,extra\ny,9\n", "a comment or data"},
        {.text = "a,v\nx,5\n### Setup,7\ny,9\n", "a comment or data"},
        {.text = "id,v\n1,10\n2,20\nid;v\n3;30\n4;40\n5;50\n", "stands above", .column = "v"},
        {.text = "0,20.5\nt,v,h\n3,22.5,40\n4,23.5,41\n5,24.5,42\n", "stands above", .column = "v"},
        {.text = "\"0.52\",\"1.37\"\n0.61,1.42\n0.58,1.29\n", "a header or data", .column = "2"},
        {.text = "Weight, kg\n72,5\n80,1\n", "one number under one name", .column = "1"},
        {.text = "x\t\ty\t\tz\n1.0\t2.0\t3.0\n4.0\t5.0\t6.0\n", "shifts the", .column = "y"},
        {.text = "stamp temp hum wind speed\n2024-03-01 10:00:00 20.5 40 3.2\n",
         "shifts the",
         .column = "hum"},
        {.text = "Year,Sales\n2024,900\n", "a label of the only row"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(
        &(example){.text = "   Matrix A\n1  2  3\n2  5  6\n3  8  9\n", "name every column"}, 1,
        false, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(knows_a_total_by_its_value),
        cmocka_unit_test(takes_no_total_in_a_single_row_for_a_value),
        cmocka_unit_test(knows_a_summary_in_any_language),
        cmocka_unit_test(takes_no_summary_or_year_for_a_value),
        cmocka_unit_test(knows_a_total_whose_label_is_missing),
        cmocka_unit_test(sums_no_subtotal),
        cmocka_unit_test(sums_no_total_far_from_both_ends),
        cmocka_unit_test(sums_no_subtotal_whose_label_is_missing),
        cmocka_unit_test(sums_no_subtotals_under_unknown_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

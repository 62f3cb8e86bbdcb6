// No row or value of a text table is skipped on a guess.
#include "support/tables.h"

// clang-format off
static void keeps_every_row_of_data(void **state) {
    (void)state;
    static const example examples[] = {
        {.text = "ticket,hours\n#71,4\n#72,6\n73,9\n", "4/6/9", "hours"},
        {.text = "# made today\nticket;hours\n#71;4\n# 72 is void\n#73;9\n", "4/9"},
        {.text = "colour,n\n#ff0000,2\n#00ff00,1\n", "2/1"},
        {.text = "x,y\n1,2\n# 3,4\n% 5,6\n7,8\n", "2/8", "y"},
        {.text = "x,y\n1,2\n#3,4\n7,8\n", "1/7", "x"},
        {.text = "Preis\n\"23 456,5\"\n\"12,25\"\n\"1 000\"\n", "23456.5/12.25/1000.0"},
        {.text = "Name;Betrag\na;1 234,50\nb;12,50\nc;3 000\n", "1234.5/12.5/3000.0"},
        {.text = "1 234,5\ta\n2 000,25\tb\n", "1234.5/2000.25", "1"},
        {.text = "Report\nof today\n\ndepth\n(m)\n5\n3\n", "5/3"},
        {.text = "Report\ndepth\n5\n3\n", "5/3", "depth"},
        {.text = "Report\n\"\"\ndepth\n5\n3\n", "5/3", "depth"},
        {.text = "name,v\n,1\nBob,3\nCy,4\n", "1/3/4"},
        {.text = "qty\torder\tprice\n1\t#1001\t50\n2\t#1002\t30\n", "50/30", "price"},
        {.text = "qty order price\n1 #1001 50\n2 #1002 30\n", "50/30", "price"},
        {.text = "########\n# Depth\n########\n5 #first\n#so far\n3\t# second\n", "5/3"},
        {.text = "-nan(ind)\n6\n", "-nan/6.0"},
        {.text = "t,v\ns,1/s\n0.5,1\n1.5,2\n", "1/2", "v"},
        {.text = "day,room,v\n5 Jan,Room 2,3\n6 Jan,B12,4\n", "3/4"},
        {.text = "ip,ms\n192.168.100.101,1.250\n192.168.100.102,2.500\n", "1.25/2.5", "ms"},
        {.text = "ip ms\n192.168.100.101 1.250\n192.168.100.102 2.500\n", "1.25/2.5", "ms"},
        {.text = "a;b\n0.5;1.250\n1.2;2.500\n", "1.25/2.5", "b"},
        {.text = "a,b\n0.5,\"1,250\"\n1.2,\"2,500\"\n", "1250/2500", "b"},
        {.text = "PM2.5\n5\n3\n", "5/3", "PM2.5"},
        {.text = "x_1\n5\n3\n", "5/3"},
        {.text = "item,Price (2024)\na,5\nb,3\n", "5/3"},
        {.text = "a (m^2)\n5\n3\n", "5/3"},
        {.text = "Run 3\n5\n3\n", "5/3", "Run 3"},
        {.text = "Report,\n,\nAnn,5\nBob,3\n", "5/3"},
        {.text = "month,n\n1/2024,5\n2/2024,3\n", "5/3"},
        {.text = "season,n\n2022/23,5\n2023/24,3\n", "5/3"},
        {.text = "1/2/24,5\n1/3/24,3\n", "5/3"},
        {.text = "1/2,5\n1/3,3\n", "5/3", "2"},
        {.text = "film,n\nAlien,5\n1917,3\nUp,4\n", "5/3/4"},
        {.text = "+---+\n| v |\n+---+\n| 5 |\n+---+\n| 3 |\n+---+\n", "5/3"},
    };
    assert_examples(examples, WS_COUNT(examples), true, false);
}

static void drops_nothing_on_a_guess(void **state) {
    (void)state;
    static const example examples[] = {
        {.text = "x,y\n1,2\n#3,4\n7,8\n", "line 3 could be a comment or data", "y"},
        {.text = "x,y\n1,2\n#3,\n7,8\n", "line 3 could be a comment or data", "y"},
        {.text = "#1,2\n#3,4\n7,8\n", "line 1 could be a comment or data", "2"},
        {.text = "n,v\na,2\n#b,NA\nc,8\n", "line 3 could be a comment or data"},
        {.text = "depth\n\"\"\n7\n2\n", "line 2, column 1: '' is a missing value"},
        {.text = "\"\"\n7\n2\n", "line 1, column 1: '' is a missing value"},
        {.text = "depth\nabsent\n7\n2\n", "line 2, column 1: 'absent'"},
        {.text = "depth\nNA\nabsent\n7\n2\n", "line 2, column 1: 'NA' is a missing value"},
        {.text = "<NA>\n7\n2\n", "line 1, column 1: '<NA>' is a missing value"},
        {.text = "about 5.5\n7\n2\n", "line 1, 'about 5.5', could be a header or data"},
        {.text = "about 5\n7\n2\n", "line 1"},
        {.text = "R500\n7\n2\n", "line 1"},
        {.text = "Ann,DNF\nBob,3\nCy,4\n", "line 1, column 2: 'DNF'"},
        {.text = "score,grade\nill,F\n7,B\n9,A\n", "line 2, column 1: 'ill'"},
        {.text = "R$ 5\n7\n2\n", "line 1"},
        {.text = "kr 5\n7\n2\n", "line 1"},
        {.text = "Rs.500\n7\n2\n", "line 1"},
        {.text = "USD5\n7\n2\n", "line 1"},
        {.text = "ca. 5\n7\n2\n", "line 1"},
        {.text = "Err:502\n7\n2\n", "line 1"},
        {.text = "np.float64(1.5)\n7\n2\n", "line 1"},
        {.text = "x\n(null)\n7\n2\n", "'(null)' is a missing value"},
        {.text = "2024-01-01,closed\n2024-01-02,7\n2024-01-03,2\n", "line 1"},
        {.text = "Name,Wert\nA,1\nB,5\nSumme,6\n", "line 4 looks like a total"},
        {.text = "exons\tscore\n1,2\t1.250\n3\t2.500\n", "decimals or thousands", "score"},
        {.text = "ip,ms\n192.168.100.101,1.250\n192.168.100.102,2.500\n", "an address", "ip"},
        {.text = "char count\na 20\n% 30\nb 40\n", "line 3 could be a comment or data"},
        {.text = " 10 a.txt\n 20 b.txt\n 30 total\n", "line 3 looks like a total"},
        {.text = "a,1\nb,2\nTotal (2 items),3\n", "line 3 looks like a total"},
        {.text = "7\n%5\n2\n", "line 2 could be a comment or data"},
        {.text = "5 apples\n7\n2\n", "line 1, '5 apples', could be a header or data"},
        {.text = "Tiefe\n7\n#WERT!\n2\n", "line 3, column 1: '#WERT!' is a missing value"},
        {.text = "7\n---\n2\n", "line 2 has only separators or dashes above a row of data"},
        {.text = "Ann,\nBob,3\nCy,4\n", "line 1, 'Ann,', could be data"},
        {.text = "name,v\nLee,Ann,5\nBob,3\nCy,4\n", "line 2, 'Lee,Ann,5', has 3 cells"},
        {.text = "Lee,Ann,5\nBob,3\nCy,4\n", "line 1, 'Lee,Ann,5'"},
        {.text = "New York 5k\nOslo 1\nRome 3\n", "line 1, 'New York 5k'"},
        {.text = "New York NA\nOslo 1\nRome 3\n", "line 1, 'New York NA'"},
        {.text = "New York 8\nOslo 1\nRome 3\n", "line 1, 'New York 8'"},
        {.text = "name,v\nAnn,NA\nBob,absent\nCy,3\nDi,4\n", "line 2, column 2: 'NA'"},
        {.text = "name,v\n\nAnn,absent\n\nCy,3\n\nDi,4\n", "line 3, column 2: 'absent'"},
        {.text = "name,v,note\nAnn,absent,\nCy,3,\nDi,4,\n", "line 2, column 2: 'absent'"},
        {.text = "t,v\nstart,<0.5\n1,5\n2,6\n", "line 2, column 2: '<0.5'", "v"},
        {.text = "Ann,5\nname,v\nBob,3\nCy,4\n", "line 1, 'Ann,5', could be data", "v"},
        {.text = "Ann,3\nBob,5\nCy,7\n", "line 1, 'Ann,3', could be data", "5"},
        {.text = "id,price\n1,$5\n2,$6\n", "line 2, '1,$5': column 2 would be left out"},
        {.text = "id,v\n1,low\n2,low\n3,5\n", "column 2 would be left out"},
        {.text = "1,2\n3,4\n5\n", "line 1, '1,2': a comma could separate cells"},
        {.text = "1\t2\t#N/A\t4\n", "'#N/A' is a missing value"},
        {.text = "1 2 #DIV/0! 4\n", "'#DIV/0!' is a missing value"},
        {.text = "1\t2\t####\t4\n", "'####' is not a number"},
        {.text = "qty\torder\tprice\n1\t#1001\t50\n2\t#1002\t30\n", "2 columns of numbers"},
        {.text = "id,v,note\nA1,2,x\n#4,5\nA3,4,y\n", "line 3 could be a comment or data"},
        {.text = "id v\nA 2\n#4 pencil 5\nB 4\n", "line 3 could be a comment or data"},
        {.text = "1\n2\n########\n4\n", "line 3 could be a comment or data"},
        {.text = "a\tb\n1\t2\n#####\t#####\n3\t4\n", "line 3 could be a comment or data", "b"},
        {.text = "1\n2\n#Н/Д\n4\n", "line 3 could be a comment or data"},
        {.text = "year\tsales\n2020\tCHF 5.50\n2021\tCHF 7.00\n", "'CHF 5.50' is a number in a column"},
        {.text = "v,id\n-$5,1\n-$6,2\n", "line 2, column 1: '-$5' is a number in a column"},
        {.text = "id,v\n1,(5.00)\n2,(7.00)\n", "'(5.00)' is a number in a column"},
        {.text = "id,v\n1,5 kg\n2,7 kg\n", "'5 kg' is a number in a column"},
        {.text = "id,v\n1,\"1,23,456\"\n2,\"2,34,567\"\n", "is a number in a column"},
        {.text = "1/2,2\n1/3,4\n", "line 1, column 1: '1/2' is a number in a column"},
        {.text = "Ann,USD 5\nBob,6\nCy,7\n", "line 1, 'Ann,USD 5', could be a header or data"},
        {.text = ",1,2,3\n", "line 1, column 1: '' is a missing value"},
        {.text = "- 5\n- 6\n", "line 1"},
        {.text = "Title\nv\n1\n2\n", "give it to --column"},
        {.text = "1 234\n5 678\n", "2 columns of numbers"},
        {.text = "1 100,5\n2 200,5\n", "2 columns of numbers"},
        {.text = "5\n6\n1 234\n", "line 3, column 1: '1 234' could be one number or several"},
    };
    assert_examples(examples, WS_COUNT(examples), true, true);
}

static void drops_no_row_of_empty_cells_within_the_data(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "a,b\n1,2\n,\n3,4\n", "line 3 has only separators or dashes above a row of data", "b"},
        {.text = "a\tb\n1\t2\n\t\n\n3\t4\n", "line 3 has only separators", "a"},
        {.text = "| v |\n|---|\n| 5 |\n| --- |\n| 7 |\n", "line 4 has only separators or dashes"},
        {.text = "a,b\n1,2\n\"\",\"\"\n# later\n3,4\n", "line 3 has only separators", "a"},
    };
    static const example matrices[] = {
        {.text = "1;2\n;\n3;4\n", "line 2 has only separators"},
        {.text = "a,b\n,\n1.5,2.5\n3.5,4.5\n", "line 2 has only separators"},
        {.text = "a\tb\ns\tm\n\t\n# start\n1\t2\n3\t4\n", "line 3 has only separators"},
        {.text = ",\n1.5,2.5\n3.5,4.5\n", "line 1 has only separators"},
    };
    static const example kept[] = {
        {.text = ",\na,b\n1,2\n\n#,\n3,4\n,\n# end\n,\n", "2/4", "b"},
        {.text = "1\n\t\n2\n", "1/2"},
        {.text = "| a | 1 |\n| --- | --- |\n| b | 2 |\n", "1/2"},
        {.text = "| | |\n|---|---|\n| a | 1 |\n| b | 2 |\n", "1/2"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void drops_no_end_of_a_single_row(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Jan,Feb,Mar\n,2,3\n", "line 2, column 1: '' is a missing value"},
        {.text = "Jan,Feb,Mar\n1,2,\n", "line 2, column 3: '' is a missing value"},
        {.text = "Jan\tFeb\tMar\n\t2\t3\n", "line 2, column 1: '' is a missing value"},
        {.text = "Jan;Feb;Mar\n1;2;\n", "line 2, column 3: '' is a missing value"},
        {.text = ",Jan,Feb,Mar\nSales,1,2,\n", "line 2, column 4: '' is a missing value"},
        {.text = "Jan,Feb,Mar\n1,2\n", "ends before column 3"},
        {.text = "Jan,Feb,Mar\n,2,\n", "choose a column with --column"},
        {.text = "Jan,Feb\n1,NA\n", "line 2, column 2: 'NA' is a missing value"},
        {.text = "# Jan,Feb,Mar\n,2,3\n", "line 2, column 1: '' is a missing value"},
    };
    static const example kept[] = {
        {.text = ",Jan,Feb\nSales,2,3\n", "2 3"},
        {.text = "Item,Jan,Feb\nSales,2,3\n", "2 3"},
        {.text = ",Jan,Feb,\n,2,3,\n", "2 3"},
        {.text = "Jan,Feb,Mar\n,2,\n", "2", "Feb"},
        {.text = "name,v,note\nAnn,5,late\n", "5"},
        {.text = "id,v,note\n,5,\n,7,\n", "5/7"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void drops_no_dashes_at_the_end_of_a_column(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "5\n7\n---\n", "line 3 has only dashes, which could be a missing value"},
        {.text = "v\n5\n7\n---\n\n# end\n", "line 4 has only dashes"},
    };
    static const example matrices[] = {
        {.text = "1\t2\n3\t4\n---\t---\n", "line 3 has only dashes"},
    };
    static const example kept[] = {
        {.text = "---\nv\n---\n5\n7\n---\n", "5/7"},
        {.text = "a 5\nb 7\n-----\n", "5/7"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void holds_the_rows_to_a_footer_that_counts_them(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = " v\n---\n 10\n\n 35\n(3 rows)\n", "line 6, '(3 rows)', differs from the 2 read"},
        {.text = " v\n---\n 10\n(1 row)\n 35\n", "line 4"},
        {.text = "5\n7\n2 rows\n", "line 3"},
    };
    static const example kept[] = {
        {.text = " name | v\n------+---\n a    | 10\n b    | 25\n(2 rows)\n\n", "10/25"},
        {.text = " v\n---\n 10\n(1 row)", "10"},
        {.text = "v\r\n---\r\n10\r\n25\r\n\r\n(2 rows affected)\r\n", "10/25"},
        {.text = "+----+\n| v  |\n+----+\n| 10 |\n| 25 |\n+----+\n2 rows in set (0.00 sec)\n", "10/25"},
        {.text = "ENAME  SAL\n----- ----\nSMITH  800\nALLEN 1600\n\n2 rows selected.\n", "800/1600"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void sums_no_title_or_footer_that_stands_apart(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Table 1\n\nAnn 10\nBob 25\nCy 31\n", "lines 1 and 3 apart"},
        {.text = "Ann 10\nBob 25\nCy 31\n\nPage 1\n", "lines 3 and 5 apart"},
        {.text = "Rate,1000\nGain,2\n\n00:01,0.5\n00:02,0.7\n", "lines 2 and 4 apart"},
        {.text = "Rate,1000\nGain,2\n\n# data\nA,0.5\nB,0.7\n", "lines 2 and 5 apart"},
        {.text = "n,v\nAnn,10\nBob,25\n\nRows,2\nErrors,1\n", "lines 3 and 5 apart"},
        {.text = "12 Ann\n7 Bob\n\n2 people\n", "lines 2 and 4 apart"},
        {.text = "name,v\nA,10\nB,25\n\nRows,2\n", "lines 3 and 5 apart"},
    };
    static const example kept[] = {
        {.text = "Ann 10\n\nBob 25\n\nCy 3\n", "10/25/3"},
        {.text = "n,v\n\nAnn,10\nBob,25\nCy,3\n", "10/25/3"},
        {.text = "2024-01-30,10\n2024-01-31,25\n\n2024-02-01,3\n", "10/25/3"},
        {.text = "1\n\n5\n7\n\n2\n", "1/5/7/2"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void sums_no_setting_or_balance_among_dates(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Rate,1000\nGain,2\n00:01,0.5\n00:02,0.7\n", "line 2, 'Gain,2', has no date"},
        {.text = "day,v\n2024-01-02,5\n2024-01-03,7\nClosing balance,912\n", "line 4"},
        {.text = "day;v\n30.01.2024;5\n31.01.2024;8\nMittelwert;6,5\n", "line 4"},
    };
    static const example kept[] = {
        {.text = "day,v\n2024-01-02,5\nlater,7\n", "5/7", "v"},
        {.text = "age,n\nchild,5\n18-25,7\n26-35,3\n", "5/7/3"},
        {.text = "host,n\nlocalhost,5\n10.0.0.1,7\n", "5/7"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void drops_no_row_of_dashes_between_bars(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "n | v\nAnn | 5\n--- | ---\nBob | 7\n", "line 3 has only separators or dashes"},
    };
    static const example kept[] = {
        {.text = "n | v\n--- | ---\nAnn | 5\nBob | 7\n", "5/7"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}
// clang-format on

static void refuses_to_skip_what_may_be_values(void **state) {
    (void)state;
    static const example keys[] = {
        {.text = "name,v\nA,10\nB,20\nname,v,note\nC,5,x\nD,6,y\nE,7,z\n",
         "line 2, 'A,10', could be"},
        {.text = "y,v\n2020,10\ny,v,w\n2021,1,2\n2022,1,2\n", "line 2", .column = "v"},
        {.text = "name,v\nA,10\nB,20\n\nStat,Value,Unit\nn,3,x\nlo,10,x\nhi,30,x\n", "line 2"},
        {.text = "Rent 500\nFood,20\nGas,30\nOil,1\n", "line 1, 'Rent 500', could be"},
        {.text = "Scores: 10, 20, 30\n", "column 1 would be left out"},
        {.text = "x = 3, 1, 2\n", "column 1 would be left out"},
        {.text = "v\n\u2212 5\n\u2212 6\n", "would be left out"},
        {.text = "500 -\n200 -\n", "column 2 would be left out"},
        {.text = "1.5 ×10³\n2.5 ×10⁴\n", "column 2 would be left out"},
        {.text = "time\n900 ms\n1.2 s\n", "column 2 would be left out"},
        {.text = "epoch 1 loss=0.5,acc=0.9\nepoch 2 loss=0.4,acc=0.8\n", "a comma or a space"},
        {.text = "epoch 1 loss=0.5\nepoch 2 loss=0.4\n", "column 3 would be left out"},
        {.text = "id,v\n1,5k\n2,6k\n", "column 2 would be left out"},
        {.text = "id,v\n1,tensor(0.5)\n2,tensor(1.5)\n", "column 2 would be left out"},
        {.text = "v\n1\n#Num!\n3\n", "missing value"},
        {.text = "v\n1\n#N/A N/A\n3\n", "line 3"},
    };
    static const example matrices[] = {
        {.text = "1 2 3\n4 5 6\na b\n7 8\n9 10\n11 12\n", "line 1"},
        {.text = "Mon: 1, 2, 3\nTue: 4, 5, 6\n", "column 1 would be left out"},
        {.text = "a,b\n1,2\n#Error,7\n3,4\n", "missing value"},
        {.text = ",a,a\n,1,2\n0,5,6\n1,7,8\n", "second header"},
        {.text = "# name: a\n# type: matrix\n 1 2\n\n\n# name: b\n# type: matrix\n 3 4\n",
         "several of Octave's variables"},
        {.text = "# name: d\n# type: diagonal matrix\n1\n2\n", "save the dense matrix"},
    };
    static const example kept[] = {
        {.text = "Model,X200\nSamples,2\nRate,50\n\nt,v,w\n0,5,1\n1,7,1\n2,9,1\n",
         "5/7/9",
         .column = "v"},
        {.text = "Sales 2024\nFood,20\nGas,30\n", "20/30"},
        {.text = "v,date\n5,2024-01-31\n7,2024-02-01\n", "5/7"},
        {.text = "  5 apples\n 12 pears\n", "5/12"},
    };
    assert_examples(keys, WS_COUNT(keys), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void says_what_it_left_out(void **state) {
    (void)state;
    ws_input input;
    ws_text result = read_example(&(example){.text = "v\n\n1\n\n\n#2\n3\n\n"}, true, &input);
    assert_string_equal(input.remark.text, "column 1 ('v'), from line 3, rows left out as "
                                           "comments: 1, empty rows left out: 2");
    ws_text_free(&result);
    result = read_example(&(example){.text = "Report;\n;\n1;2\n3;4\n;\n\n;"}, false, &input);
    assert_contains(input.remark.text, "empty rows left out: 3");
    ws_text_free(&result);
    result = read_example(&(example){.text = "cyl,4,6,8\nauto,3,4,12\n"}, false, &input);
    assert_string_equal(input.remark.text, "column 1 taken as labels, line 1 read as data");
    ws_text_free(&result);
    result = read_example(&(example){.text = "a: 1\n# of cats:\nb: 2\n"}, true, &input);
    assert_contains(input.remark.text, "rows left out as comments: 1");
    ws_text_free(&result);
    result = read_example(&(example){.text = "v\n---\n5\n7\n---\n"}, true, &input);
    assert_contains(input.remark.text, "empty rows left out: 1");
    ws_text_free(&result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_every_row_of_data),
        cmocka_unit_test(drops_nothing_on_a_guess),
        cmocka_unit_test(drops_no_row_of_empty_cells_within_the_data),
        cmocka_unit_test(drops_no_end_of_a_single_row),
        cmocka_unit_test(drops_no_dashes_at_the_end_of_a_column),
        cmocka_unit_test(refuses_to_skip_what_may_be_values),
        cmocka_unit_test(says_what_it_left_out),
        cmocka_unit_test(holds_the_rows_to_a_footer_that_counts_them),
        cmocka_unit_test(sums_no_title_or_footer_that_stands_apart),
        cmocka_unit_test(sums_no_setting_or_balance_among_dates),
        cmocka_unit_test(drops_no_row_of_dashes_between_bars),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

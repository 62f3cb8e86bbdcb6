// No value of a text table is skipped on a guess, and no index, label or total is taken for one.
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
        {.text = "Metric\tValue\nVisits\t900\n# Orders\t7\n", "put quotes around its first cell or drop the #", "Value"},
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

static void takes_no_index_label_or_total_for_a_value(void **state) {
    (void)state;
    static const example keys[] = {
        {.text = ",ok\n0,True\n1,True\n2,False\n", "no number but its index"},
        {.text = "\"\",\"x\"\n\"1\",NA\n\"2\",NA\n", "no number but its index"},
        {.text = "1.5 billion\n300 million\n", "column 2 would be left out"},
        {.text = "5 kg\n300 g\n", "column 2 would be left out"},
        {.text = "n,v\nRent,100\n#2 pencil,$5\nFood,40\n", "line 3 could be a comment or data"},
        {.text = "n,v\nRent,100\n#2 pencil,\nFood,40\n", "line 3 could be a comment or data"},
        {.text = "n,v\nRent,100\n# of cats,5\nFood,40\n", "line 3 could be a comment or data"},
        {.text = "Item Unit price Qty Weight\nbolt 2.5 10 3 kg\nnut 1.5 20 4 kg\n",
         "shifts the others",
         .column = "Qty"},
        {.text = "| n | v |\n|---|---|\n| a | 5 |\n| b | 3 |\n| **Total** | 8 |\n",
         "line 5 looks like a total"},
        {.text = "n,v\nAnn,5\nBob,3\nSum of v,8\n", "line 4 looks like a total"},
        {.text = "n,v\nGrand Total,8\nAnn,5\nBob,3\n", "line 2 looks like a total"},
        {.text = "n,v\na,1\nSubtotal,1\nb,2\nc,3\nd,4\n", "line 3 looks like a total"},
        {.text = "scores: 85 90 70\n60 75 80\n", "line 1"},
        {.text = "Scores: 85\n90\n70\n", "line 1"},
        {.text = "v\n2\n#N/A Field Not Applicable\n3\n", "missing value"},
        {.text = "m v\nBob 3\n% of sales 5\nAl 4\n", "line 3 could be a comment or data"},
        {.text = "id,v\n1,np.float64(0.5)\n2,np.float64(0.6)\n", "column 2 would be left out"},
        {.text = "name,v\nAnn,70\nBo,80\nname;v\nCy;3\nDi;1\nEd;9\n", "line 2"},
        {.text = "name,v\nAnn,70\nBo,80\nname;v\nCy;3\nDi;1\nEd;9\n", "line 2", .column = "v"},
        {.text = "Ann,70\nBob 2\nCy 3\n", "line 1"},
        {.text = "Ann\u00a070\nBob 2\nCy 3\n", "line 1"},
        {.text = "d,v\nMon,7.5\nTue,8.5\nWed;3,25\n", "line 4"},
        {.text = "Weights\t70\n80\n90\n", "line 1"},
        {.text = "Sales report\n\n2021,120\n2022,35\n", "a comma could separate"},
        {.text = "   age  body mass\n0   25  63\n1   37  84\n",
         "shifts the others",
         .column = "age"},
        {.text = "x\n1,100.5\n2,200.25\n", "a comma could separate"},
        {.text = "kr50\n20\n30\n", "line 1"},
    };
    static const example matrices[] = {
        {.text = "2 1 -1 | 8\n-3 -1 2 | -11\n", "column 1 would be left out"},
        {.text = "A = 1 2 3\n    4 5 6\n    7 8 9\n", "line 1"},
        {.text = "   h  w\n2  170  60\n5  180  80\n", "line 1 has 2 names"},
        {.text = "h w\n1 170 60\n2 180 80\n", "line 1 has 2 names"},
        {.text = "a,b,c\nTrue,1,2\nFalse,3,4\n", "column 1 would be left out"},
    };
    static const example kept[] = {
        {.text = "ï»¿5\n3\n", "5/3"},
        {.text = "90 the\n50 \"I\n40 of\n", "90/50/40"},
        {.text = "w\tn\n\"\t50\nof\t40\n", "50/40"},
        {.text = "w\tn\n\"two\nlines\"\t50\nof\t40\n", "50/40"},
        {.text = "\"h\"\n\"2\" 170\n\"5\" 180\n", "170/180"},
        {.text = "5 kg\n3 kg\n", "5/3"},
        {.text = "n,v\nRent,100\n#remark\nFood,40\n", "100/40"},
        {.text = "Date Time Temp\n2024-01-01 10:00 20\n2024-01-01 11:00 21\n",
         "20/21",
         .column = "Temp"},
        {.text = "film,v\nTotal Recall,7\nUp,8\nHer,6\nJaws,5\n", "7/8/6/5"},
        {.text = "sex,v\nTotal,7\nTotal,8\n", "7/8"},
    };
    assert_examples(keys, WS_COUNT(keys), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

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

static void sees_a_column_that_starts_beyond_the_sample(void **state) {
    (void)state;
    static const example forms[] = {{.text = "7,\n", "line 601, column 2: '2' is a number in"},
                                    {.text = ",7.5\n", "line 601, column 1: '1' is a number in"},
                                    {.text = ",7\n", "a comma could separate cells"}};
    for (const example *form = forms; form < forms + WS_COUNT(forms); form++) {
        ws_text text = {0};
        for (int line = 0; line < 600; line++)
            ws_text_print(&text, "%s", form->text);
        ws_text_print(&text, "1,2\n");
        assert_examples(&(example){.text = text.chars, form->expected}, 1, true, true);
        ws_text_free(&text);
    }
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
        cmocka_unit_test(knows_a_total_by_its_value),
        cmocka_unit_test(drops_no_row_of_empty_cells_within_the_data),
        cmocka_unit_test(drops_no_end_of_a_single_row),
        cmocka_unit_test(takes_two_hashes_for_a_comment),
        cmocka_unit_test(drops_no_labelled_row_as_a_comment),
        cmocka_unit_test(drops_no_row_with_a_long_label_as_a_comment),
        cmocka_unit_test(drops_no_row_with_a_missing_value_as_a_comment),
        cmocka_unit_test(drops_no_dashes_at_the_end_of_a_column),
        cmocka_unit_test(takes_no_total_in_a_single_row_for_a_value),
        cmocka_unit_test(refuses_to_skip_what_may_be_values),
        cmocka_unit_test(takes_no_index_label_or_total_for_a_value),
        cmocka_unit_test(takes_no_summary_or_year_for_a_value),
        cmocka_unit_test(sees_a_column_that_starts_beyond_the_sample),
        cmocka_unit_test(says_what_it_left_out),
        cmocka_unit_test(knows_a_summary_in_any_language),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

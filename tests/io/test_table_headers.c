// A text table's titles, names and units are told from its data, and each name finds its column.
#include "support/tables.h"

// clang-format off
static void takes_no_title_for_the_header(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "# Temperature log\n# time temperature\n0 20.5\n60 21.5\n", "lines 1 and 2 could each be the header", "temperature"},
        {.text = "# Temperature log\n# time temp\n0 20.5\n60 21.5\n", "lines 1 and 2", "temperature"},
        {.text = "# Temperature log\n# time (s) temperature (C)\n0 20.5\n60 21.5\n", "lines 1 and 2", "temperature"},
        {.text = "# Decay of x\n# t pos vel\n0 10 100\n1 20 200\n", "no column of numbers called", "x"},
        {.text = "# Decay of x\n# t x y\n0 10 100\n1 20 200\n", "lines 1 and 2", "x"},
        {.text = "time voltage\n# voltage rising\n0 5.5\n1 6.5\n", "lines 1 and 2", "voltage"},
        {.text = "voltage sweep\ntime voltage\n0 5.5\n1 6.5\n", "lines 1 and 2", "voltage"},
        {.text = "voltage sweep\n\ntime U\n0 5.5\n1 6.5\n", "line 3, 'time U', could be a header or data", "voltage"},
        {.text = "Sales,,\n2021,5,100.5\n2022,7,200.25\n", "no column of numbers called", "Sales"},
    };
    static const example kept[] = {
        {.text = "Sales,,\n,,\nYear,Units,Sales\n2021,5,100.5\n2022,7,200.25\n", "100.5/200.25", "Sales"},
        {.text = "Sales;;\nYear;Units;Sales\n2021;5;100.5\n2022;7;200.25\n", "100.5/200.25", "Sales"},
        {.text = "Report,Sales,\nYear,Units,Sales\n2021,5,100\n2022,7,200\n", "100/200", "Sales"},
        {.text = "voltage sweep\n\ntime voltage\n0 5.5\n1 6.5\n", "5.5/6.5", "voltage"},
        {.text = "t,x,\ns,m,\n0,5,a\n1,6,b\n", "5/6", "x"},
        {.text = "# time voltage\n# s V\n0 5.5\n1 6.5\n", "5.5/6.5", "voltage"},
        {.text = "time voltage\n# first run\n0 5.5\n1 6.5\n", "5.5/6.5", "voltage"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void takes_no_header_for_a_title(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Name,Score\n\nAnn,10 points\nBob,15\nCy,9\n", "line 3, column 2: '10 points' is not a number"},
        {.text = "Name,Score\n\nAnn,sick\nBob,15\nCy,9\n", "any title with ## and a space"},
        {.text = "Name,Score\n\nAnn,sick\nBob,15\nCy,9\n", "line 3, 'Ann,sick'", "2"},
        {.text = "Name,Score\n\nAnn,sick\nBob,15\nCy,9\n", "line 3, 'Ann,sick'", "Score"},
        {.text = "Name Score\n\nAnn sick\nBob 15\nCy 9\n", "line 3, 'Ann sick'"},
        {.text = "Name, Score\nAnn,sick\nBob,15\nCy,9\n", "line 2, column 2: 'sick'"},
        {.text = "Name,Score,Note\n\nAnn,sick\nBob,15\nCy,9\n", "line 3, 'Ann,sick'"},
        {.text = "Marks\n\nName;Score\n\nAnn;sick\nBob;15\nCy;9\n", "line 5, 'Ann;sick'"},
    };
    static const example matrices[] = {
        {.text = "Name,A,B\n\nAnn,sick,away\nBob,15,2\nCy,9,3\n", "line 3, 'Ann,sick,away'"},
    };
    static const example kept[] = {
        {.text = "# Class,Red\n\nName,Score\nBob,15\nCy,9\n", "15/9"},
        {.text = "Class,Red\n\nName,Score\nBob,15\nCy,9\n", "15/9", "Score"},
        {.text = "Marks,\n\nName,Score\nBob,15\nCy,9\n", "15/9"},
        {.text = "Marks, by name, in May\n\nName,Score\nBob,15\nCy,9\n", "15/9"},
        {.text = "Marks of the class\n\nName Score\nBob 15\nCy 9\n", "15/9"},
        {.text = "Name,Score\n\nBob,15\nCy,9\n", "15/9"},
        {.text = "t,v\n\ns,m\n0,15\n1,9\n", "15/9", "v"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void takes_no_number_with_words_for_a_name(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Rent,1200/month\nFood,300\nGas,80\n", "line 1, 'Rent,1200/month', could be a header or data"},
        {.text = "Rent,1200/month\nFood,300\nGas,80\n", "name the column", "2"},
        {.text = "Rent,$1200/month\nFood,300\nGas,80\n", "line 1"},
        {.text = "Rent 1200/month\nFood 300\nGas 80\n", "line 1"},
        {.text = "Ann,5 (late)\nBob,3\nCy,9\n", "start a header and any title with ##"},
        {.text = "Ann,-5 points\nBob,3\nCy,9\n", "line 1"},
        {.text = "Ann,5\u00a0points\nBob,3\nCy,9\n", "line 1"},
        {.text = "Costs\n\nPens,12 each\nInk,3\nPads,9\n", "line 3, 'Pens,12 each'"},
        {.text = "# Leave\nAnn,3 days\nBob,4\nCy,9\n", "line 2, 'Ann,3 days'"},
        {.text = "Oslo\t1.5 million\nRome\t3\nBern\t9\n", "line 1"},
    };
    static const example matrices[] = {
        {.text = "Ann,10 points,8 points\nBob,15,2\nCy,9,3\n", "line 1"},
        {.text = "Ann,sick,8 points\nBob,15,2\nCy,9,3\n", "line 1"},
    };
    static const example kept[] = {
        {.text = "City,7 days\nOslo,3\nRome,9\n", "3/9", "7 days"},
        {.text = "# City,7 days\nOslo,3\nRome,9\n", "3/9"},
        {.text = "City,Rain,7 days\nOslo,3,1\nRome,9,2\n", "3/9", "2"},
        {.text = "City,Rain,2 remarks\nOslo,3,wet\nRome,9,dry\n", "3/9"},
        {.text = "City,2020\nOslo,3\nRome,9\n", "3/9", "2020"},
        {.text = "City,5th place\nOslo,3\nRome,9\n", "3/9", "5th place"},
        {.text = "City,3D views\nOslo,3\nRome,9\n", "3/9", "3D views"},
        {.text = "City,95% limit\nOslo,3\nRome,9\n", "3/9", "95% limit"},
        {.text = "t,v\ns,1/s\n0.5,1\n1.5,2\n", "1/2", "2"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void shifts_no_name_on_a_guess(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "\"date\",\"temp\"\n\"2024-01-01\",10,5\n\"2024-01-02\",20,7\n", "a name too few", "temp"},
        {.text = "\"t\",\"temp\",\"hum\"\n\"10:00\",20.5,40,\"OK\"\n\"10:01\",21.5,41,\"OK\"\n", "--column one of 2, 3", "temp"},
        {.text = "\"t\" \"temp\" \"hum\"\n\"a\" 20.5 40 \"OK\"\n\"b\" 21.5 41 \"OK\"\n", "a name too few", "temp"},
        {.text = "\"id\",\"temp\"\n1,10,5\n2,20,7\n", "names, but the rows have", "temp"},
        {.text = " date,temp\n2024-01-01,10,5\n2024-01-02,20,7\n", "names, but the rows have", "temp"},
        {.text = " name temp hum\n a 20 40 OK\n b 21 41 OK\n", "names, but the rows have", "temp"},
    };
    static const example kept[] = {
        {.text = "\"a\",\"b\"\n\"1\",10,5\n\"2\",20,7\n", "5/7", "b"},
        {.text = "\"a\",\"b\"\n\"Fiat\",10,5\n\"Audi\",20,7\n", "5/7", "3"},
        {.text = "      a b\nFiat 10 5\nAudi 20 7\n", "5/7", "b"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void takes_only_known_units_for_units(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "power.draw [W]\n[Not Supported]\n50\n70\n", "line 2, column 1: '[Not Supported]' is not a number; write nan"},
        {.text = "Count\n[x]\n50\n70\n", "line 2, column 1: '[x]'"},
        {.text = "Count\n[low]\n50\n70\n", "line 2, column 1: '[low]'", "Count"},
        {.text = "Count\n\n(suppressed)\n50\n70\n", "line 3, column 1: '(suppressed)'"},
        {.text = "Count\ntimeout\n# again\n50\n70\n", "line 2, column 1: 'timeout'"},
        {.text = "(timeout)\n50\n70\n", "line 1, '(timeout)', could be a header or data"},
        {.text = "name,v\n(other),[x]\nAnn,50\nBob,70\n", "line 2, column 2: '[x]'"},
        {.text = "Ann,[x]\nBob,50\nCy,70\n", "line 1, 'Ann,[x]', could be a header or data"},
    };
    static const example matrices[] = {
        {.text = "old sales,new sales\n[x],[x]\n50,1\n70,2\n", "line 2, column 1: '[x]'"},
        {.text = "a,b\n[w],[x]\n50,1\n70,2\n", "line 2"},
    };
    static const example kept[] = {
        {.text = "power\n[W]\n50\n70\n", "50/70"},
        {.text = "t,v,share\n(s),(m/s),(%)\n0,50,1\n1,70,2\n", "50/70", "v"},
        {.text = "day,v\n(date),(kg)\nMon,50\nTue,70\n", "50/70"},
        {.text = "length\n# [furlongs]\n50\n70\n", "50/70"},
        {.text = "[Sales]\n50\n70\n", "50/70", "[Sales]"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void reads_no_neighbour_of_an_aligned_name(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Name     Age  Score  Final grade\nAnn Lee   30     88            1\n", "a space in a name or cell shifts the others", "Score"},
        {.text = "# Name     Age  Score  Final grade\n  Ann Lee   30     88            1\n", "shifts the others", "Score"},
        {.text = "Name     Age  Score  Note\nAnn Lee   30     88\nBob Ray   40     77\n", "shifts the others", "Score"},
        {.text = "Time      Load  Temp  Fan (rpm)\n10:00 AM     1    20        700\n", "shifts the others", "Temp"},
        {.text = "     load  temp  fan speed\nAnn     1    20        700\nBob     2    21        800\n", "shifts the others", "temp"},
        {.text = "Run ID  Load  Temp  Status\n17      1     20    all ok\n", "shifts the others", "Load"},
        {.text = "     load  temp  fan speed\nAnn     1    20        700\n", "--column one of 2, 3, 4", "x"},
    };
    static const example kept[] = {
        {.text = "Name     Age  Score  Final grade\nAnn Lee   30     88            1\n", "88", "4"},
        {.text = "Full name  Age  Score\nAnn Lee     30     88\nBob Ray     40     77\n", "88/77", "Score"},
        {.text = "Id  Age  Name     Final grade\n1    30  Ann Lee            1\n", "30", "Age"},
        {.text = "Id     Price     Qty\n     1         5       3\n", "5", "Price"},
        {.text = "alpha  beta  gamma\n1  2  3\n", "3", "gamma"},
        {.text = "time  value\n1 2\n3 4\n", "2/4", "value"},
        {.text = "# a b c\n   1.5    2.5    3.5\n", "3.5", "c"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void takes_no_named_index_for_data(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "    a\nk    \n7   1\n9   3\n", "line 2, 'k', could name an index"},
    };
    static const example matrices[] = {
        {.text = "      a  b\nk        \n7     1  2\n9     3  4\n", "line 2, 'k', could name an index"},
        {.text = "       a  b\nGröße\n7      1  2\n9      3  4\n", "could name an index"},
        {.text = "        a\nmy key\n7       1\n9       3\n", "could name an index"},
        {.text = "     a  b\nk j\n7 1  1  2\n9 2  3  4\n", "could name an index"},
    };
    static const example kept[] = {
        {.text = "      a  b\nk        \n7     1  2\n9     3  4\n", "2/4", "3"},
        {.text = "    Report\nday  rain\n7    1\n9    3\n", "1/3", "rain"},
        {.text = "          Report\nx y\n7 1\n9 3\n", "1/3", "y"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void takes_no_unnamed_series_for_a_row(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "city,0\nBerlin,5\nParis,7\n", "line 1, 'city,0', could be a header or data"},
        {.text = ",0.5\nh,3.1\nw,8.2\n", "line 1, ',0.5', could be a header or data"},
        {.text = "city\t0\r\nBerlin\t5\r\n", "start a header and any title with ## and a space", "2"},
        {.text = "# made today\ncity,0\nBerlin,5\nParis,7\n", "line 2, 'city,0'"},
    };
    static const example kept[] = {
        {.text = "city,0\nBerlin,5\nParis,7\n", "5/7", "0"},
        {.text = "## city,0\nBerlin,0\nParis,7\n", "0/7"},
        {.text = "city,n\nBerlin,0\nParis,7\n", "0/7"},
        {.text = "Berlin,0.0\nParis,7\n", "0.0/7.0"},
        {.text = "Berlin,1,0\nParis,7,2\n", "1/7", "2"},
        {.text = "2024-01-01,0\n2024-01-02,7\n", "0/7"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void takes_quoted_numbers_above_bare_ones_for_names(void **state) {
    (void)state;
    static const example matrices[] = {
        {.text = "\"id\",\"1\",\"2\"\n\"a\",5,6\n\"b\",7,8\n", "5 6/7 8"},
        {.text = "\"\";\"4\";\"6\"\n\"a\";5;6\n\"b\";7;8\n", "5 6/7 8"},
        {.text = "\"z\",\"1\",\"2\"\n\"a\",5,6\n\"b\",\"7\",8\n", "1 2/5 6/7 8"},
        {.text = "\"id\",\"1\",\"2\"\n", "1 2"},
        {.text = "\"1\",\"2\"\n5,6\n7,8\n", "5 6/7 8"},
        {.text = "cyl,4,6,8\nauto,3,4,12\n", "4 6 8/3 4 12"},
    };
    static const example keys[] = {
        {.text = "\"id\",\"2024\"\n\"a\",5\n\"b\",7\n", "5/7"},
        {.text = "\"id\",\"1\",\"2\"\n\"a\",5,6\n\"b\",7,8\n", "6/8", "3"},
        {.text = "\"Lee, Ann\",\"1,5\"\nBob,2\n", "1.5/2.0"},
        {.text = "n,v\n\"a\",\"5\"\n\"b\",7\n", "5/7"},
    };
    assert_examples(matrices, WS_COUNT(matrices), false, false);
    assert_examples(keys, WS_COUNT(keys), true, false);
}

static void takes_no_short_line_of_names_for_a_title(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Jan Feb Mar\n1949 112 118 132\n", "line 1 has 3 names, but line 2 has 4 cells"},
        {.text = "Revenue\n1 234 567\n", "line 1 has 1 name, but line 2 has 3 cells"},
        {.text = "Revenue\n1,234,567\n", "or start a title with #"},
        {.text = "Revenue 2024\n1 234 567\n", "line 1 has 2 names"},
        {.text = "Revenue\n\n1 234 567\n", "line 1 has 1 name"},
        {.text = "Net revenue in EUR\n1 234\n", "line 1 has 4 names"},
        {.text = "name sex\n11 Ann F\n15 Bob M\n", "line 1 has 2 names"},
    };
    static const example matrices[] = {
        {.text = "height weight\n11 68 146\n12 69 150\n", "line 1 has 2 names, but line 2 has 3 cells"},
        {.text = "height weight\n# cm kg\n11 68 146\n12 69 150\n", "line 1 has 2 names, but line 3"},
        {.text = "height, weight\n11, 68, 146\n12, 69, 150\n", "line 1 has 2 names"},
        {.text = "x\n11 68\n15 69\n", "line 1 has 1 name"},
        {.text = "Name Revenue\nAnn 1 234 567\nBob 2 345 678\n", "line 1 has 2 names"},
    };
    static const example kept_matrices[] = {
        {.text = "# Matrix A\n1 2 3\n4 5 6\n", "1 2 3/4 5 6"},
        {.text = "Matrix A\n\n1 2 3\n4 5 6\n", "1 2 3/4 5 6"},
        {.text = "Matrix\n# x y\n1 2\n4 5\n", "1 2/4 5"},
        {.text = "Sales,,\n1,2,3\n4,5,6\n", "1 2 3/4 5 6"},
        {.text = "Wind speed in knots\n1 2\n3 4\n", "1 2/3 4"},
        {.text = "Scores\n100,250,310\n", "100 250 310", .separator = ','},
        {.text = "Marks\nAnn 1\nBob 3\n", "1/3"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept_matrices, WS_COUNT(kept_matrices), false, false);
}

static void takes_no_price_with_thousands_for_a_name(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "\"Ksh1,200\"\n300\n500\n", "could be a header or data"},
        {.text = "Rent;Ksh 1,200.50\nFood;300\nGas;500\n", "could be a header or data"},
    };
    static const example kept[] = {
        {.text = "city,\"Rate per 1,000\"\na,300\nb,500\n", "300/500", "Rate per 1,000"},
        {.text = "city;PM2,5\na;3\nb;5\n", "3/5", "PM2,5"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void settles_no_header_of_numbers_on_one_sign(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "\"2020\"\n5\n7\n", "line 1, '\"2020\"', could be a header or data"},
        {.text = ",0,1,2\n0,5,6,7\n1,8,9,10\n", "--column 1 could be a position or a name in line 1", "1"},
        {.text = "id,1,2\na,5,6\nb,7,9\n", "could be a header or data", "2"},
        {.text = ",0.5,1.5\n10,1,2\n20,3,4\n", "could be a header or data", "2"},
        {.text = "Ann,True\nBob,5\nCy,7\n", "could be a header or data"},
    };
    static const example kept[] = {
        {.text = "\"2020\"\n5\n7\n", "5/7", "2020"},
        {.text = ",0,1,2\n0,5,6,7\n1,8,9,10\n", "5/8", "0"},
        {.text = "## ,0,1,2\n0,5,6,7\n1,8,9,10\n", "6/9", "3"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void drops_only_titles_and_units(void **state) {
    (void)state;
    static const example matrices[] = {
        {.text = "\tResults\n1\t20\n2\t30\n", "line 1, 'Results', could be a title, or a header above an index"},
        {.text = "\tResults\tMay\n1.5\t2\t3\n4.5\t5\t6\n", "could be a title"},
        {.text = ",Results\n1.5,20\n2.5,30\n", "could be a title"},
        {.text = "x = 1 2\n\n3 4\n5 6\n", "line 1, 'x = 1 2', could be data"},
        {.text = "a,b\n?,?\n1,2\n3,4\n", "line 2"},
        {.text = "a,b\n<5,m\n1,2\n3,4\n", "line 2"},
    };
    static const example kept_matrices[] = {
        {.text = "\tv\n0\t5\n1\t3\n", "5/3"},
        {.text = "\ta\tb\n4\t1\t2\n9\t3\t5\n", "1 2/3 5"},
        {.text = "Tensile test\nTime\tForce\n(s)\t(N)\n1\t5\n2\t7\n", "1 5/2 7"},
        {.text = "Sweep 12\nRate: 50 Hz\n\nt,I\ns,A\n1,5\n2,7\n", "1 5/2 7"},
        {.text = "Rate,50\n\na,b,c\n1,2,3\n4,5,7\n", "1 2 3/4 5 7"},
        {.text = "day,pay\n,$\nMon,5\nTue,7\n", "5/7"},
        {.text = "PM2.5,PM10\n1,2\n4,5\n", "1 2/4 5"},
        {.text = "Trial 11,Trial 12\n1,2\n4,5\n", "1 2/4 5"},
    };
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept_matrices, WS_COUNT(kept_matrices), false, false);
}

static void takes_no_row_of_data_for_the_top(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Al,10\nBo,20\n\nname,score\nCy,30\nDi,45\n", "line 1, 'Al,10', could be data", "score"},
        {.text = "time,strain,force\ns,1,N\n0.0,0.002,10.5\n0.1,0.004,21.0\n", "line 2, 's,1,N', could be a header or data", "strain"},
        {.text = "time,salinity\nUTC,1e-3\n2020-01-01,35.1\n2020-01-02,35.2\n", "line 2, 'UTC,1e-3', could be a header or data"},
        {.text = "Country,2023\nFrance,2100\nSpain,1900\n", "could be a header or data"},
        {.text = "host1,timeout\nhost2,10\nhost3,20\n", "line 1"},
        {.text = "Rent,=SUM(B2:B3)\nFood,10\nGas,20\n", "line 1"},
        {.text = "item price\ntea 5\njam 7\nitem,price\nbun,9\njam,2\negg,6\n", "line 3, 'jam 7', could be data"},
        {.text = "Rent    2000\nFood\t450\nGas\t30\n", "could be data"},
        {.text = "10,4,7\n20,5,6\n30,6,5\n", "no column of numbers called", "4"},
        {.text = "# count,length\n,m\n30,5\n12,6\n", "or a header above an index"},
    };
    static const example matrix = {.text = ",Group,Group\nx,a,b\n1,5,6\n2,7,8\n", "line 2"};
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(&matrix, 1, false, true);
}

static void matches_no_name_with_a_neighbour(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Fiscal year  Sales\n2020         1 300\n2021         4 500\n", "shifts the others", "Sales"},
        {.text = "Store name  Sales\nOslo        1 300\nBergen      4 500\n", "shifts the others", "Sales"},
        {.text = "name,a,b\nx,41,5,ok\ny,44,6,ok\n", "line 1 has 3 names, but the rows have 4 cells", "a"},
        {.text = "item no  qty  size\n101  11  7 kg\n102  23  3 kg\n", "shifts the others", "qty"},
        {.text = "Run ID   Score   Laps   Driver\n1   11   7   Ann Lee\n2   23   3   Bo Wu\n", "shifts the others", "Score"},
        {.text = "# Columns: x y\n11 7 1\n23 3 2\n", "shifts the others", "x"},
        {.text = "# score  max temp\n1     11         7\n2     23         3\n", "shifts the others", "score"},
        {.text = "voltage sweep\nt V\n0 5\n1 10\n", "line 2", "voltage"},
        {.text = "# voltage sweep\n# t V\n0 5\n1 10\n", "lines 1 and 2", "voltage"},
    };
    static const example kept[] = {
        {.text = "x y\n1 300\n4 500\n", "300/500", "y"},
        {.text = "t  x    y\n0  1    300\n1  4    500\n", "300/500", "y"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void trusts_names_between_spaces_only_if_none_is_cut(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Trial Mass Time (s)\nRun 1 20 50\nRun 2 21 51\n", "shifts the others", "Mass"},
        {.text = "Trial Mass Fall Time\nRun 1 20 50\nRun 2 21 51\n", "shifts the others", "Mass"},
        {.text = "Date Mass Fall Time\nJan 5 20 50\nFeb 7 21 51\n", "shifts the others", "Mass"},
    };
    static const example matrices[] = {
        {.text = "Trial Mass Time (s)\nRun 1 20 50\nRun 2 21 51\n", "column 1 would be left out"},
        {.text = "Q1 2023 20 50\nQ2 2023 21 51\n", "column 1 would be left out"},
    };
    static const example kept[] = {
        {.text = "Trial Mass Time (s)\nRun 1 20 50\nRun 2 21 51\n", "20/21", "3"},
        {.text = "Name age score\nAnn 30 88\nBob 41 92\n", "30/41", "age"},
        {.text = "Date Time Temp Hum\n2024-01-01 10:00 20 40\n2024-01-01 11:00 21 41\n", "20/21", "Temp"},
        {.text = " x1   x2\n208  227\n994  688\n", "208/994", "x1"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}
// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_no_title_for_the_header),
        cmocka_unit_test(takes_no_header_for_a_title),
        cmocka_unit_test(takes_no_number_with_words_for_a_name),
        cmocka_unit_test(shifts_no_name_on_a_guess),
        cmocka_unit_test(takes_only_known_units_for_units),
        cmocka_unit_test(reads_no_neighbour_of_an_aligned_name),
        cmocka_unit_test(takes_no_named_index_for_data),
        cmocka_unit_test(takes_no_unnamed_series_for_a_row),
        cmocka_unit_test(takes_quoted_numbers_above_bare_ones_for_names),
        cmocka_unit_test(takes_no_short_line_of_names_for_a_title),
        cmocka_unit_test(takes_no_price_with_thousands_for_a_name),
        cmocka_unit_test(settles_no_header_of_numbers_on_one_sign),
        cmocka_unit_test(drops_only_titles_and_units),
        cmocka_unit_test(takes_no_row_of_data_for_the_top),
        cmocka_unit_test(matches_no_name_with_a_neighbour),
        cmocka_unit_test(trusts_names_between_spaces_only_if_none_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// What a text table leaves out as a label holds no part of a value, and no label is summed.
#include "support/tables.h"

// clang-format off
static void loses_no_sign_between_spaces(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "Amount\n-$ 500.00\n$ 900.00\n", "would be left out"},
        {.text = "R$ 900.00\n-R$ 45.50\n", "would be left out"},
        {.text = "-CHF 500.00\nCHF 900.00\n", "would be left out"},
        {.text = "\u2013€ 500\n€ 900\n", "would be left out"},
        {.text = "\uff0d 500\n+ 900\n", "would be left out"},
        {.text = "Rent   $- 500\nPay     $ 900\n", "would be left out"},
        {.text = "Net amount\n-kr 500\nkr 900\n", "would be left out"},
        {.text = "Rent - $ 500\nPay + $ 900\n", "would be left out"},
        {.text = "($ 500 net)\n$ 900 net\n", "would be left out"},
        {.text = "500 EUR-\n900 EUR\n", "would be left out"},
        {.text = "500 EUR -\n900 EUR -\n", "line 1"},
        {.text = "-Ksh 500\nKsh 900\n", "would be left out"},
        {.text = "'-$ 500\n$ 900\n", "would be left out"},
        {.text = "NET- 1.5\nNET+ 2.5\n", "line 1, column 1: 'NET-' would be left out, but may be a sign"},
        {.text = "Pb < 5\nCu = 7\n", "would be left out"},
    };
    static const example kept[] = {
        {.text = "$ 500\n$ -900\n", "500/-900"},
        {.text = "BTC-USD 5\nETH-USD 7\n", "5/7"},
        {.text = "Jean-Luc 5\n-O2 7\n", "5/7"},
        {.text = "- apples 5\n- pears 7\n", "5/7"},
        {.text = "a -> 5\nb -> 7\n", "5/7"},
        {.text = "Rent (USD) 5\nFood (USD) 7\n", "5/7"},
        {.text = "grade n\nA- 5\nB+ 7\n", "5/7"},
        {.text = "v note\n5 -\n7 late\n", "5/7"},
        {.text = "Rent - 500\nFood - 45\n", "500/45", "3"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void leaves_out_no_column_of_signs_or_scales(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "acct,amt,dc\na,100,DR\nb,50,CR\n", "column 3 would be left out"},
        {.text = "Type,Payee,Amount\nDebit,Shop,100\nCredit,Work,50\n", "column 1 would be left out"},
        {.text = "Day,Type,Amount\nMon,Debit,100\nTue,Credit,50\nWed,Fee,2\n", "column 2 would be left out"},
        {.text = "Text;Umsatz;S/H\nMiete;500,00;S\nLohn;900,00;H\n", "column 3 would be left out"},
        {.text = "Rent,-,500\nPay,+,900\n", "column 2 would be left out"},
        {.text = "Rent,500,-\nPay,900,\n", "column 3 would be left out"},
        {.text = "Rent\t-$\t500\nPay\t$\t900\n", "column 2 would be left out"},
        {.text = "500 EUR DR\n900 EUR CR\n", "column 3 would be left out"},
        {.text = "1.5 million\n2.5 million\n", "column 2 would be left out"},
        {.text = "size,scale\n1.5,M\n300,k\n", "column 2 would be left out"},
        {.text = "item,mass,unit\na,5,kg\nb,300,g\n", "column 3 would be left out"},
        {.text = "2 A\n3 A\n300 mA\n", "column 2 would be left out"},
        {.text = "941 Mbit/s\n1.02 Gbit/s\n", "column 2 would be left out"},
        {.text = "941 Ohm\n1.02 kOhm\n", "column 2 would be left out"},
        {.text = "5 кг\n300 г\n", "column 2 would be left out"},
        {.text = "item,unit,qty\nflour,kg,2\nsugar,g,300\n", "column 2 would be left out"},
        {.text = "Salary (+) 100\nRent (-) 30\n", "would be left out"},
        {.text = "Amount,Side\n100.00,CRDT\n30.00,DBIT\n", "column 2 would be left out"},
        {.text = "5 KB\n300 bytes\n", "column 2 would be left out"},
    };
    static const example kept[] = {
        {.text = "Type,Amount\nDEBIT,-100\nCREDIT,50\n", "-100/50"},
        {.text = "Ann,5,-\nBob,7,-\n", "5/7"},
        {.text = "Ann,5,-\nBob,7,late\n", "5/7", "2"},
        {.text = "via,n\n-,5\nJFK,7\n", "5/7"},
        {.text = "C,5\nD,7\n", "5/7"},
        {.text = "USD,5\nEUR,7\n", "5/7", "2"},
        {.text = "n,size\n5,S\n7,M\n3,L\n", "5/7/3"},
        {.text = "25 M\n30 F\n", "25/30", "1"},
        {.text = "item,mass,unit\na,5,kg\nb,3,kg\n", "5/3"},
        {.text = "acct,amt,dc\na,100,DR\nb,50,CR\n", "100/50", "amt"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void a_sign_or_unit_may_change_below_the_sample(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"day,+,100\n", "day,-,5\n", "column 2"}, {"100 g\n", "1 kg\n", "column 2"},
                                           {"a,100,\n", "b,5,DR\n", "column 3"}, {"9 MB/s\n", "1 GB/s\n", "column 2"}};
    for (size_t i = 0; i < WS_COUNT(cases); i++) {
        ws_text text = {0};
        for (size_t row = 0; row <= 600; row++)
            ws_text_print(&text, "%s", cases[i][row == 600]);
        assert_examples(&(example){.text = text.chars, ws_format("line 601, %s", cases[i][2]).text}, 1, true, true);
        ws_text_free(&text);
    }
}

static void leaves_no_digits_with_a_currency(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "R$1 200\n-R$2 300\n", "column 1 would be left out"},
        {.text = "kr1 200\nkr2 300\n", "column 1 would be left out"},
        {.text = "Rent,R$ 12,50\nFood,R$ 7,25\n", "column 2 would be left out"},
        {.text = "Rent,US$1,200\nFood,US$2,300\n", "column 2 would be left out"},
    };
    static const example kept[] = {
        {.text = "R1 200\nR2 300\n", "200/300"},
        {.text = "GPU0,200\nGPU1,300\n", "200/300"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void sums_no_column_that_numbers_the_rows(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "id,v\n1,True\n2,False\n", "column 1 ('id') seems to number the rows"},
        {.text = "user_id,time\n17,00:05:00\n5,00:06:00\n", "seems to number the rows"},
        {.text = "Day 1 12:30\nDay 2 13:45\n", "column 2 seems to number the rows"},
        {.text = "Day 3 12:30\nDay 7 13:45\n", "seems to number the rows"},
        {.text = "year,v\n2020,NA\n2021,NA\n2022,NA\n", "seems to number the rows"},
        {.text = "n,v\n0,\n1,\n", "seems to number the rows"},
    };
    static const example kept[] = {
        {.text = "id,v\n1,True\n2,False\n", "1/2", "id"},
        {.text = "score,passed\n5,True\n6,False\n", "5/6"},
        {.text = "id\n1\n2\n3\n", "1/2/3"},
        {.text = "Ann,1\nBob,2\nCy,3\n", "1/2/3"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void cuts_no_value_into_a_label_and_a_number(void **state) {
    (void)state;
    static const char cut[] = "could be part of a value";
    static const example refused[] = {
        {.text = "Zeit\n1:23,45\n1:25,10\n", "line 2, '1:23,45': the comma before column 2 could be part of a value"},
        {.text = "Ann,1:23,45\nBob,1:25,10\n", "say --separator comma"},
        {.text = "Zeit, min\n1:23,45\n1:25,10\n", cut},
        {.text = "Amount\nR950\nR1,200\nR2,300\n", "line 2, 'R950', could be data"},
        {.text = "Amount\nKsh1,200\nKsh2,300\n", cut},
        {.text = "Amount\n\nKsh1,200\nKsh2,300\n", cut},
        {.text = "Amount\nR1,200\nR12,350\nfree,0\n", cut},
        {.text = "Rent-1,200\nCar-2,300\nTax-1,050\n", cut},
        {.text = "Milk-1,5\nBread-2,3\n", cut},
        {.text = "Rent1,200.50\nFuel2,300.25\n", cut},
        {.text = "Rent-1,200\nRent-1,300\n", cut},
        {.text = "Rent-1 200\nCar-2 300\n", "say --separator space"},
        {.text = "Rent-900\nCar 200\nGas 30\n", "line 1, 'Rent-900', could be data"},
        {.text = "房租900元\n车 200\n油 30\n", "could be data"},
        {.text = "Rent2000\nCar 200\nGas 30\n", "could be data"},
        {.text = "Scores,85\n72\n91\n", "could be a header or data"},
        {.text = "Temp,21.5\n22.7\n19.1\n", "could be a header or data"},
        {.text = "Rent,Ft500\nFood,17\nGas,23\n", "could be a header or data"},
        {.text = "١٢\n17\n23\n", "is not a number"},
        {.text = "Ann,१२\nBob,17\nCy,23\n", "could be a header or data"},
        {.text = "5 loss\n3 profit\n", "would be left out"},
        {.text = "2 dozen\n3 dozen\n", "would be left out"},
        {.text = "BDL\n0.5\n0.7\n", "missing value"},
        {.text = "a,5\nb,7\nc,12.5\nSD,3.6\n", "looks like a total"},
        {.text = "Ann,5\nBob,7\nCy,12.5\nN,3\n", "looks like a total"},
        {.text = "pH\npH7,2\npH6,8\n", cut},
        {.text = "N1,000\nN2,000\n", cut},
        {.text = "Ksh1,200.50\nKsh5,300.75\n", cut},
        {.text = "Milk R12,50\nBread R7,99\nTea R3,5\n", cut},
        {.text = "2024-01-01 R12,50\n2024-01-02 R7,99\n", cut},
        {.text = "2024-01-01 10:00:00,123\n2024-01-01 10:00:01,456\n", cut},
        {.text = "Unit price\nR12 500\nR7 250\n", "column 1 would be left out"},
        {.text = "May 5, 2024\nJune 7, 2023\n", cut},
        {.text = "Datum\nMay, 2024\nJune, 2023\n", cut},
    };
    static const example kept[] = {
        {.text = "t,v\n10:30,5\n10:45,12\n", "5/12"},
        {.text = "# t,v\n10:30,5\n10:45,12\n", "5/12"},
        {.text = "10:30,5\n10:45,12\n", "5/12", .separator = ','},
        {.text = "10:30,5\n10:45,12\n", "5/12", "2"},
        {.text = "10:30,5.5\n10:45,1.5\n", "5.5/1.5"},
        {.text = "Sales\n2024-01-31,50\n2024-02-01,70\n", "50/70"},
        {.text = "2024-01-31 10:00:00,5\n2024-01-31 11:00:00,170\n", "5/170"},
        {.text = "run3,50\nrun7,60\n", "50/60", .separator = ','},
        {.text = "Sales\n\nrun3,50\nrun7,60\n", "50/60", "2"},
        {.text = "item-1,200\nitem-2,300\n", "200/300"},
        {.text = "Y,5\nM,7\nN,4\n", "5/7/4"},
        {.text = "Q1,100\nQ2,200\nQ3,150\n", "100/200/150"},
        {.text = "A1,10\nB1,20\nC1,35\n", "10/20/35"},
        {.text = "Ann Lee,1990\nBob Ray,1985\n", "1990/1985"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void leaves_out_no_column_that_starts_like_numbers(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "dose,response\n10,1.5 ± 0.1\n25,2.5 ± 0.2\n", "column 2 would be left out"},
        {.text = "mass,n\n1e-3±1e-4,3\n2e-3±1e-4,7\n", "column 1 would be left out"},
        {.text = "d,r\n10,1.5(1)\n25,failed\n7,2.5(2)\n", "column 2 would be left out"},
        {.text = "d,r\n10,15-25\n25,25-30\n", "column 2 would be left out"},
        {.text = "r,d\n$1.5M,10\n$2.5M,25\n", "column 1 would be left out"},
        {.text = "r,d\n2×10^3,10\n3×10^3,25\n", "column 1 would be left out"},
        {.text = "1h 30\n2h 15\n", "column 1 would be left out"},
    };
    static const example kept[] = {
        {.text = "age,n\n<18,5\n18-64,7\n65+,3\n", "5/7/3"},
        {.text = "day,v\n5 Jan,5\n31.01.2024,9\n", "5/9"},
        {.text = "place,v\n1st,5\n2nd,9\n", "5/9"},
        {.text = "decade,v\n1990s,5\n2000s,9\n", "5/9"},
        {.text = "v,day\n5,2024-01-01\n9,2024-01-02\n", "5/9"},
        {.text = "dose,response\n10,1.5±0.1\n25,2.5±0.2\n", "10/25", "dose"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void splits_no_number_at_its_thousands(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "12 000\n", "line 1, column 1: '12 000' could be one number or several"},
        {.text = "Ann 1 050\nBob 2 300\n", "'1 050' could be one number", "2"},
        {.text = "Ann 1 050\nBob 2 300\n", "'1 050' could be one number", "3"},
    };
    static const example matrices[] = {
        {.text = "1 200  3 400\n5 600  7 050\n", "line 2, column 3: '7 050'"},
        {.text = "1 234,50\n2 345,75\n", "or say --separator space for cells"},
        {.text = "Net revenue\n1 234\n-3 000.10\n", "'-3 000.10'"},
    };
    static const example kept_matrices[] = {
        {.text = "255 000\n128 064\n", "255 0/128 64", .separator = ' '},
        {.text = "2024 001\n2024 002\n", "2024 1/2024 2"},
        {.text = "001 002\n003 004\n", "1 2/3 4"},
        {.text = "1 200\n2 300\n", "1 200/2 300"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept_matrices, WS_COUNT(kept_matrices), false, false);
}

static void takes_no_index_that_pandas_saved_twice(void **state) {
    (void)state;
    static const example matrices[] = {
        {.text = "Unnamed: 0,a,b\n0,10,3\n1,25,4\n", "column 1 ('Unnamed: 0') could be an index"},
        {.text = ",Unnamed: 0,a\n0,0,6\n1,1,8\n", "column 2 ('Unnamed: 0')"},
    };
    static const example kept[] = {
        {.text = "Unnamed: 0,v\nAnn,3\nBob,4\n", "3/4"},
        {.text = "Unnamed: 0,v\n0,3\n1,4\n", "3/4", "v"},
    };
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}

static void names_an_invisible_mark(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "\u200e-10\n25\n7\n", "invisible character"},
        {.text = "v\n25\n7\u2060\n", "invisible character"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
}

static void leaves_out_only_columns_that_show_they_are_labels(void **state) {
    (void)state;
    static const example refused[] = {
        {.text = "item,v,x\nRice,5,cups\nSalt,7,spoons\n", "column 3 would be left out, but may hold values, signs or units"},
        {.text = "item,v,x\nRent,5,Yen\nFood,7,Peso\nGas,9,Yen\n", "column 3"},
        {.text = "item,x,v\nRent,THB,5\nFood,VND,7\n", "column 2"},
        {.text = "item,x,v\nNa,mg/dL,5\nK,mmol/L,7\nCa,mg/dL,9\n", "column 2"},
        {.text = "USD,5\nEUR,7\n", "column 1"},
        {.text = "THB 5\nVND 7\nTHB 9\n", "column 1"},
        {.text = "5 per month\n7 per year\n9 per month\n", "column 3"},
    };
    static const example matrices[] = {
        {.text = "True,1\nFalse,3\n", "column 1 would be left out"},
        {.text = "a,b,c\nPRAWDA,1,2\nFAŁSZ,3,4\nPRAWDA,5,7\n", "column 1 would be left out"},
    };
    static const example kept[] = {
        {.text = "name,city,pay\nAnn,Oslo,50\nBob,Rome,70\nCy,Oslo,10\n", "50/70/10"},
        {.text = "date,sum,description\n2024-01-01,50,coffee\n2024-01-02,70,rent\n", "50/70"},
        {.text = "n,v,x\nAnn,50,Oslo\nBob,70,New York\n", "50/70"},
        {.text = "state,n\nMA,7\nPA,13\n", "7/13"},
        {.text = "item,v,x\nRice,5,cups\nSalt,7,cups\n", "5/7"},
        {.text = "item,v,x\nRice,5,cups\nSalt,7,spoons\n", "5/7", "v"},
        {.text = "run3,50\nrun4,60\n", "50/60"},
    };
    assert_examples(refused, WS_COUNT(refused), true, true);
    assert_examples(matrices, WS_COUNT(matrices), false, true);
    assert_examples(kept, WS_COUNT(kept), true, false);
}
// clang-format on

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_no_index_label_or_total_for_a_value),
        cmocka_unit_test(sees_a_column_that_starts_beyond_the_sample),
        cmocka_unit_test(loses_no_sign_between_spaces),
        cmocka_unit_test(leaves_out_no_column_of_signs_or_scales),
        cmocka_unit_test(a_sign_or_unit_may_change_below_the_sample),
        cmocka_unit_test(leaves_no_digits_with_a_currency),
        cmocka_unit_test(sums_no_column_that_numbers_the_rows),
        cmocka_unit_test(cuts_no_value_into_a_label_and_a_number),
        cmocka_unit_test(leaves_out_no_column_that_starts_like_numbers),
        cmocka_unit_test(splits_no_number_at_its_thousands),
        cmocka_unit_test(takes_no_index_that_pandas_saved_twice),
        cmocka_unit_test(names_an_invisible_mark),
        cmocka_unit_test(leaves_out_only_columns_that_show_they_are_labels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

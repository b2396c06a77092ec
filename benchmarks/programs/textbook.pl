% The twin of textbook.py, without `farthest`. `swipl -O textbook.pl NAME [SIZE]` prints the same JSON.
:- use_module(library(clpfd)).
:- initialization(main, main).

clues(sudoku, '000000010400000000020000000000050407008000300001090000300400200050100000000806000').
clues(inkala, '800000000003600000070090200050007000000045700000100030001000068008500010090000400').

cell('0', _) :- !.
cell(Clue, Digit) :- atom_number(Clue, Digit).

boxes([], [], []).
boxes([A,B,C|As], [D,E,F|Bs], [G,H,I|Cs]) :- all_distinct([A,B,C,D,E,F,G,H,I]), boxes(As, Bs, Cs).

nine(Row) :- length(Row, 9).

sudoku(Clues, Cells) :-
    atom_chars(Clues, Chars), maplist(cell, Chars, Cells), Cells ins 1..9,
    nine(Rows), maplist(nine, Rows), append(Rows, Cells), transpose(Rows, Columns),
    maplist(all_distinct, Rows), maplist(all_distinct, Columns),
    Rows = [A,B,C,D,E,F,G,H,I], boxes(A, B, C), boxes(D, E, F), boxes(G, H, I),
    labeling([ff], Cells).

insert(X, [], [X]).
insert(X, [H|T], [X,H|T]) :- X =< H.
insert(X, [H|T], [H|R]) :- H < X, insert(X, T, R).

ordered([], []).
ordered([H|T], S) :- ordered(T, R), insert(H, R, S).

fib(N, N) :- N < 2.
fib(N, V) :- N >= 2, L is N - 1, M is N - 2, fib(L, A), fib(M, B), V is A + B.

answer(Name, [], Grid) :- clues(Name, Clues), sudoku(Clues, Cells), atomic_list_concat(Cells, Grid).
answer(sort, [Size], Text) :-
    findall(X, (between(1, Size, N), X is N * 7919 mod (Size + 1)), Items),
    ordered(Items, Ordered), atomic_list_concat(Ordered, ' ', Text).
answer(fib, [N], Value) :- fib(N, Value).

main([Name|Words]) :-
    maplist(atom_number, Words, Size), statistics(cputime, Before),
    findall(Each, answer(Name, Size, Each), [Answer]),
    statistics(cputime, After), Seconds is After - Before,
    format('{"answer": "~w", "cpu": ~8f}~n', [Answer, Seconds]).

% The twin of data.py. `swipl -O data.pl NAME SIZE` prints the same JSON.
:- initialization(main, main).
:- dynamic link/2, home/2, sale/3.
:- table reach/2.

reach(Start, End) :- link(Start, End).
reach(Start, End) :- reach(Start, Via), link(Via, End).

answer(closure, Start-End) :- reach(Start, End).
answer(join, Number-Town) :- sale(Number, Buyer, _), home(Buyer, Town).
answer(absent, Buyer) :- home(Buyer, _), \+ sale(_, Buyer, 9).

scrambled(N, Below, Number) :- Number is powm(N + 2, 17, 1000003) mod Below.
named(Prefix, N, Below, Name) :- scrambled(N, Below, Number), atom_concat(Prefix, Number, Name).
below(Size, N) :- Last is Size - 1, between(0, Last, N).

row(closure, Size, link(Start, End)) :- !,
    below(Size, N), named(n, N, Size // 3, Start), named(n, Size + N, Size // 3, End).
row(_, Size, home(Buyer, Town)) :-
    below(Size // 5, N), atom_concat(c, N, Buyer), named(town, N, 50, Town).
row(_, Size, sale(N, Buyer, Items)) :-
    below(Size, N), named(c, N, Size // 5, Buyer), scrambled(Size + N, 9, Fewer), Items is Fewer + 1.

main([Name, Text]) :-
    atom_number(Text, Size), setof(Row, row(Name, Size, Row), Rows), maplist(assertz, Rows),
    compile_predicates([link/2, home/2, sale/3]), garbage_collect,
    statistics(cputime, Before),
    findall(Answer, answer(Name, Answer), Answers), length(Answers, Length),
    statistics(cputime, After), Seconds is After - Before,
    format('{"answer": "~w", "cpu": ~8f}~n', [Length, Seconds]).

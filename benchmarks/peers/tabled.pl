% The best time, the number of best plans, and who must return: SWI-Prolog with tabling.
%
%     swipl -O tabled.pl 5 10 20 25
%
% Toys are numbered from 0. A state is the flashlight's side, and the left bank as a bit set.

:- initialization(main, main).
:- dynamic toy/2.
:- table best(_, _, min), plans/4.

step(left, Left, right, After, Cost, forward(A, B)) :-
    toy(A, TimeA), Left >> A /\ 1 =:= 1,
    toy(B, TimeB), B > A, Left >> B /\ 1 =:= 1,
    Cost is max(TimeA, TimeB),
    After is Left - (1 << A) - (1 << B).
step(right, Left, left, After, Cost, back(A)) :-
    Left > 0,
    toy(A, Cost), Left >> A /\ 1 =:= 0,
    After is Left + (1 << A).

best(right, 0, 0).
best(Side, Left, Total) :-
    step(Side, Left, Other, After, Cost, _),
    best(Other, After, Rest),
    Total is Cost + Rest.

% Count best plans do without the move Avoid.
plans(right, 0, _, 1) :- !.
plans(Side, Left, Avoid, Count) :-
    best(Side, Left, Total),
    aggregate_all(sum(N),
                  ( step(Side, Left, Other, After, Cost, Move), Move \== Avoid,
                    best(Other, After, Rest), Total =:= Cost + Rest,
                    plans(Other, After, Avoid, N) ),
                  Count).

main :-
    current_prolog_flag(argv, Arguments),
    maplist(atom_number, Arguments, Times),
    forall(nth0(Toy, Times, Time), assertz(toy(Toy, Time))),
    length(Times, Toys), Everyone is (1 << Toys) - 1,
    best(left, Everyone, Best),
    plans(left, Everyone, none, Count),
    findall(Toy, (toy(Toy, _), plans(left, Everyone, back(Toy), 0)), Must),
    format('{"best": ~w, "count": ~w, "must": ~w}~n', [Best, Count, Must]).

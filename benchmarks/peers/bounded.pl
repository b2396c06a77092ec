% The number of plans within a limit, and who must return: tabled, and pruned by a lower bound.
%
%     swipl -O bounded.pl 60 5 10 20 25     (the limit, then the times in rising order)
%
% Toys are numbered from 0. A state is the flashlight's side, and the left bank as a bit set.

:- initialization(main, main).
:- dynamic toy/2.
:- table bound/3, edges/4, plans/5.

step(left, Left, right, After, Cost, forward(A, B)) :-
    toy(A, _), Left >> A /\ 1 =:= 1,
    toy(B, Cost), B > A, Left >> B /\ 1 =:= 1,
    After is Left - (1 << A) - (1 << B).
step(right, Left, left, After, Cost, back(A)) :-
    Left > 0,
    toy(A, Cost), Left >> A /\ 1 =:= 0,
    After is Left + (1 << A).

% After G. Rote, "Crossing the Bridge at Night" (2002). Charge each forward move as if both toys
% walked back, then refund each toy on the left once.
bound(_, 0, 0) :- !.
bound(Side, Left, Bound) :-
    Waiting is popcount(Left),
    ( Side == left -> Forwards is Waiting - 1 ; Forwards = Waiting ),
    toy(0, Fastest), toy(1, Second),
    findall(Time, (toy(Toy, Time), Toy > 0, Left >> Toy /\ 1 =:= 1), Rising),
    reverse(Rising, Times), length(Times, Escorted), sum_list(Times, Sum),
    Cost is 2 * Sum + Escorted * Fastest,
    Spare is Forwards - Escorted,
    Shuttle is Fastest + 2 * Second,
    cover(Times, Cost, Spare, Fastest, Shuttle, 1000000000, Least),
    Bound is Least - Sum - (Left /\ 1) * Fastest.

% Pair off the slowest toys two by two. The spare moves go to the two fastest.
cover(Times, Cost, Spare, Fastest, Shuttle, Least0, Least) :-
    ( Spare >= 0 -> Least1 is min(Least0, Cost + Spare * Shuttle) ; Least1 = Least0 ),
    (   Times = [_, Partner | Rest]
    ->  Cost1 is Cost - Partner - 2 * Fastest,
        Spare1 is Spare + 1,
        cover(Rest, Cost1, Spare1, Fastest, Shuttle, Least1, Least)
    ;   Least = Least1
    ).

edges(Side, Left, Battery, Edges) :-
    findall(edge(Move, Other, After, Charge),
            ( step(Side, Left, Other, After, Cost, Move),
              Charge is Battery - Cost,
              bound(Other, After, Bound), Bound =< Charge ),
            Edges).

% Count plans fit the battery and do without the move Avoid.
plans(_, 0, _, _, 1) :- !.
plans(Side, Left, Battery, Avoid, Count) :-
    edges(Side, Left, Battery, Edges),
    aggregate_all(sum(N),
                  ( member(edge(Move, Other, After, Charge), Edges), Move \== Avoid,
                    plans(Other, After, Charge, Avoid, N) ),
                  Count).

main :-
    current_prolog_flag(argv, Arguments),
    maplist(atom_number, Arguments, [Limit | Times]),
    forall(nth0(Toy, Times, Time), assertz(toy(Toy, Time))),
    length(Times, Toys), Everyone is (1 << Toys) - 1,
    plans(left, Everyone, Limit, none, Count),
    findall(Toy, (toy(Toy, _), plans(left, Everyone, Limit, back(Toy), 0)), Must),
    format('{"count": ~w, "must": ~w}~n', [Count, Must]).

% The twin of boards.py, breadth first. `swipl -O boards.pl NAME` prints the same JSON.
:- initialization(main, main).
:- dynamic tiles/2.

put(Items, Place, Item, Changed) :- nth0(Place, Items, _, Others), nth0(Place, Changed, Item, Others).

% As in Python, there is a clause for each pair of neighbouring cells.
slide(tiles(Before, After)) :-
    between(0, 8, Gap), between(0, 8, Source),
    abs(Gap // 3 - Source // 3) + abs(Gap mod 3 - Source mod 3) =:= 1,
    length(Was, 9), nth0(Gap, Was, 0), nth0(Source, Was, Tile),
    put(Was, Gap, Tile, Half), put(Half, Source, 0, Becomes),
    Before =.. [board|Was], After =.. [board|Becomes].

blocks(Supports, After) :-
    Blocks = [a, b, c, d, e, f, g],
    nth0(N, Blocks, Block), \+ memberchk(Block, Supports), nth0(N, Supports, Support, Others),
    member(Target, [table|Blocks]), Target \== Block, Target \== Support,
    ( Target == (table) -> true ; \+ memberchk(Target, Supports) ),
    nth0(N, After, Target, Others).

puzzle(tiles, board(7, 2, 4, 5, 0, 6, 8, 3, 1), board(1, 2, 3, 4, 5, 6, 7, 8, 0)).
puzzle(blocks, [b, c, d, e, f, g, table], [table, c, d, e, f, g, a]).

% Ways pairs each state that first appears after so many moves with the number of ways to it.
search(_, _, End, Ways, Moves, Moves-Count) :- memberchk(End-Count, Ways), !.
search(Step, Seen, End, Ways, Moves, Answer) :-
    forall(member(State-_, Ways), trie_insert(Seen, State)),
    findall(After-Count,
            (member(State-Count, Ways), call(Step, State, After), \+ trie_lookup(Seen, After, _)),
            Pairs),
    keysort(Pairs, Sorted), group_pairs_by_key(Sorted, Grouped), maplist(added, Grouped, Later),
    More is Moves + 1, search(Step, Seen, End, Later, More, Answer).

added(State-Counts, State-Count) :- sum_list(Counts, Count).

main([Name]) :-
    forall(slide(Clause), assertz(Clause)), compile_predicates([tiles/2]),
    puzzle(Name, Start, End), trie_new(Seen), statistics(cputime, Before),
    search(Name, Seen, End, [Start-1], 0, Answer),
    statistics(cputime, After), Seconds is After - Before,
    format('{"answer": "~w", "cpu": ~8f}~n', [Answer, Seconds]).

"""Who must return, as clingo's cautious consequences. Arguments: the limit, then the times."""

import json
import sys

import clingo

limit, *times = map(int, sys.argv[1:])
facts = "".join(f"time({toy},{time})." for toy, time in enumerate(times))
rules = f"""
round(1..{len(times) - 1}).
left(X,1) :- time(X,_).
2 {{ forward(X,R) : time(X,_) }} 2 :- round(R).
1 {{ back(X,R) : time(X,_) }} 1 :- round(R), round(R+1).
:- forward(X,R), not left(X,R).
:- back(X,R), left(X,R), not forward(X,R).
left(X,R+1) :- left(X,R), not forward(X,R), round(R).
left(X,R+1) :- back(X,R).
pace(R,C) :- forward(X,R), forward(Y,R), time(X,C), time(Y,D), (D,Y) < (C,X).
:- #sum {{ C,R,f : pace(R,C); C,R,b : back(X,R), time(X,C) }} > {limit}.
returns(X) :- back(X,_).
#show returns/1.
"""
control = clingo.Control(["0", "--enum-mode=cautious"])
control.add("base", [], facts + rules)
control.ground([("base", [])])
with control.solve(yield_=True) as models:
    *_, in_every_plan = (model.symbols(shown=True) for model in models)
print(json.dumps({"must": sorted(atom.arguments[0].number for atom in in_every_plan)}))

"""Start here: how do the toys escape from Zurg, and who has to walk back?"""

from kanren import run, var

from zurg_logic import ZURG, back, escapeo, returnso

plan, total, who = var(), var(), var()

print("The escapes:")
for moves, minutes in run(0, (plan, total), escapeo(ZURG, plan, total)):
    print(f"  {minutes} minutes:", *moves)

# A second goal on the same plan asks a new question.
returners = run(0, who, escapeo(ZURG, plan, total), returnso(ZURG, plan, who))
print("Who walks back:", *sorted(set(returners)))

# A plan may have holes. The same relation fills them.
first = var()
with_holes = [first, back("Woody"), var(), var(), var()]
print("Before Woody returns:", *run(0, first, escapeo(ZURG, with_holes, total)))

"""The time of who-returns against toys, as a picture."""

from pathlib import Path

from contenders import PEERS, US
from matplotlib.figure import Figure
from targets import Race


def plot(race: Race, cap: float, file: Path) -> None:
    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, marker in zip([US, *PEERS], "os^Dvp", strict=True):
        jobs = [row[name] for row in race.values()]
        done = {job.toys: job.median("seconds") for job in jobs if job.outcome == "ok"}
        capped = [job.toys for job in jobs if job.outcome == "over the cap"][:1]
        if not done:
            continue
        width = 3 if name == US else 1.3
        (line,) = axes.plot(list(done), list(done.values()), marker=marker, lw=width, label=name)
        for toys in capped:
            ends = [max(done), toys], [done[max(done)], cap]
            axes.plot(*ends, ":x", markevery=[1], color=line.get_color())
    axes.axhline(cap, color="grey", linewidth=0.8, label=f"cap ({cap:g} s)")
    axes.set(title="Who must return in a best plan?", xlabel="toys", xticks=list(race))
    axes.set(ylabel="seconds, whole process", yscale="log")
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.25)
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(file, format="svg", facecolor="white", metadata={"Date": None})

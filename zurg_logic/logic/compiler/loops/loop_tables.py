"""Answer tables for loops. Each new answer meets each waiting call once."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from ...search.budget import check_table, table_cap
from .values import IDLE, GiveUp

Task = Iterator[Any]  # it yields only IDLE
Resume = Callable[[list[Any]], Task]  # the rest of a rule, for each of some answers of a call
_BATCH = 1_024  # answers that a waiting call gets at a time
_TASKS_PER_PAUSE = 64


class Table:
    __slots__ = ("answers", "seen", "waiting")

    def __init__(self) -> None:
        self.answers: list[Any] = []
        self.seen: set[Hashable] = set()
        self.waiting: list[tuple[Resume, int]] = []  # each with the number of answers it has had


class Tables:
    """Tables that are filled together. All are complete when no task is left.

    `may_cut_off`: they are what the search would fill, so it would reach the cap on size as well.
    """

    def __init__(self, may_cut_off: bool = False) -> None:
        self.may_cut_off = may_cut_off
        self._has_been_read = False
        self._tables: dict[Hashable, Table] = {}
        self._tasks: deque[Task] = deque()
        self._size = 0
        self._is_broken = False
        self._turn_left = _TASKS_PER_PAUSE

    def table(self, fill: Callable[..., Task], key: Hashable, inputs: tuple[Any, ...]) -> Table:
        table = self._tables.get((fill, key))
        if table is None:
            table = self._tables[fill, key] = Table()
            self._tasks.append(fill(table, *inputs))
            self._size += 1
        return table

    def add(self, table: Table, key: Hashable, answer: Any) -> None:
        table.seen.add(key)
        table.answers.append(answer)
        self._size += 1
        while table.waiting:
            self._tasks.append(self._feed(table, *table.waiting.pop()))

    def wait(self, table: Table, resume: Resume, had: int = 0) -> None:
        """For a call that is made while a table is filled."""
        if had < len(table.answers):
            self._tasks.append(self._feed(table, resume, had))
        else:
            table.waiting.append((resume, had))

    def read(self, table: Table) -> Iterator[list[Any]]:
        """For any other call: its answers, with only the work that they need. [] is a pause."""
        self.may_cut_off &= not self._has_been_read  # the search counts each such call apart
        self._has_been_read = True
        had = 0
        while True:
            if had < len(table.answers):
                batch = table.answers[had:]
                had += len(batch)
                yield batch
                if batch == [()]:  # a plain yes, to which nothing can be added
                    return
            elif not self._tasks:
                return
            elif not self._work_for(table):
                yield []

    def _feed(self, table: Table, resume: Resume, had: int) -> Task:
        batch = table.answers[had : had + _BATCH]
        yield from resume(batch)
        self.wait(table, resume, had + len(batch))

    def _work_for(self, table: Table) -> bool:
        """Run tasks until the table has a new answer. False if it is time to pause first."""
        if self._size > table_cap() and self.may_cut_off:
            check_table(self._size)
        if self._is_broken or self._size > table_cap():
            raise GiveUp
        self._is_broken = True  # if a task raises an error, its table can never be complete
        had = len(table.answers)
        while self._tasks and len(table.answers) == had and self._turn_left:
            if next(self._tasks[0], None) is IDLE:
                self._turn_left = 0
            else:
                self._tasks.popleft()
                self._turn_left -= 1
        self._is_broken = False
        is_turn_over = not self._turn_left
        self._turn_left = self._turn_left or _TASKS_PER_PAUSE
        return not is_turn_over

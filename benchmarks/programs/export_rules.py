"""The rules that export.py loads: Python's functions, which query text cannot name."""

from zurg_logic import computeo, guardo, relation


def shout(text):
    return text.upper()


def is_odd(number):
    return number % 2 == 1


@relation
def shouto(text, loud):
    return computeo(shout, [text], loud)


@relation
def oddo(number):
    return guardo(is_odd, number)

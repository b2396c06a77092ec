"""A logic engine for kanren's goals, and Escape from Zurg written in it.

>>> from kanren import run, var
>>> from zurg_logic import ZURG, escapeo, returnso
>>> plan, who = var(), var()
>>> sorted(set(run(0, who, escapeo(ZURG, plan, var()), returnso(ZURG, plan, who))))
['Buzz', 'Woody']

The names in __init__.pyi and in `zurg_logic.oracle` are the public interface. Each is loaded on
first use, so that the command line starts quickly.
"""

import importlib

import lazy_loader

from . import display

__version__ = "0.2.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
display.use_views(lambda: importlib.import_module(".views.for_python", __name__))

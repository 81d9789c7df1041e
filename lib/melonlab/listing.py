"""Show the library's own code in a chapter, so that the listing cannot drift from what runs."""

import inspect
from collections.abc import Callable

from IPython.display import Markdown


def show_source(*functions: Callable[..., object]) -> Markdown:
    """The source of the functions, as a highlighted block."""
    code = "\n\n".join(inspect.getsource(function) for function in functions)
    return Markdown(f"```python\n{code}```")

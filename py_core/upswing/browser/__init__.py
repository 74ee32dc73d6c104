"""The front that the site's worker calls. It needs nothing from JavaScript, so it runs anywhere.

`driver` turns work into batches of jobs for the worker. `evolve`, `chaos`, `play`, `compare` and
`champions` are the pages' sides.
"""

from upswing.browser.front import Front

__all__ = ["Front"]

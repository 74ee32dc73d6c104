"""Writes docs/settings.md from the declarations. Run `python -m build_tools.settings_reference`."""

from pathlib import Path

from upswing.training.recipe import catalogue

_INTRODUCTION = """\
# Settings

A setting has one name everywhere:

```
upswing train double --max-speed 5 --lengths 1,0.5
upswing.train("double", max_speed=5, lengths=(1, 0.5))
#/evolve?task=double&max_speed=5&lengths=1,0.5
```

A value out of range is refused before any work starts. On the site, `seed` is random unless given
and `until` is `finished`. A task or a [preset](learners.md#presets) may change a run's
defaults: the site's form shows those in force, and a run's `config.toml` records them.
This page is written by `python -m build_tools.settings_reference`.

| Setting | Meaning | Accepts | Default |
|---|---|---|---|
"""


def reference() -> str:
    """Return the page."""
    rows = (f"| `{n}` | {f.help} | {f.accepts} | {d} |\n" for n, (f, d) in catalogue().items())
    return _INTRODUCTION + "".join(rows)


if __name__ == "__main__":
    (Path(__file__).parents[1] / "docs/settings.md").write_text(reference(), encoding="utf-8")

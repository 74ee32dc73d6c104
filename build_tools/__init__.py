"""Development commands and the site build. Start reading at `dev.py`, then `build_site.py`."""

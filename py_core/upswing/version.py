"""The release, and the kind of machine that it is running on."""

import platform
import sys

VERSION = "0.3.0"
HOST = f"{sys.platform}-{platform.machine()}"

"""The release number, read by the package build and recorded in every champion."""

VERSION = "0.1.0"

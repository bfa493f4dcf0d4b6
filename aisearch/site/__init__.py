"""The course as a static site, which needs no Python and no network."""

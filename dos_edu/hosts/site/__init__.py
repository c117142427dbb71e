"""The lessons as a static site, in which Python runs in the browser."""

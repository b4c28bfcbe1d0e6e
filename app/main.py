"""What `panel serve app` runs for each visitor."""

from bokeh.io import curdoc

from .page import open_page

open_page(curdoc())

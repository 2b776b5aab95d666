"""Everything that touches anywidget, ipywidgets or traitlets."""

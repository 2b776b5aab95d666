"""Any activity as a notebook widget."""

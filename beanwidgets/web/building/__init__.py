"""Writing a static site, or a SCORM package."""

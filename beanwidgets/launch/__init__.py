"""The `beanwidgets` command."""

"""Sending a widget messages, as the browser does."""


def reply_to(widget, action, **details):
    replies = []
    widget.send, send = replies.append, widget.send
    message = {"action": action, "id": "1", "rev": widget.view.get("rev"), **details}
    widget._handle_custom_msg(message, [])
    widget.send = send
    return replies[-1]


def click(widget, action, **details):
    """The error shown, if any."""
    return reply_to(widget, action, **details).get("error")


def think(widget):
    while widget.working:
        assert click(widget, "think") is None

"""A widget on a bare page, wired straight to Python in this process. It starts in no time."""

import json

ADDRESS = "http://127.0.0.1/stage"
PHONE, TABLET = {"width": 390, "height": 844}, {"width": 820, "height": 1180}
LAPTOP, PROJECTOR = {"width": 1366, "height": 768}, {"width": 1920, "height": 1080}
#: What JupyterLab leaves an output on that laptop, and on that phone.
NOTEBOOK = {"width": 930, "height": 600}
NOTEBOOK_ON_A_PHONE = {"width": 274, "height": 724}
#: A laptop at 200% zoom.
ZOOMED = {"width": 683, "height": 384}

PAGE = """<!doctype html><html lang="en"><title>Stage</title><meta charset="utf-8">
<meta name="viewport" content="width=device-width">%s<body style="margin:0"><main></main>
<script type="module">
import make from "./widget.js";
const listeners = {};
const emit = (event, ...details) => listeners[event]?.forEach((f) => f(...details));
let state = await python({}).then(({ traits }) => traits), queue = Promise.resolve();
const exchange = (message) => {
    queue = queue.then(() => python(message)).then(({ traits, replies }) => {
        const differs = (key) => JSON.stringify(state[key]) !== JSON.stringify(traits[key]);
        const changed = Object.keys(traits).filter(differs);
        for (const key of changed) state[key] = traits[key];
        for (const key of changed) emit(`change:${key}`);
        for (const reply of replies) emit("msg:custom", reply);
    });
    return queue;
};
window.catchUp = () => exchange({});
const model = {
    get: (key) => state[key],
    set: (key, value) => exchange({ set: { [key]: value } }),
    save_changes() {},
    send: (command) => exchange({ command }),
    on: (event, f) => (listeners[event] ??= new Set()).add(f),
    off: (event, f) => listeners[event]?.delete(f),
};
const widget = make();
widget.initialize({ model });
widget.render({ el: document.querySelector("main") });
</script>"""


class Stage:
    def __init__(self, page):
        self.page, self.widget, self.head, self.thinks = page, None, "", False
        page.expose_function("python", self._answer)
        page.route(ADDRESS, lambda route: self._serve(route, PAGE % self.head, "text/html"))
        page.route(
            "**/widget.js", lambda route: self._serve(route, self.widget._esm, "text/javascript")
        )

    def show(self, widget, size=LAPTOP, *, whole_page=True, thinks=False):
        """`whole_page` is as under `beanwidgets play`. Otherwise it is as in a notebook.

        Forecasts take far longer than clicks, so they are worked out only if it `thinks`.
        """
        self.page.goto("about:blank")
        self.widget, self.thinks = widget, thinks
        self.head = '<meta name="beanwidgets-page">' if whole_page else ""
        self.page.set_viewport_size(size)
        self.page.goto(ADDRESS)
        screen = self.page.locator(".screen")
        screen.first.wait_for()
        return screen

    def as_in_a_notebook(self, widget, *, thinks=False):
        return self.show(widget, NOTEBOOK, whole_page=False, thinks=thinks)

    def catch_up(self):
        """After Python has changed the game."""
        self.page.evaluate("catchUp()")

    def _serve(self, route, body, kind):
        route.fulfill(body=body, content_type=f"{kind}; charset=utf-8")

    def _answer(self, message):
        widget, replies = self.widget, []
        widget.send = replies.append
        for name, value in message.get("set", {}).items():
            setattr(widget, name, value)
        if "command" in message:
            widget._handle_custom_msg(message["command"], [])
        names = [name for name in widget.keys if not name.startswith("_") and name != "layout"]
        traits = {name: getattr(widget, name) for name in names}
        traits["working"] &= self.thinks
        return json.loads(json.dumps({"traits": traits, "replies": replies}))

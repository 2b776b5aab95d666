// anywidget gives a widget two seconds to load. One that is late is still drawn, but every message
// from Python is then dropped, for good. A slow laptop can stall for that long.

import type { Model } from "./link";

type Receiver = (message: object) => Promise<void>;

/** Jupyter's own model, behind the few methods that anywidget hands to us. */
interface JupyterModel {
  _handle_comm_msg: Receiver;
  comm: { on_msg(receive: Receiver): void };
}

/** If this widget was late, pass Python's messages straight to Jupyter, and call `mended`. */
export async function mendIfLate(model: Model, mended: () => void): Promise<void> {
  try {
    if (!model.widget_manager?.kernel) return;
    // Setting nothing changes nothing, and returns the model itself.
    const own = (model.set as unknown as (traits: object) => JupyterModel)({});
    await own._handle_comm_msg({ content: { data: {} } }).catch(() => {
      const jupyters: JupyterModel = Object.getPrototypeOf(Object.getPrototypeOf(own));
      own.comm.on_msg(jupyters._handle_comm_msg.bind(own));
      console.info("beanwidgets: this widget loaded late, and was reconnected.");
      mended();
    });
  } catch {
    // A host that is built another way. If its board is left waiting, it says to reload.
  }
}

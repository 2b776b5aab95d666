// anywidget calls `AbortSignal.any`, which Safari has only from 17.4. It does so before a widget's
// own code has loaded, so Jupyter is given this to run as it starts.
AbortSignal.any ??= (signals) => {
  const combined = new AbortController();
  for (const signal of signals) {
    const abort = () => combined.abort(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { signal: combined.signal });
  }
  return combined.signal;
};

// Jupyter expects each extension to register itself. This one has no plugin.
window._JUPYTERLAB ??= {};
window._JUPYTERLAB["beanwidgets-older-browsers"] = { init() {} };

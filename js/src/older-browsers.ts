// anywidget calls `AbortSignal.any` for each view, and Safari has it only from 17.4.
AbortSignal.any ??= (signals) => {
  const combined = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) combined.abort(signal.reason);
    const abort = () => combined.abort(signal.reason);
    signal.addEventListener("abort", abort, { signal: combined.signal });
  }
  return combined.signal;
};

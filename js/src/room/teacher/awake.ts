// A laptop that dozes off takes the projector with it, and then the room.
import { useLayoutEffect } from "preact/hooks";

/** Browsers allow this on https and on the teacher's own computer, while the page is in view. */
export function useStayingAwake(): void {
  useLayoutEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const release = () => lock?.then((held) => held?.release());
    const request = () => {
      release();
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    };
    request();
    document.addEventListener("visibilitychange", request);
    return () => {
      document.removeEventListener("visibilitychange", request);
      release();
    };
  }, []);
}

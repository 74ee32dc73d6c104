import { useEffect, useRef } from "preact/hooks";
import { ready } from "../engine/client";
import { route, type Values } from "../route";

/**
 * Hands the address's values to `configure` once Python is ready, and again when they change. A
 * slider changes them faster than they can be taken, so only the newest wait their turn.
 */
export function useConfigure(configure: (values: Values, first: boolean) => Promise<void>): void {
  const { values } = route.value;
  const turn = useRef({ busy: false, first: true, waiting: null as Values | null });
  useEffect(() => {
    const mine = (turn.current = { busy: false, first: true, waiting: null });
    return () => (mine.waiting = null);
  }, [ready.value]);
  useEffect(() => {
    const mine = turn.current;
    mine.waiting = values;
    if (mine.busy || !ready.value) return;
    void (async () => {
      mine.busy = true;
      while (mine.waiting) {
        const newest = mine.waiting;
        mine.waiting = null;
        await configure(newest, mine.first);
        mine.first = false;
      }
      mine.busy = false;
    })();
  }, [values, ready.value]);
}

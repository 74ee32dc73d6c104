import { useEffect, useRef } from "preact/hooks";

type Draw = (pen: CanvasRenderingContext2D, width: number, height: number, seconds: number) => void;

/**
 * Calls `draw` on every frame, in CSS pixels, on a canvas kept crisp at any size and density.
 * `seconds` is the time since the last call. Browsers stop the frames in a hidden tab.
 */
export function useCanvas(draw: Draw, options?: CanvasRenderingContext2DSettings) {
  const ref = useRef<HTMLCanvasElement>(null);
  const latest = useRef(draw);
  latest.current = draw;
  useEffect(() => {
    const canvas = ref.current!;
    const pen = canvas.getContext("2d", options)!;
    let [width, height] = [0, 0];
    const observer = new ResizeObserver(([entry]) => ({ width, height } = entry.contentRect));
    observer.observe(canvas);
    let before = performance.now();
    let handle = requestAnimationFrame(function frame(now) {
      handle = requestAnimationFrame(frame);
      if (!width || !height) return;
      const [wide, high] = [width, height].map((size) => Math.round(size * devicePixelRatio));
      if (canvas.width !== wide || canvas.height !== high)
        [canvas.width, canvas.height] = [wide, high];
      pen.setTransform(wide / width, 0, 0, high / height, 0, 0);
      latest.current(pen, width, height, Math.max(now - before, 0) / 1000);
      before = now;
    });
    return () => {
      cancelAnimationFrame(handle);
      observer.disconnect();
    };
  }, []);
  return ref;
}

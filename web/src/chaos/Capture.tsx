/** Full screen, a picture and a clip of a canvas. */
import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { download } from "../widgets/download";

/** A recording is held in memory until it ends. */
const LONGEST_CLIP_SECONDS = 60;

export function Capture({ canvas }: { canvas: RefObject<HTMLCanvasElement | null> }) {
  const recorder = useSignal<MediaRecorder | null>(null);
  useEffect(() => () => recorder.value?.stop(), []);

  const record = () => {
    const stream = canvas.current!.captureStream(30);
    const recording = new MediaRecorder(stream, { videoBitsPerSecond: 12e6 });
    const limit = setTimeout(() => recording.stop(), LONGEST_CLIP_SECONDS * 1000);
    recording.ondataavailable = ({ data }) =>
      download(`chaos.${data.type.includes("mp4") ? "mp4" : "webm"}`, data);
    recording.onstop = () => {
      clearTimeout(limit);
      for (const track of stream.getTracks()) track.stop();
      recorder.value = null;
    };
    recording.start();
    recorder.value = recording;
  };
  const fill = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : canvas.current!.parentElement!.requestFullscreen();

  return (
    <>
      <button
        class="quiet"
        onClick={() => canvas.current!.toBlob((blob) => download("chaos.png", blob!))}
      >
        Save PNG
      </button>
      {"MediaRecorder" in window && (
        <button
          class={recorder.value ? "" : "quiet"}
          onClick={() => (recorder.value ? recorder.value.stop() : record())}
        >
          {recorder.value ? "Stop and save" : "Record"}
        </button>
      )}
      {document.fullscreenEnabled && (
        <button class="quiet" onClick={() => void fill()}>
          Full screen
        </button>
      )}
    </>
  );
}

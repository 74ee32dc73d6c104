/** Saves a chart as a picture that explains itself: its canvas, under its title and its key. */
import { type Colours, FONT } from "../theme";
import { download } from "./download";

export function savePicture(
  name: string,
  plot: HTMLCanvasElement,
  title: string,
  key: [label: string, colour: string][],
  palette: Colours,
): void {
  const [ratio, lineHeight] = [devicePixelRatio, 18];
  const top = lineHeight * (2 + Math.ceil(key.length / 2));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: plot.width + 24 * ratio,
    height: plot.height + (top + 8) * ratio,
  });
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = palette.panel;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(plot, 12 * ratio, top * ratio);
  pen.scale(ratio, ratio);
  pen.font = `600 13px ${FONT}`;
  pen.fillStyle = palette.text;
  pen.fillText(title, 12, lineHeight + 2);
  key.forEach(([label, colour], i) => {
    pen.fillStyle = colour;
    pen.fillText(`— ${label}`, 12 + 170 * (i % 2), lineHeight * (2 + (i >> 1)) + 4);
  });
  canvas.toBlob((blob) => download(name, blob!));
}

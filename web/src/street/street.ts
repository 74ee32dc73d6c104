/** The swinger's street in perspective, from a camera that chases the figure. */
import { catalogue } from "../engine/prebuilt";
import type { Pen } from "../stage/pen";
import type { Player } from "../stage/player";
import { type Colours, FONT, theme } from "../theme";

type Spot = [x: number, y: number, z: number];

const { speed: SPEED, body: BODY, webs: WEBS, roofs: ROOFS } = catalogue.street.at;
const { lots: LOTS, behind: LOTS_BEHIND, lot: LOT, halfWidth: HALF_WIDTH } = catalogue.street;
const [BEHIND, ABOVE, NEAREST, DEPTH, FOG] = [7.5, 1.7, 1, 22, 300];
const [STOREY, BAYS] = [7, 5];
const TINTS = [
  [74, 92, 132],
  [108, 88, 104],
  [66, 104, 120],
  [98, 98, 122],
  [120, 100, 92],
];

/** Looks along the street, and trails behind the figure's rise and sway. */
class Camera {
  private at: Spot = [0, 0, 0];
  private frame = { centre: 0, horizon: 0, focus: 1 };

  follow([x, y, z]: Spot, [left, top, width, height]: number[], seconds: number): void {
    const lag = x - BEHIND < this.at[0] - 5 || !this.at[1] ? 0 : Math.exp(-9 * seconds);
    const eased = (was: number, wanted: number) => wanted + lag * (was - wanted);
    this.at = [x - BEHIND, eased(this.at[1], y + ABOVE), eased(this.at[2], 0.8 * z)];
    const focus = 0.62 * Math.min(height * 1.15, width * 1.3);
    this.frame = { centre: left + width / 2, horizon: top + 0.44 * height, focus };
  }

  get horizon(): number {
    return this.frame.horizon;
  }

  distance = (x: number) => Math.max(x - this.at[0], NEAREST);
  /** Pixels a metre. */
  scale = (x: number) => this.frame.focus / this.distance(x);
  place = ([x, y, z]: Spot): [number, number] => [
    this.frame.centre + (z - this.at[2]) * this.scale(x),
    this.frame.horizon - (y - this.at[1]) * this.scale(x),
  ];
  sees = (x: number) => x > this.at[0] + NEAREST;
  over = (y: number) => this.at[1] > y;
}

const cameras = new WeakMap<Player, Camera[]>();

export function drawStreet(
  pen: Pen,
  box: number[],
  player: Player,
  lane: number,
  colours: Colours,
  name = "",
): void {
  const { layout } = player.scene.peek();
  const [frame, step] = [player.frame, player.lastStep].map((all) =>
    all?.subarray(lane * layout.size),
  );
  if (!frame?.length || !step) return;
  if (!cameras.has(player)) cameras.set(player, [new Camera(), new Camera()]);
  const camera = cameras.get(player)![lane];
  const spot = (from: Float64Array, at: number) => [...from.subarray(at, at + 3)] as Spot;
  const body = [0, 1, 2, 3].map((i) => spot(frame, BODY + 3 * i));
  camera.follow(body[2], box, player.elapsed);

  const [left, top, width, height] = box;
  const light = theme.peek() === "light";
  const haze = light ? [222, 231, 243] : [52, 48, 76];
  const hazy = (tint: number[], shade: number, x: number) => {
    const share = Math.min(camera.distance(x) / FOG, 1) ** 0.75;
    const lit = shade * (light ? 1.7 : 0.8);
    return `rgb(${tint.map((part, i) => Math.round(part * lit * (1 - share) + haze[i] * share)).join()})`;
  };
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  const backdrop = pen.createLinearGradient(0, top, 0, top + height);
  backdrop.addColorStop(0, light ? "#a9ccf5" : "#0d1226");
  backdrop.addColorStop((camera.horizon - top) / height, `rgb(${haze.join()})`);
  backdrop.addColorStop(1, light ? "#8f98a8" : "#12151d");
  pen.fillStyle = backdrop;
  pen.fillRect(left, top, width, height);

  const first = Math.floor(step[0] / LOT) - LOTS_BEHIND;
  for (let lot = first + LOTS - 1; lot >= first; lot--) {
    const [near, far] = [lot * LOT, (lot + 1) * LOT];
    if (!camera.sees(far)) continue;
    fill(
      pen,
      hazy([230, 220, 170], 0.8, far),
      [0, 12].map((x) => flat(camera, near + x, near + x + 6, -0.2, 0.2, 0)),
    );
    for (const side of [0, 1]) {
      const roof = step[ROOFS + 2 * (((lot % LOTS) + LOTS) % LOTS) + side];
      const tint = TINTS[Math.floor(roof * 7) % TINTS.length];
      if (roof)
        drawBuilding(pen, camera, near, roof, 2 * side - 1, (shade, own = tint) =>
          hazy(own, shade, far),
        );
    }
  }

  const path = player.recent.slice(-30).map(({ frame }) => spot(frame, BODY + 6));
  if (!lane)
    drawTrail(
      pen,
      camera,
      [...path.filter(([x]) => camera.sees(x - 1.5) && x <= body[2][0]), body[2]],
      colours,
    );
  drawFigure(
    pen,
    camera,
    body,
    [0, 1].map((arm) => (step[WEBS + 4 * arm] ? spot(step, WEBS + 4 * arm + 1) : null)),
    colours,
  );
  pen.restore();

  pen.font = `650 20px ${FONT}`;
  pen.textAlign = "right";
  pen.fillStyle = colours.text;
  pen.fillText(`${Math.round(frame[0]).toLocaleString("en")} m`, left + width - 16, top + 32);
  pen.font = `500 14px ${FONT}`;
  pen.fillText(`${Math.round(3.6 * frame[SPEED])} km/h`, left + width - 16, top + 52);
  pen.fillText(name, left + width - 16, top + 72);
  pen.strokeStyle = colours.stage;
  pen.lineWidth = 4;
  if (name) pen.strokeRect(left, top, width, height);
}

type Shape = [number, number][];

function fill(pen: Pen, colour: string, shapes: Shape[]): void {
  pen.fillStyle = colour;
  for (const shape of shapes) {
    pen.beginPath();
    for (const corner of shape) pen.lineTo(...corner);
    pen.fill();
  }
}

/** A level rectangle, and one that stands along the street. */
function flat({ place }: Camera, x0: number, x1: number, z0: number, z1: number, y: number): Shape {
  return [place([x0, y, z0]), place([x1, y, z0]), place([x1, y, z1]), place([x0, y, z1])];
}

function wall({ place }: Camera, x0: number, x1: number, y0: number, y1: number, z: number): Shape {
  return [place([x0, y0, z]), place([x1, y0, z]), place([x1, y1, z]), place([x0, y1, z])];
}

function drawBuilding(
  pen: Pen,
  camera: Camera,
  near: number,
  roof: number,
  side: number,
  shaded: (shade: number, tint?: number[]) => string,
): void {
  const [far, inner, outer] = [near + LOT, side * HALF_WIDTH, side * (HALF_WIDTH + DEPTH)];
  if (camera.sees(near)) {
    const [[x0, y0], [x1, y1]] = [
      camera.place([near, roof, inner]),
      camera.place([near, 0, outer]),
    ];
    pen.fillStyle = shaded(0.5);
    pen.fillRect(x0, y0, x1 - x0, y1 - y0);
    pen.fillStyle = shaded(0.34);
    const [scale, across] = [camera.scale(near), x1 - x0];
    for (let y = 5; y < roof - 5 && camera.distance(near) < 0.4 * FOG; y += STOREY) {
      pen.fillRect(x0 + 0.07 * across, y1 - (y + 3) * scale, 0.86 * across, 3 * scale);
    }
  }
  if (camera.over(roof)) fill(pen, shaded(1.15), [flat(camera, near, far, inner, outer, roof)]);
  fill(pen, shaded(side > 0 ? 0.95 : 0.72), [wall(camera, near, far, 0, roof, inner)]);
  if (camera.distance(near) > 0.6 * FOG) return;
  const windows: Shape[][] = [[], []];
  // From afar a storey's windows merge into one band, which is far cheaper to draw.
  const bays = camera.distance(near) > 70 ? 1 : BAYS;
  for (let y = 5; y < roof - 5; y += STOREY) {
    for (let bay = 0; bay < bays; bay++) {
      const [from, to] = [near + (LOT * bay) / bays + 1.2, near + (LOT * (bay + 1)) / bays - 1.2];
      const lit = bays > 1 && (Math.floor(roof * 31) + y * 5 + bay * bay * 3) % 7 === 0;
      if (camera.sees(to)) windows[Number(lit)].push(wall(camera, from, to, y, y + 3, inner));
    }
  }
  fill(pen, shaded(bays > 1 ? 0.45 : 0.58), windows[0]);
  fill(pen, shaded(0.55, [400, 330, 190]), windows[1]);
}

function stroke(pen: Pen, camera: Camera, spots: Spot[], pixels: number): void {
  pen.lineWidth = pixels;
  pen.beginPath();
  for (const each of spots) pen.lineTo(...camera.place(each));
  pen.stroke();
}

function drawTrail(pen: Pen, camera: Camera, path: Spot[], colours: Colours): void {
  pen.strokeStyle = colours.good;
  pen.globalAlpha = 0.5;
  stroke(pen, camera, path, 4);
  pen.globalAlpha = 1;
}

/** The physics has shoulders, hips and feet. A head, arms and two legs are hung on those. */
function drawFigure(
  pen: Pen,
  camera: Camera,
  body: Spot[],
  webs: (Spot | null)[],
  colours: Colours,
): void {
  const [left, right, hips, feet] = body;
  const toward = (from: Spot, to: Spot, metres: number) => {
    const length = Math.hypot(...to.map((part, i) => part - from[i])) || 1;
    return from.map((part, i) => part + ((to[i] - part) * metres) / length) as Spot;
  };
  const beside = (at: Spot, share: number) =>
    at.map((part, i) => part + share * (right[i] - left[i])) as Spot;
  const scale = camera.scale(hips[0]);
  pen.lineCap = pen.lineJoin = "round";
  [left, right].forEach((shoulder, arm) => {
    const [web, out] = [webs[arm], 2 * arm - 1];
    const hand = toward(shoulder, web ?? beside(hips, 1.6 * out), 0.62);
    pen.strokeStyle = colours.text;
    // A web that runs back past the camera is cut where it does.
    const end =
      web && !camera.sees(web[0])
        ? toward(
            hand,
            web,
            Math.min(1, (BEHIND - 2) / (hand[0] - web[0])) *
              Math.hypot(...web.map((part, i) => part - hand[i])),
          )
        : web;
    if (end) stroke(pen, camera, [hand, end], 1.6);
    pen.strokeStyle = colours.accent;
    stroke(pen, camera, [shoulder, hand], 0.12 * scale);
    pen.strokeStyle = colours.cool;
    stroke(pen, camera, [beside(hips, 0.15 * out), beside(feet, 0.35 * out)], 0.16 * scale);
  });
  pen.strokeStyle = colours.accent;
  stroke(pen, camera, [left, right, hips, left], 0.17 * scale);
  fill(pen, colours.accent, [[left, right, hips].map(camera.place)]);
  const head = toward(hips, beside(left, 0.5), 0.83);
  pen.strokeStyle = colours.text;
  stroke(pen, camera, [head, toward(head, hips, 0.02)], 0.28 * scale);
}

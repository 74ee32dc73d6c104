/** Colour scales whose steps look even. Their darkest ends are left off, to show on any ground. */
const STOPS: Record<string, string> = {
  spectrum: "#8f6bff #3d9bff #00c4d6 #38d67a #e3d534 #ff9130 #ff4f7b",
  plasma: "#6a00a8 #9c179e #cc4778 #ed7953 #fdb42f #f0f921",
  viridis: "#46428c #31688e #21918c #35b779 #90d743 #fde725",
  ember: "#781c6d #bc3754 #ed6925 #fbb61a #fcf08a",
  ice: "#3b45b5 #2f7de1 #2fb6e8 #7de3e0 #d5f7ef",
};

export type Rgb = [number, number, number];

/** Reads "#rrggbb", or the "#rgb" that a minifier makes of it. */
export function rgbOf(hex: string): Rgb {
  const digits = hex.length === 4 ? hex.replace(/\w/g, "$&$&") : hex;
  return [1, 3, 5].map((i) => parseInt(digits.slice(i, i + 2), 16)) as Rgb;
}

export const mix = (a: Rgb, b: Rgb, share: number) =>
  a.map((x, i) => x + share * (b[i] - x)) as Rgb;

/** The colour at `place`, from 0 to 1. */
export function colourAt(palette: string, place: number): Rgb {
  const stops = STOPS[palette].split(" ").map(rgbOf);
  const at = place * (stops.length - 1);
  const below = Math.min(Math.floor(at), stops.length - 2);
  return mix(stops[below], stops[below + 1], at - below);
}

export const cssColour = (palette: string, place: number) =>
  `rgb(${colourAt(palette, place).join()})`;

/** What Python worked out when the site was built. */
import recorded from "../generated/clip.json";
import type { Catalogue, Scene } from "./replies";

const { scene, frames, catalogue } = recorded as unknown as {
  scene: Scene;
  frames: number[];
  catalogue: Catalogue;
};

export const clip = { scene, frames: Float64Array.from(frames) };
export { catalogue };

/** What Python worked out when the site was built. */
import recorded from "../generated/clip.json";
import type { Card, Catalogue, Recording } from "./replies";

export const { clip, gallery, catalogue } = recorded as unknown as {
  clip: Recording;
  gallery: Card[];
  catalogue: Catalogue;
};

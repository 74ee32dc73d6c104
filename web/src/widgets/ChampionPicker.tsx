/** Chooses a built-in champion, or takes a pasted link. */
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { gallery } from "../engine/prebuilt";

const LINK = "link";

export function ChampionPicker({
  value,
  onChange,
}: {
  value: string;
  onChange: (champion: string) => void;
}) {
  const pasting = useSignal(false);
  const builtIn = gallery.some(({ name }) => name === value);
  useEffect(() => void (pasting.value &&= !builtIn), [value]);
  const choose = (name: string) => {
    pasting.value = name === LINK;
    if (name !== LINK) onChange(name);
  };
  return (
    <>
      <select
        aria-label="Champion"
        value={builtIn && !pasting.value ? value : LINK}
        onChange={(event) => choose(event.currentTarget.value)}
      >
        {gallery.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
        <option value={LINK}>From a link…</option>
      </select>
      {pasting.value && (
        <input
          aria-label="A champion's link"
          placeholder="Paste a champion's link"
          onInput={({ currentTarget }) => currentTarget.value && onChange(currentTarget.value)}
        />
      )}
    </>
  );
}

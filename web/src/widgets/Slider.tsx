/** A slider for a declared setting, or one for each link if the setting is a list. */
import type { Field } from "../engine/replies";
import { plain } from "../format";

interface Props {
  field: Field;
  value: number | number[];
  /** Gets the value as it is written in the address. */
  onChange: (text: string) => void;
}

const NOTCHES = 400;

export function Slider({ field, value, onChange }: Props) {
  const values = [value].flat();
  const { low, high } = field;
  // A range that spans many powers of ten gives each the same room.
  const logarithmic = low > 0 && high / low >= 40;
  const warp = logarithmic ? Math.log : (x: number) => x;
  const notch = (x: number) => (NOTCHES * (warp(x) - warp(low))) / (warp(high) - warp(low));
  const valueAt = (at: number) => {
    const warped = warp(low) + (at / NOTCHES) * (warp(high) - warp(low));
    const rounded = Number(
      (logarithmic ? Math.exp(warped) : warped).toPrecision(logarithmic ? 2 : 3),
    );
    return Math.min(Math.max(field.whole ? Math.round(rounded) : rounded, low), high);
  };
  /** The first notch from `at` onward with another value, so that an arrow key always moves it. */
  const next = (at: number, before: number) => {
    const direction = Math.sign(at - notch(before));
    while (valueAt(at) === before && direction && at > 0 && at < NOTCHES) at += direction;
    return valueAt(at);
  };
  const name = field.name.replaceAll("_", " ");
  const id = `slider-${field.name}`;
  return (
    <div class="slider">
      <label for={`${id}-0`}>{name}</label>
      <span>
        {values.map(plain).join(" · ")} {field.unit.replace(/^1\//, "per ")}
      </span>
      {values.map((each, i) => (
        <input
          key={i}
          id={`${id}-${i}`}
          type="range"
          max={NOTCHES}
          value={Math.round(notch(each))}
          aria-label={Array.isArray(value) ? `${name}, link ${i + 1}` : undefined}
          aria-valuetext={`${plain(each)} ${field.unit}`}
          aria-describedby={`${id}-help`}
          onInput={({ currentTarget: { valueAsNumber: at } }) => {
            const byKey = Math.abs(at - Math.round(notch(each))) === 1 && keyed;
            onChange(values.with(i, byKey ? next(at, each) : valueAt(at)).join());
          }}
          onKeyDown={() => (keyed = true)}
          onPointerDown={() => (keyed = false)}
        />
      ))}
      <p id={`${id}-help`}>{field.help}</p>
    </div>
  );
}

/** Whether a slider was last moved by a key and not a pointer. */
let keyed = false;

/** One setting of a page that acts at once: a slider, or a row of choices. It lives in the address. */
import type { Field, Settings } from "../engine/replies";
import { amend, type Values } from "../route";
import { Choice } from "./Choice";
import { Slider } from "./Slider";

interface Props {
  name: string;
  fields: Field[];
  /** As Python read them. */
  settings: Settings;
  /** Other values that must change with this one. */
  also?: (text: string) => Values;
}

export function Setting({ name, fields, settings, also }: Props) {
  const field = fields.find((each) => each.name === name)!;
  const value = settings[name];
  const change = (text: string) => amend({ [name]: text, ...also?.(text) });
  if (typeof value !== "string") return <Slider field={field} value={value} onChange={change} />;
  const title = (choice: string) => (name === "integrator" ? choice.toUpperCase() : choice);
  const options = Object.fromEntries(
    field.choices.map((choice) => [choice, { title: title(choice) }]),
  );
  return (
    <div class="slider">
      <div class="name">{name}</div>
      <Choice label={name} options={options} value={value} onChange={change} />
      <p>{field.help}</p>
    </div>
  );
}

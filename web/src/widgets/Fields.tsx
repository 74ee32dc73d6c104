/** A form built from Python's declarations. Python checks what is typed. */
import type { Field } from "../engine/replies";

interface Props {
  legend: string;
  fields: Field[];
  values: Record<string, string>;
  /** An empty value means the default. */
  onChange: (name: string, value: string) => void;
}

export function Fields({ legend, fields, values, onChange }: Props) {
  return (
    <fieldset class="fields">
      <legend>{legend}</legend>
      {fields.map((field) => {
        const id = `setting-${field.name}`;
        const common = {
          id,
          "aria-describedby": `${id}-help`,
          onChange: (event: { currentTarget: { value: string } }) =>
            onChange(field.name, event.currentTarget.value.trim()),
        };
        const given = values[field.name];
        return (
          <div key={field.name}>
            <label for={id}>
              {field.name.replaceAll("_", " ")}
              {field.unit && <span> {field.unit}</span>}
            </label>
            {field.choices.length ? (
              <select {...common} value={given ?? field.default}>
                {field.choices.map((choice) => (
                  <option key={choice}>{choice}</option>
                ))}
              </select>
            ) : (
              <input
                {...common}
                key={given}
                defaultValue={given}
                placeholder={field.default}
                title={field.accepts}
              />
            )}
            <p id={`${id}-help`}>{field.help}</p>
          </div>
        );
      })}
    </fieldset>
  );
}

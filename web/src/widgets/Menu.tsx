interface Props {
  label: string;
  options: Record<string, { title: string }>;
  value: string;
  onChange: (value: string) => void;
}

/** A labelled drop-down list. */
export function Menu({ label, options, value, onChange }: Props) {
  return (
    <label class="menu">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(e) => onChange(e.currentTarget.value)}>
        {Object.entries(options).map(([name, { title }]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

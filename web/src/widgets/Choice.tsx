interface Props {
  label: string;
  options: Record<string, { title: string; summary?: string }>;
  value: string;
  onChange: (value: string) => void;
}

/** A row of buttons, one of them down. */
export function Choice({ label, options, value, onChange }: Props) {
  return (
    <div class="choice" role="group" aria-label={label}>
      {Object.entries(options).map(([name, { title, summary }]) => (
        <button
          key={name}
          title={summary}
          aria-pressed={name === value}
          onClick={() => name !== value && onChange(name)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}

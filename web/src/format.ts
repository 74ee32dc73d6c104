/** Numbers as people read them. */
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const UNITS = [
  ["years", 31_557_600],
  ["days", 86_400],
  ["hours", 3600],
  ["min", 60],
] as const;

export const count = (value: number) => value.toLocaleString("en", { maximumFractionDigits: 6 });
export const roughly = (value: number) => compact.format(value);

export const plain = (value: number) =>
  value && Math.abs(value) < 1e-3 ? value.toExponential() : count(value);

export function duration(seconds: number): string {
  const [unit, size] = UNITS.find(([, size]) => seconds >= 2 * size) ?? ["s", 1];
  return `${(seconds / size).toFixed(1)} ${unit}`;
}

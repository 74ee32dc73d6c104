/** What Python refused, in its own words. */
export function Problems({ problems, then }: { problems: string[]; then?: string }) {
  return problems.length ? (
    <p class="notice problem" role="alert">
      {[...problems.slice(0, 5), then].join(" ")}
    </p>
  ) : null;
}

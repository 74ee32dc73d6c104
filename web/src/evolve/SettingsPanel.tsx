import { useEffect, useRef } from "preact/hooks";
import { Fields } from "../widgets/Fields";
import { change, groups, resetSettings, values } from "./choices";
import { evolve, problem, settingsOpen } from "./model";

export function SettingsPanel() {
  return settingsOpen.value ? <Form /> : null;
}

function Form() {
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    panel.current!.focus({ preventScroll: true });
    panel.current!.scrollIntoView();
  }, []);
  const begin = async () => {
    scrollTo({ top: 0 });
    await evolve();
  };
  return (
    <section class="panel settings" ref={panel} tabIndex={-1} aria-label="Settings">
      <h2>Settings</h2>
      <p>These apply to the next run. They are kept in the address, so a link restores them.</p>
      <div class="groups">
        {groups.value.map((group) => (
          <Fields key={group.legend} {...group} values={values.value} onChange={change} />
        ))}
      </div>
      <footer>
        <button onClick={() => void begin()}>Start a run with these</button>
        <button class="quiet" onClick={resetSettings}>
          Reset to defaults
        </button>
        {problem.value && <span class="problem">Not accepted: {problem.value}</span>}
      </footer>
    </section>
  );
}

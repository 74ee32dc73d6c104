/** Offers the champion as a link, a file and code. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Shared } from "../engine/replies";
import { address } from "../route";
import { download } from "../widgets/download";
import { shared } from "./model";

const CHAT_CHARACTERS = 2000;

export function SharePanel() {
  return shared.value && <Offer key={shared.value.link} {...shared.value} />;
}

function Offer({ task, link, file, python, c }: Shared) {
  const field = useRef<HTMLInputElement>(null);
  const said = useSignal("");
  useEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    field.current!.focus();
    field.current!.select();
    return () => opener?.focus({ preventScroll: true });
  }, []);
  const close = () => (shared.value = null);
  const copy = async () => {
    field.current!.select();
    try {
      await navigator.clipboard.writeText(link);
      said.value = "Copied.";
    } catch {
      said.value = "This page may not use the clipboard. The link is selected: copy it yourself.";
    }
  };
  const local = ["localhost", "127.0.0.1"].includes(location.hostname);
  return (
    <section
      class="panel share"
      aria-label="Send the champion"
      onKeyDown={(e) => e.key === "Escape" && close()}
    >
      <header>
        <h2>Send the champion</h2>
        <button class="quiet" onClick={close}>
          Close
        </button>
      </header>
      <label for="champion-link">Champion link</label>
      <div class="row">
        <input id="champion-link" ref={field} readOnly value={link} />
        <button class="primary" onClick={() => void copy()}>
          Copy
        </button>
      </div>
      <p role="status">
        {said.value || "The whole champion is in the link. Nothing is uploaded."}
        {link.length > CHAT_CHARACTERS && " It is too long for most chats, so send the file there."}
        {local && " This site is on your own computer, so a friend needs Upswing running too."}
      </p>
      <div class="row">
        <button onClick={() => download(`${task}-champion.json`, file)}>Download file</button>
        <button onClick={() => download(`${task}_controller.py`, python)}>Download Python</button>
        <button onClick={() => download(`${task}_controller.c`, c)}>Download C</button>
        <a
          class="button"
          href={address("play", { mode: "champion", champion: link.split("#/champion/")[1] })}
        >
          Open in Play
        </a>
      </div>
    </section>
  );
}

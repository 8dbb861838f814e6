// The club's client. The server decides everything: this shows its updates and sends it input.

import { copy } from "./clipboard.js";
import { noteSurprise } from "./guard.js";
import { send, settle } from "./input.js";
import { notify } from "./notices.js";
import { show } from "./screen.js";
import { connect } from "./socket.js";
import "./pages.js";
import "./reveal.js";
import "./study.js";
import "./table.js";

const club = document.title;

function apply(effect) {
  const { notice, level, address } = effect;
  if (effect.debounce) noteSurprise();
  if (effect.copy) copy(effect.copy);
  if (notice && level !== "refusal") notify(notice, level, address && (() => send({ address })));
}

connect((update) => {
  document.dispatchEvent(new CustomEvent("jambo:before-update", { detail: update }));
  show(update);
  document.title = update.title && update.title !== club ? `${update.title} - ${club}` : club;
  update.effects.forEach(apply);
  document.dispatchEvent(new CustomEvent("jambo:update", { detail: update }));
  settle(update);
});

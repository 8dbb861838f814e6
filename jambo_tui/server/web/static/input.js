// Send what the player does. Each input is numbered, and names the question that it answers.

import { shareOrCopy } from "./clipboard.js";
import { isSurprised, noteAnswer } from "./guard.js";
import { isMoving, keyName } from "./keys.js";
import { clearRefusal, notify, refuse } from "./notices.js";
import { TEXT_FIELD, main, topLayer } from "./screen.js";
import { transmit } from "./socket.js";

const MOST_KEYS_AHEAD = 40;
let sent = 0;
let keysAhead = [];
let submitted = null; // the form whose answer has yet to come

const isBusy = () => main.ariaBusy === "true";

/** For example `{control, value}` or `{key}`. Returns whether it was sent. */
export function send(input) {
  const { view, question } = main.dataset;
  if (!view || !transmit({ ...input, view, question: Number(question), number: sent + 1 })) return false;
  sent += 1;
  main.setAttribute("aria-busy", "true");
  return true;
}

/** Call this after each update. `answered` is the number of the latest input that the server has. */
export function settle({ answered, effects, is_first: isFirst }) {
  const refusals = effects.filter(({ level }) => level === "refusal");
  const form = submitted ?? topLayer().querySelector("form:focus-within");
  for (const { notice } of refusals) refuse(notice, form);
  if (isFirst) {
    if (answered < sent && isBusy()) notify("The connection was lost, so your last tap may not have arrived.", "warning");
    [sent, keysAhead, submitted] = [answered, [], null];
  }
  if (refusals.length || isSurprised()) keysAhead = [];
  if (answered < sent) return;
  if (!refusals.length) submitted?.reset();
  submitted = null;
  if (isBusy()) noteAnswer();
  main.setAttribute("aria-busy", "false");
  typeAhead();
}

/** Keys wait for the answer to the one before, so that each goes to the page that it has opened. */
function typeAhead() {
  while (keysAhead.length && !isBusy()) {
    const { name, key } = keysAhead.shift();
    const focused = document.activeElement;
    if (!focused.matches(TEXT_FIELD) || name === "escape") send({ key: name });
    else if (name === "enter") focused.form?.requestSubmit();
    else if (key.length === 1) document.execCommand("insertText", false, key);
  }
}

function sendField(field) {
  const value = field.type === "checkbox" && !field.checked ? "" : field.value;
  send({ control: field.dataset.control, value });
}

main.addEventListener("click", ({ target, defaultPrevented }) => {
  const button = target.closest("button[data-control], [data-copy]");
  if (!button || defaultPrevented) return;
  if ("copy" in button.dataset) return shareOrCopy(button.dataset.copy);
  clearRefusal();
  send({ control: button.dataset.control, value: button.value });
});

main.addEventListener("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (!form.dataset.control || event.submitter?.dataset.control || submitted) return;
  clearRefusal();
  if (send({ control: form.dataset.control, value: form.querySelector(TEXT_FIELD)?.value ?? "" })) submitted = form;
});

main.addEventListener("change", ({ target }) => target.matches("[data-control]:not([data-live])") && sendField(target));
main.addEventListener("input", ({ target }) => target.matches("[data-control][data-live]") && sendField(target));

// A phone's Back closes a modal dialog by itself. It opens again if the server keeps it.
main.addEventListener("close", ({ target }) => target.id === "dialog" && send({ key: "escape" }), { capture: true });

addEventListener("keydown", (event) => {
  const name = keyName(event);
  const isHeld = event.repeat && !isMoving(event);
  if (isHeld && event.key === "Enter") event.preventDefault();
  if (!name) return;
  if (!isMoving(event) && name !== "space") event.preventDefault(); // those also scroll
  if (isHeld || isSurprised() || (event.repeat && isBusy()) || keysAhead.length >= MOST_KEYS_AHEAD) return;
  keysAhead.push({ name, key: event.key });
  typeAhead();
});

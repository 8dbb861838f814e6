// Send what the player does. Each input is numbered, and names the question that it answers.

import { shareOrCopy } from "./clipboard.js";
import { isSurprised, noteAnswer } from "./guard.js";
import { isMoving, keyName } from "./keys.js";
import { clearRefusal, notify, refuse } from "./notices.js";
import { TEXT_FIELD, main, topLayer } from "./screen.js";
import { transmit } from "./socket.js";
import { sayOffline } from "./status.js";

const MOST_KEYS_AHEAD = 40;
const LONGEST_TEXT = 2000; // the server takes no more
const PRESENCE_MS = 20000;
const MAYBE_LOST = "The connection broke. What you did last may not have arrived.";
let sent = 0;
let keysAhead = [];
let submitted = null; // the form whose answer has yet to come
let lastCommand = null; // if it is held, it must not fill the text field that it has opened
let reported = { typing: false, at: 0 };

const isBusy = () => main.ariaBusy === "true";
export const isIdle = () => !isBusy() && !keysAhead.length;

/** For example `{control, value}` or `{key}`. Returns whether it was sent. */
export function send(input) {
  const { view, question } = main.dataset;
  if (!view) return false;
  if (input.value?.length > LONGEST_TEXT) {
    notify(`That is too long: ${LONGEST_TEXT} characters at most.`, "refusal");
    return false;
  }
  if ("offline" in main.dataset || !transmit({ ...input, view, question: Number(question), number: sent + 1 })) {
    sayOffline();
    return false;
  }
  sent += 1;
  main.setAttribute("aria-busy", "true");
  return true;
}

/** After the answer to all that came before it. */
export function sendInTurn(input) {
  keysAhead.push({ input });
  typeAhead();
}

/** Call this after each update. `answered` is the number of the latest input that the server has. */
export function settle({ answered, effects, is_first: isFirst }, wasOffline) {
  const refusals = effects.filter(({ level }) => level === "refusal");
  const form = submitted ?? topLayer().querySelector("form:focus-within");
  for (const { notice } of refusals) refuse(notice, form);
  if (isFirst) {
    if (wasOffline && answered < sent && isBusy()) notify(MAYBE_LOST, "warning");
    if (answered < sent) submitted = null;
    [sent, keysAhead, reported.typing] = [answered, [], false];
  }
  if (refusals.length || isSurprised()) keysAhead = [];
  if (answered < sent) return;
  if (!refusals.length) submitted?.reset();
  submitted = null;
  if (isBusy()) noteAnswer();
  main.setAttribute("aria-busy", "false");
  typeAhead();
  reportTyping();
}

/** Keys wait for the answer to the one before, so that each goes to the page that it has opened. */
function typeAhead() {
  let isTyped = false;
  while (keysAhead.length) {
    const focused = document.activeElement;
    // Text must not wait for its own echo, or later keys would overtake it.
    if (isBusy() && !(isTyped && keysAhead[0].key?.length === 1)) return;
    const { name, key, input } = keysAhead.shift();
    if (input) send(input);
    else if (!focused.matches(TEXT_FIELD) || name === "escape") send({ key: name });
    else if (name === "enter") focused.form?.requestSubmit();
    else if (key.length === 1) isTyped = document.execCommand("insertText", false, key);
  }
}

/** The server holds surprises back while they type. Any report also shows that they are not idle. */
function reportTyping(isDue = false) {
  const typing = document.activeElement.matches(TEXT_FIELD);
  if ((isDue || typing !== reported.typing) && transmit({ typing })) reported = { typing, at: Date.now() };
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
main.addEventListener("close", ({ target }) => target.id === "dialog" && sendInTurn({ back: true }), { capture: true });

for (const type of ["focusin", "focusout"]) addEventListener(type, () => setTimeout(reportTyping));
for (const type of ["pointerdown", "input"]) {
  addEventListener(type, () => reportTyping(Date.now() - reported.at > PRESENCE_MS));
}

addEventListener("keydown", (event) => {
  const name = keyName(event);
  const isHeld = event.repeat && !isMoving(event);
  if (!event.repeat) lastCommand = name && event.key;
  if (isHeld && ["Enter", lastCommand].includes(event.key)) event.preventDefault();
  if (!name || !main.dataset.view) return;
  if (!isMoving(event) && name !== "space") event.preventDefault(); // those also scroll
  if ("offline" in main.dataset) return sayOffline();
  if (isHeld || isSurprised() || (event.repeat && isBusy()) || keysAhead.length >= MOST_KEYS_AHEAD) return;
  keysAhead.push({ name, key: event.key });
  typeAhead();
});

// The club's client. The server decides everything: this shows its updates and sends it input.

import { copy } from "./clipboard.js";
import { noteSurprise } from "./guard.js";
import { currentAddress, follow } from "./history.js";
import { send, settle } from "./input.js";
import { dropNoticesAbout, notify } from "./notices.js";
import { main, show } from "./screen.js";
import { connect } from "./socket.js";
import { showEnded, showOffline, showOnline } from "./status.js";
import "./pages.js";
import "./reveal.js";
import "./study.js";
import "./table.js";

const club = document.title;

function apply({ debounce, ring, copy: text, notice, level, address }) {
  if (debounce) noteSurprise();
  if (ring && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  if (text) copy(text);
  if (notice && level !== "refusal") notify(notice, level, address && (() => send({ address })), address);
}

function onUpdate(update) {
  document.dispatchEvent(new CustomEvent("jambo:before-update", { detail: update }));
  const { view, question, offline } = main.dataset;
  const wasOffline = offline !== undefined;
  if (wasOffline && view && (view !== update.view || Number(question) !== update.question)) noteSurprise();
  showOnline();
  show(update);
  document.title = update.title && update.title !== club ? `${update.title} - ${club}` : club;
  update.effects.forEach(apply);
  dropNoticesAbout(update.address);
  document.dispatchEvent(new CustomEvent("jambo:update", { detail: update }));
  settle(update, wasOffline);
  follow(update);
}

function onEnded(message) {
  document.title = club;
  showEnded(message);
}

connect({ address: currentAddress, onUpdate, onOffline: showOffline, onEnded });

// Show the server's regions, and remember each page's focus, scrolling and half-typed text.

import { morphChildren } from "./morph.js";
import { placeNotices } from "./notices.js";

export const main = document.getElementById("view");
export const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=range])";

const FOCUSABLE = "button:enabled, a[href], input:enabled, select:enabled, [tabindex]";
const MOST_REMEMBERED = 20;
const remembered = new Map(JSON.parse(sessionStorage.getItem("views") ?? "[]"));
let shown = {};

export function show(update) {
  const isNewView = update.view !== shown.view;
  const isNewPage = update.page !== shown.page;
  const focused = document.activeElement;
  if (isNewView) remember();
  placeNotices(document.body);
  if (isNewView) document.getElementById("dialog")?.remove();
  if (isNewPage) main.replaceChildren();
  const regions = update.order.map((id) =>
    id in update.regions ? parse(update.regions[id]) : document.getElementById(id),
  );
  morphChildren(main, regions);
  if (update.kind !== shown.kind) main.className = update.kind;
  Object.assign(main.dataset, { view: update.view, question: update.question });
  shown = update;

  const dialog = document.getElementById("dialog");
  if (dialog && !dialog.open) dialog.showModal();
  placeNotices(dialog ?? document.body);
  if (isNewView) restore(isNewPage);
  else if (!canFocus(document.activeElement)) focus(focused);
}

/** What was typed may be a code or a message, and the next to use this tab may be another. */
export function forget() {
  shown = {};
  remembered.clear();
}

/** What takes input: the open dialog, or else the page. */
export const topLayer = () => document.getElementById("dialog") ?? main;

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

function remember() {
  if (!shown.view) return;
  const typed = [...topLayer().querySelectorAll(TEXT_FIELD)].filter((each) => each.value !== each.defaultValue);
  remembered.delete(shown.view);
  remembered.set(shown.view, {
    focus: nameOf(document.activeElement),
    scroll: scrollY,
    drafts: typed.map((field) => [nameOf(field), field.value]),
  });
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value);
}

function restore(isNewPage) {
  const { focus: name, scroll = 0, drafts = [] } = remembered.get(shown.view) ?? {};
  for (const [fieldName, text] of drafts) {
    const field = named(fieldName, TEXT_FIELD);
    if (field) field.value = text;
  }
  if (isNewPage) scrollTo(0, scroll);
  focus(named(name, FOCUSABLE));
}

function focus(preferred) {
  const layer = topLayer();
  const target = [preferred, ...layer.querySelectorAll("[data-autofocus]")].find(canFocus) ?? layer;
  if (!target.matches(FOCUSABLE)) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

function canFocus(element) {
  const layer = topLayer();
  return element !== layer && layer.contains(element) && !element.disabled && element.getClientRects().length > 0;
}

const nameOf = (element) => `${element.tagName} ${element.id || element.closest("[data-control]")?.dataset.control}`;
const named = (name, selector) => [...topLayer().querySelectorAll(selector)].find((each) => nameOf(each) === name);

addEventListener("pagehide", () => {
  remember();
  sessionStorage.setItem("views", JSON.stringify([...remembered]));
});

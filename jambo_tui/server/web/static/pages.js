// What a page's keys do that depends on the focus, and a dialog's place above a phone's keyboard.

import { keyName } from "./keys.js";
import { TEXT_FIELD, main, topLayer } from "./screen.js";

const STEPS = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -1, ArrowRight: 1 };
const LISTS = ".menu, .listing, .fields, .prompt, .sheet, .stock > footer, .home";
const STOPS = ":is(button, input):enabled:not(.back, .close, .listing .more *, .prompt button, .value[aria-pressed=false])";

function moveFocus({ key, target }) {
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  const within = isSideways ? target.closest(".values") : target.closest(LISTS) && topLayer();
  if (!within) return false;
  const stops = [...within.querySelectorAll("button, input")].filter(
    (each) => each === target || isSideways || (each.matches(STOPS) && each.offsetParent),
  );
  const next = stops.at((stops.indexOf(target) + STEPS[key]) % stops.length);
  next?.focus();
  if (isSideways && within.closest(".field")) next?.click();
  return true;
}

/** A row's key is for the row that has the focus, and a text field's key goes to that field. */
function useKey({ key, target }) {
  const offered = [target.closest("tr")?.querySelectorAll("[data-key]") ?? [], topLayer().querySelectorAll("input[data-key]")];
  const found = offered.flatMap((each) => [...each]).find((each) => each.dataset.key === key);
  if (found?.matches(TEXT_FIELD)) found.select();
  else found?.click();
  return Boolean(found);
}

document.addEventListener("keydown", (event) => {
  // Until then, a touch screen shows no focus ring.
  if (event.key === "Tab" || !event.target.matches(TEXT_FIELD)) document.documentElement.classList.add("has-keys");
  if (event.defaultPrevented || event.altKey || event.shiftKey || main.ariaBusy === "true") return;
  if (event.key in STEPS ? moveFocus(event) : keyName(event) && !event.repeat && useKey(event)) event.preventDefault();
});

// A tap beside a dialog closes it, unless that would lose what has been typed.
main.addEventListener("click", ({ target }) => {
  if (target.matches(".sheet") && !target.querySelector(TEXT_FIELD)?.value) target.querySelector(".close")?.click();
});

function noteKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  const covered = scale > 1 ? 0 : Math.max(0, innerHeight - height - offsetTop);
  document.documentElement.style.setProperty("--keyboard", `${Math.round(covered)}px`);
}

visualViewport.addEventListener("resize", noteKeyboard);
visualViewport.addEventListener("scroll", noteKeyboard);

// Effects that move about a page: `reveal` scrolls to an id, and `autofocus` returns the focus to its first place.

import { main } from "./screen.js";

document.addEventListener("jambo:update", ({ detail }) => {
  for (const { reveal, autofocus } of detail.effects) {
    const element = reveal && document.getElementById(reveal);
    if (element?.matches("input")) element.focus();
    else element?.scrollIntoView();
    if (autofocus) main.querySelector("[data-autofocus]")?.focus({ preventScroll: true });
  }
});

// The tutorial's pointer, seeking along a chart, and saving a replay.

import { send } from "./input.js";
import { main } from "./screen.js";

const SLIDE_MS = 120; // between two positions that are sent while the slider is dragged
let slidAt = 0;
let isSliding = false;

function point() {
  const name = document.getElementById("guide")?.dataset.target;
  const target = name && (document.getElementById(name) ?? main.querySelector(`[data-control="${CSS.escape(name)}"]`));
  for (const each of main.querySelectorAll(".pointed")) if (each !== target) each.classList.remove("pointed");
  if (!target) return;
  target.classList.add("pointed");
  target.scrollIntoView({ block: "nearest" });
}

/** An update leaves a focused field alone, but the slider must follow autoplay. */
function moveSlider() {
  const slider = main.querySelector("#timeline input");
  if (slider && !isSliding && main.ariaBusy !== "true") slider.value = slider.defaultValue;
}

function save({ download, base64 }) {
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

document.addEventListener("jambo:update", ({ detail }) => {
  point();
  queueMicrotask(moveSlider); // once it is known whether an answer is still to come
  for (const effect of detail.effects) {
    if (effect.download) save(effect);
    if (effect.show) document.getElementById(effect.show)?.scrollIntoView({ block: "nearest" });
  }
});

main.addEventListener("input", ({ target, timeStamp }) => {
  if (!target.matches("#timeline input")) return;
  isSliding = true;
  if (main.ariaBusy === "true" || timeStamp - slidAt < SLIDE_MS) return;
  slidAt = timeStamp;
  send({ control: "seek", value: target.value });
});

main.addEventListener("change", () => (isSliding = false));
main.addEventListener("pointerup", () => (isSliding = false));

main.addEventListener("click", ({ target, clientX }) => {
  const chart = target.closest("[data-seek]");
  if (!chart || target.closest("figcaption")) return;
  const { left, width } = chart.querySelector("svg").getBoundingClientRect();
  const share = Math.max(0, Math.min((clientX - left) / width, 1));
  send({ control: "seek", value: String(Math.round(share * chart.dataset.seek)) });
});

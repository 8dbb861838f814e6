// The table's motion, its log, and its focus while the terminal's keys are used.

import { main } from "./screen.js";

const FLIGHT_MS = 550;
const STAGGER_MS = 70;
const CHANGE_MS = 1600;
const LATELY_LINES = 12;
// Where a place of the game is on the page, if no element has its name.
const ELEMENTS = { "near-hand": "hand", table: "prompt" };
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

let shown = {}; // the page, and the number of its latest flights
let selected = null;

function centreOf(place) {
  const box = document.getElementById(ELEMENTS[place] ?? place).getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function at({ x, y }, scale) {
  return `translate(${x}px, ${y}px) translate(-50%, -50%) scale(${scale})`;
}

function fly(element, frames, timing) {
  element.classList.add("flying");
  element.ariaHidden = "true";
  document.body.append(element);
  const remove = () => element.remove();
  element.animate(frames, { fill: "both", ...timing }).finished.then(remove, remove);
}

function showFlights(motion) {
  let delay = 0;
  let landed = 0; // when what is put on the table is there, and can go on
  for (const thing of motion.children) {
    const start = thing.dataset.from === "table" ? Math.max(delay, landed) : delay;
    if (thing.dataset.to === "table") landed = start + FLIGHT_MS;
    delay += STAGGER_MS;
    const [from, to] = [centreOf(thing.dataset.from), centreOf(thing.dataset.to)];
    const frames = [
      { transform: at(from, 0.6), opacity: 0 },
      { transform: at(from, 1), opacity: 1, offset: 0.15, easing: "ease-in-out" },
      { transform: at(to, 1), opacity: 1, offset: 0.85 },
      { transform: at(to, 0.6), opacity: 0 },
    ];
    fly(thing.cloneNode(true), frames, { duration: FLIGHT_MS, delay: start });
  }
}

function showGoldChange(side, amount) {
  const label = document.createElement("b");
  label.className = amount > 0 ? "change" : "change loss";
  label.textContent = amount > 0 ? `+${amount}` : `−${-amount}`;
  const purse = document.getElementById(`${side}-gold`).getBoundingClientRect();
  const beside = { x: purse.right + 30, y: purse.y + purse.height / 2 };
  const frames = [
    { transform: at(beside, 0.4), opacity: 0 },
    { transform: at(beside, 1.1), opacity: 1, offset: 0.12 },
    { transform: at(beside, 1), opacity: 1, offset: 0.8 },
    { transform: at(beside, 1), opacity: 0 },
  ];
  fly(label, frames, { duration: CHANGE_MS });
}

/** Beside the table, and in whatever room the question leaves on a phone. */
function joinLog(id, most) {
  const lines = document.createElement("ol");
  lines.dataset.keep = "";
  const all = [...main.querySelectorAll(".log-part > li")];
  lines.append(...all.slice(-most).map((line) => line.cloneNode(true)));
  document.getElementById(id).replaceChildren(lines);
}

document.addEventListener("jambo:update", ({ detail: { page } }) => {
  const motion = document.getElementById("motion");
  if (!motion) return;
  const number = Number(motion.dataset.number);
  const isNews = page === shown.page && number > shown.number;
  shown = { page, number };
  joinLog("log", Infinity);
  joinLog("lately", LATELY_LINES);
  if (isNews && !prefersStillness.matches && !document.hidden) {
    showFlights(motion);
    for (const side of ["near", "far"]) {
      const amount = Number(motion.dataset[side]);
      if (amount) showGoldChange(side, amount);
    }
  }
  const card = main.querySelector('.tile[aria-pressed="true"]');
  if (card !== selected) {
    card?.scrollIntoView({ block: "nearest" });
    document.getElementById("words").scrollTop = 0;
  }
  selected = card;
});

// After a key of the game's, Enter does what is marked, and not what was last clicked.
document.addEventListener("keydown", ({ key, target }) => {
  const isGameKey = (key.length === 1 && key !== " ") || key.startsWith("Arrow");
  if (isGameKey && target.closest?.(".table > :not(dialog) button")) {
    document.getElementById("question").focus({ preventScroll: true });
  }
});
